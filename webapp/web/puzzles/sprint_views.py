from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from webapp.model.errors import Refusal
from webapp.training.puzzles import sprint as sprints
from webapp.training.puzzles.sprint import Sprint
from webapp.web.http.responses import refuse
from webapp.web.puzzles import presenter
from webapp.web.puzzles.answering import posted_answer, refused_bet
from webapp.web.puzzles.explanations import headline, reviews
from webapp.web.site import site
from webapp.web.table.screen import Field
from webapp.web.training.learners import learner, learner_or_new
from webapp.web.training.studying import answer_with, on_a_repeated_answer, posted

pages = Blueprint("sprint", __name__)


@pages.get("/puzzles/sprint")
def show() -> str:
    return _render(sprints.load(site().store, learner()))


@pages.post("/puzzles/sprint")
def act() -> ResponseReturnValue:
    store = site().store
    if posted("move") == "start":
        sprints.start(store, sprints.load(store, learner_or_new()))
        return answer_with(url_for(".show"))
    sprint = sprints.load(store, learner())
    sprint.attempt.require_step(posted("step"))
    try:
        sprint = sprints.answer(store, sprint, *posted_answer())
    except Refusal as refusal:
        return refuse(_render(sprint, refused_bet(refusal)), refusal)
    return answer_with(url_for(".show"), (lambda: _render(sprint)) if sprint.is_on else None)


on_a_repeated_answer(pages, lambda __: url_for(".show"))


def _render(sprint: Sprint, bet: Field | None = None) -> str:
    run, terms = sprint.run, {"sprint": sprint, "penalty": sprints.PENALTY_SECONDS}
    if not sprint.is_on:
        misses = [each for each in run.solved if not each.is_right]
        return render_template(
            "puzzles/sprint_cover.html", run=run, reviews=reviews(misses), **terms
        )
    last = next(reversed(run.solved), None)
    return render_template(
        "puzzles/sprint.html",
        table=presenter.asked(run.puzzle, url_for(".show"), sprint.attempt.step, bet),
        run=run,
        last=last,
        headline=last and headline(last),
        **terms,
    )
