"""The table of jobs: work that goes on beside the requests, and outlives a server.

A job is added in the transaction that makes it needed, and is done a step at a time. Any server may
take the next step, by taking the lease. See `webapp.worker`.
"""

import secrets
import time
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from webapp.store.engine.database import Db
from webapp.store.schema import jobs

LEASE_SECONDS = 10  # of silence, after which a step is taken to have died with its server
RETRY_SECONDS = 24 * 3600  # after a step has failed, unless the job is asked for again
Pause = float | None  # what a step returns: the seconds until the next one, or None if it is done


class Kind(StrEnum):
    ERASE = auto()  # for as long as this one is there, its key's rows are out of sight
    FOLD = auto()
    GRADE = auto()
    IMPORT = auto()
    JOIN = auto()
    PAIRS = auto()
    RECORD = auto()  # an entrant's rounds
    REGRADE = auto()
    SIMULATE = auto()
    SWEEP = auto()


class Job(NamedTuple):
    kind: str
    key: str
    owner: str
    asked_at: float
    steps: int = 0
    run_at: int = 0
    lease: str = ""
    leased_until: int = 0
    problem: str | None = None

    @property
    def free_at(self) -> int:
        return max(self.run_at, self.leased_until)

    @property
    def failed_at(self) -> int | None:
        return self.run_at - RETRY_SECONDS if self.problem else None


def add(db: Db, kind: Kind, key: str = "", owner: str | None = None) -> None:
    """Ask for a job. If it is there, it starts over, once any step that is under way has ended."""
    job = Job(kind, key, key if owner is None else owner, time.time())
    db.put(jobs, job._asdict(), keeping=("lease", "leased_until"))


def listed(db: Db, **wanted: str) -> list[Job]:
    """List jobs, by any of their kind, key and owner. The one that was asked for first is first."""
    found = db.rows(select(jobs).filter_by(**wanted).order_by(jobs.c.asked_at, jobs.c.key))
    return list(map(Job._make, found))


def remove(db: Db, kind: Kind, key: str) -> None:
    db.run(jobs.delete().filter_by(kind=kind, key=key))


def claim(db: Db, seen: Job) -> Job | None:
    """Take a job's lease, unless another has taken, renewed or ended it since it was seen."""
    held = seen._replace(
        steps=seen.steps + 1, lease=secrets.token_urlsafe(9), leased_until=_in(LEASE_SECONDS)
    )
    as_seen = jobs.update().where(_is_held(seen)).filter_by(leased_until=seen.leased_until)
    taken = as_seen.values(steps=held.steps, lease=held.lease, leased_until=held.leased_until)
    return held if db.run(taken) else None


def renew(db: Db, held: Job) -> None:
    still_held = jobs.update().where(_is_held(held), jobs.c.leased_until > 0)
    db.run(still_held.values(leased_until=_in(LEASE_SECONDS)))


def release(db: Db, held: Job, pause: Pause, problem: str | None = None) -> None:
    """Note how a step ended. If the job was asked for again meanwhile, it stays due."""
    as_asked = _is_held(held), jobs.c.steps > 0
    if pause is None:
        db.run(jobs.delete().where(*as_asked))
    else:
        after = {"run_at": _in(pause) if pause else 0, "problem": problem}
        db.run(jobs.update().where(*as_asked).values(after))
    db.run(jobs.update().where(_is_held(held)).values(leased_until=0))


def unless_done(is_more_left: bool) -> Pause:
    return 0 if is_more_left else None


def _is_held(job: Job) -> ColumnElement[bool]:
    return (jobs.c.kind == job.kind) & (jobs.c.key == job.key) & (jobs.c.lease == job.lease)


def _in(seconds: float) -> int:
    return int(time.time() + seconds)
