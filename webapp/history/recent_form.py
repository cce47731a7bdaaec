"""Recent play: the edge given to the house, and accuracy by kind of hand."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from webapp.coach import ENGINE_VERSION
from webapp.coach.chart.rows import read_row
from webapp.coach.verdict import Verdict
from webapp.history import grading, stats
from webapp.store import Store, grades
from webapp.store.training import bet_checks, count_checks
from webapp.store.training.count_checks import Check

ROUNDS = 500
DECISIONS = 30  # of each kind; the trend sets them beside as many before
BETS, CHECKS = 100, 100
FEWEST_FOR_A_TREND = 5
FEWEST_FOR_A_COST = 100  # rounds
KINDS = ("hard", "doubles", "soft", "pairs", "surrender", "insurance")


class Accuracy(NamedTuple):
    kind: str
    right: int
    decisions: int
    before: float | None  # the share that was right in the stretch before


class Edges(NamedTuple):
    """The house's edges, as shares of the first bets."""

    chart: float
    played: float


class Form(NamedTuple):
    rounds: int
    edges: Edges | None  # None until the edge of all the rules played is known
    accuracy: list[Accuracy]
    bets_on_ramp: list[bool]  # these two newest first
    checks: list[Check]


class MistakeCost(NamedTuple):
    name: str
    rounds: int
    share: float  # of the first bets, beside the chart's moves


def mistake_cost(store: Store, visitor: str) -> MistakeCost | None:
    """Measure what mistakes have lately cost the player with the most rounds, given enough."""
    coached = stats.coached_players(stats.overview(store, visitor)[0])
    if not (totals := max(coached, key=coached.__getitem__, default=None)):
        return None
    with store.reading() as db:
        latest = _by_chance(grades.latest_rounds(db, totals.player, totals.game, ROUNDS))
    if len(latest) < FEWEST_FOR_A_COST:
        return None
    cost = sum(row.cost for row in latest) / sum(row.bet for row in latest)
    return MistakeCost(totals.name, len(latest), max(cost, 0.0))


def recent_form(store: Store, player: int, game: str, standard: str, by_count: bool) -> Form:
    with store.reading() as db:
        checks = count_checks.latest(db, player, CHECKS)
        bets = bet_checks.latest(db, player, BETS)
        latest = grades.latest_rounds(db, player, game, ROUNDS)
        stored = grades.of_player(db, player, [row.round_id for row in latest], ENGINE_VERSION)
    results = defaultdict(list)
    for verdict in (Verdict(**data) for data in stored):
        if verdict.grade:
            results[_kind(verdict, standard)].append(not verdict.is_wrong(standard))
    accuracy = [_accuracy(kind, results[kind]) for kind in KINDS if kind in results]
    return Form(
        len(latest), _edges(store, game, _by_chance(latest), by_count), accuracy, bets, checks
    )


def _by_chance(latest: Sequence[Any]) -> list[Any]:
    """Chosen deals say nothing of what a real table would cost."""
    return [row for row in latest if not row.is_chosen]


def _edges(store: Store, game: str, latest: Sequence[Any], by_count: bool) -> Edges | None:
    played = {row.rules for row in latest}
    edges = grading.house_edges(store, game, played)
    if not latest or not played <= set(edges):
        return None
    bets = sum(row.bet for row in latest)
    by_chart = sum(row.bet * edges[row.rules].off_the_top for row in latest) / bets
    counting = sum(row.bet * row.true_count * edges[row.rules].per_count for row in latest)
    return Edges(by_chart, by_chart + (sum(r.cost for r in latest) - by_count * counting) / bets)


def _kind(said: Verdict, standard: str) -> str:
    """Sort a decision by the moves at issue, so standing on two tens is no test of splitting."""
    moves = (said.move, said.right_move(standard))
    if said.kind == "insurance":
        return "insurance"
    if "surrender" in moves:
        return "surrender"
    row = read_row(said.row)
    if "split" in moves or (row.kind == "pair" and row.value not in ("5", "T")):
        return "pairs"
    if said.soft:
        return "soft"
    return "doubles" if "double" in moves else "hard"


def _accuracy(kind: str, results: list[bool]) -> Accuracy:
    """Compare the latest results, given oldest first, with those before. A short list is halved."""
    has_trend = len(results) >= 2 * FEWEST_FOR_A_TREND
    stretch = min(DECISIONS, (len(results) + 1) // 2) if has_trend else len(results)
    recent, before = results[-stretch:], results[-2 * stretch : -stretch]
    return Accuracy(kind, sum(recent), len(recent), sum(before) / len(before) if before else None)
