"""Long work in short transactions, so that no move waits long for it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

ROWS = 500  # in one transaction
STEP_SECONDS = 0.25  # of a job, before others have their turn
_NEXT_TURN = ContextVar("this thread's next turn", default=0.0)


def in_batches(do_some: Callable[[], bool], seconds: float = float("inf")) -> bool:
    """Call `do_some` until it says that nothing is left. Return True if the time ran out first."""
    deadline = time.monotonic() + seconds
    while True:
        began = time.monotonic()
        if not do_some():
            return False
        if time.monotonic() >= deadline:
            return True
        # Writers in other processes poll for the lock, so it must lie free as long as it was held.
        time.sleep(time.monotonic() - began)


def step(do_some: Callable[[], bool]) -> float | None:
    """Make one step of a job out of batches."""
    return 0 if in_batches(do_some, STEP_SECONDS) else None


@contextmanager
def sparingly() -> Iterator[None]:
    """Begin a transaction of long work once the lock has lain free for as long as the last held it.

    Working out what to write next counts as such time.
    """
    time.sleep(max(_NEXT_TURN.get() - time.monotonic(), 0))
    began = time.monotonic()
    yield
    _NEXT_TURN.set(2 * time.monotonic() - began)
