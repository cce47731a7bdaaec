"""The lessons."""

from functools import partial

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.store import Conflict
from webapp.store.training.attempts import Course
from webapp.training.lessons import lesson
from webapp.training.lessons.curriculum import DRILLS, LESSONS, RULES, Quiz, Reading
from webapp.training.lessons.lesson import Place
from webapp.training.overview import overview
from webapp.training.strategy import exam
from webapp.web.http import device
from webapp.web.http.zones import browser_zone
from webapp.web.site import site
from webapp.web.training.studying import answer_with, learner, own_rules, posted

pages = Blueprint("learn", __name__)


@pages.get("/learn")
def listing() -> str:
    store, visitor = site().store, device.visitor()
    return render_template(
        "training/lessons/list.html",
        so_far=overview(store, visitor, own_rules(), browser_zone()),
        last_test=exam.status(exam.latest(store, visitor)),
    )


@pages.get("/learn/<slug>")
def show(slug: str) -> str:
    return _render(*_load(device.visitor(), slug))


@pages.post("/learn/<slug>")
def act(slug: str) -> ResponseReturnValue:
    course, place = _load(learner(), slug)
    course.require_step(posted("step"))
    had_felt, place = _has_felt(place), place.after(posted("move"))
    course = lesson.save(site().store, course, place)
    felt = partial(_render, course, place) if had_felt and _has_felt(place) else None
    return answer_with(url_for(".show", slug=slug), felt)


@pages.errorhandler(Conflict)
def answered_already(_: Conflict) -> ResponseReturnValue:
    return answer_with(url_for(".show", **request.view_args or {}))


def _load(visitor: str, slug: str) -> tuple[Course, Place]:
    if slug not in LESSONS:
        abort(404)
    return lesson.load(site().store, visitor, slug)


def _has_felt(place: Place) -> bool:
    return bool(place.to_go) and not isinstance(place.step, Reading)


def _render(course: Course, place: Place) -> str:
    from webapp.coach.chart import ROWS
    from webapp.training.lessons import figures

    page = "reading"
    if _has_felt(place):
        page = "quiz" if isinstance(place.step, Quiz) else "round"
    return render_template(
        f"training/lessons/{page}.html",
        action=url_for(".show", slug=place.slug),
        step=course.step,
        place=place,
        length=len(LESSONS[place.slug]),
        drill=DRILLS.get(place.slug),
        table_rules=RULES,
        seat=lesson.LEARNER,
        chart_rows=ROWS,
        figures=figures,
    )
