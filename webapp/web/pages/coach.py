"""The calculator and the strategy chart."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.model.cards import Card, Suit
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import read_rules
from webapp.web.forms.calculator import read_decision
from webapp.web.forms.fields import messages
from webapp.web.site import REFUSED, page, site

pages = Blueprint("coach", __name__)


@pages.get("/calculator")
def calculator() -> ResponseReturnValue:
    from webapp.coach.engine import advise

    typed, template = request.args, "coach/calculator.html"
    try:
        rules = INFO.rules(typed)
        if not any(name in typed for name in ("hand", "up", "seen")):
            return page(template, typed=typed, errors={})
        site().limits.count("the calculator")
        spot, cards = read_decision(typed, rules)
        total, is_soft = count(spot.hand)
        is_blackjack = total == 21 and len(spot.hand) == 2
        with site().limits.coach():
            advice = None if total > 21 or is_blackjack else advise(spot)
    except Refusal as refusal:
        return page(template, typed=typed, errors=messages(refusal)), REFUSED
    # A card typed without a suit is drawn in any.
    shown = [Card(rank, suit or Suit(n % 4 + 1)).code for n, (rank, suit) in enumerate(cards)]
    return page(
        template,
        typed=typed,
        errors={},
        rules=rules,
        shown=shown,
        total=total,
        is_soft=is_soft,
        unseen=sum(spot.unseen),
        advice=advice,
    )


@pages.get("/strategy")
def strategy() -> ResponseReturnValue:
    from webapp.coach.chart import UP_CARDS, chart

    try:
        rules = INFO.rules(request.args)
    except Refusal as refusal:
        return page("coach/strategy.html", typed=request.args, problem=refusal), REFUSED
    site().limits.count("the strategy chart")
    with site().limits.coach():
        worked_out = chart(read_rules(rules))
    typed = INFO.choices(rules)
    return page("coach/strategy.html", typed=typed, rules=rules, chart=worked_out, ups=UP_CARDS)
