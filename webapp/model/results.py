"""How a round ended: for each seat, and for each player over all of their seats."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.record import Seat, by_player, gathered


class SeatResult(NamedTuple):
    outcome: str | None  # None if it sat out
    merit: int = 0  # the higher did better, between seats
    net: int = 0
    side_net: int = 0  # the part of `net` that came from a side bet
    seats: int = 1  # that were played for it
    hands: tuple[str, ...] = ()  # each one's own outcome, in a game where that may differ
    decisions: int = 0  # moves for the coach to grade
    may_set_time: bool = False  # finished alone and unaided

    @property
    def blackjacks(self) -> int:
        """How many blackjacks were paid, whatever the other stakes did."""
        return self.hands.count("blackjack")


class RoundResult(NamedTuple):
    cards: list[str]  # all that were dealt, in order
    results: tuple[SeatResult, ...]


class PlayerResult(NamedTuple):
    """A player or a computer, and their round over all of their seats."""

    seat: Seat  # with any extras inside it
    result: SeatResult

    @property
    def bets(self) -> list[int]:
        return [each.bet for each in self.seat.all_bets if each.bet]

    def paid(self, seconds: int | None = None) -> Seat:
        """The seat with its chips and standing as the round leaves them."""
        seat, result = self
        if result.outcome is None:
            return seat
        standing = seat.standing.after(result.outcome, result.net, result.blackjacks)
        if result.may_set_time and seconds is not None:
            standing = standing.with_time(seconds)
        return seat._replace(chips=seat.chips + result.net, standing=standing)


def player_results(seats: Sequence[Seat], results: Sequence[SeatResult]) -> list[PlayerResult]:
    """Each player's result. Seats beyond the results were not dealt in, and are left out."""
    dealt_in = seats[: len(results)]
    return [
        PlayerResult(gathered(dealt_in[own]), combined(results[own])) for own in by_player(dealt_in)
    ]


def combined(results: Sequence[SeatResult]) -> SeatResult:
    """One result from those of a player's seats. The round is won or lost by their net."""
    played = [result for result in results if result.outcome]
    if len(played) <= 1:
        return (played or results)[0]
    net, outcomes = sum(each.net for each in played), {each.outcome for each in played}
    won = "blackjack" if "blackjack" in outcomes else "win"
    by_net = "lose" if net < 0 else won if net else "push"
    return SeatResult(
        outcomes.pop() if len(outcomes) == 1 else by_net,
        merit=net,
        net=net,
        side_net=sum(each.side_net for each in played),
        seats=len(played),
        hands=tuple(outcome for each in played for outcome in each.hands),
        decisions=sum(each.decisions for each in played),
    )
