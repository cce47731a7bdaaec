"""In High-Low, two players draw a card each, and the higher rank wins. The ace is lowest."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from webapp.model.cards import Card, codes
from webapp.model.game import Info, SetUp, outcomes_by_merit
from webapp.model.games.one_card import Draw, apply, legal_moves, seats_shown, start
from webapp.model.reading.names import default_name, shown_name
from webapp.model.results import RoundResult, SeatResult
from webapp.model.view import View
from webapp.words import _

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

INFO = Info("high-low", _("High-Low"), seats=range(2, 3), lookback=8, set_up=SetUp(first_seats=2))
DEFAULT_NAMES = (default_name(1), default_name(2))


class Tracker(Protocol):
    """A tracker is told of a game's events."""

    def game_started(self, names: Sequence[str]) -> None: ...

    def cards_drawn(self, names: Sequence[str], cards: Sequence[Card]) -> None: ...


class Log:
    """The tracker whose lines the table shows."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def game_started(self, names: Sequence[str]) -> None:
        self.lines.append(str(_("Started a new game of High Low")))

    def cards_drawn(self, names: Sequence[str], cards: Sequence[Card]) -> None:
        said = _("%(first)s drew %(card)s, %(second)s drew %(other)s.")
        if names[1] == DEFAULT_NAMES[1]:
            said = _("%(first)s drew %(card)s, player 2 drew %(other)s.")
        first, second = map(shown_name, names)
        card, other = (each.with_article for each in cards)
        self.lines.append(str(said.fill(first=first, card=card, second=second, other=other)))


def play(
    draws: Iterable[Sequence[Card]], tracker: Tracker, names: Sequence[str] = DEFAULT_NAMES
) -> list[int | None]:
    """Play a round for each pair of cards. Return each round's winning seat, or None for a tie."""
    tracker.game_started(names)
    winners: list[int | None] = []
    for first, second in draws:
        tracker.cards_drawn(names, (first, second))
        winners.append(_winner(first, second))
    return winners


def round_result(state: Draw) -> RoundResult:
    ranks = _ranks(state)
    return RoundResult(codes(state.cards), tuple(map(SeatResult, outcomes_by_merit(ranks), ranks)))


class HighLowView(View):
    winner: int | None


def view(state: Draw) -> HighLowView:
    seats = seats_shown(state, outcomes_by_merit(_ranks(state)))
    return {"turn": None, "legal": [], "seats": seats, "winner": _winner(*state.cards)}


def _winner(first: Card, second: Card) -> int | None:
    return None if first.rank == second.rank else int(second.rank > first.rank)


def _ranks(state: Draw) -> list[int]:
    return [card.rank.value for card in state.cards]
