"""These functions spell numbers and lists as players read them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import floor

from webapp.model.money import CHIP


def percent(share: float, places: int = 0) -> str:
    return f"{share:.{places}%}".replace("-", "−")


def in_chips(hundredths: float) -> str:
    return f"{hundredths / CHIP:,.2f}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def listing(words: Iterable[str], most: int = 5) -> str:
    """Join words, as in "Ann, Bo and Cy"."""
    said = list(words)
    if len(said) > most:
        said[most - 1 :] = [f"{len(said) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(said[:-1]), *said[-1:])))


def up_cards(values: Sequence[int]) -> str:
    """Spell up cards, as in "2 to 6, 8 and 9".

    They must be in the chart's order, with the ace last.
    """
    if len(values) == 10:
        return "anything"
    places = [11 if value == 1 else value for value in values]
    words = []
    for _, run in groupby(enumerate(places), key=lambda pair: pair[1] - pair[0]):
        names = ["ace" if place == 11 else str(place) for _, place in run]
        words += [f"{names[0]} to {names[-1]}"] if len(names) > 2 else names
    return listing(words)


def as_count(count: float, places: int = 0) -> str:
    """Spell a count, as in "+3", "0" or "−1.5". With no places, a true count is rounded down."""
    shown = count if places else floor(count)
    return f"{shown:+.{places}f}".replace("-", "−") if round(shown, places) else f"{0:.{places}f}"


def as_running(count: float) -> str:
    """Spell a running count or a tag, as in "+3", "0" or "−1½"."""
    return f"{'+' if count > 0 else '−' if count else ''}{halves(abs(count))}"


def halves(number: float) -> str:
    """Spell a number to the nearest half, as in "2½"."""
    whole, half = divmod(round(2 * number), 2)
    return f"{whole or ''}½" if half else str(whole)


def money(amount: float) -> str:
    """Spell an amount in no one currency: "6.60", "15" or "1,250"."""
    text = f"{amount:,.0f}" if abs(amount) >= 100 else f"{amount:.2f}".removesuffix(".00")
    return "0" if text == "-0" else text.replace("-", "−")
