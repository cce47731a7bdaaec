from functools import partial

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.store.training.attempts import Attempt, Learner
from webapp.training.lessons import figures, lesson
from webapp.training.lessons.curriculum import (
    LESSONS,
    RULES,
    TRAINER_DECKS,
    MultipleChoice,
    Reading,
    Round,
)
from webapp.training.lessons.lesson import Bookmark
from webapp.training.overview import overview
from webapp.training.strategy import exam
from webapp.web.http.zones import browser_zone
from webapp.web.site import site
from webapp.web.training.learners import learner, learner_or_new
from webapp.web.training.lesson_presenter import present_choice, present_round
from webapp.web.training.studying import (
    answer_with,
    on_a_repeated_answer,
    own_rules,
    posted,
)

pages = Blueprint("learn", __name__)


@pages.get("/learn")
def listing() -> str:
    store, who = site().store, learner()
    return render_template(
        "training/lessons/list.html",
        so_far=overview(store, who, own_rules(), browser_zone()),
        last_test=exam.status(exam.latest(store, who)),
    )


@pages.get("/learn/<slug>")
def show(slug: str) -> str:
    return _render(*_load(learner(), slug))


@pages.post("/learn/<slug>")
def act(slug: str) -> ResponseReturnValue:
    attempt, bookmark = _load(learner_or_new(), slug)
    attempt.require_step(posted("step"))
    had_felt, bookmark = _has_felt(bookmark), bookmark.after(posted("move"))
    attempt = lesson.save(site().store, attempt, bookmark)
    felt = partial(_render, attempt, bookmark) if had_felt and _has_felt(bookmark) else None
    return answer_with(url_for(".show", slug=slug), felt)


on_a_repeated_answer(pages, lambda _: url_for(".show", **request.view_args or {}), says_so=False)


def _load(who: Learner, slug: str) -> tuple[Attempt, Bookmark]:
    if slug not in LESSONS:
        abort(404)
    return lesson.load(site().store, who, slug)


def _has_felt(bookmark: Bookmark) -> bool:
    return bool(bookmark.to_go) and not isinstance(bookmark.page, Reading)


def _render(attempt: Attempt, bookmark: Bookmark) -> str:
    action, step = url_for(".show", slug=bookmark.slug), attempt.step
    page = bookmark.page if bookmark.to_go else None
    template, table = "reading", None
    if isinstance(page, MultipleChoice):
        template, table = "choice", present_choice(bookmark, page, action, step)
    elif isinstance(page, Round) and bookmark.view:
        template, table = "round", present_round(bookmark, page, bookmark.view, action, step)
    return render_template(
        f"training/lessons/{template}.html",
        table=table,
        action=action,
        step=step,
        bookmark=bookmark,
        length=len(LESSONS[bookmark.slug]),
        trainer_deck=TRAINER_DECKS.get(bookmark.slug),
        table_rules=RULES,
        seat=lesson.LEARNER,
        figures=figures,
    )
