"""Repairing a table whose record is damaged, so that none is locked for ever."""

import logging

from webapp.model.record import DAMAGE
from webapp.store import Db, Store, rounds, tables
from webapp.tables import lifecycle, roster
from webapp.tables.table import Table

log = logging.getLogger(__name__)


def flaw(table: Table) -> str | None:
    """Say why play cannot go on at this table, or give None if it can."""
    if in_seats := _flaw_in_seats(table):
        return in_seats
    if not table.info.knows(table.record):
        return "its rules are unknown"
    try:
        if table.in_round and not table.game.legal_moves(table.states[-1]):
            return "its round is over on replay"
    except DAMAGE as error:
        return f"its round does not replay ({type(error).__name__})"
    return None


def repair(store: Store, table: Table) -> Table:
    with store.writing(table.key.visitor) as db:
        repaired = void_round(db, table)
    log.warning("A %s table was repaired, and any round voided: %s.", table.key.game, flaw(table))
    return repaired


def void_round(db: Db, table: Table) -> Table:
    """Void any round in play. A record's chips are those before the stakes, so these go back."""
    tables.require_at(db, table.key, table.step)
    record = table.record._replace(seats=table.record.people, moves=(), dealt_at=0)
    if not table.info.knows(record):
        record = record._replace(rules="")
    if _flaw_in_seats(table):
        seats = tuple({seat.player: seat.with_hands(1) for seat in record.seats}.values())
        if len(seats) not in table.info.seats:
            seats = roster.first_seats(db, table.key)
            record = record._replace(position=_position_by_history(db, table))
        record = record._replace(seats=seats)
    # The void round's cards have been seen, so the shoe cannot deal them again.
    return lifecycle.advance(db, table, record, fresh_shoe=True)


def _flaw_in_seats(table: Table) -> str | None:
    players = [seat.player for seat in table.record.people if seat.player]
    if len(table.record.places) not in table.info.seats:
        return "its record cannot be read"
    return "a player has two seats" if len(set(players)) < len(players) else None


def _position_by_history(db: Db, table: Table) -> int:
    last = rounds.last_on_shoe(db, table.key.visitor, table.shoe_id)
    return last["position"] + len(last["cards"]) if last else 0
