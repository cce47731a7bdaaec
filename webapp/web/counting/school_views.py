"""The counting school's list of lessons, each lesson, and its drill."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.coach.counting.plays import countable
from webapp.coach.counting.ramp import usual_ramp
from webapp.coach.lab import Game
from webapp.identity.preferences import saved_ramp, saving
from webapp.model.errors import IllegalMove
from webapp.model.games.blackjack import INFO
from webapp.model.money import CHIP, FIRST_BET
from webapp.model.reading.text import read_choice
from webapp.model.record import USUAL_PENETRATION
from webapp.store.training.attempts import Attempt
from webapp.tables import setup
from webapp.training.counting import school
from webapp.training.counting.drills import DECKS, DRILLS, Counter, drills_for, name_of_best
from webapp.training.counting.school import SPEEDS, Run
from webapp.web.counting.drill_presenter import present_drill
from webapp.web.http import device, session
from webapp.web.http.notes import PRACTISING, ROUND_FIRST
from webapp.web.http.responses import see
from webapp.web.site import site
from webapp.web.table.own_table import table_or_first
from webapp.web.training.learners import learner, learner_or_new
from webapp.web.training.studying import (
    answer_with,
    blackjack_table,
    on_a_repeated_answer,
    own_rules,
    posted,
)

pages = Blueprint("school", __name__)

COMPUTERS = 2
FOR_A_COUNTER = {
    "standard": "index",
    "checks": "on",
    "totals": "hide",
    "cards_left": "hide",
    "count": "no",
}


def _counter(decks: int = DECKS) -> Counter:
    """Give the chosen count with its saved ramp, or else with the usual one."""
    device.identity()  # this brings what a linked device has saved
    system = session.system()
    return Counter(system, session.ramp() or usual_ramp(system, decks).times(FIRST_BET // CHIP))


@pages.get("/count")
def listing() -> str:
    who = learner()  # first, since it brings what a linked device has saved
    system = session.system()
    bests = school.personal_bests(site().store, who, system)
    return render_template(
        "counting/list.html",
        system=system,
        slugs=drills_for(system),
        bests=bests,
        ramp=_counter(own_rules().decks).ramp,
        saved_ramp=saved_ramp(session.preferences()),
    )


@pages.post("/count")
def open_a_table() -> ResponseReturnValue:
    """Make the visitor's table a counter's, where all that the school teaches is checked."""
    table, own = table_or_first(INFO.slug), blackjack_table()
    system, ramp = _counter(own_rules().decks)
    penetration = own.penetration or USUAL_PENETRATION  # a continuous shuffle has no count
    game = Game(countable(own_rules()), penetration, True, system, COMPUTERS, ramp.two_hands_from)
    try:
        table = setup.practise_a_ramp(site().store, table, game, ramp, learner().player, "after")
    except IllegalMove:
        return see("table.show", game=INFO.slug, saying=ROUND_FIRST)
    session.remember(table)
    device.prefer(FOR_A_COUNTER | saving(ramp, system))
    return see("table.show", game=INFO.slug, saying=PRACTISING)


@pages.get("/count/<slug>")
def lesson(slug: str) -> ResponseReturnValue:
    if slug not in DRILLS:
        abort(404)
    system, ramp = _counter()
    if slug not in drills_for(system):
        return see(".listing")
    return render_template(
        "counting/lesson.html",
        slug=slug,
        slugs=drills_for(system),
        best=school.personal_bests(site().store, learner(), system).get(slug),
        speed=school.latest(site().store, learner(), slug)[1].speed,
        system=system,
        ramp=ramp,
    )


@pages.get("/count/<slug>/drill")
def drill(slug: str) -> ResponseReturnValue:
    attempt, run = school.latest(site().store, learner(), _with_tasks(slug))
    system = session.system()
    is_for_this_count = name_of_best(slug, run.counted_by) == name_of_best(slug, system)
    if not (run.tasks and is_for_this_count and slug in drills_for(system)):
        return see(".lesson", slug=slug)
    return _render(slug, attempt, run, has_verdict="answered" in request.args)


@pages.post("/count/<slug>/drill")
def act(slug: str) -> ResponseReturnValue:
    move, here = posted("move"), url_for(".drill", slug=_with_tasks(slug))
    if move == "start":
        speed = read_choice(request.form, "speed", SPEEDS) or SPEEDS[0]
        school.start(site().store, learner_or_new(), slug, speed, _counter())
    if move in ("start", "next"):  # the next task is always ready, so that changes nothing
        return answer_with(here)
    attempt, run = school.answer(site().store, learner(), slug, posted("step"), move)
    verdict = url_for(".drill", slug=slug, answered=1)
    return answer_with(verdict, None if run.is_finished else lambda: _render(slug, attempt, run))


on_a_repeated_answer(pages, lambda _: url_for(".drill", **(request.view_args or {}), answered=1))


def _with_tasks(slug: str) -> str:
    if slug not in DRILLS or DRILLS[slug].task is None:
        abort(404)
    return slug


def _render(slug: str, attempt: Attempt, run: Run, has_verdict: bool = True) -> str:
    if run.is_finished:
        best = school.personal_bests(site().store, attempt.learner, run.counted_by).get(slug)
        slugs = drills_for(session.system())
        return render_template("counting/result.html", slug=slug, slugs=slugs, run=run, best=best)
    last = run.answered[-1] if has_verdict and run.answers else None
    is_correcting = last is not None and not last.is_right
    table = present_drill(slug, run, is_correcting, url_for(".act", slug=slug), attempt.step)
    return render_template("counting/drill.html", slug=slug, run=run, last=last, table=table)
