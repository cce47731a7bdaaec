"""An entrant's table. The coach is silent at it."""

from dataclasses import replace

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.challenges import playing
from webapp.challenges.challenge import Challenge, Entrant
from webapp.challenges.playing import Visit
from webapp.model.errors import Refusal
from webapp.tables import settle
from webapp.tables.table import Finished, Table, occupants_of
from webapp.web.challenges.views import record_own_rounds, visit
from webapp.web.http import device, session
from webapp.web.http.fields import messages
from webapp.web.http.headers import SCRIPT_HEADER
from webapp.web.http.responses import refuse, see, see_again
from webapp.web.lobby.preferences_form import read_preferences
from webapp.web.site import site
from webapp.web.table.presenter import present
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button
from webapp.words import Words, _

pages = Blueprint("entrant", __name__)


@pages.route("/c/<code:code>/<id:entrant_id>", methods=["GET", "POST"])
def table(code: str, entrant_id: int) -> ResponseReturnValue:
    found = visit(code)
    challenge = found.challenge
    entrant = next((own for own in found.own if own.id == entrant_id), None)
    if entrant is None:  # someone passed on the address of their own table
        return see("challenge.show", code=code)
    if entrant.is_removed or not challenge.is_open:
        why = _("You are out of this challenge.") if entrant.is_removed else playing.CLOSED
        return see("challenge.show", code=code, saying=why)
    if request.method != "POST":
        return _render(found, entrant, {})
    if "move" not in request.form and (preferred := read_preferences(request.form)):
        device.prefer(preferred)
        return _answer(found, entrant)
    step, chosen = request.form.get("step", ""), request.form.get("move", "deal")
    try:
        entrant = playing.move(site().store, found, entrant, step, chosen)
    except Refusal as refusal:
        return refuse(_render(found, entrant, messages(refusal)), refusal)
    if not challenge.is_playing(entrant):
        record_own_rounds()
    return _answer(found, entrant)


def _answer(found: Visit, entrant: Entrant) -> ResponseReturnValue:
    return _render(found, entrant, {}) if SCRIPT_HEADER in request.headers else see_again()


def _table(challenge: Challenge, entrant: Entrant) -> Table:
    """Between rounds it has the last one on its felt, and nothing of the next."""
    play, index = entrant.play, len(entrant.play.hands)
    if play.moves is not None:
        return challenge.table_of(entrant, index, play.moves)
    last = challenge.table_of(entrant, max(index - 1, 0), play.hands[-1].moves if index else ())
    finished = Finished(0, settle.work_out(last, graded=False).receipt) if index else None
    seat, __ = play.seat_before(index, entrant.name)
    return replace(last, record=last.record._replace(seats=(seat,), moves=()), finished=finished)


def _render(found: Visit, entrant: Entrant, errors: dict[str, Words]) -> str:
    challenge, played = found.challenge, len(entrant.play.hands)
    shown, is_playing = _table(challenge, entrant), challenge.is_playing(entrant)
    scene = Scene(
        info=shown.info,
        rules=shown.rules,
        view=shown.view,
        occupants=occupants_of(shown.record.seats),
        preferences=session.preferences(),
        position=0,
        seconds=None,
        featured=1,
        table=shown,
        moves=shown.view["legal"] if shown.view else (),
        errors=errors,
        is_challenge=True,
        prompt=None
        if shown.view
        else _("Everyone gets these same hands. Play each as well as you can."),
    )
    may_deal = is_playing and not shown.in_round
    deal = Button("deal", _("Next hand") if played else _("Deal"), "Enter", may_deal)
    action = url_for(".table", code=challenge.code, entrant_id=entrant.id)
    return render_template(
        "table/games/blackjack.html",
        layout="challenges/table.html",
        info=shown.info,
        table=present(scene, "challenge", action, str(played or ""), deal),
        challenge=challenge,
        number=max(played + shown.in_round, 1),
        is_finished=not is_playing,
        entrant=entrant,
        are_others_playing=any(each.id != entrant.id for each in found.playing),
    )
