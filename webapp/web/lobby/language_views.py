"""The switch of language at the foot of every page."""

from urllib.parse import urlsplit

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from webapp.web.http import device
from webapp.web.http.responses import go_on
from webapp.words import LOCALES

pages = Blueprint("language", __name__)


@pages.get("/language")
def show() -> Response:
    return redirect(url_for("lobby.preferences"))


@pages.post("/language")
def switch() -> Response:
    """It has no token, so that no page needs a cookie for it. Its origin is checked instead."""
    is_from_here = request.origin is None or urlsplit(request.origin).netloc == request.host
    if is_from_here and (code := request.form.get("language", "")) in LOCALES:
        device.prefer({"language": code})
    return go_on(_page_left())


def _page_left() -> str:
    own_root = request.host + request.script_root
    return (request.referrer or "").partition("://")[2].removeprefix(own_root)
