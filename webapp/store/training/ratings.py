"""Each player's rating at puzzles, with their latest results."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from sqlalchemy import bindparam, select

from webapp.store.engine.database import Db
from webapp.store.engine.json_text import to_json
from webapp.store.schema import ratings


class Result(NamedTuple):
    key: int  # its puzzle's
    theme: str
    is_right: bool
    rating: float  # the player's, after it


class Rating(NamedTuple):
    solved: int = 0  # rightly or not
    latest: tuple[Result, ...] = ()  # oldest first

    def beats(self, other: "Rating") -> bool:
        """The one that rests on more puzzles is the truer."""
        return self.solved > other.solved


_OF_PLAYER = select(ratings).where(ratings.c.player == bindparam("player"))
_read = msgspec.json.Decoder(tuple[Result, ...]).decode


def of_player(db: Db, player: int) -> dict[str, Rating]:
    rows = db.rows(_OF_PLAYER, {"player": player})
    return {row.name: Rating(row.solved, _read(row.latest)) for row in rows}


def save(db: Db, player: int, by_name: Mapping[str, Rating]) -> None:
    for name, (solved, latest) in by_name.items():
        db.put(
            ratings, {"player": player, "name": name, "solved": solved, "latest": to_json(latest)}
        )
