"""Finding rounds, at a cost that does not grow with the history."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import Select, Subquery, Text, bindparam, func, literal, select, true, union_all

from webapp.store import kinds
from webapp.store.engine.database import Db
from webapp.store.identity.ownership import OWNED, PLAYER_IDS
from webapp.store.rounds import MARKS
from webapp.store.schema import Id, players, rounds, seats

NO_LIMIT = 2**63 - 1
Words = tuple[str, ...]


@dataclass(frozen=True)
class Search:
    """A search finds the rounds in which one seat meets all of these conditions."""

    visitor: str
    games: Words
    result: str = ""  # a word of its kind, such as `win` or `bust`; empty for any
    players: tuple[int, ...] | None = None  # None for all of the visitor's
    marks: Words = ()  # empty for any
    since: int | None = None
    until: int | None = None
    counted_only: bool = False  # no practice and no rebuys, as in the statistics


_FIRST_SINCE = select(
    func.min(
        select(rounds.c.id)
        .where(rounds.c.visitor == OWNED.c.id, rounds.c.finished_at >= bindparam("time"))
        .order_by(rounds.c.finished_at, rounds.c.id)
        .limit(1)
        .scalar_subquery()
    )
).select_from(OWNED)


def find(
    db: Db,
    search: Search,
    most: int,
    before: int = NO_LIMIT,
    after: int = 0,
    oldest_first: bool = False,
) -> list[int]:
    """Find the ids of the newest (or oldest) matching rounds between two ids."""
    if search.since is not None:
        after = max(after, _first_since(db, search.visitor, search.since) - 1)
    if search.until is not None:
        before = min(before, _first_since(db, search.visitor, search.until))
    who = search.players
    if who is None:
        who = tuple(row.id for row in db.rows(PLAYER_IDS, {"visitor": search.visitor}))
    if not who:
        return []
    reach, page = _statements(
        search.games, search.result, search.marks, search.counted_only, oldest_first
    )
    values = {"players": who, "before": before, "after": after, "most": most}
    if (bound := db.row(reach, values)[0]) is not None:
        values["before" if oldest_first else "after"] = bound
    return [row.round_id for row in db.rows(page, values)]


def _first_since(db: Db, visitor: str, time: int) -> int:
    return int(db.row(_FIRST_SINCE, {"visitor": visitor, "time": time})[0] or NO_LIMIT)


@lru_cache(maxsize=256)
def _statements(
    games: Words, result: str, marks: Words, counted_only: bool, oldest_first: bool
) -> tuple[Select[Any], Select[Any]]:
    """Build a search's two queries, over an index that has a sorted run for each kind of round.

    There is a run for each player, game, kind and mark. A search for any kind and mark goes by the
    primary key instead, so that no round can be hidden by what its row says.

    `reach` looks a page deep into every run, and returns the nearest id at which one of them has
    filled a page alone. `page` then merges the runs down to there, so it reads at most a page of
    each, however rare or common the matches are.
    """
    order = seats.c.round_id.asc() if oldest_first else seats.c.round_id.desc()
    between = (
        seats.c.round_id < bindparam("before", type_=Id),
        seats.c.round_id > bindparam("after", type_=Id),
        seats.c.nth > 0 if counted_only else true(),
    )
    who: Any = bindparam("players", expanding=True)
    wanted = {"game": games}
    if result or marks:
        wanted |= {"result": kinds.having(result) if result else kinds.ALL, "mark": marks or MARKS}
    lists = {name: _as_rows(words) for name, words in wanted.items()}
    page_deep = (
        select(seats.c.round_id)
        .where(seats.c.player == players.c.id, *between)
        .where(*(seats.c[name] == rows.c.word for name, rows in lists.items()))
        .order_by(order)
        .limit(1)
        .offset(bindparam("most"))
        .scalar_subquery()
    )
    runs: Any = players
    for rows in lists.values():
        runs = runs.join(rows, true())
    nearest = func.min if oldest_first else func.max
    reach = select(nearest(page_deep)).select_from(runs).where(players.c.id.in_(who))
    page = (
        select(seats.c.round_id)
        .where(seats.c.player.in_(who), *between)
        .where(*(seats.c[name].in_(words) for name, words in wanted.items()))
        .distinct()
        .order_by(order)
        .limit(bindparam("most"))
    )
    return reach, page


def _as_rows(words: Words) -> Subquery:
    return union_all(*(select(literal(word, Text).label("word")) for word in words)).subquery()
