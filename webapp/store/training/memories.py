"""How well each player knows each answer on the chart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select

from webapp.store.engine.database import Db
from webapp.store.schema import memories


class Memory(NamedTuple):
    streak: int  # right answers since the last miss
    was_missed: bool
    stability: float | None
    difficulty: float | None
    answered_at: int
    due_at: int

    def beats(self, other: "Memory") -> bool:
        return self.answered_at > other.answered_at


_OF_PLAYER = memories.c.player == bindparam("of_player")
_OF_FACTS = memories.c.fact.in_(bindparam("facts", expanding=True))
_ALL = select(memories.c.fact, *(memories.c[name] for name in Memory._fields)).where(_OF_PLAYER)
_SOME = _ALL.where(_OF_FACTS)
_REMOVE = memories.delete().where(_OF_PLAYER, _OF_FACTS)
_ADD = memories.insert()


def of_player(db: Db, player: int, only: Sequence[str] | None = None) -> dict[str, Memory]:
    """Give a player's memories, by fact."""
    rows = db.rows(_ALL if only is None else _SOME, {"of_player": player, "facts": only})
    return {row[0]: Memory._make(row[1:]) for row in rows}


def save(db: Db, player: int, changed: Mapping[str, Memory]) -> None:
    if changed:
        db.run(_REMOVE, {"of_player": player, "facts": list(changed)})
        rows = [{"player": player, "fact": fact} | changed[fact]._asdict() for fact in changed]
        db.run(_ADD, rows)


def note_mistakes(db: Db, player: int, facts: Sequence[str], made_at: int) -> None:
    """Mark each fact to be learned again, unless it has been answered since the mistake."""
    known = of_player(db, player, facts)
    forgotten = Memory(0, True, None, None, made_at, made_at)
    news = [fact for fact in facts if fact not in known or known[fact].answered_at <= made_at]
    save(db, player, dict.fromkeys(news, forgotten))
