"""Whose address a request counts against."""

from hashlib import sha256
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from flask import request

from webapp.config import host_name

_FORWARDING_HEADERS = ("X-Forwarded-For", "Forwarded", "X-Real-IP")


def is_direct_loopback() -> bool:
    address = _address()
    is_forwarded = any(header in request.headers for header in _FORWARDING_HEADERS)
    return address is not None and address.is_loopback and not is_forwarded


def caller() -> str:
    """Short and without spaces, so that any rate store takes it as a key."""
    address = _address()
    if address is None:  # a proxy may give a label instead
        return sha256(ascii(request.remote_addr).encode()).hexdigest()[:16]
    if isinstance(address, IPv6Address):  # one household has a whole /64
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def _address() -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host_name(request.remote_addr or ""))  # some proxies add the port
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
