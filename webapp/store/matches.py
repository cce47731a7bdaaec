"""Each history's finished matches."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import bindparam, func, select, tuple_

from webapp.model.match import Match
from webapp.store.engine.database import Db
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.schema import matches

_read = msgspec.json.Decoder(Match).decode
_OWN = matches.c.visitor == bindparam("visitor")
_IN_TIME = tuple_(matches.c.finished_at, matches.c.id)
_NEWEST_FIRST = (matches.c.finished_at.desc(), matches.c.id.desc())
_RECORDS = select(matches.c.record).where(_OWN)
_ONE = _RECORDS.where(matches.c.token == bindparam("token"))
_BETWEEN = _RECORDS.where(matches.c.finished_at.between(bindparam("since"), bindparam("until")))
_LINE_UPS = (
    select(*matches.c["people", "winner"], func.count().label("times"))
    .where(_OWN)
    .group_by(*matches.c["people", "winner"])
)
_BY_LEVEL = (
    select(
        *matches.c["people", "level"],
        func.count(),
        func.count(matches.c.winner),
        func.count().filter(matches.c.outplayed_it),
    )
    .where(_OWN, matches.c.level > 0)
    .group_by(*matches.c["level", "people"])
)


class LineUp(NamedTuple):
    """The matches that had the same people in the same seats, and the same one of them won."""

    key: str
    people: list[tuple[int, str]]  # each one's id, or 0 for a friend, and name
    winner: int | None  # an index of `people`
    times: int


def add(db: Db, visitor: str, match: Match) -> None:
    if (known := one(db, visitor, match.id)) is None:
        db.run(matches.insert(), {"visitor": visitor, "token": match.id} | _columns(match))
    else:
        change = matches.update().filter_by(visitor=visitor, token=match.id)
        db.run(change.values(_columns(known.with_players_of(match))))


def one(db: Db, visitor: str, token: str) -> Match | None:
    row = db.row(_ONE, {"visitor": visitor, "token": token})
    return _read(row.record) if row else None


def page(
    db: Db, visitor: str, most: int, after: str = "", oldest_first: bool = False
) -> list[Match]:
    """List matches, newest first unless said otherwise, from the one after this token."""
    found = _RECORDS.order_by(*(_IN_TIME.clauses if oldest_first else _NEWEST_FIRST))
    last = select(*_IN_TIME.clauses).filter_by(visitor=visitor, token=after)
    if after and (place := db.row(last)):
        found = found.where(
            tuple_(*place) < _IN_TIME if oldest_first else tuple_(*place) > _IN_TIME
        )
    return [_read(row.record) for row in db.rows(found.limit(most), {"visitor": visitor})]


def between(db: Db, visitor: str, since: int, until: int, most: int) -> list[Match]:
    found = _BETWEEN.order_by(*_NEWEST_FIRST).limit(most)
    rows = db.rows(found, {"visitor": visitor, "since": since, "until": until})
    return [_read(row.record) for row in rows]


def line_ups(db: Db, visitor: str) -> list[LineUp]:
    rows = db.rows(_LINE_UPS, {"visitor": visitor})
    return [LineUp(row.people, from_json(row.people), row.winner, row.times) for row in rows]


def against_computers(db: Db, visitor: str) -> list[tuple[Any, ...]]:
    """Each line-up's people and level, and how many duels it played, won, and played better."""
    rows = db.rows(_BY_LEVEL, {"visitor": visitor})
    return [(from_json(people), *counts) for people, *counts in rows]


def latest(db: Db, visitor: str, among: Sequence[LineUp], most: int) -> Sequence[Any]:
    """The newest matches of these line-ups, each with its `token`, `people` and `winner`."""
    # `concat` keeps the planner on the index by time, which needs no sorting.
    is_among = matches.c.people.concat("").in_({each.key for each in among})
    found = select(*matches.c["token", "people", "winner"]).where(_OWN, is_among)
    return db.rows(found.order_by(*_NEWEST_FIRST).limit(most), {"visitor": visitor})


def hand_over(db: Db, visitor: str, owner: str) -> None:
    ours = select(matches.c.token).filter_by(visitor=owner).correlate(None)
    copies = matches.delete().filter_by(visitor=visitor).where(matches.c.token.in_(ours))
    for row in db.rows(copies.returning(matches.c.record)):
        add(db, owner, _read(row.record))
    db.run(matches.update().filter_by(visitor=visitor).values(visitor=owner))


def _columns(match: Match) -> dict[str, Any]:
    people, winner = match.people, match.winner
    return {
        "finished_at": match.finished_at,
        "people": to_json([(person.player, person.name) for person in people]),
        "winner": people.index(winner) if winner in people else None,
        "record": to_json(match),
        "level": match.duel.level if match.duel else 0,
        "outplayed_it": match.has_outplayed_the_computer,
    }
