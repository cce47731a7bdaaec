"""The session's cookie is the only key to a history, so no accident may replace it.

Cookies ignore ports, so its name comes from the secret key: a second site on the host, or one start
with the wrong key, writes another cookie and leaves this one alone. A request that comes with no
cookie may be from a browser that has one and failed to send it, so each new cookie's name also has
an ending of its own. When both come, the one with a history is kept.
"""

import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, cast

import flask
from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData, URLSafeTimedSerializer

from webapp.config import Settings
from webapp.identity.device_names import device_name
from webapp.identity.keys import fingerprint
from webapp.identity.linked import Browser
from webapp.identity.two_cookies import choose_cookie
from webapp.store import Store, StoreError
from webapp.store.engine.json_text import from_json, to_json

DAY = 24 * 3600
LIFETIME = 400 * DAY  # the most that browsers allow
# Every Upcard on a host is sent the cookies of all, and proxies stop at 8 KB of headers.
LARGEST_COOKIE = 1800
FIRST_NAME = "upcard"  # release 1.0's, whatever the key
# The browser fetches these by itself, at any time, so their answers must not write the cookie.
_WITHOUT_SESSION = (
    "/static/",
    "/cards/",
    "/manifest.webmanifest",
    "/worker.js",
    "/strategy/offline",
)


def cookie_name(key: str) -> str:
    """Give the start that the names of this key's cookies share."""
    return f"{FIRST_NAME}-{fingerprint(key)}"


def has_no_session(request: Request) -> bool:
    return request.path.startswith(_WITHOUT_SESSION)


def signed_contents(app: Flask, cookies: Mapping[str, str]) -> list[dict[str, Any]]:
    """Give what this site's cookies hold, without opening a session or asking the store."""
    return list(cast(Cookie, app.session_interface).readable_cookies(app, cookies).values())


class _Session(SecureCookieSession):
    spent_names: tuple[str, ...] = ()  # older cookies that hold nothing more than this does
    may_be_written = True

    def __init__(self, contents: Mapping[str, Any], ending: str) -> None:
        super().__init__(contents)
        self.ending = ending  # of its cookie's name


class _PlainJson:
    dumps = staticmethod(to_json)
    loads = staticmethod(from_json)


class Cookie(SecureCookieSessionInterface):
    """Flask's signed cookie, read under older names too, kept small and renewed daily."""

    serializer: Any = _PlainJson

    def __init__(self, settings: Settings, store: Store) -> None:
        keys = (settings.secret_key, *settings.old_secret_keys)
        self._starts = list(dict.fromkeys(map(cookie_name, keys)))
        self._store = store

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        if has_no_session(request):
            return self.make_null_session(app)
        found = self.readable_cookies(app, request.cookies)
        if not found:
            return _Session({}, f"-{time.time_ns():x}")  # so the oldest sorts first
        try:
            return self._choose(found, request)
        except StoreError:
            session = _Session(next(iter(found.values())), "")
            session.may_be_written = False
            return session

    def get_cookie_name(self, app: Flask) -> str:
        return self._starts[0] + cast(_Session, flask.session).ending

    def save_session(self, app: Flask, session: SessionMixin, response: Any) -> None:
        opened = cast(_Session, session)
        if not opened.may_be_written:
            return
        now, renewed = int(time.time()), opened.get("renewed", 0)
        if opened and (opened.modified or opened.spent_names or now - renewed >= DAY):
            opened["renewed"] = max(now, renewed)  # a clock that is behind must not expire it
            self._shrink(app, opened)
        super().save_session(app, opened, response)
        for name in opened.spent_names:
            self._expire(app, name, response)

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime:
        return datetime.fromtimestamp(session["renewed"] + LIFETIME, UTC)

    def _signer(self, app: Flask) -> URLSafeTimedSerializer:
        signer = self.get_signing_serializer(app)
        assert signer, "there is always a secret key"
        return signer

    def readable_cookies(self, app: Flask, cookies: Mapping[str, str]) -> dict[str, dict[str, Any]]:
        """Give each validly signed cookie's contents by name: the current key's oldest first."""
        found = {}
        own = [name for start in self._starts for name in sorted(cookies) if name.startswith(start)]
        for name in [*own, FIRST_NAME] if FIRST_NAME in cookies else own:
            with suppress(BadData):
                # No age is given, since that is the browser's to enforce, and clocks disagree.
                found[name] = data = self._signer(app).loads(cookies[name])
                if "visitor" in data:  # release 1.0's: the id of its first device too
                    data["device"] = data.pop("visitor")
        return found

    def _choose(self, found: dict[str, dict[str, Any]], request: Request) -> _Session:
        """Make the session from one of the cookies.

        One that still opens another history is left alone.
        """
        chosen, apart = next(iter(found)), list[str]()
        if len({data.get("device") for data in found.values()}) > 1:
            own_name = device_name(request.user_agent.string)
            cookies = {
                name: Browser(data.get("device", ""), "", own_name, data.get("preferences", {}))
                for name, data in found.items()
            }
            chosen, apart = choose_cookie(self._store, cookies)
        session = _Session(found[chosen], chosen[len(self._starts[0]) :])
        kept = self._starts[0] + session.ending
        session.spent_names = tuple(name for name in found if name not in (kept, *apart))
        return session

    def _shrink(self, app: Flask, session: _Session) -> None:
        """Drop records, the least recently played first. The store brings them back."""
        if len(to_json(dict(session)).encode()) < LARGEST_COOKIE // 2:  # even uncompressed, it fits
            return
        while (
            session.get("tables") and len(self._signer(app).dumps(dict(session))) > LARGEST_COOKIE
        ):
            session["tables"] = dict(list(session["tables"].items())[1:])

    def _expire(self, app: Flask, name: str, response: Response) -> None:
        response.delete_cookie(
            name, secure=self.get_cookie_secure(app), httponly=True, samesite="Lax"
        )
