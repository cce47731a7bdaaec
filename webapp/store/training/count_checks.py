"""What players said the running count was, when a table asked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import select

from webapp.store.engine.database import Db
from webapp.store.schema import count_checks


class Check(NamedTuple):
    running: float
    said: float | None = None  # None while it is being asked
    system: str | None = None  # None is Hi-Lo

    @property
    def is_right(self) -> bool:
        return self.said == self.running


_CHECKS = select(*count_checks.c[Check._fields])


def one(db: Db, player: int, round_id: int) -> Check | None:
    row = db.row(_CHECKS.filter_by(player=player, round_id=round_id))
    return Check(*row) if row else None


def add(db: Db, player: int, round_id: int, check: Check) -> None:
    """Store an answer, unless this round has one already."""
    if one(db, player, round_id) is None:
        db.run(count_checks.insert(), {"player": player, "round_id": round_id} | check._asdict())


def latest(db: Db, player: int, most: int) -> list[Check]:
    """List a player's checks, newest first."""
    newest = _CHECKS.filter_by(player=player).order_by(count_checks.c.round_id.desc())
    return [Check(*row) for row in db.rows(newest.limit(most))]


def of_rounds(db: Db, players: Sequence[int], ids: Sequence[int]) -> Sequence[Any]:
    theirs = select(count_checks).where(count_checks.c.player.in_(players))
    return db.rows(theirs.where(count_checks.c.round_id.in_(ids)))
