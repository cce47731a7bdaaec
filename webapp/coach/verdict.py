"""What the coach says of a decision: before it, the values; after it, a grade. Plain data."""

from typing import Any

from webapp.coach.chart import chart_move, row_of
from webapp.coach.engine import advise, blackjack_chance, insurance_values
from webapp.coach.spot import NoAdvice, spot_at_table
from webapp.model.game import View
from webapp.model.games.blackjack.rules import Rules

# A grade holds up to this cost, as a share of the first bet. Beyond the last, it is a blunder.
GRADES = {"best": 1e-9, "close": 0.02, "mistake": 0.15}
ERRORS = ("mistake", "blunder")


def hint(view: View, rules: Rules) -> dict[str, Any]:
    """The values of the moves on offer and the facts behind them, or else a `problem`."""
    seat = view["seats"][view["turn"]]
    hand = seat["hands"][view["hand"]]
    spot = spot_at_table(view, rules)
    facts = {"seat": view["turn"], "bet": seat["bet"], "up": spot.up, "row": row_of(spot.hand)}
    facts |= {"total": hand["total"], "soft": hand["soft"]}
    try:
        if view["phase"] == "insurance":
            values = insurance_values(spot_at_table(view, rules, insuring=True), spot)
            facts |= {"tens": blackjack_chance(spot.up, spot.unseen), "chart": "decline"}
        else:
            values, dealer, bust_risk = advise(spot)
            facts |= {"dealer_busts": dealer["bust"], "bust_risk": bust_risk}
            facts["chart"] = chart_move(spot)
    except NoAdvice as problem:
        return facts | {"problem": str(problem)}
    best = max(values, key=lambda move: values[move])
    if values[best] - values[facts["chart"]] <= GRADES["best"]:
        best = facts["chart"]
    return facts | {"values": values, "best": best}


def verdict(view: View, rules: Rules, move: str) -> dict[str, Any]:
    """The hint, with the move that was made, its `grade`, and its `cost` in hundredths."""
    said: dict[str, Any] = hint(view, rules) | {"move": move}
    if "problem" in said:
        return said
    loss = max(said["values"][said["best"]] - said["values"][move], 0.0)
    grade = next((grade for grade, most in GRADES.items() if loss <= most), "blunder")
    if grade in ERRORS and move == said["chart"]:
        grade = "close"
    return said | {"grade": grade, "cost": loss * said["bet"]}
