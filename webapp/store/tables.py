"""Each table's latest step and record: the witness to the cookie."""

import time
from typing import Any, NamedTuple

from sqlalchemy import bindparam, or_, select

from webapp.store.database import Conflict, Db, to_json
from webapp.store.schema import rounds, shoes, tables


class Key(NamedTuple):
    visitor: str
    game: str
    practice: bool


class Current(NamedTuple):
    practice: bool
    step: str
    record: str
    drill: int | None
    last_round: int | None
    receipt: str | None
    shoe_id: int
    seed: str
    decks: int
    cut: str
    stack: str


_OF_VISITOR = tables.c.visitor == bindparam("of_visitor")
_OF_GAME = tables.c.game == bindparam("of_game")
_AS_SEEN = (
    _OF_VISITOR,
    _OF_GAME,
    tables.c.practice == bindparam("of_practice"),
    tables.c.step == bindparam("seen"),
)
_CURRENT = (
    select(
        *tables.c["practice", "step", "record", "drill", "last_round"],
        rounds.c.receipt,
        *shoes.c["id", "seed", "decks", "cut", "stack"],
    )
    .join_from(tables, shoes, shoes.c.id == tables.c.shoe_id)
    .outerjoin(rounds, rounds.c.id == tables.c.last_round)
    .where(_OF_VISITOR, _OF_GAME)
    .order_by(tables.c.practice)
)
_ALL = select(*tables.c["game", "practice", "step", "record", "shoe_id"]).where(_OF_VISITOR)
_CREATE = tables.insert()
_ADVANCE = (
    tables.update().where(*_AS_SEEN).values(has_dealt=or_(tables.c.has_dealt, bindparam("deals")))
)
_REMOVE = tables.delete().where(*_AS_SEEN)


def current(db: Db, visitor: str, game: str) -> list[Current]:
    """The real table, then the practice table if there is one."""
    rows = db.tuples(_CURRENT, {"of_visitor": visitor, "of_game": game})
    return [Current._make(row) for row in rows]


def of_visitor(db: Db, visitor: str) -> list[Any]:
    return list(db.rows(_ALL, {"of_visitor": visitor}))


def create(
    db: Db, key: Key, step: str, record: Any, shoe_id: int, drill: int | None = None
) -> None:
    values = _values(step, record, shoe_id, None)
    db.run(_CREATE, key._asdict() | values | {"drill": drill, "has_dealt": False})


def advance(
    db: Db,
    key: Key,
    seen: str,
    step: str,
    record: Any,
    shoe_id: int,
    last_round: int | None = None,
    deals: bool = False,
) -> None:
    """Write the next step, if the table is still at the step that was `seen`."""
    values = _values(step, record, shoe_id, last_round)
    if not db.run(_ADVANCE, _as_seen(key, seen) | values | {"deals": deals}):
        raise Conflict


def remove(db: Db, key: Key, seen: str) -> None:
    if not db.run(_REMOVE, _as_seen(key, seen)):
        raise Conflict


def _as_seen(key: Key, seen: str) -> dict[str, Any]:
    visitor, game, practice = key
    return {"of_visitor": visitor, "of_game": game, "of_practice": practice, "seen": seen}


def _values(step: str, record: Any, shoe_id: int, last_round: int | None) -> dict[str, Any]:
    return {
        "step": step,
        "record": to_json(record),
        "shoe_id": shoe_id,
        "last_round": last_round,
        "updated_at": int(time.time()),
    }
