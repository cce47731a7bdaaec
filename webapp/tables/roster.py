"""The player that a name stands for, and what they bring to a seat."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.model.money import BUY_IN
from webapp.model.reading.names import default_name, name_key
from webapp.model.record import Seat, load_standing, read_record
from webapp.store import Db, Store, players, tables
from webapp.tables.table import Table
from webapp.words import _

MOST_PLAYERS = 100


def first_seats(db: Db, key: tables.Key) -> tuple[Seat, ...]:
    """Seat those at the main game's table. If this one needs more: other players, or new ones."""
    others = {row.game: row for row in tables.of_visitor(db, key.visitor) if not row.practice}
    seated = {game: read_record(others[game].record).people for game in GAMES if game in others}
    info = GAMES[key.game].INFO
    wanted = max(
        info.seats[0], min(len(seated.get(next(iter(GAMES)), ())), info.set_up.first_seats)
    )
    known = [seat.name for seats in seated.values() for seat in seats]
    known += [player.name for player in players.of_visitor(db, key.visitor)]
    names = list(dict.fromkeys(known))[:wanted]
    while len(names) < wanted:
        names.append(unused_name(len(names) + 1, names))
    return tuple(seat_for(db, key, name, limited=False) for name in names)


def unused_name(seat_number: int, taken: Iterable[str]) -> str:
    keys = set(map(name_key, taken))
    return next(
        name for name in map(default_name, count(seat_number)) if name_key(name) not in keys
    )


def seat_for(db: Db, key: tables.Key, name: str, limited: bool = True) -> Seat:
    player, name = player_named(db, key.visitor, name, limited)
    saved = None if key.practice else players.standing(db, player, key.game)
    if saved is None:
        return Seat(name, player)
    chips, standing = saved
    return Seat(name, player, chips, standing=load_standing(standing))


def player_named(db: Db, visitor: str, name: str, limited: bool = True) -> tuple[int, str]:
    """Give the id and own spelling of the player with this name, who is created if new."""
    known = players.of_visitor(db, visitor)
    key = name_key(name)
    for player in known:
        if player.name_key == key:
            return player.id, player.name
    if limited:
        require_room(known, [name])
    return players.create(db, visitor, name, key), name


def require_room(known: Sequence[Any], names: Sequence[str]) -> None:
    new = set(map(name_key, names)) - {player.name_key for player in known}
    if new and len(known) + len(new) > MOST_PLAYERS:
        raise Refusal(
            _("One history keeps up to %(most)s players. Reuse or rename one.", most=MOST_PLAYERS)
        )


class Absent(NamedTuple):
    name: str
    chips: int


def absent_players(store: Store, table: Table) -> list[Absent]:
    """List the players who have played some game, and are not at this table."""
    with store.reading() as db:
        standings = players.all_standings(db, table.key.visitor)
    seated = {seat.player for seat in table.record.seats}
    names = {row["player"]: row["name"] for row in standings if row["player"] not in seated}
    chips = {row["player"]: row["chips"] for row in standings if row["game"] == table.key.game}
    return [Absent(name, chips.get(player, BUY_IN)) for player, name in names.items()]
