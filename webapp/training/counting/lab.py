"""This module runs the lab: a bounded queue in the store, and a thread that works in batches."""

import logging
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from webapp.coach import ENGINE_VERSION
from webapp.coach.lab import Game, stored_game
from webapp.coach.lab.simulator import batch
from webapp.coach.lab.tally import Tally
from webapp.model.errors import Refusal
from webapp.store import Store, StoreError
from webapp.store.training import simulations
from webapp.store.training.simulations import LOCK, Job
from webapp.words import _

LONGEST_QUEUE = 40
MOST_PER_ADDRESS, MOST_PER_DEVICE = 10, 4
HOLD_SECONDS = 10  # after which another worker takes over from one that has died
PAUSE_SECONDS = 0.25
RETRY_SECONDS = 60  # before a game that failed may be asked for again
log = logging.getLogger(__name__)


class Asker(NamedTuple):
    """An asker is whoever wants a game simulated, as two words that only tell callers apart."""

    address: str
    device: str


class Findings(NamedTuple):
    tally: Tally | None
    is_done: bool


class Lab:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._at_work = threading.Lock()

    def findings(self, game: Game, asker: Asker, if_new: Callable[[], None]) -> Findings:
        """Give what is known so far. `if_new` may refuse a game that nobody has asked for."""
        job = self._job(game)
        if job and job.failed_at and time.time() < job.failed_at + RETRY_SECONDS:
            raise Refusal(
                _("The lab failed on this game. The fault is ours. Try again in a minute.")
            )
        try:
            if job is None or job.failed_at:
                if_new()
                job = self._queue(game.key, asker)
        finally:
            if not (job and job.is_done):  # a full queue may be one that a restart has left
                self._start()
        return Findings(_tally_of(job), job.is_done)

    def known(self, game: Game) -> Findings:
        """Give what is known so far, and ask for nothing."""
        job = self._job(game)
        return Findings(_tally_of(job), job.is_done) if job else Findings(None, False)

    def _job(self, game: Game) -> Job | None:
        with self._store.reading() as db:
            return simulations.load(db, game.key, ENGINE_VERSION)

    def _queue(self, game: str, asker: Asker) -> Job:
        with self._store.writing(LOCK) as db:
            job = simulations.load(db, game, ENGINE_VERSION)
            if job is None or job.failed_at:
                _require_a_share(simulations.queue(db, ENGINE_VERSION), asker)
                simulations.add(db, game, ENGINE_VERSION, " ".join(asker))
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


def _tally_of(job: Job) -> Tally | None:
    return Tally.from_data(stored_game(job.game), job.tally) if job.tally else None


def _asker_of(job: Job) -> Asker:
    address, __, device = (job.asker or "").partition(" ")
    return Asker(address, device)


def _require_a_share(queue: list[Job], asker: Asker) -> None:
    askers = list(map(_asker_of, queue))
    from_its_address = sum(other.address == asker.address for other in askers)
    for refusal, waiting, most in (
        (
            _("You have %(count)s games waiting. Try again in a few seconds."),
            askers.count(asker),
            MOST_PER_DEVICE,
        ),
        (
            _("Your network has %(count)s games waiting. Try again in a few seconds."),
            from_its_address,
            MOST_PER_ADDRESS,
        ),
        (
            _("The lab has %(count)s games waiting. Try again in a few seconds."),
            len(queue),
            LONGEST_QUEUE,
        ),
    ):
        if waiting >= most:
            raise Refusal(refusal.fill(count=waiting))


def _next_job(queue: list[Job]) -> Job:
    """Prefer a job with no figures yet, and then one whose asker has the fewest games waiting."""
    waiting = Counter(map(_asker_of, queue))
    return min(queue, key=lambda job: (job.batches > 0, waiting[_asker_of(job)]))


def work_a_batch(store: Store) -> bool:
    """Simulate one batch, or return False if the queue is empty. All workers take turns at this."""
    with store.writing(LOCK) as db:
        queue, now = simulations.queue(db, ENGINE_VERSION), int(time.time())
        is_free = bool(queue) and all(job.held_until <= now for job in queue)
        if is_free:
            job = _next_job(queue)
            simulations.hold(db, job, now + HOLD_SECONDS)
    if is_free:
        _add_batch_or_give_up(store, job)
    elif queue:
        time.sleep(PAUSE_SECONDS)
    return bool(queue)


def _add_batch_or_give_up(store: Store, job: Job) -> None:
    try:
        _add_batch(store, job)
    except StoreError:
        raise
    except Exception:  # whatever is wrong with one job, the others must go on
        log.exception("The lab failed on the game %s.", job.game)
        with store.writing(LOCK) as db:
            simulations.give_up(db, job)


def _add_batch(store: Store, job: Job) -> None:
    # Seeds follow from the game, so that every site, restarted or not, finds the same. They leave
    # out the count and the seats, so that games which differ only in those meet the same shoes.
    game = stored_game(job.game)
    shoes = zlib.crc32(Game(game.rules, game.penetration, game.indices).key.encode())
    tally = batch(game, shoes << 32 | job.batches)
    if so_far := _tally_of(job):
        tally = tally.plus(so_far)
    with store.writing(LOCK) as db:
        simulations.advance(db, job, tally.as_data(), tally.progress == 1)
