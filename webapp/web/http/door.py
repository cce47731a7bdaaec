"""With a password set, this module keeps every address from those who have not given it.

A browser that has given it carries a pass in its cookie. The pass follows from the password and the
secret key, so a new password asks everyone again, and no history depends on it.
"""

import hmac
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import quote

from flask import Blueprint, Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue

from webapp.config import Settings
from webapp.model.errors import Refusal
from webapp.web.http import session
from webapp.web.http.cookie import has_no_session, signed_contents
from webapp.web.http.responses import go_on, refuse
from webapp.web.site import site
from webapp.words import _

pages = Blueprint("door", __name__)
_FOR_ANYONE = ("robots.health", "door.show", "door.enter", "language.switch")
_ASKING_PAGE_NEEDS = ("site.css", "door.js", "icon.svg", "icon-180.png")
_CHALLENGE = {"WWW-Authenticate": "Form"}  # a scheme for which no browser opens a box of its own


class WrongPassword(Refusal):
    """What was typed is not the site's password."""


def is_let_in(app: Flask, cookies: Mapping[str, str]) -> bool:
    settings: Settings = app.extensions["upcard"].settings
    if not settings.password:
        return True
    valid = _passes(settings.password, settings.secret_key, *settings.old_secret_keys)
    return any(cookie.get("pass") in valid for cookie in signed_contents(app, cookies))


def turn_strangers_away() -> ResponseReturnValue | None:
    is_public_file = request.endpoint == "assets.static_file" and (
        (request.view_args or {})["name"] in _ASKING_PAGE_NEEDS
    )
    if request.endpoint in _FOR_ANYONE or is_public_file:
        return None
    if is_let_in(current_app, request.cookies):
        if not has_no_session(request):
            session.keep_pass(_own_pass())  # it may have been made with an older secret key
        return None
    if has_no_session(request):  # so no form can be signed
        return (
            str(_("This site needs its password.")),
            401,
            _CHALLENGE | {"Content-Type": "text/plain"},
        )
    query = quote(request.query_string, safe="%&=+")
    return _page(quote(request.path) + f"?{query}" * bool(query)), 401, _CHALLENGE


@pages.get("/password")
def show() -> ResponseReturnValue:
    wanted = request.args.get("next", "")
    return go_on(wanted) if is_let_in(current_app, request.cookies) else _page(wanted)


@pages.post("/password")
def enter() -> ResponseReturnValue:
    wanted, settings = request.args.get("next", ""), site().settings
    if is_let_in(current_app, request.cookies):  # in another tab, perhaps
        return go_on(wanted)
    try:
        with site().rates.guessing(WrongPassword, "passwords"):
            given = _pass_for(request.form.get("password", ""), settings.secret_key)
            if not hmac.compare_digest(given, _own_pass()):
                raise WrongPassword(_("That is not the password. Capital letters matter."))
    except Refusal as refusal:
        return refuse(_page(wanted, refusal), refusal)
    session.keep_pass(given)
    return go_on(wanted)


def _page(wanted: str, refusal: Refusal | None = None) -> str:
    errors = {"password": str(refusal)} if refusal else {}
    return render_template("door.html", wanted=wanted, errors=errors)


def _own_pass() -> str:
    settings = site().settings
    return _passes(settings.password, settings.secret_key)[0]


@lru_cache(maxsize=8)
def _passes(password: str, *keys: str) -> list[str]:
    return [_pass_for(password, key) for key in keys]


def _pass_for(password: str, key: str) -> str:
    # Keyboards spell an accent in two ways, and a phone adds a space after a word.
    plain = unicodedata.normalize("NFKC", password).strip()
    secret, message = (text.encode(errors="surrogateescape") for text in (key, f"pass {plain}"))
    return hmac.new(secret, message, "sha256").hexdigest()[:24]
