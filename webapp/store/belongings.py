"""The one list of what a history and a player own. A test fails if a table is missing from it.

Deleting, merging, folding, weaving, exporting, importing and sweeping all go by this list.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Table, bindparam, exists, or_

from webapp.model.games import GAMES
from webapp.store import schema
from webapp.store.engine.database import Db
from webapp.store.training import attempts, bests, memories

Item = TypeVar("Item")
PLAYERS: Any = bindparam("players", expanding=True)


@dataclass(frozen=True)
class Training(Generic[Item]):
    """A kind of progress, by name. Where two histories have the same name, the better one stays."""

    table: Table
    of_visitor: Callable[[Db, str], dict[str, Item]]
    save: Callable[[Db, str, Mapping[str, Item]], None]
    beats: Callable[[Item, Item], bool]
    exported: Callable[[dict[str, Item]], Any]

    def news_for(self, db: Db, visitor: str, offered: Mapping[str, Item]) -> dict[str, Item]:
        own = self.of_visitor(db, visitor)
        return {n: item for n, item in offered.items() if n not in own or self.beats(item, own[n])}


def _by_name(items: dict[str, Any]) -> dict[str, Any]:
    return {name: item._asdict() for name, item in items.items()}


# By `visitor`. Each has this name in an export.
TRAINING: dict[str, Training[Any]] = {
    "memories": Training(
        schema.memories, memories.of_visitor, memories.save, memories.Memory.beats, _by_name
    ),
    "attempts": Training(
        schema.attempts, attempts.of_visitor, attempts.save, attempts.Attempt.beats, attempts.listed
    ),
    "bests": Training(schema.bests, bests.of_visitor, bests.save, bests.Best.beats, _by_name),
}
# By `visitor`, who may since have been merged into another; see `ownership`.
OF_A_HISTORY = (schema.rounds, schema.shoes, schema.new_ids)
# By `round_id`. They go wherever their round does.
OF_A_ROUND = (schema.grades,)
# By `player`. They go wherever their player does.
OF_A_PLAYER = (
    *(schema.seats, schema.count_checks, schema.bet_checks),
    *(schema.standings, schema.rivalries, schema.meetings),
)
OF_A_PLAYER_BY_ROUND = tuple(table for table in OF_A_PLAYER if "round_id" in table.c)
# By `visitor` too, but each has a life of its own, which `erasure` and `merging` see to.
IN_USE = (schema.players, schema.tables, schema.devices, schema.merges, schema.imports)

PLAYER_OWNS_ANYTHING = or_(
    *(exists().where(table.c.player == schema.players.c.id) for table in OF_A_PLAYER_BY_ROUND)
)


def is_of_players(table: Table) -> ColumnElement[bool]:
    """The rows of the parameter `players`. Naming the games lets a key with one be searched."""
    is_theirs = table.c.player.in_(PLAYERS)
    return is_theirs & table.c.game.in_(list(GAMES)) if "game" in table.c else is_theirs


def has_trained(db: Db, visitor: str) -> bool:
    return any(kind.of_visitor(db, visitor) for kind in TRAINING.values())


def hand_over_training(db: Db, visitor: str, owner: str) -> None:
    for kind in TRAINING.values():
        kind.save(db, owner, kind.news_for(db, owner, kind.of_visitor(db, visitor)))
    remove_training(db, visitor)


def remove_training(db: Db, visitor: str) -> None:
    for kind in TRAINING.values():
        db.run(kind.table.delete().filter_by(visitor=visitor))
