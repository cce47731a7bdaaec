"""Chips, counted in whole hundredths so that every payout is exact."""

import re
import unicodedata

from webapp.model.errors import Refusal, Unreadable, quoted
from webapp.model.text import plain

CHIP = 100
BUY_IN = 1000 * CHIP
FIRST_BET = 10 * CHIP
MAX_BET = 500 * CHIP

_AMOUNT = re.compile(
    r"(?P<sign>[-−–+]?)\s*(?P<whole>\d{1,3}(?:[, ]\d{3}){1,5}|\d{0,20})"
    r"(?:[.,](?P<fraction>\d{0,20}))?\s*(?:chips?)?",
    re.IGNORECASE,
)


def decimal(amount: int) -> str:
    """For programs: -250 is `-2.5`."""
    whole, part = divmod(abs(amount), CHIP)
    text = f"{whole}.{part:02}".rstrip("0") if part else str(whole)
    return f"-{text}" if amount < 0 else text


def spoken(amount: int) -> str:
    """For people: 100750 is `1,007.5`."""
    whole, part = divmod(abs(amount), CHIP)
    text = f"{whole:,}.{part:02}".rstrip("0") if part else f"{whole:,}"
    return f"−{text}" if amount < 0 else text


def signed(amount: int) -> str:
    return f"+{spoken(amount)}" if amount > 0 else spoken(amount)


def read_bet(typed: str) -> int:
    """A typed bet, in hundredths. Blank is 0."""
    if typed.isdecimal() and len(typed) < 20:
        return int(typed) * CHIP
    text = plain(typed)
    if not text:
        return 0
    match = _AMOUNT.fullmatch(_without_currency(text[:64]))
    if len(text) > 64 or match is None or not (match["whole"] or match["fraction"]):
        raise Unreadable(f"{quoted(text)} is not a bet. Type whole chips, such as 25.")
    fraction = match["fraction"] or ""
    # Three digits after a point are thousands in half the world, so they are not guessed at.
    if int(fraction or 0) or len(fraction) == 3:
        raise Unreadable(f"Bets are whole chips, such as 25, not {quoted(text)}.")
    amount = int(re.sub("[, ]", "", match["whole"]) or 0) * CHIP
    return amount if match["sign"] in ("", "+") else -amount


def _without_currency(text: str) -> str:
    ends = re.fullmatch(r"([-−–+]?)(\D?)(.*?)(\D?)", text, re.DOTALL)
    assert ends, "the pattern matches any text"
    sign, first, middle, last = ends.groups()
    first, last = (c if c and unicodedata.category(c) != "Sc" else "" for c in (first, last))
    return f"{sign}{first}{middle}{last}".strip()


def check_bet(bet: int, chips: int) -> None:
    if bet < 0:
        raise Refusal("A bet cannot be negative. Bet 0 to sit this round out.")
    if bet % CHIP:
        raise Refusal("Bets are whole chips.")
    if bet > MAX_BET:
        raise Refusal(f"The table limit is {spoken(MAX_BET)}.")
    if bet > chips:
        raise Refusal(f"That is more than this seat's {spoken(chips)} chips.")
