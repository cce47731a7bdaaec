"""A draft is what was typed at a table and not yet used. It survives a press of another button."""

import re
from collections.abc import Sequence

from werkzeug.datastructures import MultiDict

from webapp.model.money import decimal
from webapp.model.reading.names import is_default_name, stored_name
from webapp.model.record import Seat, by_player
from webapp.tables.table import Table

Typed = MultiDict[str, str]
LONGEST_DRAFT = 200  # twice what any field accepts, and short enough for an address
_SAVE_THE_SHEET = ("join", "rename")
_BETWEEN_ROUNDS = re.compile(r"cut|new-name|running|(bet|side|name)-[1-9]")


def drafts(fields: Typed, action: str, table: Table) -> Typed:
    """Keep whatever was typed or picked at a table, and was not for the button that was pressed."""
    card_fields = table.info.picking.fields
    if action in ("deal", "bet", *card_fields):
        return MultiDict()
    if table.in_round:
        names = [*card_fields.values(), "seat"]
    else:
        names = [n for n in fields if _BETWEEN_ROUNDS.fullmatch(n) and not _is_used(n, action)]
    typed = ((name, text) for name in names for text in fields.getlist(name))
    return MultiDict((name, text[:LONGEST_DRAFT]) for name, text in typed)


def own_drafts(fields: Typed, action: str, before: Table, after: Table) -> Typed:
    """Keep a private table's drafts. Bets and names follow their players to any new seats."""
    if action == "leave":
        return MultiDict()
    typed = drafts(fields, action, before)
    if before.in_round:
        return typed
    moved = [(name, typed[name]) for name in ("cut", "new-name", "running") if typed.get(name)]
    numbers = dict(zip(_whose(after.record.places), after.record.numbered_places, strict=True))
    places = before.record.numbered_places
    shift = after.record.seats_before - before.record.seats_before  # if a computer made room
    for (number, seat), whose in zip(places.items(), _whose(before.record.places), strict=True):
        now = number + shift if action in _SAVE_THE_SHEET else numbers.get(whose)
        as_shown = {"bet": decimal(seat.next_bet), "side": side_as_shown(seat), "name": seat.name}
        for kind, shown in as_shown.items():
            text = typed.get(f"{kind}-{number}", shown)
            is_left_blank = kind == "name" and is_default_name(shown) and not text.strip()
            if now and stored_name(text, [shown]) != shown and not is_left_blank:
                moved.append((f"{kind}-{now}", text))
    return MultiDict(moved)


def _whose(places: Sequence[Seat]) -> list[tuple[int | str, int]]:
    """Name each seat by its player, or its friend, and by which of their seats it is."""
    return [
        (seat.player or seat.name, nth)
        for own in by_player(places)
        for nth, seat in enumerate(places[own])
    ]


def side_as_shown(seat: Seat) -> str:
    return decimal(seat.next_side) if seat.next_side else ""


def _is_used(name: str, action: str) -> bool:
    if action in _SAVE_THE_SHEET:
        return name.startswith(("new-name", "name-"))
    return (name, action) == ("running", "check")
