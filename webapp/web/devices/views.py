"""The devices that share a history, and the codes and keys that add more."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.history import stats
from webapp.identity import code_text, linked, redeeming
from webapp.model.errors import Unreadable
from webapp.model.reading.text import read_choice
from webapp.store.identity import codes
from webapp.web.http import device, reach, session
from webapp.web.http.responses import see
from webapp.web.site import site
from webapp.words import _

pages = Blueprint("devices", __name__)
ROUNDS_WORTH_A_KEY = 20
_MAKERS = {"link": linked.new_link_code, "recovery": linked.new_recovery_key}


@pages.get("/devices")
def show() -> str:
    return _page(is_for_the_code=False)


@pages.get("/devices/code")
def new_code() -> str:
    return _page(is_for_the_code=True)


def _page(is_for_the_code: bool) -> str:
    store, browser = site().store, device.browser()
    code = session.held_code("made", again=is_for_the_code)
    if len(code) != code_text.CODE_LENGTH:  # a recovery key is shown once; a code until it is left
        session.drop_code()
    if not (code and redeeming.still_opens(store, browser, code)):
        return render_template("devices/list.html", listed=linked.overview(store, browser))
    written, path = code_text.written(code), url_for("link.show")
    address, *others = reach.addresses_for_others(path) or [""]
    if len(code) == code_text.KEY_LENGTH:
        address = address or url_for("link.show", _external=True)
        return render_template("devices/key.html", code=written, address=address)
    # The code goes after the #, which a browser sends to no server, so it is in no proxy's log.
    picture = reach.qr_code(f"{address}#{written}") if address else None
    return render_template(
        "devices/code.html", code=written, address=address, others=others, picture=picture
    )


@pages.post("/devices")
def act() -> ResponseReturnValue:
    move = read_choice(request.form, "move", (*_MAKERS, "unlink", "leave"))
    if not move:
        raise Unreadable(_("No button was pressed."))
    site().rates.count("links")
    device.visitor_or_new()
    store, browser = site().store, device.browser()
    if move == "unlink":
        took_a_key = linked.unlink(store, browser, request.form.get("device", ""))
        return see(
            ".show",
            saying=_("That device is unlinked, and the recovery key that it made no longer works.")
            if took_a_key
            else _("That device is unlinked."),
        )
    if move == "leave":
        linked.leave(store, browser)
        session.forget_everything()
        return see(
            ".show",
            saying=_("This browser is signed out. The history stays on your other devices."),
        )
    session.hold_code("made", _MAKERS[move](store, browser))
    return see(".new_code")


@pages.app_template_global()
def in_container() -> bool:
    return site().settings.in_container


@pages.app_template_global()
def is_time_to_suggest_a_key() -> bool:
    """Say yes once, after some real play, for a history that has no recovery key."""
    if session.was_key_suggested() or not (visitor := device.visitor()):
        return False
    all_totals, __ = stats.overview(site().store, visitor)
    if max((totals.standing.rounds for totals in all_totals), default=0) < ROUNDS_WORTH_A_KEY:
        return False
    session.note_key_suggested()
    with site().store.reading() as db:
        return not codes.keys(db, visitor)
