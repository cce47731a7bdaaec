from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.model.errors import Refusal, Unreadable
from webapp.store.training.attempts import Learner
from webapp.training.puzzles import daily
from webapp.training.puzzles.daily import Day
from webapp.web.http import reach
from webapp.web.http.fields import Fields
from webapp.web.http.responses import refuse
from webapp.web.http.zones import browser_zone, read_zone
from webapp.web.puzzles import presenter
from webapp.web.puzzles.answering import posted_answer, refused_bet
from webapp.web.puzzles.explanations import reviews
from webapp.web.site import site
from webapp.web.table.screen import Field
from webapp.web.training.learners import learner, learner_or_new
from webapp.web.training.studying import (
    answer_with,
    on_a_repeated_answer,
    posted,
)
from webapp.words import Words

pages = Blueprint("daily", __name__)


def _day(who: Learner, fields: Fields) -> Day:
    zone = read_zone(fields) or browser_zone()
    with site().store.reading() as db:
        return daily.today(db, who, zone, request.args.get("day", ""))


@pages.get("/daily")
def show() -> str:
    return _render(_day(learner(), request.args))


@pages.post("/daily")
def act() -> ResponseReturnValue:
    if posted("move") == "start":
        day = daily.start(site().store, _day(learner_or_new(), request.form))
        return answer_with(url_for(".show", day=day.date))
    day = _day(learner(), {})
    day.attempt.require_step(posted("step"))
    try:
        day = daily.answer(site().store, day, *posted_answer())
    except Refusal as refusal:
        return refuse(_render(day, refused_bet(refusal)), refusal)
    address = url_for(".show", day=day.date)
    return answer_with(address, None if day.run.is_finished else lambda: _render(day))


on_a_repeated_answer(pages, lambda __: url_for(".show", day=request.args.get("day")))


@pages.errorhandler(Unreadable)
def unknown_zone(refusal: Refusal) -> ResponseReturnValue:
    return refuse(_cover(_day(learner(), {}), {"tz": str(refusal)}), refusal)


def _render(day: Day, bet: Field | None = None) -> str:
    run, action = day.run, url_for(".show", day=day.date)
    if run.is_finished:
        return _cover(day, {})
    table = presenter.asked(run.puzzle, action, day.attempt.step, bet)
    return render_template("puzzles/daily.html", table=table, run=run)


def _cover(day: Day, errors: dict[str, Words]) -> str:
    """Render the page that comes before the questions, and after them."""
    with site().store.reading() as db:
        month = daily.month(db, day.attempt.learner, day, request.args.get("month", ""))
    return render_template(
        "puzzles/daily_cover.html",
        reviews=reviews(day.run.solved) if day.attempt.is_done else (),
        day=day,
        month=month,
        chart_rules=daily.RULES,
        own_address=reach.invitation(url_for(".show")).address,
        typed=request.values,
        errors=errors,
    )
