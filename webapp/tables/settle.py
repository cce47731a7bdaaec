"""Ending a round at a private table: it is recorded and paid, and the next is opened."""

from webapp.history.recording import Settlement, record_live_round, settlement_of
from webapp.model.game import ended
from webapp.model.results import player_results
from webapp.store import Db, tables
from webapp.store.training import bet_checks
from webapp.tables import lifecycle, ramps
from webapp.tables.table import Finished, Table


def work_out(table: Table, graded: bool) -> Settlement:
    end = ended(table.game, table.states)
    settlement = settlement_of(table.game, table.record, table.shoe, end, table.key.practice)
    if (seconds := table.seconds_played) is not None and table.record.dealt_at:
        settlement.receipt["seconds"] = seconds
    return settlement.graded() if graded else settlement


def write(db: Db, table: Table, settlement: Settlement) -> Table:
    receipt, everyone = settlement.receipt, player_results(table.record.seats, settlement.results)
    seats = tuple(each.paid(receipt.get("seconds")) for each in everyone if not each.seat.computer)

    # This comes first, so that a lost race ends here, and not on a player who was just deleted.
    tables.require_at(db, table.key, table.step)
    round_id = record_live_round(db, table.key.visitor, table.shoe_id, settlement)
    for seat in () if table.key.practice else seats:
        if (is_right := ramps.is_on_the_ramp(seat)) is not None:
            bet_checks.add(db, seat.player, round_id, is_right)

    position = table.record.position + len(receipt["cards"])
    opening = table.record._replace(seats=seats, position=position, moves=(), dealt_at=0)
    needs_shoe = not table.info.shoe_is_spent or table.info.has_spent(opening, table.shoe.size)
    finished = Finished(round_id, receipt, settlement.verdicts)
    return lifecycle.advance(db, table, opening, needs_shoe, finished)
