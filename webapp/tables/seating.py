"""Between rounds: players come and go, change their names, and buy chips."""

from collections.abc import Mapping, Sequence
from itertools import count

from webapp.model.errors import IllegalMove, Refusal, Unreadable
from webapp.model.money import BUY_IN, CHIP, FIRST_BET
from webapp.model.names import default_name, name_key, read_name
from webapp.model.receipt import RebuyReceipt, fresh_start_receipt, rebuy_receipt
from webapp.model.record import Record, Seat
from webapp.store import Db, Store, players, rounds, tables
from webapp.tables import lifecycle, roster
from webapp.tables.table import Table, read_record


class NameRefused(Refusal):
    def __init__(self, seat: int, cause: Refusal) -> None:
        super().__init__(str(cause))
        self.seat = seat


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
        return reseat(db, table, table.record._replace(seats=seats))


def stand_up(store: Store, table: Table, index: int) -> Table:
    table.require_between_rounds()
    seats = table.record.seats[:index] + table.record.seats[index + 1 :]
    if len(seats) not in table.info.seats:
        raise IllegalMove("The game cannot go on with fewer players.")
    with store.writing(table.key.visitor) as db:
        return reseat(db, table, table.record._replace(seats=seats))


def rename(store: Store, table: Table, typed: Mapping[int, str]) -> Table:
    """By seat. Each player keeps their chips and history, and has the new name at every table."""
    table.require_between_rounds()
    with store.writing(table.key.visitor) as db:
        tables.require_at(db, table.key, table.step)
        return lifecycle.advance(db, table, table.record._replace(seats=renamed(db, table, typed)))


def renamed(db: Db, table: Table, typed: Mapping[int, str]) -> tuple[Seat, ...]:
    record = table.record
    for index, text in typed.items():
        try:
            record = record.with_seat(index, _with_name(db, table.key, record.seats, index, text))
        except Refusal as refusal:
            raise NameRefused(index, refusal) from None
    return record.seats


def rebuy(store: Store, table: Table, index: int) -> Table:
    table.require_between_rounds()
    seat = table.record.seats[index]
    if seat.chips >= CHIP:
        raise IllegalMove(f"{seat.name} still has chips to bet.")
    with store.writing(table.key.visitor) as db:
        tables.require_at(db, table.key, table.step)
        seat = _buy(db, table.key, seat, rebuy_receipt(table.info, seat, table.key.practice))
        return lifecycle.advance(db, table, table.record.with_seat(index, seat))


def start_afresh(db: Db, table: Table, seat: Seat) -> Seat:
    if seat.chips == BUY_IN:
        return seat
    return _buy(db, table.key, seat, fresh_start_receipt(table.info, seat))


def reseat(db: Db, table: Table, record: Record) -> Table:
    before, too_short = table.record, table.info.has_spent(record, table.shoe.size)
    is_new_game = (record.rules, record.penetration) != (before.rules, before.penetration)
    return lifecycle.advance(db, table, record, too_short or is_new_game)


def _buy(db: Db, key: tables.Key, seat: Seat, receipt: RebuyReceipt) -> Seat:
    seat = seat._replace(chips=seat.chips + receipt["amount"], bet=FIRST_BET)
    rounds.add(db, key.visitor, receipt, [rounds.SeatRow(seat.player, key.game, "rebuy")])
    if not key.practice:
        roster.bank(db, key.game, seat)
    return seat


def _with_name(db: Db, key: tables.Key, seats: tuple[Seat, ...], index: int, typed: str) -> Seat:
    name = read_name(typed)
    if not name:
        raise Unreadable("Type the new name.")
    _require_free(name, seats[:index] + seats[index + 1 :])
    if key.practice:  # practice must leave the real player as they are
        player, name = roster.player_named(db, key.visitor, name)
        return seats[index]._replace(player=player, name=name)
    seat = seats[index]._replace(name=name)
    _rename_elsewhere(db, key, seat)
    return seat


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
