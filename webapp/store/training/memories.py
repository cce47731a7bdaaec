"""This module stores how well each visitor knows each answer on the chart."""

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


_OF_VISITOR = memories.c.visitor == bindparam("of_visitor")
_OF_FACTS = memories.c.fact.in_(bindparam("facts", expanding=True))
_ALL = select(memories.c.fact, *(memories.c[name] for name in Memory._fields)).where(_OF_VISITOR)
_SOME = _ALL.where(_OF_FACTS)
_REMOVE = memories.delete().where(_OF_VISITOR, _OF_FACTS)
_ADD = memories.insert()


def of_visitor(db: Db, visitor: str, only: Sequence[str] | None = None) -> dict[str, Memory]:
    """Give a visitor's memories, by fact."""
    rows = db.rows(_ALL if only is None else _SOME, {"of_visitor": visitor, "facts": only})
    return {row[0]: Memory._make(row[1:]) for row in rows}


def save(db: Db, visitor: str, changed: Mapping[str, Memory]) -> None:
    if changed:
        db.run(_REMOVE, {"of_visitor": visitor, "facts": list(changed)})
        rows = [{"visitor": visitor, "fact": fact} | changed[fact]._asdict() for fact in changed]
        db.run(_ADD, rows)


def note_mistakes(db: Db, visitor: str, facts: Sequence[str], made_at: int) -> None:
    """Mark each fact to be learned again, unless it has been answered since the mistake."""
    known = of_visitor(db, visitor, facts)
    forgotten = Memory(0, True, None, None, made_at, made_at)
    news = [fact for fact in facts if fact not in known or known[fact].answered_at <= made_at]
    save(db, visitor, dict.fromkeys(news, forgotten))


def hand_over(db: Db, visitor: str, owner: str) -> None:
    """Move memories to the owner. Where both have one, the later answer counts."""
    save(db, owner, later_than(of_visitor(db, owner), of_visitor(db, visitor)))
    remove(db, visitor)


def later_than(ours: Mapping[str, Memory], theirs: Mapping[str, Memory]) -> dict[str, Memory]:
    return {
        fact: memory
        for fact, memory in theirs.items()
        if fact not in ours or memory.answered_at > ours[fact].answered_at
    }


def remove(db: Db, visitor: str) -> None:
    db.run(memories.delete().where(memories.c.visitor == visitor))
