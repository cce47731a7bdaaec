"""A form is answered by a redirect or by a refusal. This module makes both."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from flask import make_response, redirect, request, url_for
from werkzeug import Response

from webapp.model.errors import Refusal
from webapp.web.http.notes import note
from webapp.web.http.rates import TryLater
from webapp.words import Words

_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def see(endpoint: str, saying: Words = "", **values: Any) -> Response:
    if saying:
        note(saying)
    return redirect(url_for(endpoint, **values), 303)


def see_with(address: str, typed: Iterable[tuple[str, str]], anchor: str = "") -> Response:
    """Redirect to a page that puts what was typed back into its fields."""
    query = urlencode(list(typed))
    return redirect(f"{address}{'?' if query else ''}{query}{anchor}", 303)


def see_again(saying: Words = "", **values: Any) -> Response:
    """Redirect to this same address. It still leads on to where it did."""
    values |= {"next": request.args.get("next"), **(request.view_args or {})}
    return see(request.endpoint or "lobby.show", saying, **values)


def go_on(wanted: str) -> Response:
    """Lead to the page that was wanted, but never to another site."""
    is_own = _OWN_PATH.fullmatch(wanted)
    return redirect(request.script_root + wanted if is_own else url_for("lobby.show"), 303)


def refuse(page: str, refusal: Refusal) -> Response:
    """Answer with a page that says why the request was refused, and keeps what was typed."""
    if isinstance(refusal, TryLater):
        return make_response(page, 429, {"Retry-After": str(refusal.seconds)})
    return make_response(page, 422)
