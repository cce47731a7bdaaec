"""Each table's latest step and record, against which the cookie is checked."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, or_, select

from webapp.store.engine.database import Db
from webapp.store.engine.json_text import to_json
from webapp.store.errors import Conflict
from webapp.store.identity import devices
from webapp.store.schema import rounds, shoes, tables


class Key(NamedTuple):
    visitor: str
    game: str
    practice: bool


class TableState(NamedTuple):
    """All that a move changes in a table's row."""

    step: str
    record: Any
    shoe_id: int
    last_round: int | None = None
    scoreboard: Any = None  # None leaves it as it is


_OF_VISITOR = tables.c.visitor == bindparam("of_visitor")
_OF_GAME = tables.c.game == bindparam("of_game")
_AS_SEEN = (
    _OF_VISITOR,
    _OF_GAME,
    tables.c.practice == bindparam("of_practice"),
    tables.c.step == bindparam("seen"),
)
_WHOLE = (
    *tables.c["practice", "step", "record", "drill", "cards", "sitting", "has_dealt"],
    *tables.c["last_round", "shoe_id"],
    rounds.c.receipt,
    *shoes.c["seed", "decks", "cut", "stack"],
)


def _whole(found: Select[Any]) -> Select[Any]:
    return (
        found.add_columns(*_WHOLE)
        .outerjoin(shoes, shoes.c.id == tables.c.shoe_id)
        .outerjoin(rounds, rounds.c.id == tables.c.last_round)
        .order_by(tables.c.practice)
    )


_CURRENT = _whole(select(tables.c.visitor).where(_OF_VISITOR, _OF_GAME))
_WHO = devices.IDENTITY.subquery("who")
_AT_DEVICE = _whole(
    select(_WHO).outerjoin_from(_WHO, tables, (tables.c.visitor == _WHO.c.visitor) & _OF_GAME)
)
_ALL = select(*tables.c["game", "practice", "step", "record", "shoe_id"]).where(_OF_VISITOR)
_CREATE = tables.insert()
_UPDATE = (
    tables.update().where(*_AS_SEEN).values(has_dealt=or_(tables.c.has_dealt, bindparam("deals")))
)
_STILL_AT = select(tables.c.step).where(*_AS_SEEN)
_REMOVE = tables.delete().where(*_AS_SEEN)


def current(db: Db, visitor: str, game: str) -> Sequence[Any]:
    """Give the real table and then any practice table, each with its shoe and its last round."""
    return db.rows(_CURRENT, {"of_visitor": visitor, "of_game": game})


def at_device(db: Db, device: str, game: str) -> tuple[devices.Identity, Sequence[Any]]:
    """Find a device's visitor and their `current` tables, in one read."""
    rows = db.rows(_AT_DEVICE, {"device": device, "of_game": game})
    return devices.identity_in(rows[0], device), [row for row in rows if row.step]


def of_visitor(db: Db, visitor: str) -> Sequence[Any]:
    return db.rows(_ALL, {"of_visitor": visitor})


def all_in_use(db: Db) -> Sequence[Any]:
    """List every visitor and game that has a table."""
    return db.rows(select(*tables.c["visitor", "game"]).distinct())


def create(db: Db, key: Key, first: TableState, mistake_number: int | None, cards: str) -> None:
    opening = {"drill": mistake_number, "cards": cards, "has_dealt": False}
    db.run(_CREATE, {**key._asdict(), **_columns(first), **opening})


def update(db: Db, key: Key, seen: str, following: TableState, deals: bool = False) -> None:
    """Write the next step, if the table is still at the step that was `seen`."""
    values = {**_as_seen(key, seen), **_columns(following), "deals": deals}
    rows_changed = db.run(_UPDATE, values)
    if rows_changed == 0:  # another request changed the step since this one read it
        raise Conflict


def require_at(db: Db, key: Key, seen: str) -> None:
    """Raise Conflict if the table has moved on. Call this before writing any other row."""
    if db.row(_STILL_AT, _as_seen(key, seen)) is None:
        raise Conflict


def hand_over(db: Db, key: Key, seen: str, owner: str) -> None:
    db.run(tables.update().where(*_AS_SEEN).values(visitor=owner), _as_seen(key, seen))


def remove(db: Db, key: Key, seen: str) -> None:
    rows_removed = db.run(_REMOVE, _as_seen(key, seen))
    if rows_removed == 0:
        raise Conflict


def _as_seen(key: Key, seen: str) -> dict[str, Any]:
    visitor, game, practice = key
    return {"of_visitor": visitor, "of_game": game, "of_practice": practice, "seen": seen}


def _columns(step: TableState) -> dict[str, Any]:
    columns = {
        "step": step.step,
        "record": to_json(step.record),
        "shoe_id": step.shoe_id,
        "last_round": step.last_round,
        "updated_at": int(time.time()),
    }
    if step.scoreboard is not None:
        columns["sitting"] = to_json(step.scoreboard)
    return columns
