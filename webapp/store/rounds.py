"""Receipts: appended when a round ends, and never changed."""

import json
import time
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from webapp.store.database import Db, to_json
from webapp.store.schema import rounds, seats

# What the coach has made of a seat's round.
WAITING, CLEAN, MISTAKE = MARKS = ("waiting", "clean", "mistake")


class Entry(NamedTuple):
    id: int
    finished_at: int
    receipt: dict[str, Any]


class SeatRow(NamedTuple):
    player: int
    game: str
    result: str
    nth: int = 0
    rules: str = ""
    bet: int = 0
    net: int = 0
    decisions: int = 0


_OF_VISITOR = rounds.c.visitor == bindparam("visitor")
_ADD = rounds.insert().returning(rounds.c.id)
_ADD_SEAT = seats.insert()
_ONE = select(rounds).where(_OF_VISITOR, rounds.c.id == bindparam("round"))
_SOME = select(*rounds.c["id", "finished_at", "receipt", "visitor"]).where(
    rounds.c.id.in_(bindparam("ids", expanding=True))
)


def add(
    db: Db,
    visitor: str,
    receipt: dict[str, Any],
    seat_rows: list[SeatRow],
    frames: Sequence[Any] = (),
    shoe_id: int | None = None,
) -> int:
    values = {
        "visitor": visitor,
        "finished_at": int(time.time()),
        "shoe_id": shoe_id,
        "receipt": to_json(receipt),
        "frames": zlib.compress(to_json(frames).encode(), 1),
    }
    round_id = int(db.tuples(_ADD, values)[0][0])
    for row in seat_rows:
        ungraded = {"mark": WAITING if row.decisions else CLEAN, "graded": 0, "errors": 0}
        db.run(_ADD_SEAT, row._asdict() | ungraded | {"cost": 0.0, "round_id": round_id})
    return round_id


def with_frames(db: Db, visitor: str, round_id: int) -> tuple[Entry, list[Any]] | None:
    """A round, and the table as it stood before each move after the deal."""
    row = db.row(_ONE, {"visitor": visitor, "round": round_id})
    return (_entry(row), json.loads(zlib.decompress(row.frames))) if row else None


def entries(db: Db, visitor: str, ids: Sequence[int]) -> list[Entry]:
    # The owner is checked here, not in SQL, where it tempts the planner to walk all their rounds.
    found = {row.id: row for row in db.rows(_SOME, {"ids": ids}) if row.visitor == visitor}
    return [_entry(found[round_id]) for round_id in ids if round_id in found]


def _entry(row: Any) -> Entry:
    return Entry(row.id, row.finished_at, json.loads(row.receipt))
