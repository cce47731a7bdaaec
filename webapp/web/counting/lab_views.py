"""These views show the bet lab, and lead from it to a table."""

import hmac
from math import floor, isclose
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.money import CHIP, MAX_BET
from webapp.model.record import Record
from webapp.tables import setup
from webapp.training.counting.lab import Asker
from webapp.web.counting.lab_form import BettingPlan, as_understood, filled_in, read_plan
from webapp.web.http import device, session
from webapp.web.http.caller import caller
from webapp.web.http.fields import Fields, messages
from webapp.web.http.lanes import in_lane
from webapp.web.http.responses import refuse, see
from webapp.web.rendering.luck_chart import plot_bankroll
from webapp.web.site import site
from webapp.web.table.own_table import table_or_first
from webapp.web.training.studying import blackjack_table

pages = Blueprint("lab", __name__)
HOURS = 100
USUAL_UNIT = 10  # for the form's first showing


def _typed(fields: Fields) -> dict[str, str]:
    """With no rule field, the rules are those of the visitor's table."""
    has_rules = any(fields.get(name) for name in INFO.options)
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
        return _render(as_understood(typed, plan), {}, **_answer(plan))
    except Refusal as refusal:
        return refuse(_render(typed, messages(refusal)), refusal)


@pages.post("/lab")
@in_lane("study")
def practise() -> ResponseReturnValue:
    typed = _typed(request.form.to_dict())
    try:
        plan = read_plan(typed)
        ramp = _at_the_table(plan)
        in_hundredths = [bet * CHIP for bet in ramp.bets]
        table = setup.practise_a_ramp(
            site().store,
            table_or_first(INFO.slug),
            plan.game.rules,
            plan.game.penetration,
            in_hundredths,
        )
    except Refusal as refusal:
        return refuse(_render(typed, messages(refusal)), refusal)
    session.remember(table)
    device.prefer({"ramp": ramp.as_saved, "standard": "index" if plan.game.indices else "chart"})
    return see("table.show", game=INFO.slug, note="practising")


class TableRamp(NamedTuple):
    """This is a plan's ramp in whole chips, within the table's limit."""

    bets: list[int]
    unit: float
    is_rounded: bool

    @property
    def as_saved(self) -> str:
        return " ".join(map(str, self.bets))


def _at_the_table(plan: BettingPlan) -> TableRamp:
    """Turn a plan's ramp into chips, at its own unit unless the top bet would pass the limit."""
    limit = MAX_BET // CHIP
    fits = plan.unit * max(plan.ramp) <= limit
    unit = plan.unit if fits else max(floor(limit / max(plan.ramp)), 1)
    exact = [bet * unit for bet in plan.ramp]
    bets = [min(max(round(bet), 1), limit) if bet else 0 for bet in exact]
    return TableRamp(bets, unit, not all(map(isclose, bets, exact)))


def _asker() -> Asker:
    """Identify the asker by hashes that only this site can make, since the queue is stored."""
    key = site().settings.secret_key.encode()
    return Asker(
        *(
            hmac.digest(key, who.encode(), "sha256").hex()[:16]
            for who in (caller(), session.device())
        )
    )


def _answer(plan: BettingPlan) -> dict[str, Any]:
    device.identity()  # this loads any ramp that a linked device has saved
    from webapp.coach.lab.projection import best_ramp, by_count, projection

    tally, is_done = site().lab.findings(plan.game, _asker(), lambda: site().rates.count("lab"))
    if tally is None:
        return {"plan": plan, "tally": None, "is_done": False}
    own = projection(tally, plan.ramp)
    return {
        "plan": plan,
        "tally": tally,
        "is_done": is_done,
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


def _render(typed: dict[str, str], errors: dict[str, str], **answer: Any) -> str:
    return render_template(
        "counting/lab.html", typed=typed, errors=errors, **{"plan": None} | answer
    )
