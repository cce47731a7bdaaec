"""Each player's best run at each counting drill."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import select

from webapp.store.engine.database import Db
from webapp.store.schema import bests


class Best(NamedTuple):
    score: int
    milliseconds: int = 0  # none at a drill that has no clock

    def beats(self, other: "Best | None") -> bool:
        return not other or (self.score, -self.milliseconds) > (other.score, -other.milliseconds)


def of_player(db: Db, player: int) -> dict[str, Best]:
    rows = db.rows(select(bests).where(bests.c.player == player))
    return {row.drill: Best(row.score, row.milliseconds) for row in rows}


def offer(db: Db, player: int, drill: str, run: Best) -> None:
    """Store a run if it is the best so far."""
    if run.beats(of_player(db, player).get(drill)):
        save(db, player, {drill: run})


def save(db: Db, player: int, runs: Mapping[str, Best]) -> None:
    for drill, run in runs.items():
        db.put(bests, {"player": player, "drill": drill} | run._asdict())
