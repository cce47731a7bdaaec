"""After an import is merged, this module weaves its rounds into those that were here.

Ids rise with time. So the import has set new ids aside, among its own, for the rounds here that
were played later, and these now move to them. Rows that it built for a player who was already here
are under a stand-in, and now go to that player. Both go in short transactions, newest first, so
that each history stays in order meanwhile.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Table, select, tuple_

from webapp.store import belongings
from webapp.store.engine.database import Db
from webapp.store.identity.ownership import OWNED_IDS
from webapp.store.schema import (
    merges,
    new_ids,
    players,
    rounds,
    tables,
)

ROUNDS_AT_ONCE, ROWS_AT_ONCE = 100, 500
_ABOVE_ALL_IDS = 2**63 - 1


def set_aside(db: Db, newcomer: str, new_by_old: Mapping[int, int]) -> None:
    rows = [{"visitor": newcomer, "old_id": old, "new_id": new} for old, new in new_by_old.items()]
    if rows:
        db.run(new_ids.insert(), rows)


def begin(db: Db, newcomer: str) -> None:
    db.run(merges.update().filter_by(visitor=newcomer).values(moved_from=_ABOVE_ALL_IDS))


def weave_some(db: Db, merge: Any) -> None:
    """Do one batch of a merge's weaving, and mark it as woven once nothing is left."""
    if not _empty_stand_ins(db, merge.visitor):
        moved_from = _move_rounds(db, merge.visitor, merge.owner, merge.moved_from)
        db.run(merges.update().filter_by(visitor=merge.visitor).values(moved_from=moved_from))


def new_id_of(db: Db, visitor: str, old_id: int) -> int | None:
    """Give the id that one of a visitor's rounds was moved to. It may have moved on from there."""
    moved = select(new_ids.c.new_id).filter_by(old_id=old_id)
    row = db.row(moved.where(new_ids.c.visitor.in_(OWNED_IDS)), {"visitor": visitor})
    return int(row.new_id) if row else None


def _empty_stand_ins(db: Db, newcomer: str) -> bool:
    """Give a batch of a stand-in's rows to its player, or return False if no stand-in is left."""
    stand_in = db.row(select(players).filter_by(visitor=newcomer).limit(1))
    if stand_in is None:
        return False
    moved = [_give_rows(db, table, stand_in) for table in belongings.OF_A_PLAYER_BY_ROUND]
    if ROWS_AT_ONCE not in moved:
        db.run(players.delete().filter_by(id=stand_in.id))
    return True


def _give_rows(db: Db, table: Table, stand_in: Any) -> int:
    key = list(table.primary_key)
    own = select(*key).where(table.c.player == stand_in.id).correlate(None)
    batch = own.order_by(*(column.desc() for column in key)).limit(ROWS_AT_ONCE)
    return db.run(
        table.update().where(tuple_(*key).in_(batch)).values(player=stand_in.stands_in_for)
    )


def _move_rounds(db: Db, newcomer: str, owner: str, below: int) -> int | None:
    """Move a batch of rounds, and give the lowest of their old ids, or None if none was left."""
    listed = select(new_ids.c.old_id).filter_by(visitor=newcomer).where(new_ids.c.old_id < below)
    batch = listed.order_by(new_ids.c.old_id.desc()).limit(ROUNDS_AT_ONCE)
    ids = [row.old_id for row in db.rows(batch)]
    if not ids:
        return None

    def new_id(old: Any) -> Any:
        return select(new_ids.c.new_id).filter_by(visitor=newcomer, old_id=old).scalar_subquery()

    # Grades refer to their round, so it is copied, and they follow before the old row goes.
    columns = [new_id(column) if column.primary_key else column for column in rounds.c]
    db.run(
        rounds.insert().from_select(list(rounds.c), select(*columns).where(rounds.c.id.in_(ids)))
    )
    own = [row.id for row in db.rows(select(players.c.id).filter_by(visitor=owner))]
    for column, *conditions in (
        (tables.c.last_round, tables.c.visitor == owner),
        *((table.c.round_id,) for table in belongings.OF_A_ROUND),
        *((t.c.round_id, belongings.is_of_players(t)) for t in belongings.OF_A_PLAYER_BY_ROUND),
    ):
        change = column.table.update().where(column.in_(ids), *conditions)
        db.run(change.values({column: new_id(column)}), {"players": own})
    db.run(rounds.delete().where(rounds.c.id.in_(ids)))
    return int(ids[-1])
