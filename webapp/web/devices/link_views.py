"""Joining this browser to a history: a code is redeemed, and then confirmed."""

from math import inf

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.identity import code_text, redeeming
from webapp.identity.linked import Browser
from webapp.identity.redeeming import BadCode, Offer, UnknownKey
from webapp.importing import copying
from webapp.model.errors import Refusal, Unreadable
from webapp.store import Store
from webapp.store.jobs import Kind
from webapp.web.devices.merges import is_still_merging
from webapp.web.http import device, session
from webapp.web.http.rates import TooMany
from webapp.web.http.responses import refuse, see
from webapp.web.http.slow_work import leave_the_play_lane
from webapp.web.site import site
from webapp.words import _

pages = Blueprint("link", __name__)


@pages.get("/link")
def show() -> ResponseReturnValue:
    return _page(session.held_code("redeemed", again=False))


@pages.get("/link/confirm")
def confirmation() -> ResponseReturnValue:
    return _page(session.held_code("redeemed", again=True))


def _page(code: str) -> ResponseReturnValue:
    try:
        return _confirmation(code) if code else _form(request.args.get("code", ""))
    except Refusal as refusal:
        return refuse(_form(code_text.written(code), refusal), refusal)


@pages.post("/link")
def act() -> ResponseReturnValue:
    typed = request.form.get("code", "")
    try:
        code = code_text.read_code(typed)
        device.visitor_or_new()  # before it joins, so that a lost answer loses nothing
        if request.form.get("move") == "confirm":
            return _confirm(code)
        _offer(code)
    except (Unreadable, BadCode, TooMany) as refusal:
        return refuse(_form(typed, refusal), refusal)
    session.hold_code("redeemed", code)
    return see(".confirmation")


def _confirm(code: str) -> ResponseReturnValue:
    may_merge = request.form.get("merges") != "no"
    same = request.form.getlist("same", type=int)
    site().rates.count("links")
    try:
        with site().rates.guessing(BadCode):
            has_merged = redeeming.join(
                site().store, device.browser(), code, may_merge, _copy_into, same
            )
    except (BadCode, TooMany):
        raise
    except Refusal as refusal:
        return refuse(_confirmation(code, refusal), refusal)
    session.drop_code()
    is_still_merging(device.visitor_now())
    site().worker.wake()
    return see(
        "lobby.show",
        saying=_("The two histories are now one, on all their devices.")
        if has_merged
        else _("This browser is linked. Your players, chips and history are here."),
    )


def _copy_into(store: Store, browser: Browser, owner: str) -> None:
    site().rates.count("imports")
    leave_the_play_lane()
    copying.copy_into(
        store, browser, owner, lambda: site().worker.wait_for(Kind.IMPORT, owner, inf)
    )


def _offer(code: str) -> Offer:
    with site().rates.guessing(BadCode):
        return redeeming.offer(site().store, device.browser(), code)


def _form(typed: str, refusal: Refusal | None = None) -> str:
    errors = {"code": str(refusal)} if refusal else {}
    is_unknown_key = isinstance(refusal, UnknownKey)
    return render_template(
        "devices/link.html", typed=typed, errors=errors, is_unknown_key=is_unknown_key
    )


def _confirmation(code: str, refusal: Refusal | None = None) -> str:
    offer, written = _offer(code), code_text.written(code)
    return render_template("devices/confirm.html", offer=offer, code=written, problem=refusal)
