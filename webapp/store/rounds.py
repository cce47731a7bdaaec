"""Receipts: appended when a round ends, and never changed."""

import json
import time
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select

from webapp.model.receipt import Receipt, RoundReceipt
from webapp.model.view import View
from webapp.store import erasure
from webapp.store.database import Db, to_json
from webapp.store.schema import rounds, seats

# What the coach has made of a seat's round.
WAITING, CLEAN, MISTAKE = MARKS = ("waiting", "clean", "mistake")
WITH_BUST = "+bust"  # after the result of a seat that had a bust hand, and yet another result
NO_GRADES = {"graded": 0, "errors": 0, "cost": 0.0}


class Entry(NamedTuple):
    id: int
    number: int | None
    finished_at: int
    receipt: Receipt


class PastRound(NamedTuple):
    id: int
    number: int
    finished_at: int
    receipt: RoundReceipt
    frames: list[View]  # the table as it stood before each move after the deal


class SeatRow(NamedTuple):
    player: int
    game: str
    result: str
    nth: int = 0
    rules: str = ""
    bet: int = 0
    net: int = 0
    decisions: int = 0


_OF_VISITOR = erasure.of_visitor(rounds)
_ADD = rounds.insert().returning(rounds.c.id)
_LAST_NUMBER = select(func.max(rounds.c.number)).where(rounds.c.visitor == bindparam("visitor"))
_ADD_SEAT = seats.insert()
_ONE = select(rounds).where(_OF_VISITOR, rounds.c.id == bindparam("round"))
_IS_THERE = select(rounds.c.id).where(_OF_VISITOR, rounds.c.id == bindparam("round"))
_ANY = select(rounds.c.id).where(_OF_VISITOR).limit(1)
_LAST_ON_SHOE = (
    select(rounds.c.receipt)
    .where(_OF_VISITOR, rounds.c.shoe_id == bindparam("shoe"))
    .order_by(rounds.c.id.desc())
    .limit(1)
)
_SOME = select(*rounds.c["id", "number", "finished_at", "receipt", "visitor"]).where(
    rounds.c.id.in_(bindparam("ids", expanding=True))
)


def add(
    db: Db,
    visitor: str,
    receipt: Receipt,
    seat_rows: list[SeatRow],
    frames: Sequence[View] = (),
    shoe_id: int | None = None,
) -> int:
    last_number = db.row(_LAST_NUMBER, {"visitor": visitor})[0] or 0
    values = {
        "visitor": visitor,
        "number": last_number + 1 if receipt["kind"] == "round" else None,
        "finished_at": int(time.time()),
        "shoe_id": shoe_id,
        "receipt": to_json(receipt),
        "frames": zlib.compress(to_json(frames).encode(), 1),
    }
    round_id = int(db.row(_ADD, values).id)
    db.run(_ADD_SEAT, [_ungraded(row, round_id) for row in seat_rows])
    return round_id


def _ungraded(row: SeatRow, round_id: int) -> dict[str, Any]:
    mark = WAITING if row.decisions else CLEAN
    return row._asdict() | NO_GRADES | {"round_id": round_id, "mark": mark}


def one(db: Db, visitor: str, round_id: int) -> PastRound | None:
    """None for another visitor's round, or a rebuy."""
    row = db.row(_ONE, {"visitor": visitor, "round": round_id})
    if row is None or (receipt := json.loads(row.receipt))["kind"] != "round":
        return None
    return PastRound(
        row.id, row.number, row.finished_at, receipt, json.loads(zlib.decompress(row.frames))
    )


def is_there(db: Db, visitor: str, round_id: int) -> bool:
    return db.row(_IS_THERE, {"visitor": visitor, "round": round_id}) is not None


def has_any(db: Db, visitor: str) -> bool:
    return db.row(_ANY, {"visitor": visitor}) is not None


def last_on_shoe(db: Db, visitor: str, shoe_id: int) -> RoundReceipt | None:
    row = db.row(_LAST_ON_SHOE, {"visitor": visitor, "shoe": shoe_id})
    return json.loads(row.receipt) if row else None


def entries(db: Db, visitor: str, ids: Sequence[int]) -> list[Entry]:
    # The owner is checked here, not in SQL, where it tempts the planner to walk all their rounds.
    found = {row.id: row for row in db.rows(_SOME, {"ids": ids}) if row.visitor == visitor}
    return [_entry(found[round_id]) for round_id in ids if round_id in found]


def _entry(row: Any) -> Entry:
    return Entry(row.id, row.number, row.finished_at, json.loads(row.receipt))
