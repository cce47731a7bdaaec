"""This module says what a ramp, which is in chips, asks of a player, and whether their bets fit."""

from collections.abc import Sequence

from webapp.coach.count import Count
from webapp.coach.ramp import Ramp, fits_ramp
from webapp.model.money import CHIP, MAX_BET
from webapp.model.record import Seat, by_player


def bet_wanted(ramp: Ramp, count: Count, chips: int, has_computers: bool) -> int:
    """Give the ramp's next bet, as far as these chips and this table can follow it."""
    # A round is dealt only if someone plays, so without computers a 0 becomes the least bet.
    wanted = max(int(ramp.at(count.working)) * CHIP, 0 if has_computers else CHIP)
    return min(wanted, _most(chips))


def right_bets(seats: Sequence[Seat], ramp: Ramp, count: Count) -> list[int | None]:
    """Give each seat's own bet if it fits, or else the one wanted. None means no verdict.

    A ramp does not say how many seats to play, so one that is left empty is not judged.
    """
    verdicts: list[int | None] = []
    for places in by_player(seats):
        own = seats[places]
        chips, plays = own[0].chips, any(seat.bet for seat in own)
        for seat in own:
            is_judged = bool(seat.bet) if plays else not seat.is_extra
            if seat.computer or not (is_judged and _most(chips)):
                verdicts.append(None)
            elif fits_ramp(seat.bet, ramp.times(CHIP), count, _most(chips)):
                verdicts.append(seat.bet)
            else:
                verdicts.append(bet_wanted(ramp, count, chips, seats[-1].computer))
            chips -= seat.bet
    return verdicts


def _most(chips: int) -> int:
    return min(chips // CHIP * CHIP, MAX_BET)
