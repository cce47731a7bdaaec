"""Joins the coach to tables and to the history. NumPy loads only when advice is wanted."""

import time
from contextlib import suppress
from typing import Any

from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import read_rules
from webapp.model.record import RESULTS
from webapp.store import Conflict, Store, Unavailable, grades, rounds, search

GAME = blackjack.INFO.slug
Verdict = dict[str, Any]


def of_round(store: Store, visitor: str, round_id: int) -> dict[int, Verdict]:
    """A finished round's verdicts by frame, worked out and kept the first time they are wanted."""
    with store.reading() as db:
        kept = grades.verdicts(db, [round_id])
    if kept:
        return kept[round_id]
    decisions = _grade(store, visitor, round_id)
    _keep(store, {round_id: decisions})
    return {decision.move: decision.verdict for decision in decisions}


def catch_up(store: Store, visitor: str, seconds: float) -> bool:
    """Grade the newest ungraded rounds for about this long. True if some are still waiting."""
    deadline = time.monotonic() + seconds
    waiting = search.Search(visitor, (GAME,), RESULTS, marks=(rounds.WAITING,))
    while True:
        with store.reading() as db:
            ids = search.find(db, waiting, 50)
        if not ids or time.monotonic() >= deadline:
            return bool(ids)
        graded = {}
        for round_id in ids:
            graded[round_id] = _grade(store, visitor, round_id)
            if time.monotonic() >= deadline:
                break
        _keep(store, graded)


def edges(store: Store, wanted: set[str], may_compute: bool) -> dict[str, float]:
    """The house edge by rules. Each takes a moment the first time, so at most two are new."""
    with store.reading() as db:
        known = grades.known_edges(db)
    for rules in sorted(wanted - set(known))[: 2 * may_compute]:
        from webapp.coach.chart import house_edge

        known[rules] = house_edge(read_rules(rules))
        with suppress(Conflict, Unavailable), store.writing() as db:
            grades.save_edge(db, rules, known[rules])
    return known


def _grade(store: Store, visitor: str, round_id: int) -> list[grades.Grade]:
    from webapp.coach.verdict import ERRORS, verdict

    with store.reading() as db:
        found = rounds.with_frames(db, visitor, round_id)
    if found is None:  # deleted meanwhile
        return []
    receipt, frames = found[0].receipt, found[1]
    rules = read_rules(blackjack.INFO.rules(receipt["rules"]))
    decisions = []
    for index, (frame, move) in enumerate(zip(frames, receipt["moves"][1:], strict=True)):
        said = verdict(frame, rules, move["move"])
        is_error = said.get("grade") in ERRORS
        habit = _habit(said) if is_error and not receipt["practice"] else None
        player, cost = receipt["seats"][said["seat"]]["player"], said.get("cost", 0.0)
        decisions.append(grades.Grade(index, player, "grade" in said, is_error, habit, cost, said))
    return decisions


def _habit(said: Verdict) -> str:
    """The move, the better move, the chart's row and the up card. Insurance is one habit."""
    return f"{said['move']} {said['best']} {'any' if 'tens' in said else said['row']} {said['up']}"


def _keep(store: Store, graded: dict[int, list[grades.Grade]]) -> None:
    # Grades can be worked out again, so failing to keep them must not fail the page.
    with suppress(Conflict, Unavailable), store.writing() as db:
        for round_id, decisions in graded.items():
            grades.save(db, GAME, round_id, decisions)
