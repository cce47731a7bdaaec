"""Players' names: any script, and the same player however the name is typed."""

import unicodedata

from webapp.model.errors import Unreadable

LONGEST_NAME = 20
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian, Indic scripts and emoji
_MOST_CODE_POINTS = 3 * LONGEST_NAME


def read_name(typed: str) -> str:
    """The name as it will be shown; empty if nothing visible was typed."""
    too_long = Unreadable(f"A name has at most {LONGEST_NAME} characters.")
    if len(typed) > 10 * _MOST_CODE_POINTS:
        raise too_long
    kept = "".join(c for c in typed if c in _JOINERS or unicodedata.category(c) != "Cf")
    name = unicodedata.normalize("NFC", " ".join(kept.split()).strip(_JOINERS + " "))
    categories = [unicodedata.category(c) for c in name]
    if {"Cc", "Cs"} & set(categories):
        raise Unreadable("A name cannot hold control characters.")
    length = sum(category not in ("Mn", "Mc", "Me", "Cf") for category in categories)
    if length > LONGEST_NAME or len(name) > _MOST_CODE_POINTS:
        raise too_long
    return name if length else ""


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width or joiners."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(c for c in folded if c not in _JOINERS)


def numbered_name(name: str, number: int) -> str:
    """As in "Ann (2)", cut to fit."""
    round_result = f" ({number})"
    return read_name(name[: LONGEST_NAME - len(round_result)] + round_result)


def default_name(number: int) -> str:
    return f"Player {number}"
