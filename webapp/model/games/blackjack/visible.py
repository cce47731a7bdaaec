"""What a player may see of a round. Templates and the coach get nothing else."""

from typing import Any

from webapp.model.cards import codes
from webapp.model.game import View
from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.payout import insurance_net, settle
from webapp.model.games.blackjack.round import Round, legal_moves
from webapp.model.shoe import Shoe


def view(state: Round) -> View:
    over = state.phase == "over"
    shown = state.dealer if over else Hand(state.dealer.cards[:1])
    hidden = state.dealer.cards[len(shown.cards) :]
    unseen = unseen_counts(state.shoe, state.next_card)
    if state.next_card <= state.shoe.size:
        for card in hidden:
            unseen[card.pips - 1] += 1
    return {
        "phase": state.phase,
        "turn": None if over else state.seat,
        "hand": None if over else state.hand,
        "legal": list(legal_moves(state)),
        "last": state.last and state.last._asdict(),
        "dealer": {
            "cards": codes(shown.cards) + ["back"] * len(hidden),
            "total": shown.total,
            "soft": shown.is_soft,
            "blackjack": shown.is_blackjack,
        },
        "seats": [_seat(box, state) for box in state.boxes],
        "unseen": unseen,
        "left": max(state.shoe.size - state.next_card, 0),
    }


def unseen_counts(shoe: Shoe, position: int) -> list[int]:
    """How many aces, twos, … and ten-value cards are left from `position` on."""
    return [shoe.pips.count(value, position) for value in range(1, 11)]


def _seat(box: Box, state: Round) -> dict[str, Any]:
    hands = [_hand(hand, state) for hand in box.hands]
    seat = {"bet": box.bet, "chips": box.spare, "insurance": box.insurance, "hands": hands}
    if state.phase != "over":
        return seat
    insured = insurance_net(box, state.dealer)
    net = insured + sum([hand["net"] for hand in hands])
    return seat | {"chips": box.chips + net, "net": net, "insurance_net": insured}


def _hand(hand: Hand, state: Round) -> dict[str, Any]:
    seen = {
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
