"""The trainer, and its map of what is known."""

from functools import partial
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.challenges.results import facts_missed
from webapp.coach.chart.rows import rows_under
from webapp.identity.preferences import choosing
from webapp.model.reading.names import read_name
from webapp.model.reading.text import plain, read_choice
from webapp.tables import practice
from webapp.training.puzzles import daily
from webapp.training.questions import quiz_in
from webapp.training.strategy import differences, exam, trainer
from webapp.training.strategy.progress import progress
from webapp.training.strategy.syllabus import DECKS
from webapp.training.strategy.trainer import Sitting
from webapp.web.challenges.views import visit
from webapp.web.counting.system_form import read_system
from webapp.web.http import session
from webapp.web.http.fields import whole_number
from webapp.web.http.lanes import in_lane
from webapp.web.site import site
from webapp.web.training.learners import learner, learner_or_new, learners, switch_to
from webapp.web.training.presenter import corrected_question, open_question, study_table
from webapp.web.training.studying import (
    answer_with,
    on_a_repeated_answer,
    own_rules,
    posted,
    rules_asked,
    rules_wanted,
)

pages = Blueprint("trainer", __name__)


def _deck() -> str:
    return read_choice(request.args, "deck", DECKS) or "all"


def _asked() -> dict[str, str]:
    """Give the rules and the count in the address, which links to other questions pass on."""
    return rules_asked() | (choosing(read_system(request.args)) if "system" in request.args else {})


def _here(**more: Any) -> str:
    query: dict[str, Any] = {"deck": _deck()} | _asked() | more
    return url_for(".show", **query)


@pages.get("/train")
@in_lane("study")
def show() -> str:
    deck, rules = _deck(), rules_wanted()
    if whose := read_name(request.args.get("player", "")):
        switch_to(whose)
    sitting = trainer.latest(site().store, learner_or_new(), deck)
    system = read_system(request.args)
    is_the_same = trainer.is_on(sitting, deck, rules, system)
    if "answered" in request.args and sitting.quiz.answers and is_the_same:
        return _render(sitting, has_verdict=True)
    missed = _errors_asked()
    return _render(trainer.begin_on_errors(site().store, sitting, deck, rules, system, missed))


def _errors_asked() -> list[str]:
    """Give the facts missed in what `errors` names: `test`, `mistakes`, `challenge` or a date.

    With `changes`, give those that differ from the chart that the player has learned.
    """
    store, who, source = site().store, learner(), plain(request.args.get("errors", ""))
    if not source:
        return []
    if source == "changes":
        known = differences.learned(store, who, own_rules())
        return differences.differences(known.rules, rules_wanted()).facts
    if source == "challenge":
        found, wanted = (
            visit(plain(request.args.get("code", ""))),
            whole_number(request.args, "entrant"),
        )
        own = [each for each in found.on_the_board if each.id == wanted and found.may_see_the_hands]
        return [fact for each in own for fact in facts_missed(found.challenge, each)]
    if source == "mistakes":
        whose, standard = learners().current.name, session.standard()
        worst = practice.costliest_mistakes(store, who.visitor, standard, whose)
        return [mistake.verdict.fact_missed(standard) for mistake in worst]
    if source == "test":  # before its end, this would give its verdicts away
        quiz = quiz_in(exam.latest(store, who).record)
        return [miss.question.fact for miss in quiz.misses if quiz.is_finished]
    with store.reading() as db:
        day = daily.today(db, who, asked=source)
    return [each.question.fact for each in day.for_the_trainer if not each.is_right]


@pages.post("/train")
@in_lane("study")
def act() -> ResponseReturnValue:
    step, move = posted("step"), posted("move")
    if move == "next":  # the next question is always ready, so this changes nothing
        return answer_with(_here(), show)
    verdict = _here(answered=1)
    sitting = trainer.answer(site().store, learner(), _deck(), step, move)
    if sitting.quiz.is_finished:
        return answer_with(verdict)
    return answer_with(verdict, lambda: _render(sitting, has_verdict=True))


on_a_repeated_answer(pages, lambda was_an_answer: _here(answered=1) if was_an_answer else _here())


@pages.get("/train/progress")
@in_lane("study")
def mastery() -> str:
    rules = rules_wanted()
    known = progress(site().store, learner(), rules)
    return render_template(
        "training/strategy/progress.html",
        rules=rules,
        asked=rules_asked(),
        progress=known,
        rows=rows_under(rules),
    )


def _render(sitting: Sitting, has_verdict: bool = False) -> str:
    quiz, step = sitting.quiz, sitting.attempt.step
    last = quiz.answered[-1] if has_verdict else None
    render = partial(
        render_template,
        asked=_asked(),
        deck=_deck(),
        quiz=quiz,
        last=last,
        length=sitting.length,
        is_on_changes=request.args.get("errors") == "changes",
        errors=sitting.errors,
    )
    if quiz.is_finished:
        known = progress(site().store, learner(), quiz.rules)
        return render("training/strategy/summary.html", action=_here(), step=step, progress=known)
    if last and not last.is_right:
        table = corrected_question(study_table(_here(), step, "correcting"), quiz)
    else:
        table = open_question(study_table(_here(), step), quiz)
    return render("training/strategy/trainer.html", table=table, has_weak=sitting.has_weak)
