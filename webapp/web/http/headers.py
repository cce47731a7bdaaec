"""Security headers, a caching rule and compression."""

import gzip
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, request

SECURITY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}
# Browsers ignore these on a script or a style sheet, and a first visit fetches twenty of those.
OF_A_DOCUMENT = {
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",  # no-referrer would fail the CSRF check on HTTPS
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
HSTS = {"Strict-Transport-Security": "max-age=31536000"}
SCRIPT_HEADER = "X-Upcard-Page"  # the site's script asks for the page in place of a redirect
COMPRESS_FROM = 13_000  # bytes; a smaller page fits a connection's first flight anyway


def with_headers(app: WSGIApplication, https: bool) -> WSGIApplication:
    """Add the headers outside Flask, so that no response can miss them, and they cost little."""
    of_any = list((SECURITY | HSTS if https else SECURITY).items())
    of_a_document = [*of_any, *OF_A_DOCUMENT.items()]

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            given = dict(headers)
            if "Cache-Control" not in given:
                headers.append(("Cache-Control", "no-store"))
            is_a_part = given.get("Content-Type", "").startswith(("text/css", "text/javascript"))
            fixed = of_any if is_a_part else of_a_document
            return start_response(status, headers + fixed, exc_info)

        return app(environ, start)

    return application


def compress(response: Response) -> Response:
    """Compress large pages, and the script's moves, which compete with new card images."""
    if not response.is_sequence or "Content-Encoding" in response.headers:
        return response
    size = sum(map(len, response.response))
    is_worth_it = size >= COMPRESS_FROM or (size and SCRIPT_HEADER in request.headers)
    if is_worth_it and "Accept-Encoding" in request.headers and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), 1))
        response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
    return response
