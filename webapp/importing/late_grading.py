"""This module grades imported rounds in the background, whenever no import wants the processor."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from webapp.history import grading
from webapp.store import Store
from webapp.store.engine import batches

LONGEST_SECONDS = 600  # after that, rounds are graded as they are wanted
PAUSE_SECONDS = 0.25
_at_work = threading.Lock()
_held_off_by: set[int] = set()  # threads


@contextmanager
def held_off() -> Iterator[None]:
    _held_off_by.add(threading.get_ident())
    try:
        yield
    finally:
        _held_off_by.remove(threading.get_ident())


def grade(store: Store, visitor: str) -> None:
    """Grade a visitor's rounds, unless this process is grading someone else's."""

    def grade_some() -> bool:
        if _held_off_by:
            time.sleep(PAUSE_SECONDS)
            return True
        return grading.catch_up(store, visitor, grading.MOMENT)

    if _at_work.acquire(blocking=False):
        try:
            batches.in_batches(grade_some, LONGEST_SECONDS)
        finally:
            _at_work.release()
