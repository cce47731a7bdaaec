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
_OF_FACT = memories.c.fact == bindparam("of_fact")
_ALL = select(memories.c.fact, *(memories.c[name] for name in Memory._fields)).where(_OF_VISITOR)
_SOME = _ALL.where(memories.c.fact.in_(bindparam("facts", expanding=True)))
_CHANGE = memories.update().where(_OF_VISITOR, _OF_FACT)
_ADD = memories.insert()


def of_visitor(db: Db, visitor: str, only: Sequence[str] | None = None) -> dict[str, Memory]:
    """Give a visitor's memories, by fact."""
    rows = db.rows(_ALL if only is None else _SOME, {"of_visitor": visitor, "facts": only})
    return {row[0]: Memory._make(row[1:]) for row in rows}


def save(db: Db, visitor: str, changed: Mapping[str, Memory]) -> None:
    for fact, memory in changed.items():
        rows_changed = db.run(_CHANGE, {"of_visitor": visitor, "of_fact": fact} | memory._asdict())
        if rows_changed == 0:
            db.run(_ADD, {"visitor": visitor, "fact": fact} | memory._asdict())


def note_mistakes(db: Db, visitor: str, facts: Sequence[str], made_at: int) -> None:
    """Mark each fact to be learned again, unless it has been answered since the mistake."""
    known = of_visitor(db, visitor, facts)
    forgotten = Memory(0, True, None, None, made_at, made_at)
    news = [fact for fact in facts if fact not in known or known[fact].answered_at <= made_at]
    save(db, visitor, dict.fromkeys(news, forgotten))


def hand_over(db: Db, visitor: str, owner: str) -> None:
    """Move memories to the owner. Where both have one, the later answer counts."""
    ours = of_visitor(db, owner)
    later = {
        fact: memory
        for fact, memory in of_visitor(db, visitor).items()
        if fact not in ours or memory.answered_at > ours[fact].answered_at
    }
    save(db, owner, later)
    remove(db, visitor)


def remove(db: Db, visitor: str) -> None:
    db.run(memories.delete().where(memories.c.visitor == visitor))
