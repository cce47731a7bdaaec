"""The limit on each request's body. A view that takes a file may have a higher one."""

from collections.abc import Callable
from io import BytesIO
from typing import Any, TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request, abort, current_app, request
from werkzeug.http import parse_cookie

from webapp.config import LARGEST_BODY
from webapp.history.packed_file import PackedFile
from webapp.history.scratch import NoSpace
from webapp.web.http.door import is_let_in
from webapp.web.http.lanes import view_finder
from webapp.web.http.mounting import without_prefix

View = TypeVar("View", bound=Callable[..., object])
NOT_KEPT = "upcard.not_kept"  # in the environ, if the server had no space for the body
_LIMITS: dict[object, int] = {}


class Upload(Request):
    """The server has kept the body once already, so no file in it is written out whole again."""

    def _get_file_stream(self, *_: Any, **__: Any) -> Any:
        return PackedFile() if _own_limit() else BytesIO()


def takes_a_file(largest: int) -> Callable[[View], View]:
    """Mark a view that takes a large file, whose stream is then a `PackedFile`."""

    def mark(view: View) -> View:
        _LIMITS[view] = largest + 64 * 1024  # for the rest of its form
        return view

    return mark


def limit_the_body() -> None:
    """Hold the request to its view's limit. This must come before anything reads the form."""
    if NOT_KEPT in request.environ:
        raise NoSpace
    if limit := _own_limit():
        request.max_content_length = limit
    if (request.content_length or 0) > (limit or LARGEST_BODY):
        abort(413)


def limit_finder(app: Flask, prefix: str) -> Callable[[WSGIEnvironment], int]:
    """Make a function that gives a request's limit, before its body is read."""
    view_of = view_finder(app)

    def limit_of(environ: WSGIEnvironment) -> int:
        view = view_of(environ["REQUEST_METHOD"], without_prefix(environ["PATH_INFO"], prefix))
        is_allowed = view in _LIMITS and is_let_in(app, parse_cookie(environ))
        return _LIMITS[view] if is_allowed else LARGEST_BODY

    return limit_of


def _own_limit() -> int | None:
    return _LIMITS.get(current_app.view_functions.get(request.endpoint or ""))
