"""This module gives what a player may see of a round. Pages and the coach get nothing else."""

from typing import NotRequired, TypedDict

from webapp.model.cards import CARDS, codes
from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.payout import insurance_net, settle
from webapp.model.games.blackjack.round import Played, Round, choices, legal_moves
from webapp.model.games.blackjack.rules import Rules
from webapp.model.view import HandView, SeatView, View


class CountedHand(HandView):
    total: int
    soft: bool
    blackjack: bool


class StakedHand(CountedHand):
    stake: int
    ended_by: str | None
    net: NotRequired[int]  # once the round is over


class BoxView(SeatView[StakedHand]):
    bet: int
    chips: int  # besides its stakes
    insurance: int
    net: NotRequired[int]  # these two once the round is over
    insurance_net: NotRequired[int]


class LastMove(TypedDict):
    move: str
    seat: int
    hand: int


class BlackjackView(View):
    seats: list[BoxView]
    phase: str
    hand: int | None  # which of the seat's hands is in play
    last: LastMove | None
    dealer: CountedHand
    unseen: list[int]  # as `Shoe.values_left`, with the hole card among them
    left: int


def view(state: Round) -> BlackjackView:
    over = state.phase == "over"
    shown = state.dealer if over else Hand(state.dealer.cards[:1])
    hidden = state.dealer.cards[len(shown.cards) :]
    unseen = state.shoe.values_left(state.next_card)
    if state.next_card <= state.shoe.size:
        for card in hidden:
            unseen[card.pips - 1] += 1
    return {
        "phase": state.phase,
        "turn": None if over else state.seat,
        "hand": None if over else state.hand,
        "legal": list(legal_moves(state)),
        "last": _last_move(state.last) if state.last else None,
        "dealer": {
            "cards": codes(shown.cards) + ["back"] * len(hidden),
            "total": shown.total,
            "soft": shown.is_soft,
            "blackjack": shown.is_blackjack,
        },
        "seats": [_box(box, state) for box in state.boxes],
        "unseen": unseen,
        "left": max(state.shoe.size - state.next_card, 0),
    }


def hands_of(box: BoxView) -> tuple[Hand, ...]:
    from_split = len(box["hands"]) > 1
    cards = (tuple(CARDS[code] for code in hand["cards"]) for hand in box["hands"])
    return tuple(Hand(held, from_split=from_split) for held in cards)


def unaffordable(seen: BlackjackView, rules: Rules) -> list[str]:
    """List the moves that the hand in play could make if its seat had more chips."""
    if seen["phase"] != "play" or seen["turn"] is None or seen["hand"] is None:
        return []
    box = seen["seats"][seen["turn"]]
    if box["chips"] >= box["bet"]:
        return []
    hands = hands_of(box)
    with_chips = choices(hands[seen["hand"]], Box(box["bet"], box["bet"], hands), rules)
    return [move for move in with_chips if move not in seen["legal"]]


def _last_move(played: Played) -> LastMove:
    return {"move": played.move, "seat": played.seat, "hand": played.hand}


def _box(box: Box, state: Round) -> BoxView:
    hands = [_hand(hand, state) for hand in box.hands]
    seen: BoxView = {"bet": box.bet, "chips": box.spare, "insurance": box.insurance, "hands": hands}
    if state.phase == "over":
        insured = insurance_net(box, state.dealer)
        seen["net"] = insured + sum(hand["net"] for hand in hands)
        seen["insurance_net"] = insured
        seen["chips"] = box.chips + seen["net"]
    return seen


def _hand(hand: Hand, state: Round) -> StakedHand:
    seen: StakedHand = {
        "cards": codes(hand.cards),
        "total": hand.total,
        "soft": hand.is_soft,
        "blackjack": hand.is_blackjack,
        "stake": hand.stake,
        "ended_by": hand.ended_by,
    }
    if state.phase == "over":
        seen["outcome"], seen["net"] = settle(hand, state.dealer, state.rules)
    return seen
