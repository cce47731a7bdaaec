"""Opening a duel, studying a position, and the lesson."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.coach.duel.levels import LEVELS
from webapp.friends.room import CLOCKS
from webapp.history.matches import against_computers, next_level
from webapp.model import duel
from webapp.model.duel import Position
from webapp.model.errors import Refusal
from webapp.model.notation import drawn
from webapp.model.reading.names import default_name, stored_name
from webapp.store import players
from webapp.web.duel.opening_form import USUAL_CLOCK, read_duel
from webapp.web.duel.study_form import SEATS, StudyForm, address_of
from webapp.web.duel.study_presenter import answer
from webapp.web.http import device
from webapp.web.http.fields import Fields, messages
from webapp.web.http.responses import refuse
from webapp.web.rooms.opening_views import new_nonce, open_table
from webapp.web.site import site
from webapp.web.training.studying import blackjack_table
from webapp.words import Words

pages = Blueprint("duel", __name__)
# Each is the second seat's to decide, so a lead below zero is its own.
LESSON = {
    "ahead": Position(1, -15).after_bets(90),
    "behind": Position(1, 15).after_bets(90),
    "early": Position(5, -15).after_bets(90),
    "double": Position(1, 45, (60, 100), duel.SECOND, 7, (((10, 10),), ((10, 8),))),
}


@pages.get("/duel")
def show() -> str:
    return _form({"player-1": _seated()[0]} | request.args.to_dict(), {})


@pages.post("/duel")
def act() -> ResponseReturnValue:
    fields = request.form.to_dict()
    if "player-1" in fields:
        fields["player-1"] = stored_name(fields["player-1"], _seated())
    try:
        return open_table(read_duel(fields))
    except Refusal as refusal:
        return refuse(_form(fields, messages(refusal)), refusal)


def _seated() -> list[str]:
    return [seat.name for seat in blackjack_table().people] or [default_name(1)]


@pages.get("/duel/study")
def study() -> ResponseReturnValue:
    form = StudyForm(request.args)
    try:
        position = form.position()
    except Refusal as refusal:
        return refuse(_study_page(form, errors=messages(refusal), answer=None), refusal)
    return _study_page(
        form,
        errors={},
        answer=answer(position, request.args.get("played", "")),
        hands=[list(map(drawn, form.hands(seat))) for seat in SEATS],
        up=drawn([form.up.data]) if position.hands else (),
    )


@pages.get("/duel/lesson")
def lesson() -> str:
    return render_template(
        "duel/lesson.html",
        examples={name: answer(position) for name, position in LESSON.items()},
        address_of=address_of,
    )


def _study_page(form: StudyForm, **shown: object) -> str:
    return render_template("duel/study.html", is_unusual=form.is_unusual, **shown)


def _form(typed: Fields, errors: dict[str, Words]) -> str:
    visitor = device.visitor()
    with site().store.reading() as db:
        so_far = against_computers(db, visitor, typed.get("player-1", ""))
        known = [player.name for player in players.of_visitor(db, visitor)]
    return render_template(
        "duel/open.html",
        typed={"clock": USUAL_CLOCK} | dict(typed.items()),
        errors=errors,
        nonce=new_nonce(),
        rounds=duel.ROUNDS,
        clocks=CLOCKS,
        levels=LEVELS,
        so_far=so_far,
        up_next=next_level(so_far),
        known=known,
    )
