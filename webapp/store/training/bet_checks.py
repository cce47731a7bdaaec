"""Whether each bet fitted its player's ramp, as judged at the deal."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from webapp.store.engine.database import Db
from webapp.store.schema import bet_checks

_ADD = bet_checks.insert()


def add(db: Db, player: int, round_id: int, is_right: bool) -> None:
    db.run(_ADD, {"player": player, "round_id": round_id, "is_right": is_right})


def latest(db: Db, player: int, most: int) -> list[bool]:
    """Give the player's verdicts, the newest first."""
    own = select(bet_checks.c.is_right).filter_by(player=player)
    return [row.is_right for row in db.rows(own.order_by(bet_checks.c.round_id.desc()).limit(most))]


def of_rounds(db: Db, players: Sequence[int], ids: Sequence[int]) -> Sequence[Any]:
    theirs = select(bet_checks).where(bet_checks.c.player.in_(players))
    return db.rows(theirs.where(bet_checks.c.round_id.in_(ids)))
