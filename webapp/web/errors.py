"""Whatever goes wrong, the player gets a page that says why, and a way back."""

import traceback

from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.store import Conflict, Unavailable
from webapp.web.site import REFUSED, page, see

pages = Blueprint("errors", __name__)


def _error_page(status: int, cause: str | None = None) -> tuple[str, int]:
    game = request.path.split("/")[1]
    back = game if game in GAMES else None
    return page("error.html", status=status, cause=cause, back=back), status


@pages.app_errorhandler(CSRFError)
def form_from_another_session(_: CSRFError) -> ResponseReturnValue:
    return see(request.path, note="expired")


@pages.app_errorhandler(Conflict)
def another_request_won(_: Conflict) -> ResponseReturnValue:
    return see(request.path, note="moved-on")


@pages.app_errorhandler(Refusal)
def refused(refusal: Refusal) -> ResponseReturnValue:
    return _error_page(REFUSED, str(refusal))


@pages.app_errorhandler(Unavailable)
def store_unavailable(error: Unavailable) -> ResponseReturnValue:
    current_app.logger.warning("The database is unavailable: %s", error)
    return *_error_page(503), {"Retry-After": "5"}


@pages.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
    return *_error_page(status, error.description if status == 429 else None), headers


@pages.app_errorhandler(Exception)
def fault(error: Exception) -> ResponseReturnValue:
    # The place and the kind, without the message, which could quote a seed or a cookie.
    trace = "".join(traceback.format_tb(error.__traceback__))
    current_app.logger.error("%s in %s\n%s", type(error).__name__, request.endpoint, trace)
    return _error_page(500)
