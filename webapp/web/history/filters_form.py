"""The filters of the history and its exports."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from wtforms import ValidationError

from webapp.model.errors import Unreadable, quoted
from webapp.model.games import GAMES
from webapp.model.reading.names import read_name
from webapp.model.reading.text import plain
from webapp.model.record import OUTCOMES
from webapp.web.http.fields import Fields
from webapp.web.http.forms import ChoiceField, Form, TypedField
from webapp.web.http.zones import read_zone
from webapp.words import _

_ON, _OFF = ("1", "yes", "on", "true"), ("0", "no", "off", "false")


class Filters(NamedTuple):
    game: str
    player: str
    result: str
    mistake: bool
    counted_only: bool
    since: int | None
    until: int | None
    query: dict[str, str]  # the same, as an address spells it


def _read_day(typed: str) -> date:
    text = plain(typed)
    with suppress(ValueError, OverflowError):
        year, month, day = map(int, re.split(r"[-/. ]+", text[:20]))
        if 1970 < year < 9999:
            return date(year, month, day)
    raise Unreadable(
        _("%(typed)s is not a date. Write the year first, as in 2026-03-31.", typed=quoted(text))
    )


class FiltersForm(Form):
    game = ChoiceField(GAMES)
    player = TypedField(read_name, default="")
    result = ChoiceField(OUTCOMES)
    mistake = ChoiceField(_ON + _OFF)
    practice = ChoiceField(_ON + _OFF)
    first = TypedField(_read_day, name="from")
    last = TypedField(_read_day, name="to")

    def validate_last(self, last: TypedField[date]) -> None:
        if self.first.data and last.data and self.first.data > last.data:
            said = _("The dates are the wrong way round: %(first)s is after %(last)s.")
            raise ValidationError(str(said.fill(first=self.first.data, last=last.data)))


def read_filters(fields: Fields) -> Filters:
    form = FiltersForm(fields)
    form.problems().check()
    game, player, result = form.game.data, form.player.data, form.result.data
    mistake, counted_only = form.mistake.data in _ON, form.practice.data in _OFF
    first, last = form.first.data, form.last.data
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


def list_address(fields: Fields) -> dict[str, str]:
    """The filters and the page of the list that was left, for a link that leads back to it."""
    names = (*(field.name for field in FiltersForm({})), "tz", "before", "after")
    return {name: fields[name] for name in names if fields.get(name)}
