"""A record is a round's opening plus its moves. It is small, and has no seed or hidden card.

These are named tuples because their JSON, plain arrays, is what the cookie and the store keep. A
new field goes last and has a default. Then older records still open, and so do newer ones, which a
server meets in the middle of an upgrade, or after one is rolled back.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from webapp.model.money import BUY_IN, CHIP, FIRST_BET

WINS = ("blackjack", "win")
LOSSES = ("lose", "bust", "surrender")
OUTCOMES = (*WINS, "push", *LOSSES)
USUAL_PENETRATION = 75
_LETTERS = {"blackjack": "B", "win": "W", "push": "P"}


class Standing(NamedTuple):
    """A standing says how a player has done at one game."""

    wins: int = 0
    pushes: int = 0
    losses: int = 0
    blackjacks: int = 0
    net: int = 0
    streak: int = 0  # wins in a row, or below zero losses; a push leaves it alone
    longest_won: int = 0
    longest_lost: int = 0
    recent: str = ""  # the last five results, oldest first
    best_times: tuple[int, ...] = ()  # in seconds, at a game against the clock

    @property
    def rounds(self) -> int:
        return self.wins + self.pushes + self.losses

    def after(self, result: str, net: int) -> Standing:
        won, lost = result in WINS, result in LOSSES
        streak = max(self.streak, 0) + 1 if won else self.streak
        streak = min(streak, 0) - 1 if lost else streak
        return self._replace(
            wins=self.wins + won,
            pushes=self.pushes + (result == "push"),
            losses=self.losses + lost,
            blackjacks=self.blackjacks + (result == "blackjack"),
            net=self.net + net,
            streak=streak,
            longest_won=max(self.longest_won, streak),
            longest_lost=max(self.longest_lost, -streak),
            recent=(self.recent + _LETTERS.get(result, "L"))[-5:],
        )

    def with_time(self, seconds: int) -> Standing:
        return self._replace(best_times=tuple(sorted((*self.best_times, seconds))[:3]))


class Seat(NamedTuple):
    name: str
    player: int = 0
    chips: int = BUY_IN  # before this round's stakes
    bet: int = FIRST_BET  # this round's, or between rounds the last one
    standing: Standing = Standing()
    computer: bool = False  # it is no player, and sits only while a round is in play
    # These two are noted at the deal, so that no later preference changes how it is judged.
    uses_indices: bool = False
    right_bet: int | None = None  # by the ramp, if there was one; `bet` itself if that fits
    side: int = 0  # the side bet, kept as `bet` is

    @property
    def next_bet(self) -> int:
        """Give the last bet again, or as much of it as the chips allow."""
        return min(self.bet, self.chips // CHIP * CHIP)

    @property
    def next_side(self) -> int:
        return min(self.side, (self.chips - self.next_bet) // CHIP * CHIP)


class Move(NamedTuple):
    name: str
    cards: tuple[str, ...] = ()
    seat: int | None = None  # from 0; only where players do not take turns


DEAL = Move("deal")
COMPUTER = Seat("Computer", computer=True)


def computer_seats(count: int) -> tuple[Seat, ...]:
    if count == 1:
        return (COMPUTER,)
    return tuple(COMPUTER._replace(name=f"{COMPUTER.name} {n}") for n in range(1, count + 1))


class Record(NamedTuple):
    seats: tuple[Seat, ...]
    rules: str = ""  # the choices that differ from the defaults, as in `decks=2&soft17=hit`
    position: int = 0  # cards that had left the shoe before this round
    moves: tuple[Move, ...] = ()  # none between rounds; otherwise DEAL comes first
    dealt_at: int = 0  # at a game against the clock, in seconds since 1970
    penetration: int = USUAL_PENETRATION  # per cent of a shoe that is dealt
    computers: int = 0  # how many computers sit after the people, if seats are free

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.computer)

    @property
    def broke(self) -> list[int]:
        """List the numbers of the seats that cannot bet."""
        return [number for number, seat in enumerate(self.seats, 1) if seat.chips < CHIP]

    def with_seat(self, index: int, seat: Seat) -> Record:
        return self._replace(seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


def load_record(data: Sequence[Any]) -> Record:
    record = _from_known_fields(Record, data)
    return record._replace(
        seats=tuple(map(_load_seat, record.seats)), moves=tuple(map(_load_move, record.moves))
    )


def load_standing(data: Sequence[Any]) -> Standing:
    standing = _from_known_fields(Standing, data)
    return standing._replace(best_times=tuple(standing.best_times))


def _load_seat(data: Sequence[Any]) -> Seat:
    seat = _from_known_fields(Seat, data)
    return seat._replace(standing=load_standing(seat.standing))


def _load_move(data: Sequence[Any]) -> Move:
    move = _from_known_fields(Move, data)
    return move._replace(cards=tuple(move.cards))


Part = TypeVar("Part", Record, Seat, Standing, Move)


def _from_known_fields(kind: type[Part], data: Sequence[Any]) -> Part:
    return kind(*data[: len(kind._fields)])
