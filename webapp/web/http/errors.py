"""Whatever goes wrong, the player gets a page that says why, and a way back."""

import traceback

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import BadHost, HTTPException, SecurityError

from webapp.history.scratch import NoSpace
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.store import Conflict, Fault, Unavailable
from webapp.web.http.notes import MOVED_ON
from webapp.web.http.rates import TryLater
from webapp.web.http.responses import refuse, see_again
from webapp.words import _

pages = Blueprint("errors", __name__)
_NO_TABLE = ("devices", "link", "history", "importing")


def _error_page(status: int, cause: str = "") -> str:
    game = request.path.split("/")[1]
    back = game if game in GAMES else None
    return render_template("error.html", status=status, cause=cause, back=back)


@pages.app_errorhandler(CSRFError)
def form_from_elsewhere(error: CSRFError) -> ResponseReturnValue:
    if "referrer" not in error.description:
        return see_again(note="expired")
    if not request.referrer:
        current_app.logger.warning("A form was refused: on HTTPS it needs its Referer header.")
        return see_again(note="no-referrer")
    current_app.logger.warning(
        "A form was refused: it was sent from %r, but its Host header is %r. A proxy must pass "
        "Host on with its port; for nginx: proxy_set_header Host $http_host;",
        "/".join(request.referrer.split("/")[:3])[:100],
        request.host,
    )
    return see_again(note="other-host")


@pages.app_errorhandler(Conflict)
def another_request_won(__: Conflict) -> ResponseReturnValue:
    return see_again(
        _("Another of your devices changed this history just then. This is how it is now.")
        if request.blueprint in _NO_TABLE
        else MOVED_ON
    )


@pages.app_errorhandler(Refusal)
def refused(refusal: Refusal) -> ResponseReturnValue:
    return refuse(_error_page(429 if isinstance(refusal, TryLater) else 422, str(refusal)), refusal)


@pages.app_errorhandler(Unavailable)
def store_unavailable(error: Unavailable) -> ResponseReturnValue:
    current_app.logger.warning("The database is unavailable: %s", error)
    return _error_page(503), 503, {"Retry-After": "5"}


@pages.app_errorhandler(NoSpace)
def no_space(error: NoSpace) -> ResponseReturnValue:
    current_app.logger.warning("The temporary folder is full. Make space, or set TMPDIR.")
    return _error_page(507, str(error)), 507


@pages.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, BadHost | SecurityError):  # no link can be built on such a host
        return "That is not a host name.\n", 400, {"Content-Type": "text/plain"}
    status = error.code or 500
    headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
    return _error_page(status), status, headers


@pages.app_errorhandler(Exception)
def fault(error: Exception) -> ResponseReturnValue:
    # The place and the kind. Any message but the store's could quote a seed or a cookie.
    kind = f"Database fault ({error})" if isinstance(error, Fault) else type(error).__name__
    trace = "".join(traceback.format_tb(error.__traceback__))
    current_app.logger.error("%s in %s\n%s", kind, request.endpoint, trace)
    return _error_page(500), 500
