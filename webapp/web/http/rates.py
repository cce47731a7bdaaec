"""How often one address may guess a code, or ask for costly work."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from math import ceil
from typing import Any

from babel.units import format_unit
from limits import RateLimitItem, parse_many
from limits.errors import ConfigurationError
from limits.storage import MemoryStorage, Storage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

from webapp.config import RATES, ConfigError
from webapp.model.errors import Refusal
from webapp.web.http.caller import caller, is_direct_loopback
from webapp.words import LANGUAGE, _, ngettext

RETRY_SECONDS = 30
_IN_WORDS = {
    "tables": _("One address may ask for new tables %(times)s times per %(period)s."),
    "friends": _(
        "One address may open a shared table or a challenge %(times)s times per %(period)s."
    ),
    "calculator": _("One address may ask for calculations %(times)s times per %(period)s."),
    "charts": _("One address may ask for new strategy charts %(times)s times per %(period)s."),
    "lab": _("One address may ask the lab about a new game %(times)s times per %(period)s."),
    "links": _("One address may make or use codes %(times)s times per %(period)s."),
    "guesses": _("One address may try a wrong code %(times)s times per %(period)s."),
    "passwords": _("One address may try a wrong password %(times)s times per %(period)s."),
    "imports": _("One address may import a history %(times)s times per %(period)s."),
}
# Without these timeouts, by scheme, a store that has frozen would hold its request for ever.
_TIMEOUTS: dict[tuple[str, ...], dict[str, Any]] = {
    ("redis", "valkey"): {"socket_timeout": 1, "socket_connect_timeout": 1},
    ("memcached",): {"timeout": 1, "connect_timeout": 1},
    ("mongodb",): {"timeoutMS": 1000},
}
log = logging.getLogger(__name__)


class TryLater(Refusal):
    """Nothing is wrong with the request but its timing."""

    seconds = 5


class Busy(TryLater):
    def __init__(self) -> None:
        super().__init__(_("The coach has too much to work out just now. Try again in a moment."))


class TooMany(TryLater):
    def __init__(self, what: str, rate: RateLimitItem, seconds: int) -> None:
        length, unit = rate.multiples, f"duration-{rate.GRANULARITY.name}"
        period = format_unit(length, unit, locale=LANGUAGE.get().locale).removeprefix("1 ")
        limit = _IN_WORDS[what].fill(times=rate.amount, period=period)
        wait = ngettext(
            "%(limit)s Try again in %(num)s second.",
            "%(limit)s Try again in %(num)s seconds.",
            seconds,
            limit=limit,
        )
        super().__init__(wait)
        self.seconds = seconds


class Rates:
    def __init__(self, store: str, rates: Mapping[str, str]) -> None:
        self._rates = {what: _read_rates(what, rates.get(what, RATES[what])) for what in RATES}
        self._shared = FixedWindowRateLimiter(_open_storage(store))
        self._local = FixedWindowRateLimiter(MemoryStorage())
        self._shared_is_down_until = 0.0

    def count(self, what: str) -> None:
        """Count one request for `what`, or raise TooMany and count nothing."""
        if not is_direct_loopback():
            self._with_a_limiter(self._require_room, what)
            self._with_a_limiter(self._hit, what)

    @contextmanager
    def guessing(self, wrong: type[Exception], what: str = "guesses") -> Iterator[None]:
        """Limit wrong guesses. Past the rate, even a right one is refused.

        Loopback is not exempt, since behind a badly set-up proxy every caller looks like loopback.
        """
        self._with_a_limiter(self._require_room, what)
        try:
            yield
        except wrong:
            self._with_a_limiter(self._hit, what)
            raise

    def _with_a_limiter(
        self, action: Callable[[FixedWindowRateLimiter, str], None], what: str
    ) -> None:
        """Run an action on the shared limiter, or on this worker's own while that is down."""
        if time.monotonic() >= self._shared_is_down_until:
            try:
                action(self._shared, what)
                return
            except TooMany:
                raise
            except Exception as error:  # each driver has its own, and any may quote the password
                self._shared_is_down_until = time.monotonic() + RETRY_SECONDS
                log.warning(
                    "The rate store does not answer (%s), so each worker counts for itself.",
                    type(error).__name__,
                )
        action(self._local, what)

    def _require_room(self, limiter: FixedWindowRateLimiter, what: str) -> None:
        who = caller()
        for rate in self._rates[what]:
            if not limiter.test(rate, what, who):
                reset = limiter.get_window_stats(rate, what, who).reset_time
                raise TooMany(what, rate, max(ceil(reset - time.time()), 1))

    def _hit(self, limiter: FixedWindowRateLimiter, what: str) -> None:
        who = caller()
        for rate in self._rates[what]:
            limiter.hit(rate, what, who)


def _read_rates(what: str, text: str) -> list[RateLimitItem]:
    try:
        return [] if text.lower() in ("off", "none") else parse_many(text)
    except ValueError:
        raise ConfigError(
            f"UPCARD_RATE_{what.upper()} is a rate, such as 60/minute, or off; not {text!r}."
        ) from None


def _open_storage(address: str) -> Storage:
    options = next((given for kinds, given in _TIMEOUTS.items() if address.startswith(kinds)), {})
    try:
        storage = storage_from_string(address, **options)
    except (ConfigurationError, ValueError):
        storage = None
    if not isinstance(storage, Storage):
        raise ConfigError("UPCARD_RATE_STORE is not a known store, or its driver is missing.")
    return storage
