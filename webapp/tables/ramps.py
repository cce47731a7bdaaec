"""What a ramp, which is in chips, asks of a player, and whether their bets fit."""

from collections.abc import Sequence

from webapp.coach.counting.count import Count
from webapp.coach.counting.ramp import Ramp, as_judged_by_eye, fits_ramp, hands_at
from webapp.model.money import CHIP, MAX_BET
from webapp.model.record import Seat, by_player


def bet_wanted(ramp: Ramp, count: Count, chips: int, has_computers: bool) -> int:
    """Give the ramp's next bet, as far as these chips and this table can follow it."""
    # A round is dealt only if someone plays, so without computers a 0 becomes the least bet.
    wanted = max(int(ramp.at(count.working)) * CHIP, 0 if has_computers else CHIP)
    return min(wanted, _most(chips))


def right_bets(seats: Sequence[Seat], ramp: Ramp, count: Count) -> list[int | None]:
    """Give each seat's own bet if it fits, or else the one wanted. None means no verdict.

    A seat that is left empty is judged only by `right_hands`.
    """
    verdicts: list[int | None] = []
    has_computers = any(seat.computer for seat in seats)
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
                verdicts.append(bet_wanted(ramp, count, chips, has_computers))
            chips -= seat.bet
    return verdicts


def right_hands(seats: Sequence[Seat], ramp: Ramp, count: Count) -> list[int | None]:
    """Give the hands that each seat's player should have played, if they played another number."""
    verdicts: list[int | None] = []
    for places in by_player(seats):
        own = seats[places]
        played, bet = sum(seat.bet > 0 for seat in own), ramp.at(count.working) * CHIP
        fitting = {hands_at(working, ramp.two_hands_from) for working in as_judged_by_eye(count)}
        is_short = own[0].chips < min(bet, MAX_BET) + CHIP  # nothing is left for a second hand
        is_judged = ramp.two_hands_from is not None and played and not own[0].computer
        is_wrong = (
            is_judged and played not in fitting and not (played == 1 and (is_short or not bet))
        )
        verdicts += [hands_at(count.working, ramp.two_hands_from) if is_wrong else None] * len(own)
    return verdicts


def is_on_the_ramp(player: Seat) -> bool | None:
    """Say whether all of a player's bets fitted, or None if they were not judged."""
    fits = [each.right_bet == each.bet for each in player.all_bets if each.right_bet is not None]
    return all(fits) and not player.right_hands if fits else None


def _most(chips: int) -> int:
    return min(chips // CHIP * CHIP, MAX_BET)
