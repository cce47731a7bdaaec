"""Whose address a request counts against."""

from hashlib import sha256
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Flask, request
from werkzeug.http import parse_cookie, parse_list_header

from webapp.config import host_name
from webapp.web.http.cookie import signed_contents

_FORWARDING_HEADERS = ("X-Forwarded-For", "Forwarded", "X-Real-IP")


class Sender(NamedTuple):
    address: str
    device: str  # empty without a cookie of this site's


def is_direct_loopback() -> bool:
    address = _address(request.remote_addr or "")
    is_forwarded = any(header in request.headers for header in _FORWARDING_HEADERS)
    return address is not None and address.is_loopback and not is_forwarded


def caller() -> str:
    return _key_for(request.remote_addr or "")


def sender(app: Flask, environ: WSGIEnvironment) -> Sender:
    """Tell who sent a request, before the app has it. Only a signed cookie names a device."""
    proxies = app.extensions["upcard"].settings.proxies
    forwarded = parse_list_header(environ.get("HTTP_X_FORWARDED_FOR", ""))
    is_forwarded = 0 < proxies <= len(forwarded)
    address = forwarded[-proxies] if is_forwarded else environ["REMOTE_ADDR"]
    signed = signed_contents(app, parse_cookie(environ))
    return Sender(_key_for(address), str(signed[0].get("device", "")) if signed else "")


def _key_for(remote_addr: str) -> str:
    """Give a key that is short and has no spaces, so that any rate store takes it."""
    address = _address(remote_addr)
    if address is None:  # a proxy may give a label instead
        return sha256(ascii(remote_addr).encode()).hexdigest()[:16]
    if isinstance(address, IPv6Address):  # one household has a whole /64
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def _address(remote_addr: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host_name(remote_addr))  # some proxies add the port
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
