"""The address at which another device can open a page of this site."""

import re
import socket
from contextlib import suppress
from io import BytesIO
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import Response, request

from webapp.config import host_name
from webapp.web.site import site

# These words are in the names of adapters that lead to no phone (on Windows, the `nice_name`).
_VIRTUAL = re.compile(
    r"docker|^br-|^veth|virbr|vmnet|vmware|vbox|virtual|hyper-v|wsl|tailscale|zerotier|^u?tun|^wg",
    re.IGNORECASE,
)
_BEYOND_ANY_NETWORK = ("192.0.2.1", 9)  # reserved for examples, so only the default route has it


def addresses_for_others(path: str) -> list[str]:
    """List where other devices can open this path, the likeliest first. There may be none."""
    if not _is_own_machine(host_name(request.host)):
        return [f"{request.scheme}://{request.host}{path}"]
    settings = site().settings
    hosts = network_addresses() if settings.listens_widely and not settings.in_container else []
    port = urlsplit(request.host_url).port or 80
    allowed = (host for host in hosts if not settings.hosts or host in settings.hosts)
    return [f"http://{host}:{port}{path}" for host in allowed]


class Invitation(NamedTuple):
    address: str
    reaches_others: bool
    other_addresses: list[str]


def invitation(path: str) -> Invitation:
    if addresses := addresses_for_others(path):
        return Invitation(addresses[0], True, addresses[1:])
    return Invitation(f"{request.scheme}://{request.host}{path}", False, [])


def qr_code(address: str) -> str:
    """Make a QR code, as a data address for an image."""
    return segno.make_qr(address, error="m").svg_data_uri(light="#fff", omitsize=True)


def qr_picture(path: str) -> Response:
    """The QR code of the invitation to this path."""
    picture, address = BytesIO(), invitation(path).address
    segno.make_qr(address, error="m").save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")


def network_addresses() -> list[str]:
    """List this machine's addresses: the default route's first, and virtual adapters' last."""
    is_virtual = {
        ip.ip: bool(_VIRTUAL.search(adapter.nice_name))
        for adapter in _adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    default = default_route_address()
    found = dict.fromkeys([default, *is_virtual] if default else is_virtual)
    usable = (ip for ip in found if not ip.startswith(("127.", "169.254.")))
    # A VPN can hold the default route, and a phone on the Wi-Fi is still not on it.
    return sorted(usable, key=lambda ip: is_virtual.get(ip, False))


def default_route_address() -> str | None:
    """Ask the routing table. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_BEYOND_ANY_NETWORK)
        return str(probe.getsockname()[0])
    return None


def _adapters() -> list[ifaddr.Adapter]:
    try:
        return list(ifaddr.get_adapters())
    except (OSError, RuntimeError, ValueError):  # as in a sandbox, or on a name it cannot decode
        return []


def _is_own_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return f".{host}".endswith(".localhost")
