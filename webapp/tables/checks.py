"""Now and then, between rounds, a table asks for the running count. This module runs that check."""

from hashlib import sha256

from webapp.coach.counting.systems import System
from webapp.model.errors import IllegalMove
from webapp.store import Store, tables
from webapp.store.training import count_checks
from webapp.store.training.count_checks import Check
from webapp.tables.table import Table
from webapp.words import _

ONE_IN = 4  # rounds


def asked_after(table: Table) -> int | None:
    """Give the id of the round on the felt if a check follows it.

    A reload gives the same answer.
    """
    finished, position = table.finished, table.record.position
    if not (finished and position) or table.key.practice:
        return None
    lot = sha256(f"{table.shoe.commitment}:{position}".encode()).digest()[0]
    return None if lot % ONE_IN else finished.id


def at_table(store: Store, table: Table, system: System) -> Check | None:
    if (round_id := asked_after(table)) is None:
        return None
    with store.reading() as db:
        answered = count_checks.one(db, table.record.seats[0].player, round_id)
    return answered or _check(table, system)


def answer(store: Store, table: Table, system: System, said: float) -> Check:
    """Store an answer. The table keeps its step, so that the round stays on the felt."""
    if (round_id := asked_after(table)) is None:
        raise IllegalMove(_("Nobody has asked for the count."))
    check = _check(table, system)._replace(said=said)
    with store.writing(table.key.visitor) as db:
        tables.require_at(db, table.key, table.step)
        count_checks.add(db, table.record.seats[0].player, round_id, check)
    return check


def _check(table: Table, system: System) -> Check:
    return Check(table.count_before_the_round(system).running, system=system.noted)
