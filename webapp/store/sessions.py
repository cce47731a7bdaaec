"""Runs of rounds in time, found at a cost that does not grow with the history."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, select

from webapp.store.engine.database import Db
from webapp.store.grades import PREFIXES
from webapp.store.identity.ownership import OWNED, PLAYER_IDS, played_by
from webapp.store.rounds import WAITING
from webapp.store.schema import rounds, seats


class Moment(NamedTuple):
    """The time at which a round ended, and its id."""

    time: int
    round_id: int


_FOUND = rounds.alias("found")
_IN_TIME = select(rounds.c.id).where(
    rounds.c.visitor == OWNED.c.id,
    rounds.c.finished_at.between(bindparam("since"), bindparam("until")),
)
_IN_IDS = select(rounds.c.id).where(rounds.c.id.between(bindparam("first"), bindparam("last")))


def _first_of_each_owned(rounds_of_one: Select[Any]) -> Select[Any]:
    """Look in each merged visitor's rounds by itself, since the indexes begin with the visitor."""
    first = rounds_of_one.limit(1).correlate(OWNED).scalar_subquery()
    return select(*_FOUND.c["finished_at", "id"]).join_from(OWNED, _FOUND, _FOUND.c.id == first)


_EARLIEST = _first_of_each_owned(_IN_TIME.order_by(rounds.c.finished_at, rounds.c.id))
_LATEST = _first_of_each_owned(_IN_TIME.order_by(rounds.c.finished_at.desc(), rounds.c.id.desc()))
_SO_FAR_BACK = _first_of_each_owned(
    played_by(OWNED.c.id, _IN_IDS, rounds).offset(bindparam("skipped"))
)
_REAL_PLAY = (
    seats.c.player.in_(PLAYER_IDS),
    seats.c.game.in_(bindparam("games", expanding=True)),
    seats.c.round_id.between(bindparam("first"), bindparam("last")),
    seats.c.nth > 0,
)
_SEATS = {
    standard: select(
        *seats.c["player", "is_shared", "round_id", "bet", "net", "graded", f"{by}errors"],
        seats.c.mark == WAITING,
    )
    .where(*_REAL_PLAY)
    .order_by(seats.c.player, seats.c.is_shared, seats.c.round_id)
    for standard, by in PREFIXES.items()
}


def earliest(db: Db, visitor: str, since: int, until: int) -> Moment | None:
    found = db.rows(_EARLIEST, {"visitor": visitor, "since": since, "until": until})
    return min(map(Moment._make, found), default=None)


def latest(db: Db, visitor: str, since: int, until: int) -> Moment | None:
    found = db.rows(_LATEST, {"visitor": visitor, "since": since, "until": until})
    return max(map(Moment._make, found), default=None)


def last_beyond(db: Db, visitor: str, first: int, last: int, most: int) -> int | None:
    """Find the newest round between two ids that has `most` rounds after it, if there is one."""
    values = {"visitor": visitor, "first": first, "last": last, "skipped": most}
    return max((row.id for row in db.rows(_SO_FAR_BACK, values)), default=None)


def real_seats(
    db: Db, visitor: str, games: Sequence[str], first: int, last: int, standard: str
) -> Sequence[Any]:
    """List the rows of real play between two ids, by player and by whose chips they bet."""
    values = {"visitor": visitor, "games": games, "first": first, "last": last}
    return db.rows(_SEATS[standard], values)
