"""These views show the counting school's list of lessons, each lesson, and its drill."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.coach.count import USUAL_RAMP
from webapp.model.money import CHIP, FIRST_BET
from webapp.model.reading.text import read_choice
from webapp.store.training.attempts import Attempt
from webapp.training.counting import school
from webapp.training.counting.drills import DRILLS
from webapp.training.counting.school import SPEEDS, Run
from webapp.web.counting.drill_presenter import present_drill
from webapp.web.http import device, session
from webapp.web.http.responses import see
from webapp.web.site import site
from webapp.web.training.studying import (
    answer_with,
    learner,
    on_a_repeated_answer,
    posted,
)

pages = Blueprint("school", __name__)


def _ramp() -> list[int]:
    """Give the saved ramp in chips, or else the usual one."""
    return [bet // CHIP for bet in session.ramp() or (units * FIRST_BET for units in USUAL_RAMP)]


@pages.get("/count")
def listing() -> str:
    bests = school.personal_bests(site().store, device.visitor())
    return render_template("counting/list.html", bests=bests)


@pages.get("/count/<slug>")
def lesson(slug: str) -> str:
    if slug not in DRILLS:
        abort(404)
    return render_template(
        "counting/lesson.html",
        slug=slug,
        best=school.personal_bests(site().store, device.visitor()).get(slug),
        speed=school.latest(site().store, device.visitor(), slug)[1].speed,
        ramp=_ramp(),
    )


@pages.get("/count/<slug>/drill")
def drill(slug: str) -> ResponseReturnValue:
    attempt, run = school.latest(site().store, device.visitor(), _with_tasks(slug))
    if not run.tasks:
        return see(".lesson", slug=slug)
    return _render(slug, attempt, run, has_verdict="answered" in request.args)


@pages.post("/count/<slug>/drill")
def act(slug: str) -> ResponseReturnValue:
    move, here = posted("move"), url_for(".drill", slug=_with_tasks(slug))
    if move == "start":
        speed = read_choice(request.form, "speed", SPEEDS) or SPEEDS[0]
        school.start(site().store, learner(), slug, speed, _ramp())
    if move in ("start", "next"):  # the next task is always ready, so that changes nothing
        return answer_with(here)
    attempt, run = school.answer(site().store, device.visitor(), slug, posted("step"), move)
    verdict = url_for(".drill", slug=slug, answered=1)
    return answer_with(verdict, None if run.is_finished else lambda: _render(slug, attempt, run))


on_a_repeated_answer(
    pages, lambda note: url_for(".drill", **(request.view_args or {}), answered=1, note=note)
)


def _with_tasks(slug: str) -> str:
    if slug not in DRILLS or DRILLS[slug].task is None:
        abort(404)
    return slug


def _render(slug: str, attempt: Attempt, run: Run, has_verdict: bool = True) -> str:
    if run.is_finished:
        best = school.personal_bests(site().store, attempt.visitor).get(slug)
        return render_template("counting/result.html", slug=slug, run=run, best=best)
    last = run.answered[-1] if has_verdict and run.answers else None
    is_correcting = last is not None and not last.is_right
    table = present_drill(slug, run, is_correcting, url_for(".act", slug=slug), attempt.step)
    return render_template("counting/drill.html", slug=slug, run=run, last=last, table=table)
