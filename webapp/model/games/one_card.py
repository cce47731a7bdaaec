"""High-Low and Ace of Spades share this round: each seat gets a card, and it is over."""

from dataclasses import dataclass

from webapp.model.cards import Card
from webapp.model.game import require_legal
from webapp.model.record import Move, Record
from webapp.model.shoe import Shoe
from webapp.model.view import HandView, SeatView


@dataclass(frozen=True)
class Draw:
    cards: tuple[Card, ...]


def start(record: Record, shoe: Shoe) -> Draw:
    return Draw(shoe.deal(0, len(record.seats)))


def legal_moves(state: Draw) -> tuple[str, ...]:
    return ()


def apply(state: Draw, move: Move) -> Draw:
    require_legal(move, legal_moves(state))
    return state


def seats_shown(state: Draw, outcomes: list[str]) -> list[SeatView[HandView]]:
    return [
        {"hands": [{"cards": [card.code], "outcome": outcome}]}
        for card, outcome in zip(state.cards, outcomes, strict=True)
    ]
