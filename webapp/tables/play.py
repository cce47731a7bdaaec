"""Every move of every game goes through this module: replay, apply, and commit once.

The caller loads the table and checks its step before, and sets the session only after.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from webapp.coach import judge
from webapp.coach.counting.ramp import Ramp
from webapp.coach.counting.systems import HI_LO, System
from webapp.model.errors import IllegalMove
from webapp.model.money import Wager
from webapp.model.record import DEAL, Move, Record, Seat
from webapp.model.shoe import check_cut
from webapp.store import Store, shoes
from webapp.tables import dealing, lifecycle, ramps, settle
from webapp.tables.table import Table
from webapp.words import _


class Counting(NamedTuple):
    """What the players have asked to be judged by, beyond the chart."""

    ramp: Ramp | None = None  # in chips
    uses_indices: bool = False
    system: System = HI_LO

    def noted_on(self, seat: Seat) -> Seat:
        return seat._replace(uses_indices=self.uses_indices, system=self.system.noted)


NOT_COUNTING = Counting()
Strategy = Callable[[Table], str]  # a computer's, at blackjack


def deal(
    store: Store,
    table: Table,
    wagers: Sequence[Wager] = (),
    cut: str = "",
    counting: Counting = NOT_COUNTING,
) -> Table:
    table.require_between_rounds()
    seats = list(table.info.seats_to_deal(table.record))
    for index, (bet, side) in enumerate(wagers, table.record.seats_before):
        seats[index] = seats[index]._replace(bet=bet, side=side)
    if table.info.coached:
        seats = _noted(table, seats, counting)
    if cut and table.may_cut:
        check_cut(cut)
        table = replace(table, shoe=dealing.with_cut(table.shoe, cut))
    dealt_at = int(time.time()) if table.info.timed else 0
    record = table.record._replace(seats=tuple(seats), moves=(DEAL,), dealt_at=dealt_at)
    return _commit(store, table, record)


def _noted(table: Table, seats: list[Seat], counting: Counting) -> list[Seat]:
    right_bets: Sequence[int | None] = [None] * len(seats)
    right_hands = right_bets
    if counting.ramp:
        count = table.count_before_the_round(counting.system)
        right_bets = ramps.right_bets(seats, counting.ramp, count)
        right_hands = ramps.right_hands(seats, counting.ramp, count)
    return [
        seat
        if seat.computer
        else counting.noted_on(seat)._replace(right_bet=bet, right_hands=hands)
        for seat, bet, hands in zip(seats, right_bets, right_hands, strict=True)
    ]


def move(store: Store, table: Table, chosen: Move, graded: bool = False) -> Table:
    """Make a move. If `graded`, a round that it ends is stored with the coach's verdicts."""
    if not table.in_round:
        raise IllegalMove(_("No round is in play. Deal first."))
    record = table.record._replace(moves=(*table.record.moves, chosen))
    return _commit(store, table, record, graded)


def _commit(store: Store, table: Table, record: Record, graded: bool = False) -> Table:
    played = after_the_computer(replace(table, record=record))
    is_over = not table.game.legal_moves(played.states[-1])
    # The settlement is worked out first, so that the transaction holds its lock only to write.
    settlement = settle.work_out(played, graded) if is_over else None
    with store.writing(table.key.visitor) as db:
        if table.may_cut and table.shoe.cut:
            shoes.set_cut(db, table.shoe_id, table.shoe.cut)
        if settlement:
            return settle.write(db, played, settlement)
        return lifecycle.advance(db, table, played.record)


def by_the_chart(table: Table) -> str:
    return judge.by_the_chart(table.game.view(table.states[-1]), table.rules)


def after_the_computer(table: Table, strategy: Strategy = by_the_chart) -> Table:
    while chosen := _computers_move(table, strategy):
        table = replace(table, record=table.record._replace(moves=(*table.record.moves, chosen)))
    return table


def _computers_move(table: Table, strategy: Strategy) -> Move | None:
    if table.info.opponent.move:
        return table.info.opponent.move(table.states[-1])
    view = table.view if any(seat.computer for seat in table.record.seats) else None
    if view is None or view["turn"] is None or not table.record.seats[view["turn"]].computer:
        return None
    return Move(strategy(table))
