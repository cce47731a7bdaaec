"""The daily ten."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.model.errors import Refusal, Unreadable
from webapp.store import Conflict
from webapp.training.strategy import daily
from webapp.training.strategy.daily import Day
from webapp.web.http import device
from webapp.web.http.fields import Fields
from webapp.web.http.responses import refuse
from webapp.web.http.zones import browser_zone, read_zone
from webapp.web.site import site
from webapp.web.training.studying import answer_with, learner, posted

pages = Blueprint("daily", __name__)


def _day(visitor: str, fields: Fields) -> Day:
    zone = read_zone(fields) or browser_zone()
    with site().store.reading() as db:
        return daily.today(db, visitor, zone, request.args.get("day", ""))


@pages.get("/daily")
def show() -> str:
    return _render(_day(device.visitor(), request.args))


@pages.post("/daily")
def act() -> ResponseReturnValue:
    if posted("move") == "start":
        day = daily.start(site().store, _day(learner(), request.form))
        return answer_with(url_for(".show", day=day.date))
    day = _day(device.visitor(), {})
    day.course.require_step(posted("step"))
    day = daily.answer(site().store, day, posted("move"))
    address = url_for(".show", day=day.date)
    return answer_with(address, None if day.paper.is_finished else lambda: _render(day))


@pages.errorhandler(Conflict)
def answered_already(_: Conflict) -> ResponseReturnValue:
    note = None if posted("move") == "start" else "answered"
    return answer_with(url_for(".show", day=request.args.get("day"), note=note))


@pages.errorhandler(Unreadable)
def unknown_zone(refusal: Refusal) -> ResponseReturnValue:
    return refuse(_cover(_day(device.visitor(), {}), {"tz": str(refusal)}), refusal)


def _render(day: Day) -> str:
    if day.paper.is_finished:
        return _cover(day, {})
    return render_template(
        "training/strategy/unmarked.html",
        title="Daily ten",
        action=url_for(".show", day=day.date),
        step=day.course.step,
        paper=day.paper,
        length=len(day.paper.questions),
        may_restart=False,
    )


def _cover(day: Day, errors: dict[str, str]) -> str:
    """What comes before the questions, and after them."""
    return render_template(
        "training/strategy/daily.html", day=day, typed=request.values, errors=errors
    )
