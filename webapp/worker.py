"""One loop takes the steps of every job in `store.jobs`, and ends whenever none is due.

The kinds take turns. An import or a join is one long step, so it gets a thread of its own, and
never starves the others.
"""

import logging
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf

from webapp.challenges import recording
from webapp.history import grading, pairs
from webapp.importing import progress
from webapp.store import Store, StoreError, Unavailable, jobs
from webapp.store.identity import folding, joining
from webapp.store.jobs import LEASE_SECONDS, Job, Kind, Pause
from webapp.store.upkeep import erasure, sweep
from webapp.training.counting import lab

STEPS: dict[str, Callable[[Store, Job], Pause]] = {
    Kind.ERASE: erasure.step,
    Kind.FOLD: folding.step,
    Kind.GRADE: grading.grading_step,
    Kind.IMPORT: progress.step,
    Kind.JOIN: joining.step,
    Kind.PAIRS: pairs.step,
    Kind.RECORD: recording.step,
    Kind.REGRADE: grading.regrading_step,
    Kind.SIMULATE: lab.step,
    Kind.SWEEP: sweep.step,
}
LONG = {Kind.IMPORT, Kind.JOIN}
STEPS_IN_A_ROW = 10
LOOK_SECONDS = 0.02  # between two looks at a job that a request waits for
log = logging.getLogger(__name__)


class Worker:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._guard, self._is_woken = threading.Lock(), threading.Event()
        self._is_running = False
        self._due = 0.0
        self._last_turns: dict[str, float] = {}  # by kind

    def wake(self) -> None:
        with self._guard:
            self._is_woken.set()
            if not self._is_running:
                self._is_running, self._due = True, inf
                threading.Thread(target=self._loop, name="worker", daemon=True).start()

    def wake_if_due(self) -> None:
        if time.time() >= self._due:
            self.wake()

    def help_with(self, kind: Kind, owner: str, seconds: float) -> bool:
        """Give an owner's jobs of one kind a moment, and say whether any is left. Wakes nothing."""
        deadline, is_time_up = time.monotonic() + seconds, False
        while (waiting := self._listed(kind=kind, owner=owner)) and not is_time_up:
            if all(job.run_at > time.time() for job in waiting):
                break
            free = [job for job in waiting if job.free_at <= time.time()]
            if not (free and self._take(free[0])):
                time.sleep(LOOK_SECONDS)
            is_time_up = time.monotonic() >= deadline
        return bool(waiting)

    def wait_for(self, kind: Kind, owner: str, seconds: float) -> bool:
        """Help with an owner's jobs, and leave the rest to the loop. Say whether any is left."""
        is_unfinished = self.help_with(kind, owner, seconds)
        self.wake()
        return is_unfinished

    def take_a_turn(self) -> float:
        """Take one step, if one is due. Give the time at which the next one may be."""
        waiting, now = self._listed(), time.time()
        # Servers share a machine with play, so each kind has one short step at a time in all.
        busy = {job.kind for job in waiting if job.leased_until > now} - LONG
        free = [job for job in waiting if job.free_at <= now and job.kind not in busy]
        if not free:
            return min((job.free_at for job in waiting if job.free_at > now), default=inf)
        job = self._next_of(free)
        self._last_turns[job.kind] = time.monotonic()
        self._take(job)
        return now

    def _next_of(self, free: list[Job]) -> Job:
        """Within a kind, one that is not begun goes first, and then whoever has fewest waiting.

        Among those, a long job gives way to a short one.
        """
        owned = Counter((job.kind, job.owner) for job in free)
        return min(
            free,
            key=lambda job: (
                self._last_turns.get(job.kind, 0),
                job.steps > 0,
                owned[job.kind, job.owner],
                job.steps // STEPS_IN_A_ROW,
            ),
        )

    def _loop(self) -> None:
        while True:
            self._is_woken.clear()
            try:
                due = self.take_a_turn()
            except StoreError as error:
                log.warning("Jobs will go on when the database does: %s", error)
                due = time.time() + 2 * LEASE_SECONDS
            if (wait := due - time.time()) <= LEASE_SECONDS:
                self._is_woken.wait(max(wait, 0))
                continue
            with self._guard:
                if not self._is_woken.is_set():
                    self._is_running, self._due = False, due
                    return

    def _listed(self, **wanted: str) -> list[Job]:
        with self._store.reading() as db:
            return jobs.listed(db, **wanted)

    def _take(self, seen: Job) -> bool:
        with self._store.writing() as db:
            job = jobs.claim(db, seen)
        if job and job.kind in LONG:
            threading.Thread(target=self._long_step, args=[job], name=job.kind, daemon=True).start()
        elif job:
            self._step(job)
        return job is not None

    def _long_step(self, job: Job) -> None:
        try:
            self._step(job)
        except StoreError as error:
            log.warning("The job to %s will go on when the database does: %s", job.kind, error)
        self.wake()

    def _step(self, job: Job) -> None:
        problem = None
        try:
            with self._renewing(job):
                pause = STEPS[job.kind](self._store, job)
        except Unavailable:  # its lease will run out
            raise
        except Exception as error:  # its message could quote a seed or a file
            pause, problem = jobs.RETRY_SECONDS, type(error).__name__
            trace = "".join(traceback.format_tb(error.__traceback__))
            log.error("The job to %s failed with %s\n%s", job.kind, problem, trace)
        with self._store.writing() as db:
            jobs.release(db, job, pause, problem)

    @contextmanager
    def _renewing(self, job: Job) -> Iterator[None]:
        has_ended = threading.Event()

        def beat() -> None:
            while not has_ended.wait(LEASE_SECONDS / 4):
                with suppress(StoreError), self._store.writing() as db:
                    jobs.renew(db, job)

        threading.Thread(target=beat, name="heartbeat", daemon=True).start()
        try:
            yield
        finally:
            has_ended.set()
