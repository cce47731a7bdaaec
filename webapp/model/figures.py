"""Typed figures: an amount, a ramp of bets, a count."""

import re
import unicodedata

from webapp.model.errors import Unreadable, quoted
from webapp.model.text import plain

LONGEST = 200  # characters
_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—", "-"))
_AMOUNT = re.compile(
    r"\+?\s*(?P<whole>[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d*)"
    r"(?:[.,](?P<part>\d*))?\s*(?P<thousands>k)?\s*(?:%|x|×|units?|chips?)?"
)
_BETWEEN_BETS = re.compile(r"(?:[\s,;/:|>→+-]|to|and)+")


def _regular(typed: str) -> str:
    if len(typed) > LONGEST:
        raise Unreadable(f"That is more than {LONGEST} characters.")
    return plain(typed).translate(_DASHES).lower()


def _without_currency(text: str) -> str:
    return "".join(sign for sign in text if unicodedata.category(sign) != "Sc").strip()


def has_currency(typed: str) -> bool:
    return _without_currency(typed) != typed.strip()


def read_amount(typed: str, example: str) -> float:
    """Zero or more, as in `$10,000`, `2.5` or `5%`."""
    text = _without_currency(_regular(typed))
    if re.match(r"-\s*\d", text):
        raise Unreadable(f"{quoted(plain(typed))} is below zero. Type a number such as {example}.")
    found = _AMOUNT.fullmatch(text)
    if found is None or not (found["whole"] or found["part"]):
        raise Unreadable(f"{quoted(plain(typed))} is not a number. Type one such as {example}.")
    whole, part = re.sub(r"\D", "", found["whole"]) or "0", found["part"] or "0"
    if len(part) == 3 and int(whole):  # thousands in half the world, so it is not guessed at
        raise Unreadable(f"{quoted(plain(typed))} can be read two ways. Leave out the point.")
    return float(f"{whole}.{part}") * (1000 if found["thousands"] else 1)


def read_ramp(typed: str, longest: int, highest: int) -> tuple[float, ...]:
    """As in `1-2-4-8` or `1, 2, 4`."""
    text = _without_currency(_regular(typed)).strip("[]().\"' ")
    if re.search(r"(^|[\s,;])-\d", text):
        raise Unreadable("A bet cannot be below zero. To sit a count out, bet 0.")
    words = _BETWEEN_BETS.split(re.sub(r"(units?|chips?)$", "", text))
    if any(re.fullmatch(r"0\d+", word) for word in words):
        raise Unreadable("In a ramp a comma parts two bets, so write 1000, not 1,000.")
    ramp = tuple(read_amount(word, "4, in 1 2 4 8") for word in words if word)
    if len(ramp) > longest:
        raise Unreadable(f"A ramp has at most {longest} bets; this one has {len(ramp)}.")
    if not any(ramp):
        raise Unreadable("A ramp needs a bet above zero, as in 1 2 4 8.")
    if max(ramp) > highest:
        raise Unreadable(f"A ramp's bets go up to {highest:,}.")
    return ramp


def read_count(typed: str) -> int:
    text = _regular(typed).replace("minus", "-").replace("plus", "+").replace(" ", "")
    if not re.fullmatch(r"[-+±]?\d{1,3}", text):
        cause = f"{quoted(plain(typed))} is not a count." if text else "The count is missing."
        raise Unreadable(f"{cause} Type one such as 3 or -2.")
    return int(text.lstrip("±"))
