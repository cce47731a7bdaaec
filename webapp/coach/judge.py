"""The coach as tables and the history call it: a view and its rules in, a verdict out."""

from dataclasses import replace
from typing import cast

from webapp.coach.chart import chart, chart_move, row_of
from webapp.coach.engine import advise, blackjack_chance, insurance_values
from webapp.coach.spot import NoAdvice, in_play, spot_at_table
from webapp.coach.verdict import ERRORS, Verdict
from webapp.model.games.blackjack.rules import Rules, read_rules
from webapp.model.games.blackjack.visible import BlackjackView
from webapp.model.view import View

# A grade holds up to this cost, as a share of the first bet. Beyond the last, it is a blunder.
GRADES = {"best": 1e-9, "close": 0.02, "mistake": 0.15}


def hint(view: View, rules: str) -> Verdict:
    """The values of the moves on offer and the facts behind them, or else a `problem`."""
    return _hint(cast(BlackjackView, view), read_rules(rules))


def grade(view: View, rules: str, move: str) -> Verdict:
    """The hint, with the move that was made, its grade and its cost."""
    said = hint(view, rules)
    if said.values is None:
        return replace(said, move=move)
    loss = max(said.values[said.best or move] - said.values[move], 0.0)
    word = next((word for word, most in GRADES.items() if loss <= most), "blunder")
    if word in ERRORS and move == said.chart:
        word = "close"
    return replace(said, move=move, grade=word, cost=loss * said.bet)


def edge(rules: str) -> float:
    return chart(read_rules(rules)).edge


def _hint(view: BlackjackView, rules: Rules) -> Verdict:
    turn, playing = in_play(view)
    seat = view["seats"][turn]
    hand = seat["hands"][playing]
    spot = spot_at_table(view, rules)
    said = Verdict(turn, seat["bet"], spot.up, row_of(spot.hand), hand["total"], hand["soft"])
    try:
        if view["phase"] == "insurance":
            values = insurance_values(spot_at_table(view, rules, insuring=True), spot)
            said, by_chart = replace(said, tens=blackjack_chance(spot.up, spot.unseen)), "decline"
        else:
            values, dealer, bust_risk = advise(spot)
            said = replace(said, dealer_busts=dealer["bust"], bust_risk=bust_risk)
            by_chart = chart_move(spot)
    except NoAdvice as problem:
        return replace(said, problem=str(problem))
    best = max(values, key=lambda move: values[move])
    if values[best] - values[by_chart] <= GRADES["best"]:
        best = by_chart
    return replace(said, chart=by_chart, values=values, best=best)
