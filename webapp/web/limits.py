"""What one address may ask for, and how much of the server the coach may take."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from math import ceil

from flask import request
from limits import parse_many
from limits.errors import ConfigurationError
from limits.storage import Storage, storage_from_string
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from webapp.config import ConfigError

LARGEST_BODY = 1024 * 1024
THREADS = 8
COACH_THREADS = 3
RATES = {
    "new tables": "30/minute;300/hour",
    "the calculator": "120/minute",
    "the strategy chart": "30/minute",
}
_FORWARDING_HEADERS = ("X-Forwarded-For", "Forwarded", "X-Real-IP")


class Limits:
    """Counts with `limits`, the library under Flask-Limiter, whose hooks would slow every move."""

    def __init__(self, rate_store: str) -> None:
        try:
            storage = storage_from_string(rate_store)
        except ConfigurationError:
            storage = None
        if not isinstance(storage, Storage):
            raise ConfigError("UPCARD_RATE_STORE is not a known store, or its driver is missing.")
        self._strategy = FixedWindowRateLimiter(storage)
        self._rates = {what: parse_many(rates) for what, rates in RATES.items()}
        self._coach_slots = threading.BoundedSemaphore(COACH_THREADS)

    def count(self, what: str) -> None:
        """Count one request for `what`, and refuse it if that is too many."""
        for rate in () if _is_direct_loopback() else self._rates[what]:
            if not self._strategy.hit(rate, what, _caller()):
                reset = self._strategy.get_window_stats(rate, what, _caller()).reset_time
                raise TooManyRequests(
                    f"One address may ask for {what} {rate.amount} times "
                    f"per {rate.GRANULARITY.name}.",
                    retry_after=max(ceil(reset - time.time()), 1),
                )

    @contextmanager
    def coach_if_free(self) -> Iterator[bool]:
        """Never waits: a waiting request would hold a thread too."""
        is_free = self._coach_slots.acquire(blocking=False)
        try:
            yield is_free
        finally:
            if is_free:
                self._coach_slots.release()

    @contextmanager
    def coach(self) -> Iterator[None]:
        with self.coach_if_free() as is_free:
            if not is_free:
                raise TooManyRequests("The coach is busy with other players.", retry_after=1)
            yield


def _address() -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(request.remote_addr or "")
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_direct_loopback() -> bool:
    address = _address()
    is_forwarded = any(header in request.headers for header in _FORWARDING_HEADERS)
    return address is not None and address.is_loopback and not is_forwarded


def _caller() -> str:
    address = _address()
    if isinstance(address, IPv6Address):  # one household has a whole /64
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)
