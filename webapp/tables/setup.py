"""Saving a table's set-up: its players, its rules and any practice cards, in one transaction."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from webapp.model.cards import Card
from webapp.model.errors import IllegalMove
from webapp.model.money import BUY_IN
from webapp.model.names import name_key
from webapp.model.record import Record, Seat
from webapp.store import Db, Store, tables
from webapp.tables import lifecycle, roster, seating
from webapp.tables.table import Table


class Place(NamedTuple):
    name: str
    renames: int | None = None  # the seat, from 0, whose player takes this name
    starts_afresh: bool = False


class SetUp(NamedTuple):
    places: list[Place]
    rules: str
    stack: tuple[Card, ...]
    practice: bool
    table_options: Mapping[str, Any] = {}  # fields of the record

    def applied_to(self, record: Record) -> Record:
        return record._replace(rules=self.rules, **self.table_options)


def set_up(store: Store, table: Table, wish: SetUp) -> Table:
    """Open a practice table, or else change the real one and return to it."""
    table.require_between_rounds()
    key = table.key._replace(practice=wish.practice)
    with store.writing(key.visitor) as db:
        tables.require_at(db, table.key, table.step)
        if wish.practice:
            seats = tuple(roster.seat_for(db, key, place.name) for place in wish.places)
            record = wish.applied_to(Record(seats))
            return lifecycle.open_practice(db, key, record, lifecycle.Deal(wish.stack))
        if table.key.practice:
            lifecycle.close_table(db, table)
            table = lifecycle.real_table(db, key.visitor, key.game)
        if table.in_round:
            raise IllegalMove("The real table has a round in play. Leave practice and finish it.")
        seats = _real_seats(db, table, wish.places)
        return seating.reseat(db, table, wish.applied_to(table.record._replace(seats=seats)))


def is_already(table: Table, wish: SetUp) -> bool:
    """As it is after a double click."""
    seats = table.record.seats
    if [name_key(seat.name) for seat in seats] != [name_key(place.name) for place in wish.places]:
        return False
    afresh = [seat for seat, place in zip(seats, wish.places, strict=True) if place.starts_afresh]
    same_cards = (table.key.practice, table.shoe.stack) == (wish.practice, wish.stack)
    same_chips = all(seat.chips == BUY_IN for seat in afresh)
    return same_cards and same_chips and table.record == wish.applied_to(table.record)


def _real_seats(db: Db, table: Table, places: list[Place]) -> tuple[Seat, ...]:
    names = {place.renames: place.name for place in places if place.renames is not None}
    seated = {name_key(seat.name): seat for seat in seating.renamed(db, table, names)}
    seats = []
    for place in places:
        seat = seated.get(name_key(place.name)) or roster.seat_for(db, table.key, place.name)
        seats.append(seating.start_afresh(db, table, seat) if place.starts_afresh else seat)
    return tuple(seats)
