"""Tables and the history call the coach here: they give a view, and get a verdict."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, cast

from webapp.coach.chart.cells import chart, chart_move, house_edge, row_at
from webapp.coach.chart.rows import read_row
from webapp.coach.counting.count import Count, average_shoe
from webapp.coach.counting.indices import index_move, insurance
from webapp.coach.counting.plays import Play, is_countable
from webapp.coach.counting.systems import HI_LO, System
from webapp.coach.engine.advice import advise, blackjack_chance, insurance_values
from webapp.coach.engine.spot import NoAdvice, Spot, full_shoe, in_play, spot_at_table
from webapp.coach.verdict import TIE, Verdict
from webapp.model.choices import Choices
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import Rules
from webapp.model.games.blackjack.visible import BlackjackView
from webapp.model.view import View

# A grade holds up to this cost, as a share of the first bet. Beyond the last, it is a blunder.
GRADES = {"best": TIE, "close": 0.02, "mistake": 0.15}


def hint(view: View, rules: Choices, system: System = HI_LO) -> Verdict:
    """Give the values of the moves on offer and the figures behind them, or else a `problem`."""
    return _hint(cast(BlackjackView, view), _main(rules), system)


def grade(view: View, rules: Choices, move: str, system: System = HI_LO) -> Verdict:
    """Give the hint together with the move that was made, its grade and its cost."""
    return _graded(hint(view, rules, system), move)


def pass_over(
    view: View, rules: Choices, move: str, why: Literal["absent", "duel"] = "absent"
) -> Verdict:
    """A verdict with no grade, for a move that no player chose, or that was not made for chips."""
    turn, _ = in_play(table := cast(BlackjackView, view))
    said = _unvalued(spot_at_table(table, _main(rules)), turn, table["seats"][turn]["bet"])
    return replace(said, move=move, problem=why)


def by_the_chart(view: View, rules: Choices) -> str:
    table = cast(BlackjackView, view)
    if table["phase"] == "insurance":
        return "decline"
    return chart_move(spot_at_table(table, _main(rules)))


def grade_spot(spot: Spot, move: str) -> Verdict:
    """Grade a decision that is at no table. Its costs are shares of the bet."""
    return _graded(_on_play(_unvalued(spot, seat=0, bet=1), spot, chart_move(spot)), move)


def grade_exactly(spot: Spot, move: str) -> Verdict:
    """The same with the best move in the chart's place, so that no chart need be built."""
    values = advise(spot).values
    best = max(values, key=values.__getitem__)
    return _graded(_on_play(_unvalued(spot, seat=0, bet=1), spot, best), move)


def edge(rules: Choices) -> float:
    return chart(_main(rules)).edge


def gain_per_count(rules: Choices) -> float:
    """Work out what each point of Hi-Lo's true count takes off the house edge."""
    full = full_shoe(rules.decks)
    return edge(rules) - house_edge(_main(rules), average_shoe(full, sum(full), 1, HI_LO))


def _main(rules: Choices) -> Rules:
    """Leave out the side bet, so that tables which differ only in that share their work."""
    return cast(Rules, rules.main)


def _graded(said: Verdict, move: str) -> Verdict:
    if said.values is None:
        return replace(said, move=move)
    loss = max(said.values[said.best or move] - said.values[move], 0.0)
    word = next((word for word, most in GRADES.items() if loss <= most), "blunder")
    if word != "best" and move == said.chart:
        word = "close"
    return replace(said, move=move, grade=word, cost=loss * said.bet)


def _hint(view: BlackjackView, rules: Rules, system: System) -> Verdict:
    turn, _ = in_play(view)
    spot, bet = spot_at_table(view, rules), view["seats"][turn]["bet"]
    try:
        if view["phase"] != "insurance":
            return _play_at_a_table(spot, turn, bet, system)
        values = insurance_values(spot_at_table(view, rules, insuring=True), spot)
    except NoAdvice:
        return replace(_unvalued(spot, turn, bet), problem="few-cards")
    play, counted = insurance(rules.decks, system), Count(system, spot.unseen)
    by_index = play.move_at(counted.working) if play else "decline"
    said = _by_the_count(_unvalued(spot, turn, bet), counted, by_index, play)
    return _valued(said, values, "decline", tens=blackjack_chance(spot.up, spot.unseen))


@lru_cache(maxsize=1024)  # each later page of the round asks again, and so does its record
def _play_at_a_table(spot: Spot, seat: int, bet: int, system: System) -> Verdict:
    said = _on_play(_unvalued(spot, seat, bet), spot, chart_move(spot))
    counted, rules = Count(system, spot.unseen), spot.rules
    if not is_countable(rules):
        return _by_the_count(said, counted, said.chart, None)
    chosen = index_move(spot.moves, spot.hand, spot.up, rules, system, counted.working)
    return _by_the_count(said, counted, *chosen)


def _by_the_count(said: Verdict, counted: Count, move: str | None, play: Play | None) -> Verdict:
    return replace(
        said,
        true_count=counted.working,
        by_index=move,
        play=play,
        system=counted.system.noted,
    )


def _unvalued(spot: Spot, seat: int, bet: int) -> Verdict:
    return Verdict(seat, bet, spot.up, row_at(spot), *count(spot.hand))


def _on_play(said: Verdict, spot: Spot, by_chart: str) -> Verdict:
    values, dealer, bust_risk = advise(spot)
    is_near_a_charlie = read_row(said.row).section.cards
    return _valued(
        said,
        values,
        by_chart,
        dealer_busts=dealer["bust"],
        bust_risk=bust_risk,
        late_blackjack=dealer.get("blackjack") if spot.rules.blackjack_takes_all else None,
        free_moves=list(spot.free_moves) or None,
        to_charlie=(spot.rules.charlie or 0) - len(spot.hand) if is_near_a_charlie else None,
    )


def _valued(said: Verdict, values: dict[str, float], by_chart: str, **figures: Any) -> Verdict:
    best = max(values, key=lambda move: values[move])
    if values[best] - values[by_chart] <= TIE:
        best = by_chart
    return replace(said, chart=by_chart, values=values, best=best, **figures)
