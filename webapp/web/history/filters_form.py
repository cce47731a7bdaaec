"""This module reads the filters of the history and its exports."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from webapp.model.errors import Refusal, Unreadable, quoted
from webapp.model.games import GAMES
from webapp.model.reading.names import read_name
from webapp.model.reading.text import plain, read_choice
from webapp.model.record import OUTCOMES
from webapp.web.http.fields import Fields
from webapp.web.http.zones import read_zone


class Filters(NamedTuple):
    game: str
    player: str
    result: str
    mistake: bool
    counted_only: bool
    since: int | None
    until: int | None
    query: dict[str, str]  # the same, as an address spells it


def read_filters(fields: Fields) -> Filters:
    game, result = read_choice(fields, "game", GAMES), read_choice(fields, "result", OUTCOMES)
    player = read_name(fields.get("player", ""))
    on, off = ("1", "yes", "on", "true"), ("0", "no", "off", "false")
    mistake = read_choice(fields, "mistake", on + off) in on
    counted_only = read_choice(fields, "practice", on + off) in off
    first, last = _day(fields, "from"), _day(fields, "to")
    if first and last and first > last:
        raise Refusal(f"The dates are the wrong way round: {first} is after {last}.")
    zone = (read_zone(fields) or UTC) if first or last else UTC
    since = _midnight(first, zone) if first else None
    until = _midnight(last + timedelta(days=1), zone) if last else None
    spelled = {"game": game, "player": player, "result": result, "mistake": int(mistake)}
    spelled |= {"from": first, "to": last, "tz": zone is not UTC and zone}
    spelled["practice"] = counted_only and "no"
    query = {name: str(value) for name, value in spelled.items() if value}
    return Filters(game, player, result, mistake, counted_only, since, until, query)


def _midnight(day: date, zone: tzinfo) -> int:
    return int(datetime.combine(day, time(), zone).timestamp())


def _day(fields: Fields, name: str) -> date | None:
    text = plain(fields.get(name, ""))
    if not text:
        return None
    try:
        year, month, day = map(int, re.split(r"[-/. ]+", text[:20]))
        if 1970 < year < 9999:
            return date(year, month, day)
    except (ValueError, OverflowError):
        pass
    raise Unreadable(f"{quoted(text)} is not a date. Write the year first, as in 2026-03-31.")


def list_address(fields: Fields) -> dict[str, str]:
    """Give the filters and the page of the list that was left, for a link that leads back to it."""
    names = (
        "game",
        "player",
        "result",
        "mistake",
        "practice",
        "from",
        "to",
        "tz",
        "before",
        "after",
    )
    return {name: fields[name] for name in names if fields.get(name)}
