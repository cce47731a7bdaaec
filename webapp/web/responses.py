"""The two answers to a form: go and see, or no."""

from typing import Any

from flask import make_response, redirect, request, url_for
from werkzeug import Response

from webapp.model.errors import Refusal
from webapp.web.rates import TooMany


def see(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def see_again(note: str) -> Response:
    """This same address, with a note."""
    return see(request.endpoint or "lobby.show", **(request.view_args or {}), note=note)


def refuse(page: str, refusal: Refusal) -> Response:
    """The page says why, and keeps what was typed."""
    if isinstance(refusal, TooMany):
        return make_response(page, 429, {"Retry-After": str(refusal.seconds)})
    return make_response(page, 422)
