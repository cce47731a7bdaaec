"""The bet lab, and the way from it to a table."""

from contextlib import suppress
from math import floor, isclose
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.coach.counting.ramp import Ramp
from webapp.coach.lab.projection import best_ramp, by_count, projection
from webapp.identity.preferences import choosing, saved_ramp, saving
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import Rules
from webapp.model.money import CHIP, MAX_BET
from webapp.model.record import Record
from webapp.tables import setup
from webapp.web.counting.asking import findings
from webapp.web.counting.lab_form import (
    OTHERS,
    BettingPlan,
    as_one_field,
    as_understood,
    filled_in,
    read_plan,
    read_plan_beside,
)
from webapp.web.counting.system_form import read_system
from webapp.web.http import device, session
from webapp.web.http.fields import Fields, messages
from webapp.web.http.lanes import in_lane
from webapp.web.http.notes import PRACTISING
from webapp.web.http.responses import refuse, see
from webapp.web.rendering.luck_chart import plot_bankroll
from webapp.web.site import site
from webapp.web.table.own_table import table_or_first
from webapp.web.training.learners import learner
from webapp.web.training.studying import blackjack_table
from webapp.words import Words

pages = Blueprint("lab", __name__)
HOURS = 100
USUAL_UNIT = 10  # for the form's first showing


def _typed(fields: Fields) -> dict[str, str]:
    """With no rule field, the rules are those of the visitor's table."""
    device.identity()  # this brings what a linked device has saved
    has_rules = any(fields.get(name) for name in Rules.OPTIONS)
    table = Record(seats=()) if has_rules else blackjack_table()
    is_first_showing = not any(name in fields for name in ("ramp", "ramp-0", "bankroll", "unit"))
    return filled_in(
        {"unit": str(USUAL_UNIT)} | dict(fields) if is_first_showing else fields, table
    )


@pages.get("/lab")
@in_lane("study")
def show() -> ResponseReturnValue:
    typed = _typed(request.args.to_dict())
    try:
        plan = read_plan(typed)
        understood, beside = as_understood(typed, plan), read_plan_beside(typed)
        return _render(understood, {}, to_keep=as_one_field(understood), **_answer(plan, beside))
    except Refusal as refusal:
        return refuse(_render(typed, messages(refusal)), refusal)


@pages.post("/lab")
@in_lane("study")
def practise() -> ResponseReturnValue:
    typed = _typed(request.form.to_dict())
    try:
        plan = read_plan(typed)
        ramp = _at_the_table(plan).ramp
        table = table_or_first(INFO.slug)
        order = "before" if plan.game.others else "after"  # as the lab has them
        table = setup.practise_a_ramp(site().store, table, plan.game, ramp, learner().player, order)
    except Refusal as refusal:
        return refuse(_render(typed, messages(refusal)), refusal)
    session.remember(table)
    standard = {"standard": "index" if plan.game.indices else "chart"}
    device.prefer(choosing(plan.game.system) | saving(ramp, plan.game.system) | standard)
    return see("table.show", game=INFO.slug, saying=PRACTISING)


class TableRamp(NamedTuple):
    """A plan's ramp in whole chips, within the table's limit."""

    ramp: Ramp
    unit: float
    is_rounded: bool


def _at_the_table(plan: BettingPlan) -> TableRamp:
    """Turn a plan's ramp into chips, at its own unit unless the top bet would pass the limit."""
    limit = MAX_BET // CHIP
    fits = plan.unit * max(plan.ramp.bets) <= limit
    unit = plan.unit if fits else max(floor(limit / max(plan.ramp.bets)), 1)
    exact = [bet * unit for bet in plan.ramp.bets]
    bets = tuple(min(max(round(bet), 1), limit) if bet else 0 for bet in exact)
    ramp = Ramp(bets, plan.ramp.start, plan.game.two_hands_from)
    return TableRamp(ramp, unit, not all(map(isclose, bets, exact)))


def _answer(plan: BettingPlan, beside: BettingPlan | None) -> dict[str, Any]:
    tally, is_done = findings(plan.game)
    kept, is_kept_done = findings(beside.game) if beside else (None, True)
    if tally is None:
        return {"plan": plan, "tally": None, "is_done": False}
    own = projection(tally, plan.ramp)
    return {
        "plan": plan,
        "tally": tally,
        "is_done": is_done and is_kept_done,
        "beside": (beside, projection(kept, beside.ramp)) if beside and kept else None,
        "saved_ramp": saved_ramp(session.preferences()),
        "own": own,
        "best": best_ramp(tally, plan.spread, plan.ramp),
        "table_ramp": _at_the_table(plan),
        "counts": by_count(tally),
        "hours": HOURS,
        "chart": plot_bankroll(
            plan.bankroll * plan.unit,
            own.worth.win * plan.unit * plan.rounds_an_hour * HOURS,
            own.swing(plan.rounds_an_hour * HOURS) * plan.unit,
        ),
    }


def _render(typed: dict[str, str], errors: dict[str, Words], **answer: Any) -> str:
    system = session.system()
    with suppress(Refusal):
        system = read_system(typed)
    return render_template(
        "counting/lab.html",
        typed=typed,
        errors=errors,
        system=system,
        others=OTHERS,
        **{"plan": None} | answer,
    )
