"""The lab's work: a bounded queue in the store, and a thread that takes it a batch at a time."""

from __future__ import annotations

import json
import logging
import threading
import time
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from webapp.coach import ENGINE_VERSION
from webapp.coach.lab import Game
from webapp.model.errors import Refusal
from webapp.store import Store, StoreError, simulations
from webapp.store.simulations import LOCK, Job

if TYPE_CHECKING:
    from webapp.coach.lab.tally import Tally

LONGEST_QUEUE = 8
HOLD_SECONDS = 10  # after which another worker takes over from one that has died
PAUSE_SECONDS = 0.25
log = logging.getLogger(__name__)


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(f"The lab has {LONGEST_QUEUE} games waiting. Try again in a minute.")


class Findings(NamedTuple):
    tally: Tally | None
    is_done: bool


class Lab:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._at_work = threading.Lock()

    def findings(self, game: Game, if_new: Callable[[], None]) -> Findings:
        """What is known so far. `if_new` may refuse a game that nobody has asked for."""
        from webapp.coach.lab.tally import Tally

        with self._store.reading() as db:
            job = simulations.load(db, json.dumps(game), ENGINE_VERSION)
        try:
            if job is None:
                if_new()
                job = self._queue(json.dumps(game))
        finally:
            if not (job and job.is_done):  # a full queue may be one that a restart has left
                self._start()
        return Findings(Tally.from_data(job.tally) if job.tally else None, job.is_done)

    def _queue(self, game: str) -> Job:
        with self._store.writing(LOCK) as db:
            if simulations.load(db, game, ENGINE_VERSION) is None:
                if len(simulations.queue(db, ENGINE_VERSION)) >= LONGEST_QUEUE:
                    raise Busy
                simulations.add(db, game, ENGINE_VERSION)
        return Job(game)

    def _start(self) -> None:
        if self._at_work.acquire(blocking=False):
            threading.Thread(target=self._work, name="lab", daemon=True).start()

    def _work(self) -> None:
        try:
            while work_a_batch(self._store):
                pass
        except StoreError as error:
            log.warning("The lab will go on when it is next opened: %s", error)
        finally:
            self._at_work.release()


def work_a_batch(store: Store) -> bool:
    """False once the queue is empty. Among all workers, one batch runs at a time."""
    with store.writing(LOCK) as db:
        queue, now = simulations.queue(db, ENGINE_VERSION), int(time.time())
        is_free = bool(queue) and all(job.held_until <= now for job in queue)
        if is_free:
            simulations.hold(db, queue[0], now + HOLD_SECONDS)
    if is_free:
        _add_batch(store, queue[0])
    elif queue:
        time.sleep(PAUSE_SECONDS)
    return bool(queue)


def _add_batch(store: Store, job: Job) -> None:
    from webapp.coach.lab.simulator import batch
    from webapp.coach.lab.tally import Tally

    # Seeds follow from the game, so that every site, restarted or not, finds the same.
    tally = batch(Game(*json.loads(job.game)), zlib.crc32(job.game.encode()) << 32 | job.batches)
    if job.tally:
        tally = tally.plus(Tally.from_data(job.tally))
    with store.writing(LOCK) as db:
        simulations.advance(db, job, tally.as_data(), tally.progress == 1)
