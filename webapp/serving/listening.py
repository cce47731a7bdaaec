"""The listening socket, and the addresses at which it can be reached."""

import errno
import socket
from ipaddress import ip_address

from webapp.config import ConfigError
from webapp.web.http.reach import network_addresses

STALLED_SECONDS = 120


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host.strip("[]") or "0.0.0.0", port, family)[0][4]
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ConfigError(f"Port {port} is already in use. Pick another with --port.") from None
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise ConfigError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    # Connections inherit these: answers leave at once, and a vanished client is noticed.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * STALLED_SECONDS)
    return listener


def announcement(
    address: str, port: int, prefix: str = "", in_container: bool = False
) -> list[str]:
    tail = f":{port}{prefix}"
    if not ip_address(address).is_unspecified:
        return [f"Upcard is at http://{f'[{address}]' if ':' in address else address}{tail}"]
    here = f"Upcard is at http://127.0.0.1{tail}"
    if in_container:
        return [here]
    others = [
        f"{'If that does not open, try' if place else 'On this network, open'} http://{other}{tail}"
        for place, other in enumerate(network_addresses())
    ]
    alone = ["This machine has no network address, so no other device can reach it."]
    return [here, *(others or alone)]
