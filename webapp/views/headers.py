"""What every response gets: security headers, a caching rule, and compression if it is large."""

import gzip
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, request

SECURITY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",  # no-referrer would fail the CSRF check on HTTPS
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
HSTS = {"Strict-Transport-Security": "max-age=31536000"}
COMPRESS_FROM = 13_000  # bytes; a smaller page fits a connection's first flight anyway


def with_headers(app: WSGIApplication, https: bool) -> WSGIApplication:
    """Outside Flask, so that no response can miss them, and none pays to have them checked."""
    fixed = list((SECURITY | HSTS if https else SECURITY).items())

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            if "Cache-Control" not in dict(headers):
                headers.append(("Cache-Control", "no-store"))
            return start_response(status, headers + fixed, exc_info)

        return app(environ, start)

    return application


def compress_if_large(response: Response) -> Response:
    is_large = response.is_sequence and sum(map(len, response.response)) >= COMPRESS_FROM
    if is_large and "Vary" not in response.headers and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), 3))
        response.headers.update({"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
    return response
