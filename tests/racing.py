"""Runs two requests at once, stopping the first after one of its statements."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

from sqlalchemy import event


def race(app, first, second, pause_after):
    """Start `second` once `first` has run so many statements. Return False if it has fewer."""
    engine, counted, racing = app.extensions["upcard"].store.backend.engine, [], []
    me = threading.current_thread()

    def let_the_other_in(*_):
        if threading.current_thread() is me:
            counted.append(1)
            if len(counted) == pause_after:
                racing.append(pool.submit(second))
                wait([racing[0]], timeout=0.1)  # it may be waiting for this one's lock

    with ThreadPoolExecutor(1) as pool:
        event.listen(engine, "after_cursor_execute", let_the_other_in)
        try:
            pages = [first(), *(other.result() for other in racing)]
        finally:
            event.remove(engine, "after_cursor_execute", let_the_other_in)
    assert {page.status for page in pages} <= {200, 422}, pause_after
    return bool(racing)
