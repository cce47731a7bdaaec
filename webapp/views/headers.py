"""What every response gets: security headers, a caching rule, and compression if it is large."""

import gzip

from flask import Flask, Response, request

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


def install(app: Flask, https: bool) -> None:
    fixed = list((SECURITY | HSTS if https else SECURITY).items())

    @app.after_request
    def finish(response: Response) -> Response:
        headers = response.headers
        if "Cache-Control" not in headers:
            headers.add("Cache-Control", "no-store")
            if (response.content_length or 0) >= COMPRESS_FROM and request.accept_encodings["gzip"]:
                response.set_data(gzip.compress(response.get_data(), 3))
                headers.add("Content-Encoding", "gzip")
        headers.extend(fixed)
        return response
