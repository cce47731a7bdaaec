"""A time zone, as it was typed or as the browser guesses it."""

from datetime import tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import request

from webapp.model.errors import Unreadable, quoted
from webapp.model.reading.text import plain
from webapp.web.http.fields import Fields
from webapp.words import _

ZONE_COOKIE = "upcard_zone"  # the script sets it
NO_ZONE = "Etc/Unknown"  # what a browser says when it cannot tell


def read_zone(fields: Fields) -> tzinfo | None:
    """Read a zone's name or its city, in any case."""
    text = plain(fields.get("tz", ""))
    if text in ("", NO_ZONE):
        return None
    if zone := _zone_named(text):
        return zone
    raise Unreadable(
        _("%(typed)s is not a time zone. Try Europe/Paris or UTC.", typed=quoted(text))
    )


def browser_zone() -> tzinfo | None:
    """Give the browser's zone. Nobody typed it, so one that is not known here is no error."""
    guess = request.cookies.get(ZONE_COOKIE)
    return _zone_named(guess) if guess else None


def _zone_named(text: str) -> tzinfo | None:
    name = _names().get(_key(text))
    return ZoneInfo(name) if name else None


@cache
def _names() -> dict[str, str]:
    zones = sorted(available_timezones())
    cities = {_key(name.rpartition("/")[2]): name for name in zones if not name.startswith("Etc/")}
    return cities | {_key(name): name for name in zones}


def _key(text: str) -> str:
    return "".join(text.casefold().replace("_", " ").split())
