"""The host names and the path under which the site answers."""

from collections.abc import Iterable, Sequence
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import abort, request

from webapp.config import host_name


def require_known_host(hosts: Sequence[str]) -> None:
    if request.endpoint == "robots.health":  # load balancers ask by IP address
        return
    asked = host_name(request.host)
    for host in hosts:
        is_under = host.startswith(".") and f".{asked}".endswith(host.lower())
        if is_under or (asked and asked == host_name(host)):
            return
    abort(400)


def without_prefix(path: str, prefix: str) -> str:
    """Remove the prefix. A path that lacks it is taken to come from a proxy that has removed it."""
    return (path[len(prefix) :] or "/") if f"{path}/".startswith(f"{prefix}/") else path


def under_prefix(app: WSGIApplication, prefix: str) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ.get("SCRIPT_NAME"):  # otherwise the server has done this
            environ["SCRIPT_NAME"] = prefix
            environ["PATH_INFO"] = without_prefix(environ.get("PATH_INFO", ""), prefix)
        return app(environ, start_response)

    return application
