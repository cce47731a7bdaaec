"""This module deletes a visitor's data: it is hidden at once, and then removed in batches."""

from typing import Any

from sqlalchemy import ColumnElement, Table, select, tuple_

from webapp.store import imports
from webapp.store.engine import batches
from webapp.store.engine.database import Db, Store
from webapp.store.errors import Conflict
from webapp.store.identity import devices, ownership
from webapp.store.schema import (
    bet_checks,
    count_checks,
    erasures,
    grades,
    meetings,
    merges,
    new_ids,
    players,
    rivalries,
    rounds,
    seats,
    shoes,
    standings,
    tables,
)
from webapp.store.training import attempts, bests, memories


def is_under_way(db: Db, visitor: str) -> bool:
    return db.row(select(erasures).where(erasures.c.visitor == visitor)) is not None


def erase(store: Store, visitor: str, seconds: float) -> bool:
    """Erase a visitor for this long, and say whether rows remain. `finish` removes those unseen."""
    with store.writing(visitor) as db:
        waiting = ownership.owned(db, visitor)
        if not waiting:  # another request has just erased it, or merged it away
            raise Conflict
        # Without its table, a move that is under way loses its step, and adds nothing.
        db.run(tables.delete().where(tables.c.visitor == visitor))
        attempts.remove(db, visitor)
        memories.remove(db, visitor)
        bests.remove(db, visitor)
        imports.discard(db, visitor)
        devices.shut_out_all(db, visitor)
        hide(db, visitor)

    def remove_some() -> bool:
        if not _remove_some(store, waiting[-1]):
            waiting.pop()
        return bool(waiting)

    return batches.in_batches(remove_some, seconds)


def hide(db: Db, visitor: str) -> None:
    """Put a visitor's rounds, shoes and players out of sight, for `finish` to remove."""
    hidden = [{"visitor": each} for each in ownership.owned(db, visitor)]
    db.run(merges.delete().where(merges.c.owner == visitor))
    db.run(erasures.insert(), hidden)


def finish(store: Store) -> None:
    def remove_anyones() -> bool:
        with store.reading() as db:
            waiting = db.row(select(erasures.c.visitor).limit(1))
        if waiting:
            _remove_some(store, waiting.visitor)
        return bool(waiting)

    batches.in_batches(remove_anyones)


def _remove_some(store: Store, visitor: str) -> bool:
    """Remove one batch of a visitor's rows, and say whether more are left."""
    own_players = select(players.c.id).where(players.c.visitor == visitor)
    with store.writing(visitor) as db:
        if not is_under_way(db, visitor):  # another worker has finished it
            return False
        own_rounds = select(rounds.c.id).where(rounds.c.visitor == visitor)
        ids = [row.id for row in db.rows(own_rounds.limit(batches.ROWS))]
        db.run(grades.delete().where(grades.c.round_id.in_(ids)))
        removed = [
            db.run(rounds.delete().where(rounds.c.id.in_(ids))),
            _delete_batch(db, seats, seats.c.player.in_(own_players)),
            _delete_batch(db, count_checks, count_checks.c.player.in_(own_players)),
            _delete_batch(db, bet_checks, bet_checks.c.player.in_(own_players)),
            _delete_batch(db, shoes, shoes.c.visitor == visitor),
            _delete_batch(db, new_ids, new_ids.c.visitor == visitor),
        ]
        if batches.ROWS in removed:
            return True
        for table in (standings, rivalries, meetings):
            db.run(table.delete().where(table.c.player.in_(own_players)))
        for table in (players, erasures):
            db.run(table.delete().where(table.c.visitor == visitor))
    return False


def _delete_batch(db: Db, table: Table, condition: ColumnElement[Any]) -> int:
    batch = select(*table.primary_key).where(condition).limit(batches.ROWS).correlate(None)
    return db.run(table.delete().where(tuple_(*table.primary_key).in_(batch)))
