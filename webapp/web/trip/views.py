"""Planning a night out, comparing betting systems, and opening a planned table."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.coach.night.results import ABOUT_EVEN, edge_as_dealt
from webapp.history import grading
from webapp.history.recent_form import mistake_cost
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import PRESETS, Rules
from webapp.model.money import CHIP, MAX_BET, MAX_SIDE_BET, Wager
from webapp.model.record import USUAL_PENETRATION, Record
from webapp.tables import setup
from webapp.training.strategy.differences import learned
from webapp.web.http import device, reach, session
from webapp.web.http.fields import Fields, messages
from webapp.web.http.lanes import in_lane
from webapp.web.http.notes import NEW_RULES
from webapp.web.http.responses import refuse, see
from webapp.web.site import site
from webapp.web.table.games.blackjack_rules import PRESET_TITLES, in_short
from webapp.web.table.own_table import table_or_first
from webapp.web.training.learners import learner
from webapp.web.training.studying import blackjack_table, own_rules
from webapp.web.trip.form import (
    SUFFIXES,
    TripPlan,
    as_understood,
    filled_in,
    read_plan,
    table_value,
)
from webapp.web.trip.playing import Unfinished
from webapp.web.trip.presenter import present_plan, present_systems
from webapp.words import Words, _

pages = Blueprint("trip", __name__)


@pages.get("/trip")
@in_lane("study")
def show() -> ResponseReturnValue:
    def answer(plan: TripPlan) -> dict[str, Any]:
        store, visitor = site().store, device.visitor()
        grading.catch_up(store, visitor, grading.MOMENT)
        known, mistakes = learned(store, learner(), own_rules()), mistake_cost(store, visitor)
        planner = present_plan(plan, known.rules, mistakes)
        return {"shown": planner, "learned": known, "mistakes": mistakes}

    return _page("trip/plan.html", answer)


@pages.get("/trip/systems")
@in_lane("study")
def systems() -> ResponseReturnValue:
    def answer(plan: TripPlan) -> dict[str, Any]:
        night = plan.nights[""]
        shown, edge = present_systems(night), edge_as_dealt(night.rules, night.penetration)
        return {"shown": shown, "edge": edge, "is_about_even": abs(edge) < ABOUT_EVEN}

    return _page("trip/systems.html", answer)


@pages.post("/trip")
def practise() -> ResponseReturnValue:
    """Open a plan's table as the visitor's own, with its bets as near as whole chips allow."""
    plan = read_plan(filled_in(request.args, blackjack_table()))
    night = plan.nights.get(request.form.get("suffix", ""))
    if night is None:
        raise Refusal(_("This plan has no such table."))
    bet = min(max(round(night.bet), 1) * CHIP, MAX_BET)
    wager = Wager(bet, min(round(night.side) * CHIP, MAX_SIDE_BET))
    table = table_or_first(INFO.slug)
    session.remember(
        setup.practise_a_table(site().store, table, night.rules, night.penetration, wager)
    )
    return see("table.show", game=INFO.slug, saying=NEW_RULES)


def _page(template: str, answer: Callable[[TripPlan], dict[str, Any]]) -> ResponseReturnValue:
    own = blackjack_table()
    typed = filled_in(request.args, own)
    try:
        plan = read_plan(typed)
        site().rates.count("calculator")
        answered, typed = answer(plan), as_understood(typed, plan)
    except Refusal as refusal:
        form = {"typed": typed, "errors": messages(refusal), "tables": _tables(typed, own)}
        return refuse(render_template(template, plan=None, **form), refusal)
    fields: dict[str, Any] = typed
    return render_template(
        template,
        plan=plan,
        is_unfinished=isinstance(answered["shown"], Unfinished),
        typed=typed,
        errors={},
        tables=_tables(typed, own),
        own_address=reach.invitation(url_for(request.endpoint or "", **fields)).address,
        **answered,
    )


def _tables(typed: Fields, own: Record) -> dict[str, Words]:
    """List the tables to choose from: the presets, the visitor's own, and those of the plan."""
    tables: dict[str, Words] = {}
    for name, rules in PRESETS.items():
        tables[table_value(rules, USUAL_PENETRATION)] = PRESET_TITLES[name]
    tables.setdefault(table_value(Rules.parse(own.rules), own.penetration), _("My table"))
    for value in filter(None, (typed.get(f"table{end}") for end in SUFFIXES)):
        try:
            tables.setdefault(value, in_short(Rules.chosen(dict(parse_qsl(value)))))
        except Refusal:
            tables[value] = value
    return tables
