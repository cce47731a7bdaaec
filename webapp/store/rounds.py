"""Receipts. One is added when a round ends, and only a merge rewrites it."""

import time
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Boolean, ColumnElement, Select, bindparam, case, func, select

from webapp.model.receipt import Receipt, RoundReceipt
from webapp.model.view import View
from webapp.store.engine.database import Db
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.identity.ownership import OWNED, OWNED_IDS, VISITOR, owned, played_by
from webapp.store.schema import rounds, seats

WAITING, CLEAN = "waiting", "clean"
# A seat's round is marked by the standards under which it has a wrong move.
MARK_OF = {
    (): CLEAN,
    ("exact",): "inexact",
    ("chart", "exact"): "off-chart",
    ("index", "exact"): "off-index",
    ("chart", "index", "exact"): "mistake",
}
MARKS = (WAITING, *MARK_OF.values())
NO_GRADES = {"graded": 0, "errors": 0, "index_errors": 0, "exact_errors": 0, "cost": 0.0}


class Entry(NamedTuple):
    id: int
    number: int | None  # among its owner's rounds; a rebuy has that of the round before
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
    result: str  # see `kinds`
    counts: bool = False  # in the statistics
    rules: str = ""
    bet: int = 0
    net: int = 0
    decisions: int = 0
    true_count: float = 0.0
    side: int = 0
    side_net: int = 0
    bet_products: int = 0
    is_shared: bool = False
    is_duel: bool = False
    is_chosen: bool = False


class Rebuilt(NamedTuple):
    """An imported round or rebuy, ready to be written."""

    number: int | None
    receipt: str
    frames: bytes
    shared: str | None
    seat_rows: list[tuple[SeatRow, int]]  # each with its `nth`
    finished_at: int = 0


def wrong_by(standard: str) -> tuple[str, ...]:
    return tuple(mark for standards, mark in MARK_OF.items() if standard in standards)


_EARLIER = rounds.alias("earlier")


def _last_number(visitor: ColumnElement[Any], *conditions: ColumnElement[bool]) -> Select[Any]:
    numbered = select(_EARLIER.c.number).where(_EARLIER.c.number.is_not(None), *conditions)
    return played_by(visitor, numbered, _EARLIER).limit(1).correlate_except(_EARLIER)


def _count(*conditions: ColumnElement[bool]) -> Select[Any]:
    """Count a visitor's rounds.

    Each merged history is numbered by itself, so add their last numbers.
    """
    last = _last_number(OWNED.c.id, *conditions).scalar_subquery()
    return select(func.sum(last)).select_from(OWNED)


_IS_OWNED = rounds.c.visitor.in_(OWNED_IDS)
_NUMBER = _count(_EARLIER.c.id <= rounds.c.id).correlate(rounds).label("number")
_ENTRY = select(*rounds.c["id", "finished_at", "receipt"], _NUMBER)
_COUNT = _count()
_ADD = rounds.insert().returning(rounds.c.id)
_LAST_NUMBER = _last_number(VISITOR)
_BEFORE = seats.alias("before")
_LAST_NTH = (
    select(_BEFORE.c.nth)
    .where(_BEFORE.c.player == bindparam("of_player"), _BEFORE.c.game == bindparam("of_game"))
    .where(_BEFORE.c.nth > 0)
    .order_by(_BEFORE.c.round_id.desc())
    .limit(1)
    .scalar_subquery()
)
_NTH = case((bindparam("counts", type_=Boolean), func.coalesce(_LAST_NTH, 0) + 1), else_=0)
_ADD_SEAT = seats.insert().values(nth=_NTH)
_ONE = _ENTRY.add_columns(rounds.c.frames).where(_IS_OWNED, rounds.c.id == bindparam("round"))
_IS_THERE = select(rounds.c.id).where(_IS_OWNED, rounds.c.id == bindparam("round"))
_LAST_ON_SHOE = (
    select(rounds.c.receipt)
    .where(_IS_OWNED, rounds.c.shoe_id == bindparam("shoe"))
    .order_by(rounds.c.id.desc())
    .limit(1)
)
_SOME = _ENTRY.add_columns(_IS_OWNED.label("is_owned")).where(
    rounds.c.id.in_(bindparam("ids", expanding=True))
)


def add(
    db: Db,
    visitor: str,
    receipt: Receipt,
    seat_rows: Sequence[SeatRow],
    frames: Sequence[View],
    shoe_id: int | None,
) -> int:
    [last_number] = db.row(_LAST_NUMBER, {"visitor": visitor}) or [0]
    values = {
        "visitor": visitor,
        "number": last_number + 1 if receipt["kind"] == "round" else None,
        "finished_at": int(time.time()),
        "shoe_id": shoe_id,
        "shared": receipt.get("shared"),
        "receipt": to_json(receipt),
        "frames": packed(frames),
    }
    round_id = int(db.row(_ADD, values).id)
    db.run(_ADD_SEAT, [_ungraded(row, round_id) for row in seat_rows])
    return round_id


def packed(frames: Sequence[View]) -> bytes:
    return zlib.compress(to_json(frames).encode(), 1)


def reserve_ids(db: Db, count: int) -> list[int]:
    """Take ids that no round will be given. Adding rows and removing them works on any database."""
    blank = {"visitor": "", "finished_at": 0, "receipt": "", "frames": b""}
    ids = sorted(row.id for row in db.rows(_ADD, [blank] * count)) if count else []
    db.run(rounds.delete().where(rounds.c.id.in_(ids)))
    return ids


def add_rebuilt(db: Db, visitor: str, placed: Sequence[tuple[int, int | None, Rebuilt]]) -> None:
    """Write imported rounds, each under the id that was reserved for it, and with its shoe's id."""
    round_rows, seat_rows = [], []
    for round_id, shoe_id, rebuilt in placed:
        values = {name: value for name, value in rebuilt._asdict().items() if name in rounds.c}
        round_rows.append(values | {"id": round_id, "visitor": visitor, "shoe_id": shoe_id})
        seat_rows += [_ungraded(row, round_id) | {"nth": nth} for row, nth in rebuilt.seat_rows]
    if placed:
        db.run(rounds.insert(), round_rows)
        db.run(seats.insert(), [{c.name: row[c.name] for c in seats.c} for row in seat_rows])


def last_nth(db: Db, player: int, game: str) -> int:
    return int(db.row(select(_LAST_NTH), {"of_player": player, "of_game": game})[0] or 0)


def _ungraded(row: SeatRow, round_id: int) -> dict[str, Any]:
    mark = WAITING if row.decisions else CLEAN
    whose = {"of_player": row.player, "of_game": row.game}
    return row._asdict() | whose | NO_GRADES | {"round_id": round_id, "mark": mark}


def one(db: Db, visitor: str, round_id: int) -> PastRound | None:
    """Find one round. Another visitor's round, or a rebuy, gives None."""
    row = db.row(_ONE, {"visitor": visitor, "round": round_id})
    if row is None or (receipt := from_json(row.receipt))["kind"] != "round":
        return None
    return PastRound(
        row.id, row.number, row.finished_at, receipt, from_json(zlib.decompress(row.frames))
    )


def is_there(db: Db, visitor: str, round_id: int) -> bool:
    return db.row(_IS_THERE, {"visitor": visitor, "round": round_id}) is not None


def shared_as(db: Db, visitor: str, tokens: Sequence[str]) -> list[int]:
    """The ids of a visitor's rounds with friends that have these tokens."""
    found = select(rounds.c.id).where(rounds.c.shared.in_(tokens))
    return sorted(row.id for row in db.rows(found.where(rounds.c.visitor.in_(owned(db, visitor)))))


def count(db: Db, visitor: str) -> int:
    """Count a visitor's rounds, including practice but not rebuys."""
    return int(db.row(_COUNT, {"visitor": visitor})[0] or 0)


def last_on_shoe(db: Db, visitor: str, shoe_id: int) -> RoundReceipt | None:
    row = db.row(_LAST_ON_SHOE, {"visitor": visitor, "shoe": shoe_id})
    return from_json(row.receipt) if row else None


def cards_before(db: Db, visitor: str, past: PastRound, shoe_id: int, since: int) -> list[str]:
    """List the cards of the rounds that a shoe dealt before this one. It was opened at `since`."""
    earlier = select(rounds.c.receipt).where(
        _IS_OWNED,
        rounds.c.finished_at.between(since, past.finished_at),
        rounds.c.shoe_id == shoe_id,
    )
    found = (from_json(row.receipt) for row in db.rows(earlier, {"visitor": visitor}))
    in_order = sorted(found, key=lambda receipt: receipt["position"])
    return [c for r in in_order if r["position"] < past.receipt["position"] for c in r["cards"]]


def entries(db: Db, visitor: str, ids: Sequence[int]) -> list[Entry]:
    # Ownership is not in the WHERE, where it tempts the planner to walk all the owner's rounds.
    rows = db.rows(_SOME, {"ids": ids, "visitor": visitor})
    found = {row.id: row for row in rows if row.is_owned}
    return [_entry(found[round_id]) for round_id in ids if round_id in found]


def _entry(row: Any) -> Entry:
    return Entry(row.id, row.number, row.finished_at, from_json(row.receipt))
