"""The watcher notices changes to rooms with open streams, whichever process or machine made them.

One thread makes one query a tick, however many streams there are. That suits SQLite and a pooled
PostgreSQL alike.
"""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress

from webapp.store import Store, StoreError, rooms

TICK_SECONDS = 0.05
RECENT_SECONDS = 2  # a tick asks for what has changed this lately
THOROUGH_SECONDS = 5  # and this often for each room, in case clocks disagree or a tick failed
CODES_AT_ONCE = 500


class Watcher:
    def __init__(
        self,
        store: Store,
        watched: Callable[[], Collection[str]],
        report: Callable[[dict[str, int]], None],
    ) -> None:
        self._store, self._watched, self._report = store, watched, report
        self._wake = threading.Event()
        self._is_stopped = False
        self._thorough_at = 0.0
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self._thread.start()

    def look_now(self) -> None:
        self._wake.set()

    def stop(self) -> None:
        self._is_stopped = True
        self._wake.set()

    def _run(self) -> None:
        while True:
            self._wake.wait(TICK_SECONDS if self._watched() else None)
            self._wake.clear()
            if self._is_stopped:
                return
            with suppress(StoreError):  # the pages that ask will say so, and log it
                self._look()

    def _look(self) -> None:
        if not self._watched():
            return
        with self._store.reading() as db:
            found = rooms.changed_since(db, int(time.time()) - RECENT_SECONDS)
            if time.monotonic() >= self._thorough_at:
                self._thorough_at, codes = (
                    time.monotonic() + THOROUGH_SECONDS,
                    list(self._watched()),
                )
                for first in range(0, len(codes), CODES_AT_ONCE):
                    found |= rooms.versions(db, codes[first : first + CODES_AT_ONCE])
        if found:
            self._report(found)
