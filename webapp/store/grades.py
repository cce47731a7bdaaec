"""The coach's verdicts, and their sums. All of them can be rebuilt."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Integer, bindparam, case, func, select

from webapp.store.engine import batches, site_info
from webapp.store.engine.database import Db, Store
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.rounds import MARK_OF, NO_GRADES, WAITING
from webapp.store.schema import edges, grades, players, rounds, seats

# The names of each standard's columns begin with its prefix.
PREFIXES = {"chart": "", "index": "index_", "exact": "exact_"}


class Grade(NamedTuple):
    move: int
    player: int
    is_graded: bool
    habits: Mapping[str, str | None]  # these two by standard
    costs: Mapping[str, float]
    verdict: dict[str, Any]


class Edge(NamedTuple):
    """The house edge, per unit bet."""

    off_the_top: float
    per_count: float  # what each point of the true count takes off it


_REMOVE = grades.delete().where(grades.c.round_id.in_(bindparam("ids", expanding=True)))
_ADD = grades.insert()
_MARK = seats.update().where(
    *(seats.c[name] == bindparam(f"of_{name}") for name in ("player", "game", "round_id"))
)
_OF_ROUNDS = (
    select(*grades.c["round_id", "player", "verdict"])
    .where(grades.c.round_id.in_(bindparam("ids", expanding=True)))
    .where(grades.c.engine == bindparam("engine"))
    .order_by(grades.c.round_id, grades.c.move)
)
_HABIT_AND_COST = {
    standard: (grades.c[f"{by}habit"], grades.c[f"{by}cost"]) for standard, by in PREFIXES.items()
}
_HABITS = {
    standard: select(habit, func.count(), func.sum(cost))
    .where(grades.c.player == bindparam("player"), habit.is_not(None))
    .group_by(habit)
    .order_by(func.sum(cost).desc())
    for standard, (habit, cost) in _HABIT_AND_COST.items()
}
_ANY_MISTAKE = {
    standard: select(habit)
    .where(grades.c.player == bindparam("player"), habit.is_not(None))
    .limit(1)
    for standard, (habit, __) in _HABIT_AND_COST.items()
}
_COSTLIEST = {
    standard: select(*grades.c["round_id", "move", "player", "verdict"])
    .where(grades.c.player.in_(bindparam("players", expanding=True)))
    .where(habit.is_not(None), grades.c.engine == bindparam("engine"))
    .order_by(cost.desc(), grades.c.round_id, grades.c.move)
    .limit(bindparam("most"))
    for standard, (habit, cost) in _HABIT_AND_COST.items()
}
_IS_REAL_PLAY = (
    seats.c.player == bindparam("player"),
    seats.c.game == bindparam("game"),
    seats.c.nth > 0,
    ~seats.c.is_duel,  # which is not played for chips, so it is no test of the chart
)
_BET_BY_COUNT = seats.c.bet * seats.c.true_count
_LATEST = (
    select(*seats.c["round_id", "rules", "bet", "cost", "true_count", "is_chosen"])
    .where(*_IS_REAL_PLAY, seats.c.mark != WAITING)
    .order_by(seats.c.round_id.desc())
    .limit(bindparam("most"))
)
_IS_GRADED = (*_IS_REAL_PLAY, seats.c.mark != WAITING)
_ROUND_BEFORE = select(rounds.c.id, rounds.c.finished_at).where(
    rounds.c.id
    == select(seats.c.round_id)
    .where(*_IS_GRADED, seats.c.round_id < bindparam("before"))
    .order_by(seats.c.round_id.desc())
    .offset(bindparam("skipped"))
    .limit(1)
    .scalar_subquery()
)
_BETS = select(func.count(), func.sum(seats.c.bet)).where(
    *_IS_GRADED, seats.c.round_id.between(bindparam("first"), bindparam("last"))
)
_STRETCH = ((seats.c.nth - 1) // bindparam("stride", type_=Integer)).label("stretch")
_SUMS = (
    select(
        _STRETCH,
        seats.c.rules,
        seats.c.is_chosen,
        func.count().label("rounds"),
        func.sum(seats.c.bet * seats.c.bet).label("squares"),
        func.sum(_BET_BY_COUNT).label("bet_by_count"),
        *(
            func.sum(seats.c[name]).label(name)
            for name in (
                "bet",
                "bet_products",
                "net",
                "side",
                "side_net",
                "cost",
                "decisions",
                "graded",
            )
        ),
        *(
            func.sum(seats.c[f"{by}errors"]).label(f"{name}_errors")
            for name, by in PREFIXES.items()
        ),
    )
    .where(*_IS_REAL_PLAY)
    .group_by("stretch", seats.c.rules, seats.c.is_chosen)
    .order_by("stretch")
)


def remove(db: Db, ids: Sequence[int]) -> None:
    db.run(_REMOVE, {"ids": ids})


def add(db: Db, game: str, round_id: int, decisions: list[Grade], engine: int) -> None:
    rows = [
        {
            "round_id": round_id,
            "move": grade.move,
            "player": grade.player,
            **{f"{by}habit": grade.habits[standard] for standard, by in PREFIXES.items()},
            **{f"{by}cost": grade.costs[standard] for standard, by in PREFIXES.items()},
            "verdict": to_json(grade.verdict),
            "engine": engine,
        }
        for grade in decisions
    ]
    if rows:
        db.run(_ADD, rows)
    for player in {grade.player for grade in decisions}:
        own = [grade for grade in decisions if grade.player == player]
        errors = {name: sum(grade.costs[name] > 0 for grade in own) for name in PREFIXES}
        sums = {
            "mark": MARK_OF[tuple(standard for standard in errors if errors[standard])],
            "graded": sum(grade.is_graded for grade in own),
            "cost": sum(grade.costs["chart"] for grade in own),
            **{f"{by}errors": errors[standard] for standard, by in PREFIXES.items()},
        }
        db.run(_MARK, {"of_player": player, "of_game": game, "of_round_id": round_id} | sums)


def verdicts(db: Db, ids: Sequence[int], engine: int) -> dict[int, list[dict[str, Any]]]:
    """Give each round's verdicts, in the order of its moves."""
    found: dict[int, list[dict[str, Any]]] = {}
    for row in db.rows(_OF_ROUNDS, {"ids": ids, "engine": engine}):
        found.setdefault(row.round_id, []).append(from_json(row.verdict))
    return found


def of_player(db: Db, player: int, ids: Sequence[int], engine: int) -> list[dict[str, Any]]:
    """Give a player's verdicts in these rounds, in the order played."""
    rows = db.rows(_OF_ROUNDS, {"ids": ids, "engine": engine})
    return [from_json(row.verdict) for row in rows if row.player == player]


def habits(db: Db, player: int, standard: str) -> Sequence[Any]:
    """List a player's habits, the costliest first, each with how often it occurred and its cost."""
    return db.rows(_HABITS[standard], {"player": player})


def lost_on_chosen_deals(db: Db, player: int, game: str, standard: str) -> float:
    habit, cost = _HABIT_AND_COST[standard]
    chosen = select(seats.c.round_id).filter_by(player=player, game=game, is_chosen=True)
    lost = select(func.sum(cost)).where(grades.c.player == player, habit.is_not(None))
    return float(db.row(lost.where(grades.c.round_id.in_(chosen)))[0] or 0)


def costliest(
    db: Db, who: Sequence[int], standard: str, most: int, engine: int
) -> list[tuple[int, int, int, Any]]:
    """List the costliest mistakes, each with its round, move, player and verdict."""
    rows = db.rows(_COSTLIEST[standard], {"players": who, "most": most, "engine": engine})
    return [(row.round_id, row.move, row.player, from_json(row.verdict)) for row in rows]


def has_a_mistake(db: Db, player: int, standard: str) -> bool:
    return db.row(_ANY_MISTAKE[standard], {"player": player}) is not None


def sums(db: Db, player: int, game: str, stride: int) -> Sequence[Any]:
    """Total each stretch of `stride` real rounds, by rules. Errors are totalled by standard."""
    return db.rows(_SUMS, {"player": player, "game": game, "stride": stride})


def latest_rounds(db: Db, player: int, game: str, most: int) -> Sequence[Any]:
    """List a player's real rounds that are not waiting for a grade, newest first."""
    return db.rows(_LATEST, {"player": player, "game": game, "most": most})


def known_edges(db: Db, engine: int) -> dict[str, Edge]:
    whole = select(edges).where(edges.c.engine == engine, edges.c.per_count.is_not(None))
    return {row.rules: Edge(row.edge, row.per_count) for row in db.rows(whole)}


def save_edge(db: Db, rules: str, edge: Edge, engine: int) -> None:
    values = {"edge": edge.off_the_top, "per_count": edge.per_count, "engine": engine}
    db.put(edges, {"rules": rules} | values)


def forget_some(store: Store, games: Sequence[str], engine: int) -> bool:
    """Forget a batch of another engine's grades, and say whether there were any."""
    outdated = (
        select(grades.c.round_id, players.c.visitor)
        .join_from(grades, players, players.c.id == grades.c.player)
        .where(grades.c.engine != engine)
        .order_by(grades.c.round_id)
    )
    graders = select(grades.c.player).where(grades.c.round_id.in_(bindparam("ids", expanding=True)))
    reopen = (
        seats.update()
        .where(seats.c.player.in_(graders), seats.c.game.in_(games), seats.c.decisions > 0)
        .where(seats.c.round_id.in_(bindparam("ids", expanding=True)))
        .values(mark=WAITING, **NO_GRADES)
    )
    with store.reading(patience=None) as db:
        found = db.rows(outdated.limit(batches.ROWS))
    ids = sorted({row.round_id for row in found})
    with store.writing(*{row.visitor for row in found}) as db:
        db.run(reopen, {"ids": ids})
        remove(db, ids)
        if not found:
            site_info.write(db, site_info.ENGINE, str(engine))
    return bool(found)


def round_before(db: Db, player: int, game: str, before: int, skipped: int = 0) -> Any:
    """The id and time of a player's latest graded real round before this id, if there is one."""
    values = {"player": player, "game": game, "before": before, "skipped": skipped}
    return db.row(_ROUND_BEFORE, values)


def bets_between(db: Db, player: int, game: str, first: int, last: int) -> tuple[int, int]:
    """How many graded real rounds a player has between two ids, and the sum of their bets."""
    count, bet = db.row(_BETS, {"player": player, "game": game, "first": first, "last": last})
    return count, int(bet or 0)


def mistakes_from(db: Db, player: int, standard: str, starts: Sequence[int]) -> Sequence[Any]:
    """Total a player's mistakes by habit, and by the last of these round ids that is not after."""
    habit, cost = _HABIT_AND_COST[standard]
    since = case(*((grades.c.round_id >= start, start) for start in sorted(starts, reverse=True)))
    totals = select(
        since.label("since"),
        habit.label("habit"),
        func.count().label("times"),
        func.sum(cost).label("cost"),
        func.sum(cost * cost).label("squares"),
    )
    # `+ 0` keeps the planner on the player's own index, and off everyone's grades in that range.
    own = grades.c.player == player, habit.is_not(None), grades.c.round_id + 0 >= min(starts)
    return db.rows(totals.where(*own).group_by(habit, "since"))
