"""The calculator and the strategy chart."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.model.cards import Card, Suit
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import read_rules
from webapp.web.forms.calculator import read_decision
from webapp.web.forms.fields import messages
from webapp.web.responses import refuse
from webapp.web.site import site

pages = Blueprint("coach", __name__)


@pages.get("/calculator")
def calculator() -> ResponseReturnValue:
    try:
        rules = INFO.rules(request.args)
        is_asked = any(name in request.args for name in ("hand", "up", "seen"))
        return _calculator_page({}, rules, _calculate(rules) if is_asked else None)
    except Refusal as refusal:
        return refuse(_calculator_page(messages(refusal)), refusal)


def _calculate(rules: str) -> dict[str, Any]:
    from webapp.coach.engine import advise

    spot, cards = read_decision(request.args, rules)
    total, is_soft = count(spot.hand)
    has_moves = total < 21 or (total == 21 and len(spot.hand) > 2)
    if has_moves and not advise.is_free(spot):
        site().rates.count("calculator")
    return {
        # A card typed without a suit is drawn in any.
        "cards": [Card(rank, suit or Suit(n % 4 + 1)).code for n, (rank, suit) in enumerate(cards)],
        "total": total,
        "soft": is_soft,
        "blackjack": total == 21 and not has_moves,
        "unseen": sum(spot.unseen),
        "advice": advise(spot) if has_moves else None,
    }


def _calculator_page(
    errors: dict[str, str], rules: str = "", answer: dict[str, Any] | None = None
) -> str:
    return render_template(
        "coach/calculator.html", typed=request.args, errors=errors, rules=rules, answer=answer
    )


@pages.get("/strategy")
def strategy() -> ResponseReturnValue:
    from webapp.coach.chart import UP_CARDS, chart

    try:
        rules = INFO.rules(request.args)
        if not chart.is_free(read_rules(rules)):
            site().rates.count("charts")
    except Refusal as refusal:
        page = render_template(
            "coach/strategy.html", typed=request.args, problem=refusal, chart=None
        )
        return refuse(page, refusal)
    return render_template(
        "coach/strategy.html",
        typed=INFO.choices(rules),
        problem=None,
        chart=chart(read_rules(rules)),
        rules=rules,
        ups=UP_CARDS,
    )
