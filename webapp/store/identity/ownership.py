"""Whose rounds and shoes are whose.

A merge rewrites none of them, so it takes the same moment for any history. They keep the id of
the visitor who played them, and `merges` says who owns that one's rows now.
"""

from typing import Any

from sqlalchemy import ColumnElement, Text, bindparam, exists, select, union_all

from webapp.store.engine.database import Db
from webapp.store.schema import erasures, merges

VISITOR = bindparam("visitor", type_=Text)


def has_ended(visitor: ColumnElement[Any]) -> ColumnElement[bool]:
    """A visitor that is being erased, or was merged away, sees nothing and gains nothing."""
    is_erased = exists().where(erasures.c.visitor == visitor).correlate_except(erasures)
    return is_erased | exists().where(merges.c.visitor == visitor).correlate_except(merges)


# The ids on the rows that the parameter `visitor` may see.
OWNED = union_all(
    select(VISITOR.label("id")).where(~has_ended(VISITOR)),
    select(merges.c.visitor).where(merges.c.owner == VISITOR),
).subquery("owned")
OWNED_IDS = select(OWNED.c.id).correlate(None)


def owned(db: Db, visitor: str) -> list[str]:
    """Empty if the visitor has ended."""
    return [row.id for row in db.rows(OWNED_IDS, {"visitor": visitor})]


def hand_over(db: Db, visitor: str, owner: str) -> None:
    db.run(merges.update().where(merges.c.owner == visitor).values(owner=owner))
    db.run(merges.insert(), {"visitor": visitor, "owner": owner})
