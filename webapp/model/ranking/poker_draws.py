"""The cards to exchange at five-card draw, seeing only one hand."""

from collections.abc import Sequence
from itertools import combinations

from webapp.model.cards import Card, Rank
from webapp.model.poker_hands import ACE_HIGH, best_hand, height


def discards(cards: Sequence[Card]) -> list[Card]:
    keep = _worth_keeping(cards)
    return [card for card in cards if card not in keep]


def _worth_keeping(cards: Sequence[Card]) -> Sequence[Card]:
    hand = best_hand(cards)
    if hand.category != "high card":
        return hand.making
    fours = list(combinations(hand.cards, 4))
    draws = [*filter(_is_one_suit, fours), *filter(_is_open_at_both_ends, fours)]
    if draws:
        return draws[0]
    return [card for card in hand.cards[:2] if height(card) >= Rank.JACK] or hand.cards[:1]


def _is_one_suit(cards: Sequence[Card]) -> bool:
    return len({card.suit for card in cards}) == 1


def _is_open_at_both_ends(falling: Sequence[Card]) -> bool:
    top, bottom = height(falling[0]), height(falling[-1])
    return top - bottom == 3 and top < ACE_HIGH
