"""A table's players, rules and any practice cards, saved in one transaction."""

from collections.abc import Mapping
from math import floor
from typing import Any, NamedTuple

from webapp.coach.counting.count import Count
from webapp.coach.counting.ramp import Ramp
from webapp.coach.engine.spot import full_shoe
from webapp.coach.lab import Game
from webapp.model.cards import Card
from webapp.model.choices import Choices
from webapp.model.errors import IllegalMove
from webapp.model.money import BUY_IN, Wager
from webapp.model.reading.names import name_key
from webapp.model.record import Bets, Record, Seat
from webapp.store import Db, Store, players, tables
from webapp.tables import lifecycle, ramps, roster, seating
from webapp.tables.table import Table
from webapp.words import _


class SeatRequest(NamedTuple):
    name: str
    renames: int | None = None  # the seat, from 0, whose player takes this name
    starts_afresh: bool = False
    hands: int | None = None  # how many seats they play; None leaves that as it is
    is_naming: bool = False  # the rename was only offered, so it yields to any other meaning

    def applied_to(self, seat: Seat) -> Seat:
        return seat.with_hands(self.hands) if self.hands else seat


class SetUp(NamedTuple):
    seats: list[SeatRequest]
    rules: Choices
    stack: tuple[Card, ...]
    practice: bool
    table_options: Mapping[str, Any] = {}  # fields of the record

    def applied_to(self, record: Record) -> Record:
        seats = tuple(map(SeatRequest.applied_to, self.seats, record.seats))
        return record._replace(seats=seats, rules=self.rules.text, **self.table_options)


def set_up(store: Store, table: Table, wanted: SetUp) -> Table:
    """Open a practice table, or else change the real one and return to it."""
    table.require_between_rounds()
    with store.writing(table.key.visitor) as db:
        tables.require_at(db, table.key, table.step)
        if wanted.practice:
            return _open_practice(db, table, wanted)
        table = _real_table(db, table)
        seated = {name_key(seat.name): seat for seat in _changed_players(db, table, wanted)}
        seats = tuple(
            seated.get(name_key(asked.name)) or roster.seat_for(db, table.key, asked.name)
            for asked in wanted.seats
        )
        return seating.reseat(db, table, wanted.applied_to(table.record._replace(seats=seats)))


def change_rules(store: Store, table: Table, rules: Choices) -> Table:
    """Give the real table these rules, and return to it. It keeps its side bet."""
    with store.writing(table.key.visitor) as db:
        table = _real_table(db, table)
        rules = table.rules.but(**rules.main_fields)
        return seating.reseat(db, table, table.record._replace(rules=rules.text))


def practise_a_table(
    store: Store, table: Table, rules: Choices, penetration: int, wager: Wager
) -> Table:
    """Give the real table these rules, with every player ready to make this one wager."""
    with store.writing(table.key.visitor) as db:
        table = _real_table(db, table)
        seats = tuple(
            seat._replace(bet=wager.bet, side=wager.side, extras=()) for seat in table.record.seats
        )
        record = table.record._replace(seats=seats, rules=rules.text, penetration=penetration)
        return seating.reseat(db, table, record)


def practise_a_ramp(
    store: Store, table: Table, game: Game, ramp: Ramp, player: int, computers_act: str
) -> Table:
    """Seat the table that the lab priced, with a fresh shoe and the ramp's first bets.

    It has one person: this player if they are seated, or else the first. A ramp that sits out needs
    someone else to play those rounds, so it brings a computer.
    """
    with store.writing(table.key.visitor) as db:
        table = _real_table(db, table)
        counter = max(table.record.seats, key=lambda seat: seat.player == player)
        hands = 1 if game.two_hands_from is None else 2
        record = table.record._replace(
            seats=(counter._replace(side=0).with_hands(hands),),
            rules=game.rules.text,
            penetration=game.penetration,
            computers=max(game.others, int(not all(ramp.bets))),
            computers_act=computers_act,
        )
        record = _with_first_bets(record, game, ramp)
        if record == table.record and not record.position:  # as after a second tap
            return table
        return lifecycle.advance(db, table, record, fresh_shoe=True)


def _with_first_bets(record: Record, game: Game, ramp: Ramp) -> Record:
    count = Count(game.system, [int(copies) for copies in full_shoe(game.rules.decks)])
    has_computers, seats = record.computers > 0, []
    for seat in record.seats:
        bet = ramps.bet_wanted(ramp, count, seat.chips, has_computers)
        second_bet = bet if game.hands_at(floor(count.working)) > 1 else 0
        seats.append(seat._replace(bet=bet, extras=(Bets(second_bet),) * len(seat.extras)))
    return record._replace(seats=tuple(seats))


def is_already(table: Table, wanted: SetUp) -> bool:
    """Say whether the table is already set up as wanted, as it is after a double click."""
    seats = table.record.seats
    if [name_key(seat.name) for seat in seats] != [name_key(asked.name) for asked in wanted.seats]:
        return False
    afresh = [seat for seat, asked in zip(seats, wanted.seats, strict=True) if asked.starts_afresh]
    same_cards = (table.key.practice, table.shoe.stack) == (wanted.practice, wanted.stack)
    same_chips = all(seat.chips == BUY_IN for seat in afresh)
    return same_cards and same_chips and table.record == wanted.applied_to(table.record)


def _real_table(db: Db, table: Table) -> Table:
    """Leave any practice for the real table, which must be between rounds."""
    if not table.key.practice:
        table.require_between_rounds()
        return table
    lifecycle.close_table(db, table)
    table = lifecycle.real_table(db, table.key.visitor, table.key.game)
    if table.in_round:
        raise IllegalMove(_("The real table has a round in play. Leave practice and finish it."))
    return table


def _open_practice(db: Db, table: Table, wanted: SetUp) -> Table:
    """Open a practice table.

    A rename or a fresh start is for the real player, so it is made first.
    """
    if (changed := _changed_players(db, table, wanted)) != table.record.seats:
        lifecycle.advance(db, table, table.record._replace(seats=changed))
    key = table.key._replace(practice=True)
    seats = tuple(roster.seat_for(db, key, asked.name) for asked in wanted.seats)
    record = wanted.applied_to(Record(seats))
    seating.require_enough_seats(table.info, record)
    return lifecycle.open_practice(db, key, record, lifecycle.Deal(wanted.stack))


def _changed_players(db: Db, table: Table, wanted: SetUp) -> tuple[Seat, ...]:
    """Make the renames and fresh starts that were ticked, and give the table's seats after them."""
    names = _renames(db, table, wanted)
    seated = {name_key(seat.name): seat for seat in seating.renamed(db, table, names)}
    for asked in wanted.seats:
        if asked.starts_afresh:
            key = name_key(asked.name)
            seat = seated.get(key) or roster.seat_for(db, table.key, asked.name)
            seat = seating.start_afresh(db, table, seat)
            if key in seated:
                seated[key] = seat
    return tuple(seated.values())


def _renames(db: Db, table: Table, wanted: SetUp) -> dict[int, str]:
    """Give the new names by seat. A seat is named only by a new name, for a real table."""
    known = {player.name_key for player in players.of_visitor(db, table.key.visitor)}
    on_the_form, names = {name_key(asked.name) for asked in wanted.seats}, {}
    for asked in wanted.seats:
        if asked.renames is not None:
            stays = name_key(table.record.seats[asked.renames].name) in on_the_form
            if not (
                asked.is_naming and (wanted.practice or stays or name_key(asked.name) in known)
            ):
                names[asked.renames] = asked.name
    return names
