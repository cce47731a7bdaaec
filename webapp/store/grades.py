"""The coach's verdicts and the sums over them. All of it is derived, and can be rebuilt."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Integer, bindparam, func, select

from webapp.store.database import Db, to_json
from webapp.store.players import PLAYER_IDS
from webapp.store.rounds import CLEAN, MISTAKE
from webapp.store.schema import edges, grades, seats


class Grade(NamedTuple):
    move: int
    player: int
    is_graded: bool
    is_error: bool
    habit: str | None
    cost: float
    verdict: dict[str, Any]


_ADD = grades.insert()
_MARK = seats.update().where(
    *(seats.c[name] == bindparam(f"of_{name}") for name in ("player", "game", "round_id"))
)
_OF_ROUNDS = select(*grades.c["round_id", "move", "verdict"]).where(
    grades.c.round_id.in_(bindparam("ids", expanding=True))
)
_IS_MISTAKE = grades.c.habit.is_not(None)
_HABITS = (
    select(grades.c.habit, func.count().label("times"), func.sum(grades.c.cost).label("cost"))
    .where(grades.c.player == bindparam("player"), _IS_MISTAKE)
    .group_by(grades.c.habit)
    .order_by(func.sum(grades.c.cost).desc())
)
_COSTLIEST = (
    select(grades.c.round_id, grades.c.move)
    .where(grades.c.player.in_(PLAYER_IDS), _IS_MISTAKE)
    .order_by(grades.c.cost.desc(), grades.c.round_id, grades.c.move)
    .limit(bindparam("most"))
)
_STRETCH = ((seats.c.nth - 1) // bindparam("stride", type_=Integer)).label("stretch")
_SUMS = (
    select(
        _STRETCH,
        seats.c.rules,
        func.count().label("rounds"),
        func.sum(seats.c.bet * seats.c.bet).label("squares"),
        *(
            func.sum(seats.c[name]).label(name)
            for name in ("bet", "net", "cost", "decisions", "graded", "errors")
        ),
    )
    .where(seats.c.player == bindparam("player"), seats.c.game == bindparam("game"))
    .where(seats.c.nth > 0)
    .group_by("stretch", seats.c.rules)
    .order_by("stretch")
)


def save(db: Db, game: str, round_id: int, decisions: list[Grade]) -> None:
    for grade in decisions:
        values = {"move": grade.move, "player": grade.player, "habit": grade.habit}
        verdict = {"cost": grade.cost, "verdict": to_json(grade.verdict)}
        db.run(_ADD, {"round_id": round_id} | values | verdict)
    for player in {grade.player for grade in decisions}:
        own = [grade for grade in decisions if grade.player == player]
        errors = sum(grade.is_error for grade in own)
        sums = {
            "mark": MISTAKE if errors else CLEAN,
            "graded": sum(grade.is_graded for grade in own),
            "errors": errors,
            "cost": sum(grade.cost for grade in own),
        }
        db.run(_MARK, {"of_player": player, "of_game": game, "of_round_id": round_id} | sums)


def verdicts(db: Db, ids: Sequence[int]) -> dict[int, dict[int, dict[str, Any]]]:
    """By round, then by move."""
    found: dict[int, dict[int, dict[str, Any]]] = {}
    for row in db.rows(_OF_ROUNDS, {"ids": ids}):
        found.setdefault(row.round_id, {})[row.move] = json.loads(row.verdict)
    return found


def habits(db: Db, player: int) -> Sequence[Any]:
    return db.rows(_HABITS, {"player": player})


def costliest(db: Db, visitor: str, most: int) -> Sequence[Any]:
    return db.rows(_COSTLIEST, {"visitor": visitor, "most": most})


def sums(db: Db, player: int, game: str, stride: int) -> Sequence[Any]:
    """Totals for each stretch of `stride` real rounds, by rules."""
    return db.rows(_SUMS, {"player": player, "game": game, "stride": stride})


def known_edges(db: Db) -> dict[str, float]:
    return {row.rules: row.edge for row in db.rows(select(edges))}


def save_edge(db: Db, rules: str, edge: float) -> None:
    db.run(edges.insert(), {"rules": rules, "edge": edge})
