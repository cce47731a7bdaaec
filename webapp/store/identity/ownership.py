"""Which visitor owns each round and shoe.

A merge moves none of them, so it is as quick for a long history as for a short one. They keep the
id of the visitor who played them, and `merges` says who owns that visitor's rows now.
"""

from typing import Any

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Select,
    Text,
    and_,
    bindparam,
    exists,
    select,
    union_all,
)

from webapp.store.engine.database import Db
from webapp.store.jobs import Kind
from webapp.store.schema import jobs, merges, players

VISITOR = bindparam("visitor", type_=Text)


def has_ended(visitor: ColumnElement[Any]) -> ColumnElement[bool]:
    """Ask whether a visitor is being erased or was merged away, and so sees and gains nothing."""
    is_erased = (
        exists().where(jobs.c.kind == Kind.ERASE, jobs.c.key == visitor).correlate_except(jobs)
    )
    return is_erased | exists().where(merges.c.visitor == visitor).correlate_except(merges)


# The visitor ids on the rows that the parameter `visitor` may see.
OWNED = union_all(
    select(VISITOR.label("id")).where(~has_ended(VISITOR)),
    select(merges.c.visitor).where(merges.c.owner == VISITOR),
).subquery("owned")
OWNED_IDS = select(OWNED.c.id).correlate(None)

# Its players, without an import's stand-ins, or any who were joined to another.
IS_A_PLAYER = and_(
    players.c.visitor == VISITOR,
    ~has_ended(VISITOR),
    players.c.stands_in_for.is_(None),
    players.c.joined_to.is_(None),
)
PLAYER_IDS = select(players.c.id).where(IS_A_PLAYER)


def played_by(
    visitor: ColumnElement[Any], found: Select[Any], rounds: FromClause, newest_first: bool = True
) -> Select[Any]:
    """Keep the rounds that one visitor played, in order of their ids.

    Given `=`, PostgreSQL may walk the primary key through everyone's rounds. With a list it must
    sort by the visitor too, which only the visitor's own index does for nothing.
    """
    order = (key.desc() if newest_first else key for key in rounds.c["visitor", "id"])
    return found.where(rounds.c.visitor.in_([visitor, visitor])).order_by(*order)


def owned(db: Db, visitor: str) -> list[str]:
    """List the ids whose rows a visitor owns. There are none if the visitor has ended."""
    return [row.id for row in db.rows(OWNED_IDS, {"visitor": visitor})]


def hand_over(db: Db, visitor: str, owner: str) -> None:
    db.run(merges.update().where(merges.c.owner == visitor).values(owner=owner))
    db.run(merges.insert(), {"visitor": visitor, "owner": owner})
