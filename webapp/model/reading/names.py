"""Players' names in any script, matched however they are typed."""

import unicodedata
from collections.abc import Collection

from webapp.model.errors import Unreadable
from webapp.words import Words, _

LONGEST_NAME = 20
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian, Indic scripts and emoji
_MOST_CODE_POINTS = 3 * LONGEST_NAME


def read_name(typed: str) -> str:
    """Give the name as it will be shown, or nothing if nothing visible was typed."""
    too_long = Unreadable(_("A name has at most %(most)s characters.", most=LONGEST_NAME))
    if len(typed) > 10 * _MOST_CODE_POINTS:
        raise too_long
    visible = "".join(c for c in typed if c in _JOINERS or unicodedata.category(c) != "Cf")
    name = unicodedata.normalize("NFC", " ".join(visible.split()).strip(_JOINERS + " "))
    categories = [unicodedata.category(c) for c in name]
    if {"Cc", "Cs"} & set(categories):
        raise Unreadable(_("A name cannot hold control characters."))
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
    return name in _DEFAULT_NAMES


def shown_name(name: str) -> Words:
    """A name that nobody typed is stored in one spelling, and shown in the reader's language."""
    return _DEFAULT_NAMES.get(name) or _COMPUTERS.get(name) or name


def stored_name(typed: str, among: Collection[str]) -> str:
    """Undo `shown_name`, for a field that was filled in with one of these names."""
    shown = {str(shown_name(name)): name for name in among}
    return typed if typed in among else shown.get(typed, typed)


_DEFAULT_NAMES = {default_name(n): _("Player %(number)s", number=n) for n in range(1, 100)}
_COMPUTERS = {f"Computer {n}": _("Computer %(number)s", number=n) for n in range(1, 7)}
_COMPUTERS |= {
    "Computer": _("Computer"),
    "Computer Puppy": _("Puppy"),
    "Computer Mule": _("Mule"),
    "Computer Bull": _("Bull"),
    "Computer Fox": _("Fox"),
    "Computer Owl": _("Owl"),
}
