"""This module says what a ramp asks of a seat, and whether the seat's bet fits it."""

from collections.abc import Sequence

from webapp.coach.count import fits_ramp, on_ramp
from webapp.model.money import CHIP, MAX_BET
from webapp.model.record import Seat
from webapp.tables.table import Table


def bet_wanted(table: Table, seat: Seat, ramp: Sequence[int]) -> int:
    """Give the ramp's next bet, as far as this seat and this table can follow it."""
    # A round is dealt only if someone plays, so without computers a 0 becomes the least bet.
    has_computers = table.info.seats_to_deal(table.record)[-1].computer
    wanted = max(on_ramp(ramp, table.count_before_the_round.true), 0 if has_computers else CHIP)
    return min(wanted, _most(seat))


def right_bet(table: Table, seat: Seat, ramp: Sequence[int]) -> int | None:
    """Give the seat's own bet if it fits, or else the one wanted. None means no verdict."""
    if not (ramp and _most(seat)):
        return None
    fits = fits_ramp(seat.bet, ramp, table.count_before_the_round.true, _most(seat))
    return seat.bet if fits else bet_wanted(table, seat, ramp)


def _most(seat: Seat) -> int:
    return min(seat.chips // CHIP * CHIP, MAX_BET)
