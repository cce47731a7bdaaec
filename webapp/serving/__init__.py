"""`upcard serve`: the Flask app on threads, under one ASGI server."""

import sys
from collections.abc import Callable
from dataclasses import replace
from ipaddress import ip_address

from webapp.app import build_app
from webapp.config import ConfigError, read_settings
from webapp.serving.listening import announcement, listen
from webapp.serving.server import run_server
from webapp.serving.stopping import exit_without_teardown, stop_on_signals
from webapp.serving.workers import run_workers


def serve(host: str, port: int, workers: int, say: Callable[[str], None]) -> None:
    if workers > 1 and sys.platform == "win32":
        raise ConfigError("On Windows, workers cannot share a port. Leave out --workers.")
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        settings = replace(read_settings(), listens_widely=ip_address(address).is_unspecified)
        app = build_app(settings)  # built even with workers, so that a fault is reported once
        stop = stop_on_signals()
        for line in announcement(address, port, settings.prefix, settings.in_container):
            say(line)
        if workers == 1:
            run_server(app, listener, settings.prefix, stop)
        else:
            app.extensions["upcard"].store.disconnect()
            run_workers(workers, settings, listener, stop)
        app.extensions["upcard"].store.close()
    exit_without_teardown()
