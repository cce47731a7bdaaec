"""A record is a round's opening plus its moves. It is small, and has no seed or hidden card.

These are named tuples because their JSON, plain arrays, is what the cookie and the store keep. A
new field goes last and has a default. Then older records still open.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from webapp.model.money import BUY_IN, CHIP, FIRST_BET

WINS = ("blackjack", "win")
LOSSES = ("lose", "bust", "surrender")
OUTCOMES = (*WINS, "push", *LOSSES)
USUAL_PENETRATION = 75
MOST_SEATS = 7  # at blackjack
MOST_HANDS = 3  # seats that one player may take
# Reading or replaying a record that is not what this release expects raises one of these.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)
_LETTERS = {"blackjack": "B", "win": "W", "push": "P"}


class Standing(NamedTuple):
    """How a player has done at one game."""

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

    def after(self, result: str, net: int, blackjacks: int = 0) -> Standing:
        won, lost = result in WINS, result in LOSSES
        streak = max(self.streak, 0) + 1 if won else self.streak
        streak = min(streak, 0) - 1 if lost else streak
        return self._replace(
            wins=self.wins + won,
            pushes=self.pushes + (result == "push"),
            losses=self.losses + lost,
            blackjacks=self.blackjacks + blackjacks,
            net=self.net + net,
            streak=streak,
            longest_won=max(self.longest_won, streak),
            longest_lost=max(self.longest_lost, -streak),
            recent=(self.recent + _LETTERS.get(result, "L"))[-5:],
        )

    def plus(self, other: Standing) -> Standing:
        """Two records as one. The streak and the last results are this one's, if it has any."""
        return (self if self.rounds else other)._replace(
            wins=self.wins + other.wins,
            pushes=self.pushes + other.pushes,
            losses=self.losses + other.losses,
            blackjacks=self.blackjacks + other.blackjacks,
            net=self.net + other.net,
            longest_won=max(self.longest_won, other.longest_won),
            longest_lost=max(self.longest_lost, other.longest_lost),
            best_times=tuple(sorted((*self.best_times, *other.best_times))[:3]),
        )

    def with_time(self, seconds: int) -> Standing:
        return self._replace(best_times=tuple(sorted((*self.best_times, seconds))[:3]))


class Bets(NamedTuple):
    """One seat's bets. Between rounds, nothing else is kept of an extra seat."""

    bet: int
    side: int = 0
    right_bet: int | None = None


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
    system: str | None = None  # its player's count, noted at the deal; None is Hi-Lo
    # Between rounds a player has one `Seat`. In a round, each of their extras is a seat of its own.
    extras: tuple[Bets, ...] = ()
    is_extra: bool = False  # it has the same player, and the same chips, as the seat before it
    right_hands: int | None = None  # by the ramp, if its player dealt another number

    @property
    def next_bet(self) -> int:
        """Give the last bet again, or as much of it as the chips allow."""
        return min(self.bet, self.chips // CHIP * CHIP)

    @property
    def next_side(self) -> int:
        return min(self.side, (self.chips - self.next_bet) // CHIP * CHIP)

    @property
    def all_bets(self) -> tuple[Bets, ...]:
        return (Bets(self.bet, self.side, self.right_bet), *self.extras)

    @property
    def places(self) -> list[Seat]:
        """List a player's seats. An extra one bets only what the seats before it leave."""
        if not self.extras:
            return [self]
        places, left = [self._replace(extras=())], self.chips
        for bet, side, right_bet in self.extras:
            left -= places[-1].next_bet + places[-1].next_side
            extra = places[0]._replace(chips=left, bet=bet, side=side, right_bet=right_bet)
            affordable = extra._replace(bet=extra.next_bet, side=extra.next_side)
            places.append(affordable._replace(chips=self.chips, is_extra=True))
        return places

    def with_hands(self, hands: int) -> Seat:
        """Give a player this many seats. A new one makes the same bet as their first."""
        return self._replace(extras=(*self.extras, *[Bets(self.bet)] * hands)[: hands - 1])


def by_player(seats: Sequence[Seat]) -> list[slice]:
    """Give the slice of `seats` that each player has, or each computer."""
    firsts = [index for index, seat in enumerate(seats) if not (index and seat.is_extra)]
    return [slice(*ends) for ends in pairwise([*firsts, len(seats)])]


def gathered(seats: Sequence[Seat]) -> Seat:
    """Make one player of their seats."""
    first, *others = seats
    extras = tuple(bets for seat in others for bets in seat.all_bets)
    return first._replace(extras=extras) if extras else first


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
    rules: str = ""  # as they are stored; `Info.rules_of` gives the value
    position: int = 0  # cards that had left the shoe before this round
    moves: tuple[Move, ...] = ()  # none between rounds; otherwise DEAL comes first
    dealt_at: int = 0  # at a game against the clock, in seconds since 1970
    penetration: int = USUAL_PENETRATION  # per cent of a shoe that is dealt
    computers: int = 0  # how many sit with the people, if seats are free
    computers_act: str = "after"  # or "before" the people

    @property
    def seats_before(self) -> int:
        """How many computers are ahead of the first player."""
        if self.computers_act == "after":
            return 0
        return min(self.computers, MOST_SEATS - len(self.places))

    @property
    def people(self) -> tuple[Seat, ...]:
        """Give each player once."""
        own = (self.seats[places] for places in by_player(self.seats))
        return tuple(gathered(seats) for seats in own if not seats[0].computer)

    @property
    def places(self) -> tuple[Seat, ...]:
        """The players' seats as they lie on the felt."""
        return tuple(place for seat in self.seats if not seat.computer for place in seat.places)

    @property
    def numbered_places(self) -> dict[int, Seat]:
        """Seats are numbered from 1 in the order of play, the computers' among them."""
        return dict(enumerate(self.places, self.seats_before + 1))

    @property
    def numbers(self) -> list[int]:
        """Give the number of each player's first seat."""
        return [self.seats_before + places.start + 1 for places in by_player(self.places)]

    @property
    def broke(self) -> list[int]:
        """List the players, from 0, who cannot bet."""
        return [index for index, seat in enumerate(self.seats) if seat.chips < CHIP]

    def with_its_computers(self) -> Record:
        """A receipt has no table's options, so these are read from the seats of its round."""
        count = sum(seat.computer for seat in self.seats)
        return self._replace(
            computers=count, computers_act="before" if self.seats[0].computer else "after"
        )

    def with_seat(self, index: int, seat: Seat) -> Record:
        return self._replace(seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


def read_record(stored: str | Sequence[Any]) -> Record:
    """Read a record from the store or the session. A damaged one has no seats, and is repaired."""
    try:
        return load_record(json.loads(stored) if isinstance(stored, str) else stored)
    except DAMAGE:
        return Record(seats=())


def load_record(data: Sequence[Any]) -> Record:
    record = Record(*data)
    return record._replace(
        seats=tuple(map(_load_seat, record.seats)), moves=tuple(map(_load_move, record.moves))
    )


def load_standing(data: Sequence[Any]) -> Standing:
    standing = Standing(*data)
    return standing._replace(best_times=tuple(standing.best_times))


def _load_seat(data: Sequence[Any]) -> Seat:
    seat = Seat(*data)
    extras = tuple(Bets(*extra) for extra in seat.extras)
    return seat._replace(standing=load_standing(seat.standing), extras=extras)


def _load_move(data: Sequence[Any]) -> Move:
    move = Move(*data)
    return move._replace(cards=tuple(move.cards))
