"""A visitor's named players, their chips and their running totals."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import and_, bindparam, exists, or_, select

from webapp.model.reading import names
from webapp.store import belongings
from webapp.store.engine.database import Db
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.identity import ownership
from webapp.store.schema import (
    bet_checks,
    count_checks,
    meetings,
    players,
    rivalries,
    standings,
)

WITH_FRIENDS = " with friends"  # after a game's name: a standing that has no chips of its own
_IS_A_PERSON = players.c.stands_in_for.is_(None)
_OF_VISITOR = and_(
    players.c.visitor == ownership.VISITOR, ~ownership.has_ended(ownership.VISITOR), _IS_A_PERSON
)
_ALL = select(*players.c["id", "name", "name_key"]).where(_OF_VISITOR).order_by(players.c.id)
PLAYER_IDS = select(players.c.id).where(_OF_VISITOR)
_HAS_CHECKS = or_(
    *(exists().where(table.c.player == players.c.id) for table in (count_checks, bet_checks))
)
_CREATE = players.insert().returning(players.c.id)
_RENAME = players.update().where(players.c.id == bindparam("player"))

_STANDING = standings.c.player == bindparam("of_player"), standings.c.game == bindparam("of_game")
_READ_STANDING = select(standings.c.chips, standings.c.standing).where(*_STANDING)
_CHANGE_STANDING = standings.update().where(*_STANDING)
_ADD_STANDING = standings.insert()
_STANDINGS = select(standings, players.c.name).join(players).where(_OF_VISITOR)

_COUNT_MEETING = {
    table: table.update()
    .where(*(table.c[name] == bindparam(f"of_{name}") for name in ("player", "rival", "game")))
    .values({n: table.c[n] + bindparam(f"more_{n}") for n in ("ahead", "level", "behind")})
    for table in (rivalries, meetings)
}
_MEETINGS = (
    select(players.c.name, meetings.c.name, *meetings.c["game", "ahead", "level", "behind"])
    .join_from(meetings, players)
    .where(_OF_VISITOR)
    .order_by(*meetings.primary_key)
)
_RIVALS = players.alias("rivals")
_RIVALRIES = (
    select(players.c.name, _RIVALS.c.name, *rivalries.c["game", "ahead", "level", "behind"])
    .join_from(rivalries, players)
    .join(_RIVALS, _RIVALS.c.id == rivalries.c.rival)
    .where(_OF_VISITOR)
    .order_by(*rivalries.primary_key)
)


class Meeting(NamedTuple):
    """How a player did in one round, beside another."""

    player: int
    rival: int | str  # a player with a higher id, or a friend's name
    game: str
    lead: int  # 1, 0 or −1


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
    db.run(_RENAME, {"player": player, "name": name, "name_key": name_key})


def without_rounds(db: Db, visitor: str) -> set[int]:
    """Give those who have neither played nor been judged as a counter."""
    unused = PLAYER_IDS.where(~belongings.PLAYER_OWNS_ANYTHING)
    return {row.id for row in db.rows(unused, {"visitor": visitor})}


def with_checks(db: Db, visitor: str) -> Sequence[Any]:
    """Give those whose count or bets have been checked, whether or not they played a hand."""
    return db.rows(_ALL.where(_HAS_CHECKS), {"visitor": visitor})


def remove(db: Db, player: int) -> None:
    """Remove a player, who must have no rounds."""
    db.run(players.delete().where(players.c.id == player))


def hand_over(db: Db, visitor: str, owner: str) -> None:
    db.run(players.update().where(players.c.visitor == visitor, _IS_A_PERSON).values(visitor=owner))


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
