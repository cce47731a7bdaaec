"""These views show the lobby and the preferences."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.friends import updates
from webapp.identity import linked
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.tables.table import waiting_tables
from webapp.training.overview import overview
from webapp.web.counting import ramp_form
from webapp.web.http import device, session
from webapp.web.http.fields import messages
from webapp.web.http.responses import refuse, see, see_again
from webapp.web.http.zones import browser_zone
from webapp.web.lobby.preferences_form import read_preferences, read_saved_ramp
from webapp.web.site import site
from webapp.web.training.studying import blackjack_table

pages = Blueprint("lobby", __name__)


@pages.get("/")
def show() -> str:
    waiting = waiting_tables(site().store, device.visitor())
    table = blackjack_table(waiting)
    own_devices = linked.own_devices(site().store, device.identity())
    return render_template(
        "lobby/lobby.html",
        in_play=waiting.in_play,
        practice=waiting.practice,
        has_played=any(seat.standing.rounds for seat in table.seats),
        rooms=[
            (room.code, room.info.title, [chair.name for chair in room.present])
            for room in updates.rooms_of(site().store, own_devices)
        ],
        so_far=overview(site().store, device.visitor(), table.rules, browser_zone()),
    )


@pages.get("/preferences")
def preferences() -> str:
    return _preferences_page({}, {})


@pages.post("/preferences")
def save_preferences() -> ResponseReturnValue:
    chosen = read_preferences(request.form)
    try:
        if any(name in request.form for name in ramp_form.FIELDS):
            chosen["ramp"] = read_saved_ramp(request.form)
    except Refusal as refusal:
        return refuse(_preferences_page(request.form.to_dict(), messages(refusal)), refusal)
    device.prefer(chosen)
    game = request.form.get("game", "")
    return see("table.show", game=game) if game in GAMES else see_again(note="saved")


def _preferences_page(typed: dict[str, str], errors: dict[str, str]) -> str:
    is_linked = device.identity().is_listed  # first, since it brings the other devices' choices
    saved = session.preferences()
    typed = saved | (typed or ramp_form.fields_for([int(bet) for bet in saved["ramp"].split()]))
    return render_template(
        "lobby/preferences.html", is_linked=is_linked, typed=typed, errors=errors
    )
