"""A visitor's named players, their chips and their running totals."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, exists, or_, select

from webapp.model.games import COACHED_GAMES
from webapp.model.money import BUY_IN
from webapp.model.reading import names
from webapp.model.receipt import Receipt
from webapp.store import belongings
from webapp.store.engine.database import Db
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.identity.ownership import IS_A_PLAYER, PLAYER_IDS
from webapp.store.schema import (
    bet_checks,
    count_checks,
    meetings,
    players,
    rivalries,
    standings,
)

WITH_FRIENDS = " with friends"  # after a game's name: a standing that has no chips of its own
_ALL = (
    select(*players.c["id", "name", "name_key", "coach"]).where(IS_A_PLAYER).order_by(players.c.id)
)
_HAS_CHECKS = or_(
    *(exists().where(table.c.player == players.c.id) for table in (count_checks, bet_checks))
)
_COACHED = [game + ending for game in COACHED_GAMES for ending in ("", WITH_FRIENDS)]
_HAS_BLACKJACK = exists().where(standings.c.player == players.c.id, standings.c.game.in_(_COACHED))
_LEARNERS = _ALL.add_columns((belongings.PLAYER_HAS_TRAINED | _HAS_BLACKJACK).label("has_begun"))
_WITH_THE_JOINED = select(players).filter_by(visitor=bindparam("visitor"), stands_in_for=None)
_CREATE = players.insert().returning(players.c.id)
_CHANGE = players.update().where(players.c.id == bindparam("player"))

_STANDING = standings.c.player == bindparam("of_player"), standings.c.game == bindparam("of_game")
_READ_STANDING = select(standings.c.chips, standings.c.standing).where(*_STANDING)
_CHANGE_STANDING = standings.update().where(*_STANDING)
_ADD_STANDING = standings.insert()
_STANDINGS = select(standings, players.c.name).join(players).where(IS_A_PLAYER)

_COUNT_MEETING = {
    table: table.update()
    .where(*(table.c[name] == bindparam(f"of_{name}") for name in ("player", "rival", "game")))
    .values({n: table.c[n] + bindparam(f"more_{n}") for n in ("ahead", "level", "behind")})
    for table in (rivalries, meetings)
}
_MEETINGS = (
    select(players.c.name, meetings.c.name, *meetings.c["game", "ahead", "level", "behind"])
    .join_from(meetings, players)
    .where(IS_A_PLAYER)
    .order_by(*meetings.primary_key)
)
_RIVALS = players.alias("rivals")
_RIVALRIES = (
    select(players.c.name, _RIVALS.c.name, *rivalries.c["game", "ahead", "level", "behind"])
    .join_from(rivalries, players)
    .join(_RIVALS, _RIVALS.c.id == rivalries.c.rival)
    .where(IS_A_PLAYER)
    .order_by(*rivalries.primary_key)
)


class Meeting(NamedTuple):
    """How a player did in one round, beside another."""

    player: int
    rival: int | str  # a player with a higher id, or a friend's name
    game: str
    lead: int  # 1, 0 or −1


class Roster(NamedTuple):
    """Who each id in a history's receipts is now, after any renaming or joining."""

    players: Mapping[int, Any]

    def id_of(self, player: int) -> int:
        return int(self.players[player].id) if player in self.players else 0

    def name_of(self, player: int, as_played: str) -> str:
        return str(self.players[player].name) if player in self.players else as_played

    def brought_up_to_date(self, receipt: Receipt) -> Any:
        def as_now(seat: Any) -> Any:
            player = seat["player"]
            return seat | {"player": self.id_of(player), "name": self.name_of(player, seat["name"])}

        if receipt["kind"] == "rebuy":
            return as_now(receipt)
        return receipt | {"seats": list(map(as_now, receipt["seats"]))}


def of_visitor(db: Db, visitor: str) -> Sequence[Any]:
    return db.rows(_ALL, {"visitor": visitor})


def any_exist(db: Db) -> bool:
    return db.row(select(players.c.id).limit(1)) is not None


def create(db: Db, visitor: str, name: str, name_key: str) -> int:
    return int(db.row(_CREATE, {"visitor": visitor, "name": name, "name_key": name_key})[0])


def create_stand_in(db: Db, newcomer: str, player: int) -> int:
    key = f" {player}"  # no name's key begins with a space
    values = {"visitor": newcomer, "name": "", "name_key": key, "stands_in_for": player}
    return int(db.row(_CREATE, values)[0])


def rename(db: Db, player: int, name: str, name_key: str) -> None:
    db.run(_CHANGE, {"player": player, "name": name, "name_key": name_key})


def without_rounds(db: Db, visitor: str) -> set[int]:
    """Give those who have neither played nor been judged as a counter."""
    unused = PLAYER_IDS.where(~belongings.PLAYER_HAS_PLAYED)
    return {row.id for row in db.rows(unused, {"visitor": visitor})}


def with_checks(db: Db, visitor: str) -> Sequence[Any]:
    """Give those whose count or bets have been checked, whether or not they played a hand."""
    return db.rows(_ALL.where(_HAS_CHECKS), {"visitor": visitor})


def learners(db: Db, visitor: str) -> Sequence[Any]:
    """List a visitor's players, each with whether they have trained or played blackjack."""
    return db.rows(_LEARNERS, {"visitor": visitor})


def roster(db: Db, visitor: str) -> Roster:
    rows = db.rows(_WITH_THE_JOINED, {"visitor": visitor})
    present = {row.id: row for row in rows if not row.joined_to}
    return Roster({row.id: present[row.joined_to or row.id] for row in rows})


def joined(db: Db, visitor: str) -> Sequence[Any]:
    """List those who turned out to be another of the visitor's players."""
    return db.rows(_WITH_THE_JOINED.where(players.c.joined_to.is_not(None)), {"visitor": visitor})


def name_of(db: Db, player: int) -> str:
    return str(db.row(select(players.c.name).filter_by(id=player)).name)


def set_coach(db: Db, player: int, mode: str | None) -> None:
    db.run(_CHANGE, {"player": player, "coach": mode})


def remove(db: Db, player: int) -> None:
    """Remove a player, who must own nothing."""
    db.run(players.delete().where(players.c.id == player))


def hand_over(db: Db, visitor: str, owner: str) -> None:
    theirs = players.update().filter_by(visitor=visitor, stands_in_for=None)
    db.run(theirs.values(visitor=owner))


def first_chips(game: str) -> int:
    return 0 if game.endswith(WITH_FRIENDS) else BUY_IN


def standing(db: Db, player: int, game: str) -> tuple[int, Any] | None:
    """Give a player's chips and standing, if they have played this game."""
    row = db.row(_READ_STANDING, {"of_player": player, "of_game": game})
    return (row.chips, from_json(row.standing)) if row else None


def all_standings(db: Db, visitor: str) -> list[dict[str, Any]]:
    rows = db.rows(_STANDINGS.order_by(players.c.id), {"visitor": visitor})
    return [row._asdict() | {"standing": from_json(row.standing)} for row in rows]


def all_rivalries(db: Db, visitor: str) -> Sequence[Any]:
    """List each rivalry: two names, the game, and how often the first led, tied and trailed."""
    return db.rows(_RIVALRIES, {"visitor": visitor})


def all_meetings(db: Db, visitor: str) -> Sequence[Any]:
    """List each player's results against friends, in the same form as the rivalries."""
    return db.rows(_MEETINGS, {"visitor": visitor})


# These update or else insert. That cannot race, as a visitor's transactions take turns.


def save_standing(db: Db, player: int, game: str, chips: int, standing: Any) -> None:
    values = {"chips": chips, "standing": to_json(standing)}
    if not db.run(_CHANGE_STANDING, {"of_player": player, "of_game": game} | values):
        db.run(_ADD_STANDING, {"player": player, "game": game} | values)


def count_meeting(db: Db, meeting: Meeting, times: int = 1) -> None:
    player, rival, game, lead = meeting
    key, if_new = {"player": player, "rival": rival, "game": game}, {}
    table = rivalries
    if isinstance(rival, str):
        table, key["rival"], if_new = meetings, names.name_key(rival), {"name": rival}
    counts = {
        "ahead": times * (lead > 0),
        "level": times * (lead == 0),
        "behind": times * (lead < 0),
    }
    which = {f"of_{name}": value for name, value in key.items()}
    more = {f"more_{name}": count for name, count in counts.items()}
    if not db.run(_COUNT_MEETING[table], which | more):
        db.run(table.insert(), key | counts | if_new)
