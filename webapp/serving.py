"""The production servers: waitress for one process, gunicorn for several."""

import errno
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from ipaddress import ip_address
from wsgiref.types import WSGIApplication

import ifaddr
from flask import Flask

from webapp.app import build_app
from webapp.config import ConfigError, read_settings
from webapp.web.limits import LARGEST_BODY, THREADS

CONNECTIONS = 1000
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")


def serve(host: str, port: int, workers: int, say: Callable[[str], None]) -> None:
    if workers > 1 and os.name != "posix":
        raise ConfigError("More than one worker needs Linux, macOS or another POSIX system.")
    with listen(host, port) as listener:
        settings = read_settings()
        app = build_app(settings)  # even with workers: a fault is then one line, said once
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        for line in announcement(*listener.getsockname()[:2]):
            say(line)
        if workers == 1:
            run_waitress(app, listener)
        else:
            app.extensions["upcard"].store.close()  # connections must not cross a fork
            _run_gunicorn(lambda: build_app(settings), listener, workers)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host.strip("[]") or "0.0.0.0", port, family)[0][4]
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ConfigError(f"Port {port} is already in use. Pick another with --port.") from None
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise ConfigError(f"Cannot listen on {host}, port {port}: {cause}.") from None


def announcement(address: str, port: int) -> list[str]:
    if not ip_address(address).is_unspecified:
        return [f"Upcard is at http://{f'[{address}]' if ':' in address else address}:{port}"]
    others = [f"On this network, open http://{other}:{port}" for other in network_addresses()]
    alone = ["This machine has no network address, so no other device can reach it."]
    return [f"Upcard is at http://127.0.0.1:{port}", *(others or alone)]


def network_addresses() -> list[str]:
    """Read from the interfaces, with no connection made. Container bridges are a last resort."""
    found = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [ip for is_virtual, ip in found if not is_virtual] or [ip for _, ip in found]


def run_waitress(app: WSGIApplication, listener: socket.socket) -> None:
    from waitress.server import create_server

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        clear_untrusted_proxy_headers=False,  # the app decides, the same under both servers
        max_request_body_size=32 * LARGEST_BODY,  # below this, the app's own page refuses
        outbuf_overflow=128 * 1024,
        ident="Upcard",
    ).run()


def _run_gunicorn(factory: Callable[[], Flask], listener: socket.socket, workers: int) -> None:
    from gunicorn.app.base import BaseApplication
    from gunicorn.arbiter import Arbiter

    options = {
        "bind": f"fd://{os.dup(listener.fileno())}",
        "workers": workers,
        "worker_class": "gthread",
        "threads": THREADS,
        "worker_connections": CONNECTIONS,
        "keepalive": 75,
        "graceful_timeout": 5,
        "limit_request_line": 8190,
        "loglevel": "warning",
        "forwarded_allow_ips": "",
        "control_socket_disable": True,
        "post_worker_init": lambda _: signal.signal(signal.SIGINT, signal.SIG_IGN),
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name in options.keys() & self.cfg.settings.keys():
                self.cfg.set(name, options[name])

        def load(self) -> Flask:
            return factory()

    # Gunicorn's own Ctrl-C drops requests under way, and can hang a worker. Stop as on SIGTERM.
    class Master(Arbiter):  # type: ignore[misc]
        handle_int = Arbiter.handle_term

    Master(Server()).run()
