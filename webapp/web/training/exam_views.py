from typing import Any

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from webapp.coach import judge
from webapp.model.money import FIRST_BET
from webapp.store.training.attempts import Attempt
from webapp.training.questions import quiz_in
from webapp.training.strategy import exam
from webapp.web.http.lanes import in_lane
from webapp.web.site import site
from webapp.web.training.learners import learner, learner_or_new
from webapp.web.training.presenter import open_question, study_table
from webapp.web.training.studying import (
    answer_with,
    blackjack_table,
    is_a_start,
    on_a_repeated_answer,
    posted,
    rules_asked,
    rules_wanted,
)

pages = Blueprint("exam", __name__)


@pages.get("/train/test")
@in_lane("study")
def show() -> str:
    rules, attempt = rules_wanted(), exam.latest(site().store, learner())
    quiz = quiz_in(attempt.record)
    is_this_one = bool(attempt.step) and quiz.rules == rules
    if is_this_one and not quiz.is_finished:
        return _question(attempt)
    bets = [seat.bet for seat in blackjack_table().seats if seat.bet]
    return render_template(
        "training/strategy/test.html",
        action=_here(),
        asked=rules_asked(),
        step=attempt.step,
        rules=rules,
        quiz=quiz,
        outcome=exam.outcome(quiz) if is_this_one else None,
        bet=bets[0] if bets else FIRST_BET,
        edge=judge.edge(rules),
        exam=exam,
    )


@pages.post("/train/test")
@in_lane("study")
def act() -> ResponseReturnValue:
    address = _here()
    attempt = exam.latest(site().store, learner_or_new() if is_a_start() else learner())
    attempt.require_step(posted("step"))
    if is_a_start():
        exam.start(site().store, attempt, rules_wanted())
        return answer_with(address)
    attempt = exam.answer(site().store, attempt, posted("move"))
    if quiz_in(attempt.record).is_finished:
        return answer_with(address)
    return answer_with(address, lambda: _question(attempt))


on_a_repeated_answer(pages, lambda __: _here())


def _here(**more: Any) -> str:
    query: dict[str, Any] = rules_asked() | more
    return url_for(".show", **query)


def _question(attempt: Attempt) -> str:
    quiz, table = quiz_in(attempt.record), study_table(_here(), attempt.step, "unmarked")
    return render_template(
        "training/strategy/unmarked.html",
        table=open_question(table, quiz, shows_total=False),
        quiz=quiz,
        length=exam.length(quiz.rules),
    )
