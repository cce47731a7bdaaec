"""The cookie: its layout, its size, and when it is written. The only user of `flask.session`.

It is signed, not secret, so it holds nothing that its owner may not see:

    visitor      the key to this browser's rows in the store
    tables       by game, the last step and record; the game played last comes last
    preferences  those that differ from the defaults
    csrf_token   Flask-WTF's
"""

from __future__ import annotations

import json
import secrets
from datetime import timedelta
from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import generate_csrf
from itsdangerous import URLSafeTimedSerializer

from webapp.store.database import to_json
from webapp.tables.play import Remembered, Table

LIFETIME = timedelta(days=400)
LARGEST_COOKIE = 3500
ASSET_PATHS = ("/static/", "/cards/")
PREFERENCES = {  # default first
    "coach": ("review", "hints", "off"),
    "count": ("no", "yes"),
    "deck": ("two-colour", "four-colour"),
    "pace": ("normal", "fast", "slow", "instant"),
    "keys": ("on", "off"),
}
_DEFAULTS = {name: values[0] for name, values in PREFERENCES.items()}


def visitor() -> str:
    """Empty for a browser that has no cookie yet, which matches no row."""
    return str(session.get("visitor", ""))


def ensure_visitor() -> str:
    if "visitor" not in session:
        session["visitor"] = secrets.token_urlsafe(16)
    return visitor()


def remembered(game: str) -> Remembered:
    kept: Remembered = session.get("tables", {}).get(game, ())
    return kept


def remember(table: Table) -> None:
    game, kept = table.key.game, session.get("tables", {})
    if game not in kept or kept[game][0] != table.step:
        others = {name: entry for name, entry in kept.items() if name != game}
        session["tables"] = others | {game: (table.step, table.record)}


def preferences() -> dict[str, str]:
    chosen: dict[str, str] = session.get("preferences", {})
    return _DEFAULTS | chosen


def prefer(choices: dict[str, str]) -> None:
    chosen = preferences() | choices
    session["preferences"] = {name: v for name, v in chosen.items() if v != _DEFAULTS[name]}


def csrf_token() -> str:
    """Flask-WTF's token. It never expires, so one signing serves all of a visitor's pages."""
    if "csrf_token" not in session:
        return str(generate_csrf())
    return _signed_token(session["csrf_token"], current_app.secret_key)


@lru_cache(maxsize=4096)
def _signed_token(*_cache_key: object) -> str:
    return str(generate_csrf())


def forget_everything() -> None:
    session.clear()


class _PlainJson:
    dumps = staticmethod(to_json)
    loads = staticmethod(json.loads)


class Cookie(SecureCookieSessionInterface):
    """Flask's signed cookie, kept small, and written only when it has changed."""

    serializer: Any = _PlainJson

    def __init__(self, app: Flask) -> None:
        signing = super().get_signing_serializer(app)
        assert signing, "the secret key is set first"
        self.signing = signing

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer:
        return self.signing

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if request.path.startswith(ASSET_PATHS):
            return self.make_null_session(app)
        return super().open_session(app, request)

    def save_session(self, app: Flask, session: SessionMixin, response: Any) -> None:
        if session.modified and not is_foreign_post():
            self._write(app, dict(session), response)

    def _write(self, app: Flask, data: dict[str, Any], response: Response) -> None:
        signed = self.signing.dumps(data)
        while len(signed) > LARGEST_COOKIE and data.get("tables"):
            # The store brings a dropped record back.
            data["tables"] = dict(list(data["tables"].items())[1:])
            signed = self.signing.dumps(data)
        response.set_cookie(
            self.get_cookie_name(app),
            signed if data else "",
            max_age=LIFETIME if data else 0,
            httponly=True,
            samesite="Lax",
            secure=self.get_cookie_secure(app),
        )


def is_foreign_post() -> bool:
    """Another site's form arrives without the cookie; a new one would replace the only key."""
    if request.method != "POST" or "upcard" in request.cookies:
        return False
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2] != request.host
