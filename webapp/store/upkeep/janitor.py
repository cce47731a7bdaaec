"""The janitor runs the store's chores beside the requests, never inside one."""

import logging
import threading
import time
from collections.abc import Callable

from webapp.store.engine.database import Store
from webapp.store.errors import StoreError
from webapp.store.identity import folding
from webapp.store.upkeep import erasure
from webapp.store.upkeep.sweep import DAY, sweep

RETRY_SECONDS = 60
log = logging.getLogger(__name__)


class Janitor:
    """A janitor sweeps daily, and finishes erasures, merges and imports, even after a crash."""

    def __init__(self, store: Store, resume_imports: Callable[[Store], bool]) -> None:
        self._store, self._resume_imports = store, resume_imports
        self._at_work = threading.Lock()
        self._due = 0.0
        self._sweep_due = time.time() + DAY  # start-up has just swept

    def start_if_due(self) -> None:
        if time.time() >= self._due and self._at_work.acquire(blocking=False):
            self._due = time.time() + DAY
            threading.Thread(target=self._work, name="janitor", daemon=True).start()

    def start_now(self) -> None:
        self._due = 0.0
        self.start_if_due()

    def _work(self) -> None:
        try:
            if time.time() >= self._sweep_due:
                sweep(self._store)
                self._sweep_due = time.time() + DAY
            if self._resume_imports(self._store):  # one may only seem alive, so it looks again
                self._due = time.time() + RETRY_SECONDS
            erasure.finish(self._store)
            folding.finish(self._store)
            self._due = min(self._due, self._sweep_due)
        except StoreError as error:
            log.warning("Housekeeping will be tried again: %s", error)
            self._due = time.time() + RETRY_SECONDS
        finally:
            self._at_work.release()
