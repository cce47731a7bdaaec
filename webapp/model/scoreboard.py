"""A scoreboard counts the rounds that the same players have played since they sat down.

A table keeps it beside its record, as JSON, so that showing it needs no look at the history.
"""

from typing import Any, NotRequired, TypedDict

from webapp.model.receipt import RoundReceipt
from webapp.model.record import WINS


class SeatAtAGlance(TypedDict):
    result: str | None
    net: int
    totals: list[int]  # one a hand, in a game that has them
    first_card: str | None
    has_other_stakes: NotRequired[bool]  # so its result may not be its hands'


class Glance(TypedDict):
    id: int
    seats: list[SeatAtAGlance]
    dealer: NotRequired[int]  # the total
    computer_card: NotRequired[str | None]  # its first; it is not among the seats


class Scoreboard(TypedDict):
    rounds: int
    wins: list[int]  # by seat; empty until the first round
    latest: list[Glance]  # newest first


def new_scoreboard() -> Scoreboard:
    return {"rounds": 0, "wins": [], "latest": []}


def after_round(
    scoreboard: Scoreboard, round_id: int, receipt: RoundReceipt, keep: int
) -> Scoreboard:
    wins = dict(enumerate(scoreboard["wins"]))
    return {
        "rounds": scoreboard["rounds"] + 1,
        "wins": [
            wins.get(n, 0) + (seat["result"] in WINS) for n, seat in enumerate(receipt["seats"])
        ],
        "latest": [_glance(round_id, receipt), *scoreboard["latest"]][:keep],
    }


def _glance(round_id: int, receipt: RoundReceipt) -> Glance:
    view: Any = receipt["table"]  # of any game
    glance: Glance = {"id": round_id, "seats": []}
    for seat, shown in zip(receipt["seats"], view["seats"], strict=True):
        totals = [hand["total"] for hand in shown["hands"] if "total" in hand]
        first_card = next((card for hand in shown["hands"] for card in hand["cards"]), None)
        if seat.get("computer"):
            glance["computer_card"] = first_card
            continue
        glance["seats"].append(
            {
                "result": seat["result"],
                "net": seat["net"],
                "totals": totals,
                "first_card": first_card,
                "has_other_stakes": "side" in shown or bool(shown.get("insurance")),
            }
        )
    if "dealer" in view:
        glance["dealer"] = view["dealer"]["total"]
    return glance
