"""What High-Low and Ace of Spades share: a card to each seat, and the round is over."""

from dataclasses import dataclass

from webapp.model.cards import Card, codes
from webapp.model.game import Ending, Result, View, require_legal
from webapp.model.record import Move, Record
from webapp.model.shoe import Shoe


@dataclass(frozen=True)
class Draw:
    names: tuple[str, ...]
    cards: tuple[Card, ...]


def start(record: Record, shoe: Shoe) -> Draw:
    return Draw(tuple(seat.name for seat in record.seats), shoe.deal(0, len(record.seats)))


def legal_moves(state: Draw) -> tuple[str, ...]:
    return ()


def apply(state: Draw, move: Move) -> Draw:
    require_legal(move, legal_moves(state))
    return state


def ending(state: Draw, outcomes: list[str], merits: list[int]) -> Ending:
    return Ending(codes(state.cards), tuple(map(Result, outcomes, merits)))


def shown(ended: Ending) -> View:
    hands = zip(ended.cards, ended.results, strict=True)
    return {
        "turn": None,
        "legal": [],
        "seats": [{"hands": [{"cards": [c], "outcome": result.outcome}]} for c, result in hands],
    }
