"""Numbers and dates, as the language in use writes them."""

from datetime import UTC, date, datetime
from decimal import Decimal, localcontext
from functools import lru_cache
from math import floor

from babel import Locale, dates
from babel.numbers import format_decimal

from webapp.model.money import CHIP
from webapp.words import LANGUAGE


def number(value: float | Decimal) -> str:
    """As in "1,007.5"."""
    return _spelled(value, "#,##0.######", _locale())


def fixed(value: float, places: int = 0, has_sign: bool = False) -> str:
    digits = "#,##0" + f".{'0' * places}" * bool(places)
    value = round(value, places) or 0  # so that nothing is "−0", and the cache has it
    return _spelled(value, f"+{digits};-{digits}" if has_sign else digits, _locale())


def to_type(digits: str) -> str:
    """A plain number for a field, with the decimal mark in use."""
    return digits.replace(".", LANGUAGE.get().point)


def whole(value: float) -> str:
    """A rating, which like a year has no mark for its thousands."""
    return _spelled(round(value), "0", _locale())


def percent(share: float, places: int = 0, has_sign: bool = False) -> str:
    return _percent_pattern(_locale()).format(fixed(100 * share, places, has_sign))


def spoken(hundredths: int) -> str:
    return number(hundredths / CHIP)


def signed(hundredths: int) -> str:
    return f"+{spoken(hundredths)}" if hundredths > 0 else spoken(hundredths)


def in_chips(hundredths: float) -> str:
    return fixed(hundredths / CHIP, 2)


def money(amount: float) -> str:
    """An amount in no one currency: "6.60", "15" or "1,250"."""
    return fixed(amount, 2 if abs(amount) < 100 and round(amount, 2) % 1 else 0)


def as_count(count: float, places: int = 0) -> str:
    """As in "+3", "0" or "−1.5". With no places, a true count is rounded down."""
    shown = count if places else floor(count)
    return fixed(shown, places, has_sign=bool(round(shown, places)))


def as_running(count: float) -> str:
    """A running count or a tag, as in "+3", "0" or "−1½"."""
    return f"{'+' if count > 0 else '−' if count else ''}{halves(abs(count))}"


def halves(value: float) -> str:
    whole, half = divmod(round(2 * value), 2)
    return f"{whole or ''}½" if half else str(whole)


def clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def long_date(day: date) -> str:
    return dates.format_date(day, "long", _locale())


def day_and_month(day: date) -> str:
    return dates.format_skeleton("MMMd", day, locale=_locale())


def month_and_year(day: date) -> str:
    return dates.format_skeleton("yMMMM", day, locale=_locale())


def weekdays() -> list[str]:
    """From Monday."""
    names = dates.get_day_names("abbreviated", "stand-alone", _locale())
    return [names[day] for day in range(7)]


def utc_date(seconds: int) -> str:
    return dates.format_date(datetime.fromtimestamp(seconds, UTC), "medium", _locale())


def utc_time(seconds: int) -> str:
    return dates.format_time(datetime.fromtimestamp(seconds, UTC), "short", locale=_locale())


def _locale() -> str:
    return LANGUAGE.get().locale


@lru_cache(maxsize=8192)  # Babel takes a hundred times as long as this cache
def _spelled(value: float | Decimal, pattern: str, locale: str) -> str:
    with localcontext(prec=400):  # enough for any float
        return format_decimal(value, pattern, locale).replace("-", "−")


@lru_cache
def _percent_pattern(locale: str) -> str:
    return str(Locale.parse(locale).percent_formats[None].pattern).replace("#,##0", "{}")
