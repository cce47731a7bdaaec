"""In High-Low, two players draw a card each, and the higher rank wins. The ace is lowest."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from webapp.model.cards import Card, codes
from webapp.model.game import Info, SetUp, outcomes_by_merit
from webapp.model.games.one_card import Draw, apply, legal_moves, seats_shown, start
from webapp.model.reading.names import default_name
from webapp.model.results import RoundResult, SeatResult
from webapp.model.view import View

__all__ = [
    "INFO",
    "Log",
    "Tracker",
    "apply",
    "legal_moves",
    "play",
    "round_result",
    "start",
    "view",
]

INFO = Info("high-low", "High-Low", seats=range(2, 3), lookback=8, set_up=SetUp(first_seats=2))
DEFAULT_NAMES = (default_name(1), default_name(2))


class Tracker(Protocol):
    """A tracker is told of a game's events."""

    def game_started(self, names: Sequence[str]) -> None: ...

    def cards_drawn(self, names: Sequence[str], cards: Sequence[Card]) -> None: ...


class Log:
    """A log is the tracker whose lines the table shows."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def game_started(self, names: Sequence[str]) -> None:
        self.lines.append("Started a new game of High Low")

    def cards_drawn(self, names: Sequence[str], cards: Sequence[Card]) -> None:
        second = names[1].lower() if names[1] in DEFAULT_NAMES else names[1]
        self.lines.append(
            f"{names[0]} drew {cards[0].with_article}, {second} drew {cards[1].with_article}."
        )


def play(
    draws: Iterable[Sequence[Card]], tracker: Tracker, names: Sequence[str] = DEFAULT_NAMES
) -> list[int | None]:
    """Play a round for each pair of cards. Return each round's winning seat, or None for a tie."""
    tracker.game_started(names)
    winners: list[int | None] = []
    for first, second in draws:
        tracker.cards_drawn(names, (first, second))
        winners.append(None if first.rank == second.rank else int(second.rank > first.rank))
    return winners


def round_result(state: Draw) -> RoundResult:
    ranks = _ranks(state)
    return RoundResult(codes(state.cards), tuple(map(SeatResult, outcomes_by_merit(ranks), ranks)))


class HighLowView(View):
    winner: int | None
    log: list[str]


def view(state: Draw) -> HighLowView:
    log = Log()
    [winner] = play([state.cards], log, state.names)
    seats = seats_shown(state, outcomes_by_merit(_ranks(state)))
    return {"turn": None, "legal": [], "seats": seats, "winner": winner, "log": log.lines}


def _ranks(state: Draw) -> list[int]:
    return [card.rank.value for card in state.cards]
