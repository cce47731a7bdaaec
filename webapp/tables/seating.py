"""Between rounds: players come and go, change their names and rebuy, and the rules change."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from webapp.model.cards import Card
from webapp.model.errors import IllegalMove, Refusal, Unreadable
from webapp.model.money import BUY_IN, CHIP, FIRST_BET
from webapp.model.names import default_name, name_key, read_name
from webapp.model.receipt import rebuy_receipt
from webapp.model.record import Record, Seat
from webapp.store import Db, Store, players, rounds, tables
from webapp.tables import lifecycle, roster
from webapp.tables.table import Table, latest_rounds, read_record


def set_up(
    store: Store, table: Table, names: Sequence[str], rules: str, stack: tuple[Card, ...]
) -> Table:
    """With a `stack`, open a practice table; without, change the real one and return to it."""
    table.require_between_rounds()
    key = table.key._replace(practice=bool(stack))
    with store.writing(key.visitor) as db:
        tables.require_at(db, table.key, table.step)
        if stack:
            seats = tuple(roster.seat_for(db, key, name) for name in names)
            return lifecycle.open_practice(db, key, Record(seats, rules), stack)
        if table.key.practice:
            lifecycle.close_table(db, table)
            table = lifecycle.real_table(db, key.visitor, key.game)
        if table.in_round:
            raise IllegalMove("The real table has a round in play. Leave practice and finish it.")
        seated = {name_key(seat.name): seat for seat in table.record.seats}
        seats = tuple(seated.get(name_key(n)) or roster.seat_for(db, key, n) for n in names)
        return _reseat(db, table, table.record._replace(seats=seats, rules=rules))


def join(store: Store, table: Table, typed: str) -> Table:
    table.require_between_rounds()
    seats = table.record.seats
    if len(seats) + 1 not in table.info.seats:
        raise IllegalMove(f"All {len(seats)} seats are taken.")
    name = read_name(typed) or _unused_name([seat.name for seat in seats])
    _require_free(name, seats)
    with store.writing(table.key.visitor) as db:
        tables.require_at(db, table.key, table.step)
        seats = (*seats, roster.seat_for(db, table.key, name))
        return _reseat(db, table, table.record._replace(seats=seats))


def stand_up(store: Store, table: Table, index: int) -> Table:
    table.require_between_rounds()
    seats = table.record.seats[:index] + table.record.seats[index + 1 :]
    if len(seats) not in table.info.seats:
        raise IllegalMove("The game cannot go on with fewer players.")
    with store.writing(table.key.visitor) as db:
        return _reseat(db, table, table.record._replace(seats=seats))


def rename(store: Store, table: Table, index: int, typed: str) -> Table:
    """The player keeps their chips and their history, and has the new name at every table."""
    table.require_between_rounds()
    seats, name = table.record.seats, read_name(typed)
    if not name:
        raise Unreadable("Type the new name.")
    _require_free(name, seats[:index] + seats[index + 1 :])
    seat = seats[index]._replace(name=name)
    with store.writing(table.key.visitor) as db:
        tables.require_at(db, table.key, table.step)
        if table.key.practice:  # practice must leave the real player as they are
            player, name = roster.player_named(db, table.key.visitor, name)
            seat = seat._replace(player=player, name=name)
        else:
            _rename_elsewhere(db, table.key, seat)
        return lifecycle.advance(db, table, table.record.with_seat(index, seat))


def rebuy(store: Store, table: Table, index: int) -> Table:
    table.require_between_rounds()
    seat = table.record.seats[index]
    if seat.chips >= CHIP:
        raise IllegalMove(f"{seat.name} still has chips to bet.")
    visitor, game, practice = table.key
    receipt = rebuy_receipt(table.info, seat, practice)
    seat = seat._replace(chips=seat.chips + BUY_IN, bet=FIRST_BET)
    with store.writing(table.key.visitor) as db:
        table = lifecycle.advance(db, table, table.record.with_seat(index, seat))
        rounds.add(db, visitor, receipt, [rounds.SeatRow(seat.player, game, "rebuy")])
        if not practice:
            roster.bank(db, game, seat)
    return table


def _reseat(db: Db, table: Table, record: Record) -> Table:
    is_spent = table.info.shoe_is_spent
    too_short = is_spent and is_spent(table.shoe.size, record.position, len(record.seats))
    table = replace(table, latest=latest_rounds(db, table.key.game, record))
    return lifecycle.advance(db, table, record, too_short or record.rules != table.record.rules)


def _rename_elsewhere(db: Db, here: tables.Key, renamed: Seat) -> None:
    key = name_key(renamed.name)
    for player in players.of_visitor(db, here.visitor):
        if player.name_key == key and player.id != renamed.player:
            raise Refusal(
                f"{player.name} is another player here, with a history of their own. "
                "Add them as a player, or pick another name."
            )
    players.rename(db, renamed.player, renamed.name, key)
    for row in tables.of_visitor(db, here.visitor):
        there = tables.Key(here.visitor, row.game, row.practice)
        record = read_record(row.record)
        for index, seat in enumerate(record.seats):
            if there != here and seat.player == renamed.player:
                changed = record.with_seat(index, seat._replace(name=renamed.name))
                following = tables.Step(lifecycle.new_step(), changed, row.shoe_id)
                tables.update(db, there, row.step, following)


def _require_free(name: str, seats: Sequence[Seat]) -> None:
    for seat in seats:
        if name_key(seat.name) == name_key(name):
            raise Refusal(f"{seat.name} is already at this table. Pick another name.")


def _unused_name(taken: Sequence[str]) -> str:
    keys = set(map(name_key, taken))
    names = map(default_name, count(len(taken) + 1))
    return next(name for name in names if name_key(name) not in keys)
