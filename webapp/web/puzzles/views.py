"""Rated puzzles, and a player's rating."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.model.errors import Refusal
from webapp.training.puzzles import rated
from webapp.training.puzzles.puzzle import MARGINS
from webapp.training.puzzles.rated import Sitting
from webapp.web.http.responses import refuse
from webapp.web.puzzles import presenter
from webapp.web.puzzles.answering import posted_answer, refused_bet
from webapp.web.puzzles.explanations import THEMES, explain
from webapp.web.rendering.luck_chart import plot_line
from webapp.web.site import site
from webapp.web.table.screen import Field
from webapp.web.training.learners import learner, learner_or_new
from webapp.web.training.studying import answer_with, on_a_repeated_answer, posted

pages = Blueprint("puzzles", __name__)
SETTLED_AFTER = 40  # puzzles


@pages.get("/puzzles")
def show() -> str:
    sitting = rated.begin(site().store, rated.load(site().store, learner_or_new()))
    return _render(sitting, is_answered="answered" in request.args and bool(sitting.run.answers))


@pages.post("/puzzles")
def act() -> ResponseReturnValue:
    if posted("move") == "next":  # the next puzzle is always ready, so this changes nothing
        return answer_with(url_for(".show"), show)
    sitting = rated.load(site().store, learner())
    sitting.attempt.require_step(posted("step"))
    try:
        sitting = rated.answer(site().store, sitting, *posted_answer())
    except Refusal as refusal:
        return refuse(_render(sitting, bet=refused_bet(refusal)), refusal)
    return answer_with(url_for(".show", answered=1), lambda: _render(sitting, is_answered=True))


on_a_repeated_answer(pages, lambda __: url_for(".show", answered=1))


@pages.get("/puzzles/rating")
def rating() -> str:
    with site().store.reading() as db:
        own = rated.rating_of(db, learner().player)
    is_whole = own.solved == len(own.latest)
    line = [rated.FIRST_RATING] * is_whole + [each.rating for each in own.latest]
    return render_template(
        "puzzles/rating.html",
        rating=rated.value_of(own),
        solved=own.solved,
        shown=len(own.latest),
        settled_after=SETTLED_AFTER,
        chart=plot_line(line) if line[1:] else None,
        themes=rated.weakest_first(own),
        names=THEMES,
        margins=MARGINS,
    )


def _render(sitting: Sitting, is_answered: bool = False, bet: Field | None = None) -> str:
    action, step, last = url_for(".show"), sitting.attempt.step, None
    if is_answered:
        last = sitting.run.solved[-1]
        table = presenter.answered(last.puzzle, action, step)
    else:
        table = presenter.asked(sitting.run.puzzle, action, step, bet)
    now, before = (round(rated.value_of(sitting.rating, ago)) for ago in (0, 1))
    return render_template(
        "puzzles/rated.html",
        table=table,
        rating=now,
        change=now - before,
        is_first=not sitting.rating.solved,
        last=last,
        explanation=last and explain(last),
        theme=last and THEMES[last.puzzle.theme],
    )
