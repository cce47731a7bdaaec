"""The calculator and the strategy chart."""

from collections import Counter
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.coach.chart.cells import chart, chart_move, row_at, typical_hand
from webapp.coach.engine.advice import advise
from webapp.coach.engine.spot import spot_from_cards
from webapp.model.cards import Rank
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import PRESETS, Rules
from webapp.model.notation import Typed, drawn
from webapp.model.reading.table_talk import Total
from webapp.model.reading.text import read_choice
from webapp.tables import setup
from webapp.web.coach.calculator_form import CARD_FIELDS, after_pick, read_question
from webapp.web.coach.presenter import bars
from webapp.web.http import device, session
from webapp.web.http.fields import Fields, messages
from webapp.web.http.lanes import in_lane
from webapp.web.http.notes import NEW_RULES, note
from webapp.web.http.responses import go_on, refuse, see
from webapp.web.site import site
from webapp.web.table.games.blackjack_status import total_in_words
from webapp.web.table.own_table import table_or_first
from webapp.web.training.studying import rules_wanted
from webapp.words import Words, _

pages = Blueprint("coach", __name__)


@pages.get("/calculator")
@in_lane("study")
def calculator() -> ResponseReturnValue:
    try:
        rules = rules_wanted()
        if "pick" in request.args:  # without the script; nothing is asked until Calculate
            return _calculator_page({}, rules, typed=after_pick(request.args))
        is_asked = any(name in request.args for name in CARD_FIELDS)
        return _calculator_page({}, rules, _calculate(rules) if is_asked else None)
    except Refusal as refusal:
        return refuse(_calculator_page(messages(refusal)), refusal)


def _calculate(rules: Rules) -> dict[str, Any]:
    said, up, seen = read_question(request.args)
    is_free = read_choice(request.args, "free", ("yes", "no")) == "yes"
    if is_free and not rules.free_bets:
        raise Refusal(_("These rules have no free bets, so no hand is free."))
    if isinstance(said, Total):
        typical = typical_hand(rules, *said, up[0].pips, is_free)
        hand: list[Typed] = [(Rank(n), None) for n in typical]
    else:
        hand = said
    spot = spot_from_cards(hand, up, seen, rules, is_free)
    if is_free and set(spot.hand) == {10}:
        raise Refusal(_("A split of tens is never free, so this cannot be a free hand."))
    total, is_soft = count(spot.hand)
    has_moves = total < 21 or (total == 21 and (len(spot.hand) > 2 or is_free))
    if has_moves and not advise.is_free(spot):
        site().rates.count("calculator")
    return {
        "cards": drawn([*hand, up]),
        "asked_total": said if isinstance(said, Total) else None,
        "seen": sorted(Counter(rank for rank, __ in seen).items()),
        "total": total,
        "soft": is_soft,
        "blackjack": total == 21 and not has_moves,
        "row": row_at(spot),
        "is_free": is_free,
        "is_charlie": rules.is_charlie(len(spot.hand)),
        "up": spot.up,
        "unseen": sum(spot.unseen),
        "advice": advise(spot) if has_moves else None,
        "chart": chart_move(spot) if total < 21 else None,
    }


def _calculator_page(
    errors: dict[str, Words],
    rules: Rules | None = None,
    answer: dict[str, Any] | None = None,
    typed: Fields | None = None,
) -> str:
    return render_template(
        "coach/calculator.html",
        typed=typed or request.args,
        errors=errors,
        rules=rules,
        answer=answer,
        bars=bars,
        total_in_words=total_in_words,
    )


@pages.get("/strategy")
@in_lane("study")
def strategy() -> ResponseReturnValue:
    try:
        rules = rules_wanted()
        cells = chart(rules)
    except Refusal as refusal:
        page = render_template(
            "coach/strategy.html", typed=request.args, problem=refusal, chart=None
        )
        return refuse(page, refusal)
    return render_template(
        "coach/strategy.html",
        typed=rules.fields,
        problem=None,
        chart=cells,
        rules=rules,
    )


@pages.post("/blackjack/rules")
def use_rules() -> ResponseReturnValue:
    """Give the visitor's real table the rules in the address, and go to it."""
    table = setup.change_rules(site().store, table_or_first(INFO.slug), Rules.chosen(request.args))
    session.remember(table)
    return see("table.show", game=INFO.slug, saying=NEW_RULES)


@pages.post("/blackjack/venue")
def choose_a_venue() -> ResponseReturnValue:
    """Give the table the rules of the place where they will play, and so every page for study."""
    rules = PRESETS[read_choice(request.form, "venue", PRESETS) or next(iter(PRESETS))]
    table = table_or_first(INFO.slug)
    if table.rules != rules:
        session.remember(setup.change_rules(site().store, table, rules))
    device.prefer({"venue": "asked"})
    note(_("Your table and your training now have those rules. Set-up can change them."))
    return go_on(request.form.get("next", ""))


@pages.get("/blackjack/rules")
@pages.get("/blackjack/venue")
def back_to_the_table() -> ResponseReturnValue:
    """Go to the table. An expired form, or a reload of a refusal, leads here."""
    return see("table.show", game=INFO.slug, note=request.args.get("note"))
