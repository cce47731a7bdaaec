"""The coach as tables and the history call it: a view and its rules in, a verdict out."""

from dataclasses import replace
from typing import cast

from webapp.coach.chart import chart, chart_move, row_of
from webapp.coach.engine import advise, blackjack_chance, insurance_values
from webapp.coach.spot import NoAdvice, Spot, in_play, spot_at_table
from webapp.coach.verdict import TIE, Verdict
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import Rules, read_rules
from webapp.model.games.blackjack.visible import BlackjackView
from webapp.model.view import View

# A grade holds up to this cost, as a share of the first bet. Beyond the last, it is a blunder.
GRADES = {"best": TIE, "close": 0.02, "mistake": 0.15}


def hint(view: View, rules: str) -> Verdict:
    """The values of the moves on offer and the facts behind them, or else a `problem`."""
    return _hint(cast(BlackjackView, view), read_rules(rules))


def grade(view: View, rules: str, move: str) -> Verdict:
    """The hint, with the move that was made, its grade and its cost."""
    return _graded(hint(view, rules), move)


def pass_over(view: View, rules: str, move: str) -> Verdict:
    """For a move that the player did not choose."""
    turn, _ = in_play(table := cast(BlackjackView, view))
    said = _unvalued(spot_at_table(table, read_rules(rules)), turn, table["seats"][turn]["bet"])
    return replace(said, move=move, problem="The table made this move for an absent player.")


def grade_spot(spot: Spot, move: str) -> Verdict:
    """The same, for a decision that is at no table. Its costs are shares of the bet."""
    return _graded(_on_play(_unvalued(spot, seat=0, bet=1), spot), move)


def edge(rules: str) -> float:
    return chart(read_rules(rules)).edge


def _graded(said: Verdict, move: str) -> Verdict:
    if said.values is None:
        return replace(said, move=move)
    loss = max(said.values[said.best or move] - said.values[move], 0.0)
    word = next((word for word, most in GRADES.items() if loss <= most), "blunder")
    if word != "best" and move == said.chart:
        word = "close"
    return replace(said, move=move, grade=word, cost=loss * said.bet)


def _hint(view: BlackjackView, rules: Rules) -> Verdict:
    turn, _ = in_play(view)
    spot = spot_at_table(view, rules)
    said = _unvalued(spot, turn, view["seats"][turn]["bet"])
    try:
        if view["phase"] != "insurance":
            return _on_play(said, spot)
        values = insurance_values(spot_at_table(view, rules, insuring=True), spot)
    except NoAdvice as problem:
        return replace(said, problem=str(problem))
    return _valued(replace(said, tens=blackjack_chance(spot.up, spot.unseen)), values, "decline")


def _unvalued(spot: Spot, seat: int, bet: int) -> Verdict:
    return Verdict(seat, bet, spot.up, row_of(spot.hand), *count(spot.hand))


def _on_play(said: Verdict, spot: Spot) -> Verdict:
    values, dealer, bust_risk = advise(spot)
    said = replace(said, dealer_busts=dealer["bust"], bust_risk=bust_risk)
    return _valued(said, values, chart_move(spot))


def _valued(said: Verdict, values: dict[str, float], by_chart: str) -> Verdict:
    best = max(values, key=lambda move: values[move])
    if values[best] - values[by_chart] <= TIE:
        best = by_chart
    return replace(said, chart=by_chart, values=values, best=best)
