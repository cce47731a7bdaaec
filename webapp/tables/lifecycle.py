"""A table's life: its opening, each step, each new shoe, and its closing."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from webapp.model.cards import Card, codes
from webapp.model.errors import IllegalMove
from webapp.model.record import Record
from webapp.model.scoreboard import after_round, new_scoreboard
from webapp.store import Conflict, Db, Store, shoes, tables
from webapp.store.identity import ownership
from webapp.tables import dealing, roster
from webapp.tables.table import Finished, Table, load_tables
from webapp.words import _


class Deal(NamedTuple):
    """What a new table's first shoe is to hold."""

    stack: tuple[Card, ...] = ()
    seed: str = ""  # a fresh one, unless a past round's is given
    mistake_number: int | None = None


def first_table(store: Store, visitor: str, game: str) -> Table:
    with store.writing(visitor) as db:
        return real_table(db, visitor, game)


def real_table(db: Db, visitor: str, game: str) -> Table:
    """Give a visitor's real table, opening it if there is none."""
    for table in load_tables(db, visitor, game):
        if not table.key.practice:
            return table
    key = tables.Key(visitor, game, practice=False)
    if not ownership.owned(db, visitor):  # it was erased or merged away during this request
        raise Conflict
    return open_table(db, key, Record(roster.first_seats(db, key)), Deal())


def open_practice(db: Db, key: tables.Key, record: Record, deal: Deal) -> Table:
    """Open a practice table, in place of any before it."""
    for table in load_tables(db, key.visitor, key.game):
        if table.key.practice:
            close_table(db, table)
    return open_table(db, key, record, deal)


def leave_practice(store: Store, table: Table) -> Table:
    if not table.key.practice:
        raise IllegalMove(_("This is the real table; there is no practice to leave."))
    with store.writing(table.key.visitor) as db:
        close_table(db, table)
        return real_table(db, table.key.visitor, table.key.game)


def close_table(db: Db, table: Table) -> None:
    tables.remove(db, table.key, table.step)
    shoes.retire(db, table.shoe_id, table.record.position)


def shuffle(store: Store, table: Table) -> Table:
    table.require_between_rounds()
    if not table.info.shoe_is_spent:
        raise IllegalMove(_("This game has a fresh deck every round."))
    with store.writing(table.key.visitor) as db:
        unstacked = replace(table, shoe=replace(table.shoe, stack=()))
        return advance(db, unstacked, table.record, fresh_shoe=True)


def advance(
    db: Db, table: Table, record: Record, fresh_shoe: bool = False, finished: Finished | None = None
) -> Table:
    """Write the table's next step. Raise Conflict if another request wrote first."""
    shoe_id, shoe = table.shoe_id, table.shoe
    if fresh_shoe:
        shoes.retire(db, shoe_id, record.position)
        still_to_come = shoe.stack[record.position :]
        shoe_id, shoe = dealing.open_shoe(db, table.key, record, still_to_come)
        record = record._replace(position=0)
    scoreboard = None
    if finished:
        scoreboard = after_round(
            table.scoreboard, finished.id, finished.receipt, table.info.lookback
        )
    elif [seat.player for seat in record.places] != [seat.player for seat in table.record.places]:
        scoreboard = new_scoreboard()
    following = tables.TableState(
        new_step(), record, shoe_id, finished.id if finished else None, scoreboard
    )
    deals = bool(record.moves or finished)
    tables.update(db, table.key, table.step, following, deals)
    return replace(
        table,
        step=following.step,
        record=record,
        shoe_id=shoe_id,
        shoe=shoe,
        finished=finished,
        scoreboard=scoreboard or table.scoreboard,
        has_dealt=table.has_dealt or deals,
    )


def new_step() -> str:
    """Make a step. It is random, so that none comes round again after a backup is restored."""
    return secrets.token_urlsafe(9)


def open_table(db: Db, key: tables.Key, record: Record, deal: Deal) -> Table:
    shoe_id, shoe = dealing.open_shoe(db, key, record, deal.stack, deal.seed)
    first = tables.TableState(new_step(), record, shoe_id)
    cards = " ".join(codes(deal.stack[record.position :]))
    tables.create(db, key, first, deal.mistake_number, cards)
    return Table(key, first.step, record, shoe_id, shoe, deal.mistake_number, cards=cards)
