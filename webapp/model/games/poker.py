"""In five-card draw, each seat exchanges cards once before the showdown.

On one page, all people's cards are face up.
"""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import NotRequired

from webapp.model.cards import Card, codes
from webapp.model.errors import IllegalMove, quoted
from webapp.model.game import (
    Info,
    Opponent,
    Picking,
    SetUp,
    WithFriends,
    outcomes_by_merit,
    replaced,
    require_legal,
)
from webapp.model.notation import read_card
from webapp.model.poker_hands import best_hand
from webapp.model.ranking.poker_draws import discards
from webapp.model.ranking.poker_showdown import showdown
from webapp.model.reading.names import shown_name
from webapp.model.record import Move, Record
from webapp.model.results import RoundResult, SeatResult
from webapp.model.shoe import Shoe
from webapp.model.view import HandView, SeatView, View
from webapp.words import _


@dataclass(frozen=True)
class Round:
    shoe: Shoe
    names: tuple[str, ...]
    hands: tuple[tuple[Card, ...], ...]
    drawn: tuple[tuple[Card, ...], ...] = ()  # by each seat that has had its turn
    computer: int | None = None  # its seat

    @property
    def next_card(self) -> int:
        return 5 * len(self.hands) + sum(map(len, self.drawn))


def computer_move(state: Round) -> Move | None:
    if len(state.drawn) != state.computer:
        return None
    return Move("draw", tuple(card.code for card in discards(state.hands[state.computer])))


class PokerHandView(HandView):
    category: NotRequired[str]  # these two unless it is face down
    counting: NotRequired[list[str]]  # what makes the hand; at the showdown, what decides


class PokerView(View):
    seats: list[SeatView[PokerHandView]]
    drawn: list[list[str]]


def conceal(seen: PokerView, own: Container[int]) -> PokerView:
    if not seen["legal"]:
        return seen
    face_down: SeatView[PokerHandView] = {"hands": [{"cards": ["back"] * 5}]}
    seats = [shown if seat in own else face_down for seat, shown in enumerate(seen["seats"])]
    drawn = [new if seat in own else ["back"] * len(new) for seat, new in enumerate(seen["drawn"])]
    return {"turn": seen["turn"], "legal": seen["legal"], "seats": seats, "drawn": drawn}


INFO = Info(
    "poker",
    _("Poker"),
    seats=range(1, 6),
    set_up=SetUp(first_seats=2),
    picking=Picking({"draw": "discard"}, spell=lambda typed: read_card(typed).code),
    opponent=Opponent(computer_move),
    friends=WithFriends(absent_moves=("draw",), conceal=conceal),
)


def start(record: Record, shoe: Shoe) -> Round:
    seats = len(record.seats)
    cards = shoe.deal(0, 5 * seats)
    names = tuple(seat.name for seat in record.seats)
    computer = next((place for place, seat in enumerate(record.seats) if seat.computer), None)
    return Round(shoe, names, tuple(cards[seat::seats] for seat in range(seats)), computer=computer)


def legal_moves(state: Round) -> tuple[str, ...]:
    return ("draw",) if len(state.drawn) < len(state.hands) else ()


def apply(state: Round, move: Move) -> Round:
    require_legal(move, legal_moves(state))
    seat = len(state.drawn)
    given_up = [read_card(code) for code in move.cards]
    for card in given_up:
        if card not in state.hands[seat]:
            raise IllegalMove(
                _(
                    "The %(card)s is not in %(name)s's hand.",
                    card=card.name,
                    name=shown_name(state.names[seat]),
                )
            )
        if given_up.count(card) > 1:
            raise IllegalMove(_("%(typed)s can be discarded only once.", typed=quoted(card.code)))
    drawn = state.shoe.deal(state.next_card, len(given_up))
    fresh = iter(drawn)
    hand = tuple(next(fresh) if card in given_up else card for card in state.hands[seat])
    return replace(state, hands=replaced(state.hands, seat, hand), drawn=(*state.drawn, drawn))


def view(state: Round) -> PokerView:
    legal = legal_moves(state)
    ranked = [best_hand(cards) for cards in state.hands]
    hands: list[PokerHandView] = [
        {
            "cards": codes(cards),
            "category": hand.category,
            "counting": codes(hand.making),
        }
        for cards, hand in zip(state.hands, ranked, strict=True)
    ]
    if legal and state.computer is not None:
        hands[state.computer] = {"cards": ["back"] * 5}
    seen: PokerView = {
        "turn": len(state.drawn) if legal else None,
        "legal": list(legal),
        "drawn": [codes(cards) for cards in state.drawn],
        "seats": [{"hands": [hand]} for hand in hands],
    }
    if not legal:
        counting = showdown(ranked).counting
        outcomes = _outcomes([hand.strength for hand in ranked])
        for hand, outcome, cards in zip(hands, outcomes, counting, strict=True):
            hand["outcome"], hand["counting"] = outcome, codes(cards)
    return seen


def round_result(state: Round) -> RoundResult:
    strengths = [best_hand(cards).strength for cards in state.hands]
    cards = codes(state.shoe.deal(0, state.next_card))
    return RoundResult(cards, tuple(map(SeatResult, _outcomes(strengths), strengths)))


def _outcomes(strengths: list[int]) -> list[str]:
    # Alone there is nobody to beat, so the hand is neither won nor lost.
    return outcomes_by_merit(strengths) if len(strengths) > 1 else ["push"]
