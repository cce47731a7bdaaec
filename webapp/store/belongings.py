"""The one list of what a history and a player own. A test fails if a table is missing from it.

Deleting, merging, folding, weaving, exporting, importing and sweeping all go by this list.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Table, bindparam, exists, or_, select

from webapp.model.games import GAMES
from webapp.store import schema
from webapp.store.engine.database import Db
from webapp.store.identity.ownership import PLAYER_IDS
from webapp.store.training import attempts, bests, memories, ratings

Item = TypeVar("Item")
Trained = Mapping[str, Mapping[str, Any]]  # by kind, as in `TRAINING`, and then by name
PLAYERS: Any = bindparam("players", expanding=True)


@dataclass(frozen=True)
class Training(Generic[Item]):
    """A kind of progress, by name. Where two sets become one, the better of each name stays."""

    table: Table
    of_player: Callable[[Db, int], dict[str, Item]]
    save: Callable[[Db, int, Mapping[str, Item]], None]
    beats: Callable[[Item, Item], bool]
    exported: Callable[[dict[str, Item]], Any]

    def news_for(self, db: Db, player: int, offered: Mapping[str, Item]) -> dict[str, Item]:
        own = self.of_player(db, player)
        return {n: item for n, item in offered.items() if n not in own or self.beats(item, own[n])}


def _by_name(items: dict[str, Any]) -> dict[str, Any]:
    return {name: item._asdict() for name, item in items.items()}


# By `player`. Each has this name in an export.
TRAINING: dict[str, Training[Any]] = {
    "memories": Training(
        schema.memories, memories.of_player, memories.save, memories.Memory.beats, _by_name
    ),
    "attempts": Training(
        schema.attempts, attempts.of_player, attempts.save, attempts.Attempt.beats, attempts.listed
    ),
    "bests": Training(schema.bests, bests.of_player, bests.save, bests.Best.beats, _by_name),
    "ratings": Training(
        schema.ratings, ratings.of_player, ratings.save, ratings.Rating.beats, _by_name
    ),
}
# By `visitor`, who may since have been merged into another; see `ownership`.
OF_A_HISTORY = (
    schema.rounds,
    schema.matches,
    schema.shoes,
    schema.new_ids,
    schema.pairs,
    schema.pairs_reached,
)
# By `round_id`. They go wherever their round does.
OF_A_ROUND = (schema.grades,)
# By `player`. They go wherever their player does.
OF_A_PLAYER = (
    *(schema.seats, schema.count_checks, schema.bet_checks),
    *(schema.standings, schema.rivalries, schema.meetings),
    *(kind.table for kind in TRAINING.values()),
)
OF_A_PLAYER_BY_ROUND = tuple(table for table in OF_A_PLAYER if "round_id" in table.c)
# By `visitor` too, but each has a life of its own, which `erasure` and `merging` see to.
IN_USE = (
    *(schema.players, schema.tables, schema.devices),
    *(schema.merges, schema.imports, schema.entrants),
)

_JOINED = schema.players.alias("joined")


def _player_is_in(tables: Iterable[Table]) -> ColumnElement[bool]:
    return or_(*(exists().where(table.c.player == schema.players.c.id) for table in tables))


PLAYER_HAS_TRAINED = _player_is_in(kind.table for kind in TRAINING.values())
PLAYER_HAS_PLAYED = _player_is_in(OF_A_PLAYER_BY_ROUND) | exists().where(
    _JOINED.c.visitor == schema.players.c.visitor, _JOINED.c.joined_to == schema.players.c.id
)


def is_of_players(table: Table) -> ColumnElement[bool]:
    """The rows of the parameter `players`. Naming the games lets a key with one be searched."""
    is_theirs = table.c.player.in_(PLAYERS)
    return is_theirs & table.c.game.in_(list(GAMES)) if "game" in table.c else is_theirs


def has_trained(db: Db, visitor: str) -> bool:
    """A sitting with no answer yet does not count."""
    own = (row.id for row in db.rows(PLAYER_IDS.where(PLAYER_HAS_TRAINED), {"visitor": visitor}))
    return any(kind.of_player(db, player) for player in own for kind in TRAINING.values())


def training_of(db: Db, player: int) -> dict[str, dict[str, Any]]:
    return {name: kind.of_player(db, player) for name, kind in TRAINING.items()}


def news_for(db: Db, player: int, offered: Trained) -> dict[str, dict[str, Any]]:
    return {name: kind.news_for(db, player, offered[name]) for name, kind in TRAINING.items()}


def add_training(db: Db, player: int, offered: Trained) -> None:
    for name, news in news_for(db, player, offered).items():
        TRAINING[name].save(db, player, news)


def hand_over_training(db: Db, player: int, heir: int) -> None:
    add_training(db, heir, training_of(db, player))
    for kind in TRAINING.values():
        db.run(kind.table.delete().filter_by(player=player))


def remove_training(db: Db, visitor: str) -> None:
    own = select(schema.players.c.id).filter_by(visitor=visitor)
    for kind in TRAINING.values():
        db.run(kind.table.delete().where(kind.table.c.player.in_(own)))
