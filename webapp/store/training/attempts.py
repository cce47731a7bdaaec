"""How far each player is in a lesson, a sitting, the test or a daily ten."""

import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from webapp.store.engine.database import Db
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.errors import Conflict
from webapp.store.identity import ownership
from webapp.store.schema import attempts, players

SITTING = "deck"  # a name that starts with this word is removed once it is old


class Learner(NamedTuple):
    """A player, and the visitor whose lock guards their rows."""

    visitor: str
    player: int


NOBODY = Learner("", 0)  # it matches no row


class Attempt(NamedTuple):
    learner: Learner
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


_OF_PLAYER = attempts.c.player == bindparam("of_player")
_OF_NAME = attempts.c.name == bindparam("of_name")
_IS_SITTING = attempts.c.name.startswith(f"{SITTING} ")
_ONE = select(attempts).where(_OF_PLAYER, _OF_NAME)
_ALL = select(attempts.c.name, attempts.c.is_done).where(_OF_PLAYER, ~_IS_SITTING)
_IS_STILL_THEIRS = ownership.PLAYER_IDS.where(players.c.id == bindparam("player"))
_CHANGE = attempts.update().where(_OF_PLAYER, _OF_NAME, attempts.c.step == bindparam("seen"))


def load(db: Db, learner: Learner, name: str) -> Attempt:
    row = db.row(_ONE, {"of_player": learner.player, "of_name": name})
    return _attempt(row, learner) if row else Attempt(learner, name, "", {})


def begun(db: Db, player: int) -> dict[str, bool]:
    """Say whether each attempt is done, by name. Sittings are left out."""
    return {row.name: row.is_done for row in db.rows(_ALL, {"of_player": player})}


def of_player(db: Db, player: int) -> dict[str, Attempt]:
    """A player's attempts, by name. Sittings are left out."""
    whole = select(attempts).where(_OF_PLAYER, ~_IS_SITTING).order_by(attempts.c.name)
    return {row.name: _attempt(row) for row in db.rows(whole, {"of_player": player})}


def listed(begun: Mapping[str, Attempt]) -> list[dict[str, Any]]:
    exported = ("name", "record", "is_done", "updated_at")
    return [{key: getattr(each, key) for key in exported} for each in begun.values()]


def save(db: Db, player: int, brought: Mapping[str, Attempt]) -> None:
    for name, each in brought.items():
        each = each._replace(step=each.step or secrets.token_urlsafe(6))
        db.put(attempts, {"player": player, "name": name} | _columns(each))


def _attempt(row: Any, learner: Learner = NOBODY) -> Attempt:
    return Attempt(learner, row.name, row.step, from_json(row.record), row.is_done, row.updated_at)


def finished_records(db: Db, player: int, names: Sequence[str]) -> dict[str, Mapping[str, Any]]:
    """Give the record of each of these attempts that is done, by name."""
    wanted = select(attempts.c.name, attempts.c.record).where(attempts.c.name.in_(names))
    rows = db.rows(wanted.where(_OF_PLAYER, attempts.c.is_done), {"of_player": player})
    return {row.name: from_json(row.record) for row in rows}


def advance(db: Db, seen: Attempt, record: Mapping[str, Any], is_done: bool = False) -> Attempt:
    """Write the next step, if the attempt is still as it was seen."""
    learner, name, step = seen.learner, seen.name, secrets.token_urlsafe(6)
    attempt = Attempt(learner, name, step, record, is_done or seen.is_done, int(time.time()))
    if seen.step:
        as_seen = {"of_player": learner.player, "of_name": name, "seen": seen.step}
        if not db.run(_CHANGE, as_seen | _columns(attempt)):
            raise Conflict
    elif load(db, learner, name).step or not db.row(_IS_STILL_THEIRS, learner._asdict()):
        raise Conflict
    else:
        db.run(attempts.insert(), {"player": learner.player, "name": name} | _columns(attempt))
    return attempt


def _columns(attempt: Attempt) -> dict[str, Any]:
    step, record, is_done, updated_at = attempt[2:]
    return {"step": step, "record": to_json(record), "is_done": is_done, "updated_at": updated_at}


def remove_old_sittings(db: Db, before: int) -> set[str]:
    """Give the visitors whose sittings they were."""
    is_old = _IS_SITTING & (attempts.c.updated_at < before)
    whose = db.rows(select(players.c.visitor).join(attempts).where(is_old).distinct())
    db.run(attempts.delete().where(is_old))
    return {row.visitor for row in whose}
