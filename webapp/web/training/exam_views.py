"""The test."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.model.money import FIRST_BET
from webapp.store import Conflict
from webapp.store.training.attempts import Course
from webapp.training.questions import paper_in
from webapp.training.strategy import exam
from webapp.web.http import device
from webapp.web.site import site
from webapp.web.training.studying import (
    answer_with,
    blackjack_table,
    learner,
    posted,
    rules_asked,
    rules_wanted,
)

pages = Blueprint("exam", __name__)


@pages.get("/train/test")
def show() -> str:
    from webapp.coach import judge

    rules, course = rules_wanted(), exam.latest(site().store, device.visitor())
    paper = paper_in(course.record)
    is_this_one = bool(course.step) and paper.rules == rules
    if is_this_one and not paper.is_finished:
        return _question(course)
    bets = [seat.bet for seat in blackjack_table().seats if seat.bet]
    return render_template(
        "training/strategy/test.html",
        action=_here(),
        asked=rules_asked(),
        step=course.step,
        rules=rules,
        paper=paper,
        outcome=exam.outcome(paper) if is_this_one else None,
        bet=bets[0] if bets else FIRST_BET,
        edge=judge.edge(rules),
        exam=exam,
    )


@pages.post("/train/test")
def act() -> ResponseReturnValue:
    address = _here()
    course = exam.latest(site().store, learner() if _is_start() else device.visitor())
    course.require_step(posted("step"))
    if _is_start():
        exam.start(site().store, course, rules_wanted())
        return answer_with(address)
    course = exam.answer(site().store, course, posted("move"))
    if paper_in(course.record).is_finished:
        return answer_with(address)
    return answer_with(address, lambda: _question(course))


@pages.errorhandler(Conflict)
def answered_already(_: Conflict) -> ResponseReturnValue:
    return answer_with(_here(note=None if _is_start() else "answered"))


def _is_start() -> bool:
    return posted("move") == "start" or "again" in request.form


def _here(**more: Any) -> str:
    query: dict[str, Any] = rules_asked() | more
    return url_for(".show", **query)


def _question(course: Course) -> str:
    return render_template(
        "training/strategy/unmarked.html",
        title="The test",
        action=_here(),
        step=course.step,
        paper=paper_in(course.record),
        length=exam.LENGTH,
        may_restart=True,
    )
