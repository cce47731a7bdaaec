"""Rivals are the computer players that a lone player meets in a match.

They play the strategy chart, and their next bets are always on show.
"""

from dataclasses import replace

from webapp.friends.room import Chair, Room
from webapp.model.money import CHIP, MAX_BET
from webapp.model.record import computer_seats

USUAL_BETS = (25 * CHIP, 100 * CHIP)  # one rival is careful, and the other bold
_FIRST_NUMBER = 2  # the player has seat 1


def fresh_rivals() -> tuple[Chair, ...]:
    seats = enumerate(computer_seats(len(USUAL_BETS)), _FIRST_NUMBER)
    return tuple(Chair(number, "", seat, "") for number, seat in seats)


def with_next_bets(room: Room) -> Room:
    """Set each rival's bet. In the last round, one that is behind bets enough to take the lead."""
    if room.duel:  # whose computer bets in its turn
        return room
    most_chips = max((chair.seat.chips for chair in room.contenders), default=0)
    is_last_round, rivals = room.played + 1 == room.rounds, []
    for rival, usual in zip(room.rivals, USUAL_BETS, strict=False):
        wanted = max(usual, most_chips - rival.seat.chips + usual if is_last_round else 0)
        bet = min(wanted, rival.seat.chips, MAX_BET) // CHIP * CHIP
        rivals.append(replace(rival, seat=rival.seat._replace(bet=bet)))
    return replace(room, rivals=tuple(rivals))
