"""Opening a table with friends, or a match on one page."""

import hmac
import secrets
from base64 import b32encode

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.friends import updates
from webapp.friends.room import CLOCKS, ROUNDS
from webapp.model.errors import Refusal
from webapp.model.reading.names import is_default_name
from webapp.store import players
from webapp.tables import roster
from webapp.web.http import device
from webapp.web.http.fields import Fields, messages
from webapp.web.http.responses import refuse, see
from webapp.web.rooms.options_form import read_options
from webapp.web.site import site
from webapp.words import Words

pages = Blueprint("friends", __name__)
CODE_LENGTH = 16  # of 32 letters each: 80 bits


@pages.get("/friends")
def show() -> str:
    return _form({"player-1": usual_name()} | request.args.to_dict(), {})


@pages.post("/friends")
def act() -> ResponseReturnValue:
    try:
        return open_table(read_options(request.form))
    except Refusal as refusal:
        return refuse(_form(request.form, messages(refusal)), refusal)


def open_table(options: updates.RoomOptions) -> ResponseReturnValue:
    require_room_for(*options.names)
    site().rates.count("friends")
    device.visitor_or_new()
    code = code_for(options)
    updates.open_room(site().store, code, device.identity().device, options)
    return see("room.show", code=code)


def usual_name() -> str:
    """Give the name of this history's first player who has a name of their own."""
    with site().store.reading() as db:
        names = [player.name for player in players.of_visitor(db, device.visitor())]
    return next((name for name in names if not is_default_name(name)), "")


def require_room_for(*names: str) -> None:
    with site().store.reading() as db:
        roster.require_room(players.of_visitor(db, device.visitor()), names)


def new_nonce() -> str:
    return secrets.token_urlsafe(16)


def code_for(options: object) -> str:
    """A code follows from its form, so that a second tap leads to the same place."""
    form = f"{device.identity().device} {options} {request.form.get('nonce') or new_nonce()}"
    digest = hmac.digest(site().settings.secret_key.encode(), ascii(form).encode(), "sha256")
    return b32encode(digest).decode().lower()[:CODE_LENGTH]


def _form(typed: Fields, errors: dict[str, Words]) -> str:
    return render_template(
        "rooms/open.html",
        typed=typed,
        errors=errors,
        nonce=new_nonce(),
        rounds=ROUNDS,
        clocks=CLOCKS,
    )
