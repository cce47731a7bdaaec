"""A time zone, from the browser's script or as typed."""

from datetime import tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from webapp.model.errors import Unreadable, quoted
from webapp.model.text import plain
from webapp.web.forms.fields import Fields


def read_zone(fields: Fields) -> tzinfo | None:
    """Its name or its city, in any case."""
    text = plain(fields.get("tz", ""))
    if not text:
        return None
    if name := _names().get(_key(text)):
        return ZoneInfo(name)
    raise Unreadable(f"{quoted(text)} is not a time zone. Try Europe/Paris or UTC.")


@cache
def _names() -> dict[str, str]:
    zones = sorted(available_timezones())
    cities = {_key(name.rpartition("/")[2]): name for name in zones if not name.startswith("Etc/")}
    return cities | {_key(name): name for name in zones}


def _key(text: str) -> str:
    return "".join(text.casefold().replace("_", " ").split())
