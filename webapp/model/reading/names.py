"""This module reads players' names in any script, and matches them however they are typed."""

import unicodedata

from webapp.model.errors import Unreadable

LONGEST_NAME = 20
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian, Indic scripts and emoji
_MOST_CODE_POINTS = 3 * LONGEST_NAME


def read_name(typed: str) -> str:
    """Give the name as it will be shown, or nothing if nothing visible was typed."""
    too_long = Unreadable(f"A name has at most {LONGEST_NAME} characters.")
    if len(typed) > 10 * _MOST_CODE_POINTS:
        raise too_long
    visible = "".join(c for c in typed if c in _JOINERS or unicodedata.category(c) != "Cf")
    name = unicodedata.normalize("NFC", " ".join(visible.split()).strip(_JOINERS + " "))
    categories = [unicodedata.category(c) for c in name]
    if {"Cc", "Cs"} & set(categories):
        raise Unreadable("A name cannot hold control characters.")
    length = sum(category not in ("Mn", "Mc", "Me", "Cf") for category in categories)
    if length > LONGEST_NAME or len(name) > _MOST_CODE_POINTS:
        raise too_long
    return name if length else ""


def name_key(name: str) -> str:
    """Make a key that is equal for names that differ only in case, width or joiners."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(c for c in folded if c not in _JOINERS)


def numbered_name(name: str, number: int) -> str:
    """Add a number to a name, as in "Ann (2)", cutting the name to fit."""
    suffix = f" ({number})"
    return read_name(name[: LONGEST_NAME - len(suffix)] + suffix)


def default_name(number: int) -> str:
    return f"Player {number}"


def is_default_name(name: str) -> bool:
    return name in map(default_name, range(1, 100))
