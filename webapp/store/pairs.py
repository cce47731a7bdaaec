"""The sums of the rounds that two people played together, and how far they are added up."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import select

from webapp.store.engine.database import Db
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.schema import pairs, pairs_reached


class Reached(NamedTuple):
    round_id: int
    basis: list[str]  # the facts that were true when they were added up


def reached(db: Db, visitor: str) -> Reached:
    row = db.row(select(pairs_reached).filter_by(visitor=visitor))
    return Reached(row.round_id, from_json(row.basis)) if row else Reached(0, [])


def sums(db: Db, visitor: str, keys: tuple[str, str]) -> str | None:
    row = db.row(select(pairs.c.sums).filter_by(visitor=visitor, one=keys[0], other=keys[1]))
    return str(row.sums) if row else None


def save(db: Db, visitor: str, changed: Mapping[tuple[str, str], Any], now: Reached) -> None:
    for (one, other), each in changed.items():
        db.put(pairs, {"visitor": visitor, "one": one, "other": other, "sums": to_json(each)})
    db.put(
        pairs_reached, {"visitor": visitor, "round_id": now.round_id, "basis": to_json(now.basis)}
    )


def clear(db: Db, visitor: str) -> None:
    db.run(pairs.delete().filter_by(visitor=visitor))
