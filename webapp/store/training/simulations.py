"""This module stores the lab's results and its queue."""

import json
import time
from typing import Any, NamedTuple

from sqlalchemy import select

from webapp.store.engine.database import Db, to_json
from webapp.store.schema import simulations

LOCK = "the lab"  # in place of a visitor, so that all who change the queue take turns


class Job(NamedTuple):
    game: str
    tally: Any = None  # until its first batch
    batches: int = 0
    is_done: bool = False
    held_until: int = 0
    asker: str | None = None
    failed_at: int | None = None


_JOBS = select(*(simulations.c[name] for name in Job._fields))


def load(db: Db, game: str, engine: int) -> Job | None:
    row = db.row(_JOBS.filter_by(game=game, engine=engine))
    return _job(row) if row else None


def queue(db: Db, engine: int) -> list[Job]:
    """List the jobs that are waiting, the oldest first."""
    waiting = _JOBS.filter_by(is_done=False, engine=engine, failed_at=None)
    rows = db.rows(waiting.order_by(simulations.c.asked_at, simulations.c.game))
    return [_job(row) for row in rows]


def add(db: Db, game: str, engine: int, asker: str) -> None:
    """Queue a game, in place of any job that failed or is from another version of the coach."""
    job = Job(game, asker=asker)
    db.put(simulations, job._asdict() | {"engine": engine, "asked_at": int(time.time())})


def give_up(db: Db, job: Job) -> None:
    failed = {"failed_at": int(time.time()), "held_until": 0, "asker": None}
    db.run(simulations.update().where(simulations.c.game == job.game).values(failed))


def hold(db: Db, job: Job, until: int) -> None:
    db.run(simulations.update().where(simulations.c.game == job.game).values(held_until=until))


def advance(db: Db, seen: Job, tally: Any, is_done: bool) -> None:
    """Store a batch, unless the hold ran out and another worker has stored the same one."""
    as_seen = simulations.c.game == seen.game, simulations.c.batches == seen.batches
    after = Job(
        seen.game, to_json(tally), seen.batches + 1, is_done, 0, None if is_done else seen.asker
    )
    db.run(simulations.update().where(*as_seen).values(after._asdict()))


def _job(row: Any) -> Job:
    return Job(*row)._replace(tally=row.tally and json.loads(row.tally))
