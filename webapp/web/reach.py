"""The address at which another device can open a page of this site."""

from io import BytesIO
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import request

from webapp.config import host_name
from webapp.web.site import site

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")


def address_for_others(path: str) -> str | None:
    """None if the site serves only its own machine."""
    if not _is_own_machine(host_name(request.host)):
        return f"{request.scheme}://{request.host}{path}"
    settings = site().settings
    hosts = network_addresses() if settings.listens_widely else []
    hosts = [host for host in hosts if not settings.hosts or host in settings.hosts]
    port = urlsplit(request.host_url).port or 80
    return f"http://{hosts[0]}:{port}{path}" if hosts else None


class Invitation(NamedTuple):
    address: str
    reaches_others: bool


def invitation(path: str) -> Invitation:
    address = address_for_others(path)
    return Invitation(address or f"{request.scheme}://{request.host}{path}", bool(address))


def qr_code(address: str) -> str:
    """As an image's address."""
    return segno.make_qr(address, error="m").svg_data_uri(light="#fff", omitsize=True)


def qr_picture(address: str) -> bytes:
    picture = BytesIO()
    segno.make_qr(address, error="m").save(picture, kind="svg", light="#fff", omitsize=True)
    return picture.getvalue()


def network_addresses() -> list[str]:
    """Read from the interfaces, with no connection made. Container bridges are a last resort."""
    found = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [ip for is_virtual, ip in found if not is_virtual] or [ip for _, ip in found]


def _is_own_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return f".{host}".endswith(".localhost")
