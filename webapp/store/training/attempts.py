"""How far each visitor is in a lesson, a sitting, the test or a daily ten."""

import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from webapp.store.engine.database import Db
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.errors import Conflict
from webapp.store.identity import ownership
from webapp.store.schema import attempts

SITTING = "deck"  # a name that starts with this word is removed once it is old


class Attempt(NamedTuple):
    visitor: str
    name: str
    step: str  # empty until it is begun
    record: Mapping[str, Any]
    is_done: bool = False
    updated_at: int = 0

    def beats(self, other: "Attempt") -> bool:
        return self.is_done and not other.is_done

    def require_step(self, step: str) -> None:
        if step != self.step:
            raise Conflict


_OF_VISITOR = attempts.c.visitor == bindparam("of_visitor")
_OF_NAME = attempts.c.name == bindparam("of_name")
_IS_SITTING = attempts.c.name.startswith(f"{SITTING} ")
_ONE = select(attempts).where(_OF_VISITOR, _OF_NAME)
_ALL = select(attempts.c.name, attempts.c.is_done).where(_OF_VISITOR, ~_IS_SITTING)
_CHANGE = attempts.update().where(_OF_VISITOR, _OF_NAME, attempts.c.step == bindparam("seen"))


def load(db: Db, visitor: str, name: str) -> Attempt:
    row = db.row(_ONE, {"of_visitor": visitor, "of_name": name})
    return _attempt(row) if row else Attempt(visitor, name, "", {})


def begun(db: Db, visitor: str) -> dict[str, bool]:
    """Say whether each attempt is done, by name. Sittings are left out."""
    return {row.name: row.is_done for row in db.rows(_ALL, {"of_visitor": visitor})}


def of_visitor(db: Db, visitor: str) -> dict[str, Attempt]:
    """A visitor's attempts, by name. Sittings are left out."""
    whole = select(attempts).where(_OF_VISITOR, ~_IS_SITTING).order_by(attempts.c.name)
    return {row.name: _attempt(row) for row in db.rows(whole, {"of_visitor": visitor})}


def listed(begun: Mapping[str, Attempt]) -> list[dict[str, Any]]:
    exported = ("name", "record", "is_done", "updated_at")
    return [{key: getattr(each, key) for key in exported} for each in begun.values()]


def save(db: Db, visitor: str, brought: Mapping[str, Attempt]) -> None:
    for each in brought.values():
        step, record = each.step or secrets.token_urlsafe(6), to_json(each.record)
        db.put(attempts, each._asdict() | {"visitor": visitor, "step": step, "record": record})


def _attempt(row: Any) -> Attempt:
    return Attempt(**row._asdict() | {"record": from_json(row.record)})


def finished_records(db: Db, visitor: str, names: Sequence[str]) -> dict[str, Mapping[str, Any]]:
    """Give the record of each of these attempts that is done, by name."""
    wanted = select(attempts.c.name, attempts.c.record).where(attempts.c.name.in_(names))
    rows = db.rows(wanted.where(_OF_VISITOR, attempts.c.is_done), {"of_visitor": visitor})
    return {row.name: from_json(row.record) for row in rows}


def advance(db: Db, seen: Attempt, record: Mapping[str, Any], is_done: bool = False) -> Attempt:
    """Write the next step, if the attempt is still as it was seen."""
    step, now = secrets.token_urlsafe(6), int(time.time())
    attempt = Attempt(seen.visitor, seen.name, step, record, is_done or seen.is_done, now)
    values = {
        "step": step,
        "record": to_json(record),
        "is_done": attempt.is_done,
        "updated_at": now,
    }
    if seen.step:
        as_seen = {"of_visitor": seen.visitor, "of_name": seen.name, "seen": seen.step}
        rows_changed = db.run(_CHANGE, as_seen | values)
        if rows_changed == 0:
            raise Conflict
    elif load(db, seen.visitor, seen.name).step or not ownership.owned(db, seen.visitor):
        raise Conflict
    else:
        db.run(attempts.insert(), {"visitor": seen.visitor, "name": seen.name} | values)
    return attempt


def remove_old_sittings(db: Db, before: int) -> None:
    db.run(attempts.delete().where(_IS_SITTING, attempts.c.updated_at < before))
