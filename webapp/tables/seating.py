"""What happens between rounds: tables open, players come and go, rules and shoes change."""

import json
from collections.abc import Sequence
from itertools import count

from webapp.model.cards import Card
from webapp.model.errors import IllegalMove, Refusal, Unreadable
from webapp.model.games import GAMES
from webapp.model.money import BUY_IN, CHIP, FIRST_BET
from webapp.model.names import default_name, name_key, read_name
from webapp.model.receipt import rebuy_receipt
from webapp.model.record import Record, Seat, Standing, load_record
from webapp.store import Conflict, Db, Store, players, rounds, shoes, tables
from webapp.tables import play
from webapp.tables.play import Table

MOST_PLAYERS = 100


def first_table(store: Store, visitor: str, game: str) -> Table:
    try:
        with store.writing() as db:
            return _open_first(db, tables.Key(visitor, game, practice=False))
    except Conflict:  # another first tab got there before this one
        return play.find_table(store, visitor, game) or first_table(store, visitor, game)


def _open_first(db: Db, key: tables.Key) -> Table:
    names = map(default_name, range(1, GAMES[key.game].INFO.first_seats + 1))
    return open_table(db, key, Record(tuple(_seat(db, key, n, limited=False) for n in names)))


def open_table(
    db: Db,
    key: tables.Key,
    record: Record,
    stack: tuple[Card, ...] = (),
    drill: int | None = None,
) -> Table:
    """A new table. A practice table takes the place of the one before it."""
    if key.practice:
        for old in play.find_tables(db, key.visitor, key.game):
            if old.key.practice:
                _close(db, old)
    shoe_id, shoe = play.open_shoe(db, key, record.rules, stack)
    step = play.new_step()
    tables.create(db, key, step, record, shoe_id, drill)
    return Table(key, step, record, shoe_id, shoe, drill=drill)


def set_up(
    store: Store, table: Table, names: Sequence[str], rules: str, stack: tuple[Card, ...]
) -> Table:
    """With a `stack`, open a practice table; without, change the real one and return to it."""
    play.require_between_rounds(table)
    key = table.key._replace(practice=bool(stack))
    with store.writing() as db:
        if stack:
            seats = tuple(_seat(db, key, name) for name in names)
            return open_table(db, key, Record(seats, rules), stack)
        real = _back_to_real(db, table) if table.key.practice else table
        if real.in_round:
            raise IllegalMove("The real table has a round in play. Leave practice and finish it.")
        seated = {name_key(seat.name): seat for seat in real.record.seats}
        seats = tuple(seated.get(name_key(name)) or _seat(db, key, name) for name in names)
        return _reseat(db, real, real.record._replace(seats=seats, rules=rules))


def leave_practice(store: Store, table: Table) -> Table:
    if not table.key.practice:
        raise IllegalMove("This is the real table; there is no practice to leave.")
    with store.writing() as db:
        return _back_to_real(db, table)


def join(store: Store, table: Table, typed: str) -> Table:
    play.require_between_rounds(table)
    seats = table.record.seats
    if len(seats) + 1 not in table.info.seats:
        raise IllegalMove(f"All {len(seats)} seats are taken.")
    name = read_name(typed) or _unused_name([seat.name for seat in seats])
    _require_free(name, seats)
    with store.writing() as db:
        return _reseat(db, table, table.record._replace(seats=(*seats, _seat(db, table.key, name))))


def stand_up(store: Store, table: Table, index: int) -> Table:
    play.require_between_rounds(table)
    seats = table.record.seats[:index] + table.record.seats[index + 1 :]
    if len(seats) not in table.info.seats:
        raise IllegalMove("The game cannot go on with fewer players.")
    with store.writing() as db:
        return _reseat(db, table, table.record._replace(seats=seats))


def rename(store: Store, table: Table, index: int, typed: str) -> Table:
    """The player keeps their chips and their history, and has the new name at every table."""
    play.require_between_rounds(table)
    seats, name = table.record.seats, read_name(typed)
    if not name:
        raise Unreadable("Type the new name.")
    _require_free(name, seats[:index] + seats[index + 1 :])
    seat = seats[index]._replace(name=name)
    with store.writing() as db:
        if table.key.practice:  # practice must leave the real player as they are
            player, name = _player(db, table.key.visitor, name)
            seat = seat._replace(player=player, name=name)
        else:
            _rename_elsewhere(db, table.key, seat)
        return play.advance(db, table, table.record.with_seat(index, seat))


def rebuy(store: Store, table: Table, index: int) -> Table:
    play.require_between_rounds(table)
    seat = table.record.seats[index]
    if seat.chips >= CHIP:
        raise IllegalMove(f"{seat.name} still has chips to bet.")
    visitor, game, practice = table.key
    receipt = rebuy_receipt(table.info, seat, practice)
    seat = seat._replace(chips=seat.chips + BUY_IN, bet=FIRST_BET)
    with store.writing() as db:
        table = play.advance(db, table, table.record.with_seat(index, seat))
        rounds.add(db, visitor, receipt, [rounds.SeatRow(seat.player, game, "rebuy")])
        if not practice:
            play.save_standing(db, game, seat)
    return table


def shuffle(store: Store, table: Table) -> Table:
    play.require_between_rounds(table)
    if not table.info.shoe_is_spent:
        raise IllegalMove("This game has a fresh deck every round.")
    with store.writing() as db:
        return play.advance(db, table, table.record, fresh_shoe=True)


def _reseat(db: Db, table: Table, record: Record) -> Table:
    is_spent = table.info.shoe_is_spent
    too_short = is_spent and is_spent(table.shoe.size, record.position, len(record.seats))
    return play.advance(db, table, record, too_short or record.rules != table.record.rules)


def _back_to_real(db: Db, practice: Table) -> Table:
    _close(db, practice)
    key = practice.key._replace(practice=False)
    found = play.find_tables(db, key.visitor, key.game)
    return found[0] if found else _open_first(db, key)


def _close(db: Db, table: Table) -> None:
    tables.remove(db, table.key, table.step)
    shoes.retire(db, table.shoe_id, table.record.position)


def _seat(db: Db, key: tables.Key, name: str, limited: bool = True) -> Seat:
    player, name = _player(db, key.visitor, name, limited)
    saved = None if key.practice else players.standing(db, player, key.game)
    if saved is None:
        return Seat(name, player)
    return Seat(name, player, saved[0], standing=Standing(*saved[1]))


def _player(db: Db, visitor: str, name: str, limited: bool = True) -> tuple[int, str]:
    """The id and own spelling of the player with this name, who is created if new."""
    known = players.of_visitor(db, visitor)
    key = name_key(name)
    for player in known:
        if player.name_key == key:
            return player.id, player.name
    if limited and len(known) >= MOST_PLAYERS:
        raise Refusal(f"One browser keeps up to {MOST_PLAYERS} players. Reuse or rename one.")
    return players.create(db, visitor, name, key), name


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
        record = load_record(json.loads(row.record))
        for index, seat in enumerate(record.seats):
            if there != here and seat.player == renamed.player:
                changed = record.with_seat(index, seat._replace(name=renamed.name))
                tables.advance(db, there, row.step, play.new_step(), changed, row.shoe_id)


def _require_free(name: str, seats: Sequence[Seat]) -> None:
    for seat in seats:
        if name_key(seat.name) == name_key(name):
            raise Refusal(f"{seat.name} is already at this table. Pick another name.")


def _unused_name(taken: Sequence[str]) -> str:
    keys = set(map(name_key, taken))
    names = map(default_name, count(len(taken) + 1))
    return next(name for name in names if name_key(name) not in keys)
