"""Between rounds, players come and go, change their names and buy chips."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from webapp.history.recording import StoredBook, record_rebuy
from webapp.model.errors import IllegalMove, Refusal, Unreadable
from webapp.model.game import Info
from webapp.model.money import BUY_IN, CHIP, FIRST_BET
from webapp.model.reading.names import name_key, read_name, shown_name
from webapp.model.receipt import RebuyReceipt, fresh_start_receipt, rebuy_receipt
from webapp.model.record import Record, Seat, read_record
from webapp.store import Db, Store, players, tables
from webapp.tables import lifecycle, roster
from webapp.tables.table import Table
from webapp.words import _


class NameRefused(Refusal):
    def __init__(self, seat: int, cause: Refusal) -> None:
        super().__init__(cause.message)
        self.seat = seat


class Sheet(NamedTuple):
    """A sheet holds the names typed on the Players sheet that the table does not have yet."""

    names: Mapping[int, str]  # by seat, from 0
    newcomer: str | None = None  # a blank one gets a default name


def save_sheet(store: Store, table: Table, sheet: Sheet) -> Table:
    """Make the table what the sheet shows, all of it or none.

    A name that another player has seats that player. Any other name renames the seat's player,
    unless their old name is still on the sheet.
    """
    table.require_between_rounds()
    before, names = table.record.seats, _names_on(sheet, table)
    with store.writing(table.key.visitor) as db:
        tables.require_at(db, table.key, table.step)
        known = {player.name_key for player in players.of_visitor(db, table.key.visitor)}
        seated, wanted = {name_key(seat.name): seat for seat in before}, set(map(name_key, names))
        seats = []
        for index, name in enumerate(names):
            key, was = name_key(name), before[index] if index < len(before) else None
            is_replaced = was and name_key(was.name) not in wanted
            is_respelled = was and name_key(was.name) == key and was.name != name
            with _about_seat(index):
                if was and (
                    is_respelled or (is_replaced and (table.key.practice or key not in known))
                ):
                    seats.append(_with_name(db, table.key, was, name))
                else:
                    seat = seated.get(key) or roster.seat_for(db, table.key, name)
                    # Every seat keeps its number, since the bets on the same form go by those.
                    seats.append(seat.with_hands(len(was.places) if was else 1))
        return reseat(db, table, table.record._replace(seats=tuple(seats)))


def _names_on(sheet: Sheet, table: Table) -> list[str]:
    """Read every seat's name, and then any newcomer's. No two may be the same."""
    names = [seat.name for seat in table.record.seats]
    for index, typed in sheet.names.items():
        with _about_seat(index):
            names[index] = _read_new_name(typed)
    for index in reversed(list(sheet.names)):
        with _about_seat(index):
            _require_free(names[index], names[:index] + names[index + 1 :])
    if sheet.newcomer is None:
        return names
    if len(table.record.places) + 1 not in table.info.seats:
        raise IllegalMove(_("All %(most)s seats are taken.", most=table.info.seats[-1]))
    with _about_seat(len(names)):
        taken = {*names, *(seat.name for seat in table.record.seats)}
        name = read_name(sheet.newcomer) or roster.unused_name(len(names) + 1, taken)
        _require_free(name, names)
    return [*names, name]


def seat_two(store: Store, table: Table) -> Table:
    """Give a lone player a second, who has a default name until they type their own."""
    if len(table.record.people) > 1:
        return table
    return save_sheet(store, table, Sheet({}, newcomer=""))


def seat_one(store: Store, table: Table) -> Table:
    """Stand up every player but the first. They keep their chips for when they come back."""
    if len(table.record.people) == 1:
        return table
    table.require_between_rounds()
    with store.writing(table.key.visitor) as db:
        return reseat(db, table, table.record._replace(seats=table.record.seats[:1]))


def stand_up(store: Store, table: Table, index: int) -> Table:
    table.require_between_rounds()
    seats = table.record.seats[:index] + table.record.seats[index + 1 :]
    if len(seats) not in table.info.seats:
        raise IllegalMove(_("The game cannot go on with fewer players."))
    with store.writing(table.key.visitor) as db:
        return reseat(db, table, table.record._replace(seats=seats))


def take_seats(store: Store, table: Table, index: int, hands: int) -> Table:
    """Let a player play this many seats at once."""
    table.require_between_rounds()
    if not table.info.wagers:
        raise IllegalMove(_("In this game a player has one seat."))
    record = table.record.with_seat(index, table.record.seats[index].with_hands(hands))
    with store.writing(table.key.visitor) as db:
        return reseat(db, table, record)


def require_enough_seats(info: Info, record: Record) -> None:
    if (wanted := len(record.places)) > info.seats[-1]:
        raise IllegalMove(
            _(
                "That needs %(wanted)s seats, and the table has %(most)s.",
                wanted=wanted,
                most=info.seats[-1],
            )
        )


def renamed(db: Db, table: Table, typed: Mapping[int, str]) -> tuple[Seat, ...]:
    record = table.record
    for index, text in typed.items():
        with _about_seat(index):
            name, seats = _read_new_name(text), record.seats
            _require_free(name, [seat.name for seat in seats[:index] + seats[index + 1 :]])
            record = record.with_seat(index, _with_name(db, table.key, seats[index], name))
    return record.seats


def rebuy(store: Store, table: Table, index: int) -> Table:
    table.require_between_rounds()
    seat = table.record.seats[index]
    if seat.chips >= CHIP:
        raise IllegalMove(_("%(name)s still has chips to bet.", name=shown_name(seat.name)))
    with store.writing(table.key.visitor) as db:
        tables.require_at(db, table.key, table.step)
        seat = _buy(db, table.key, seat, rebuy_receipt(table.info, seat, table.key.practice))
        return lifecycle.advance(db, table, table.record.with_seat(index, seat))


def start_afresh(db: Db, table: Table, seat: Seat) -> Seat:
    if seat.chips == BUY_IN:
        return seat
    return _buy(db, table.key, seat, fresh_start_receipt(table.info, seat))


def reseat(db: Db, table: Table, record: Record) -> Table:
    require_enough_seats(table.info, record)
    before, too_short = table.record, table.info.has_spent(record, table.shoe.size)
    is_new_game = (record.rules, record.penetration) != (before.rules, before.penetration)
    return lifecycle.advance(db, table, record, too_short or is_new_game)


def _buy(db: Db, key: tables.Key, seat: Seat, receipt: RebuyReceipt) -> Seat:
    seat = seat._replace(chips=seat.chips + receipt["amount"], bet=FIRST_BET)
    seat = seat._replace(extras=tuple(extra._replace(bet=FIRST_BET) for extra in seat.extras))
    if seat.player:  # a friend's seat at a practice table is in no history
        record_rebuy(StoredBook(db, key.visitor), receipt)
    return seat


@contextmanager
def _about_seat(index: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise NameRefused(index, refusal) from None


def _read_new_name(typed: str) -> str:
    if name := read_name(typed):
        return name
    raise Unreadable(_("Type the new name."))


def _with_name(db: Db, key: tables.Key, seat: Seat, name: str) -> Seat:
    if key.practice:  # practice must leave the real player as they are
        player, name = roster.player_named(db, key.visitor, name)
        return seat._replace(player=player, name=name)
    seat = seat._replace(name=name)
    _rename_elsewhere(db, key, seat)
    return seat


def _rename_elsewhere(db: Db, here: tables.Key, renamed: Seat) -> None:
    key = name_key(renamed.name)
    for player in players.of_visitor(db, here.visitor):
        if player.name_key == key and player.id != renamed.player:
            raise Refusal(
                _(
                    "%(name)s is another player here, with a history of their own. To seat them, "
                    "type their name in Set-up and leave “Same player” unticked.",
                    name=shown_name(player.name),
                )
            )
    rename_at_tables(db, here.visitor, renamed, but=here)


def rename_at_tables(db: Db, visitor: str, renamed: Seat, but: tables.Key | None = None) -> None:
    players.rename(db, renamed.player, renamed.name, name_key(renamed.name))
    for row in tables.of_visitor(db, visitor):
        there = tables.Key(visitor, row.game, row.practice)
        record = read_record(row.record)
        if there != but and any(seat.player == renamed.player for seat in record.seats):
            seats = tuple(
                seat._replace(name=renamed.name) if seat.player == renamed.player else seat
                for seat in record.seats
            )
            changed = record._replace(seats=seats)
            following = tables.TableState(lifecycle.new_step(), changed, row.shoe_id)
            tables.update(db, there, row.step, following)


def _require_free(name: str, others: Iterable[str]) -> None:
    for other in others:
        if name_key(other) == name_key(name):
            raise Refusal(_("%(other)s is already at this table. Pick another name.", other=other))
