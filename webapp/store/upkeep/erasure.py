"""Deleting a visitor's data: it is hidden at once, and then removed in batches."""

from typing import Any

from sqlalchemy import ColumnElement, Table, select, tuple_

from webapp.store import belongings, challenges, imports, jobs
from webapp.store.engine import batches
from webapp.store.engine.database import Db, Store
from webapp.store.errors import Conflict
from webapp.store.identity import devices, ownership
from webapp.store.jobs import Job, Kind, Pause
from webapp.store.schema import merges, players, rounds, tables


def erase(store: Store, visitor: str) -> None:
    with store.writing(visitor) as db:
        if not ownership.owned(db, visitor):  # another request has erased it, or merged it away
            raise Conflict
        # Without its table, a move that is under way loses its step, and adds nothing.
        db.run(tables.delete().filter_by(visitor=visitor))
        belongings.remove_training(db, visitor)
        challenges.forget(db, visitor)
        imports.discard(db, visitor)
        devices.shut_out_all(db, visitor)
        hide(db, visitor)


def hide(db: Db, visitor: str) -> None:
    """Put a visitor's rounds, shoes and players out of sight, for a job to remove."""
    for each in ownership.owned(db, visitor):
        jobs.add(db, Kind.ERASE, each, owner=visitor)
    db.run(merges.delete().filter_by(owner=visitor))
    for kind in (Kind.FOLD, Kind.GRADE, Kind.PAIRS):
        jobs.remove(db, kind, visitor)


def step(store: Store, job: Job) -> Pause:
    return batches.step(lambda: _remove_some(store, job.key))


def _remove_some(store: Store, visitor: str) -> bool:
    """Remove one batch of a visitor's rows, and say whether more are left."""
    own_players = select(players.c.id).filter_by(visitor=visitor)
    with store.writing(visitor) as db:
        if not jobs.listed(db, kind=Kind.ERASE, key=visitor):  # another server has finished it
            return False
        own_rounds = select(rounds.c.id).filter_by(visitor=visitor).limit(batches.ROWS)
        ids = [row.id for row in db.rows(own_rounds)]
        for table in belongings.OF_A_ROUND:
            db.run(table.delete().where(table.c.round_id.in_(ids)))
        own = {table: table.c.visitor == visitor for table in belongings.OF_A_HISTORY}
        own |= {table: table.c.player.in_(own_players) for table in belongings.OF_A_PLAYER}
        own[rounds] = rounds.c.id.in_(ids)
        if batches.ROWS in [_delete_batch(db, *each) for each in own.items()]:
            return True
        db.run(players.delete().filter_by(visitor=visitor))
        jobs.remove(db, Kind.ERASE, visitor)
    return False


def _delete_batch(db: Db, table: Table, condition: ColumnElement[Any]) -> int:
    batch = select(*table.primary_key).where(condition).limit(batches.ROWS).correlate(None)
    return db.run(table.delete().where(tuple_(*table.primary_key).in_(batch)))
