"""Ranking poker hands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from webapp.model.cards import DECK, Card
from webapp.model.errors import Refusal, Unreadable
from webapp.model.notation import read_lines

CATEGORIES = (
    "high card",
    "one pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
)
MOST_HANDS = 200
ACE_HIGH = 14
_BY_SHAPE = {
    (1, 1, 1, 1, 1): "high card",
    (2, 1, 1, 1): "one pair",
    (2, 2, 1): "two pair",
    (3, 1, 1): "three of a kind",
    (3, 2): "full house",
    (4, 1): "four of a kind",
}
_CARDS_THAT_MAKE = dict(zip(CATEGORIES, (1, 2, 4, 3, 5, 5, 5, 4, 5, 5), strict=True))


def height(card: Card) -> int:
    return ACE_HIGH if card.pips == 1 else int(card.rank)


# Five cards' keys add up to a number in base 5 whose digits count each rank.
_KEYS: list[int] = [5 ** (card.rank - 1) for card in DECK]
# Filled as hands are met, so start-up pays nothing; together they hold at most 7,462 entries.
_FLUSHES: dict[int, int] = {}
_OTHERS: dict[int, int] = {}


def strength(cards: Sequence[Card]) -> int:
    """A number for five different cards: the better hand has the higher one."""
    a, b, c, d, e = cards
    keys = _KEYS
    key = keys[a.number] + keys[b.number] + keys[c.number] + keys[d.number] + keys[e.number]
    known = _FLUSHES if a.suit is b.suit is c.suit is d.suit is e.suit else _OTHERS
    try:
        return known[key]
    except KeyError:
        value = known[key] = _work_out(cards)
        return value


def category_of(hand_strength: int) -> str:
    return CATEGORIES[hand_strength >> 20]


def _work_out(cards: Sequence[Card]) -> int:
    """The category, then the five heights in the order that breaks ties, in four bits each."""
    heights = sorted(map(height, cards), reverse=True)
    heights.sort(key=heights.copy().count, reverse=True)
    if heights == [ACE_HIGH, 5, 4, 3, 2]:
        heights = [5, 4, 3, 2, 1]
    category = _BY_SHAPE[tuple(map(heights.count, dict.fromkeys(heights)))]
    straight = category == "high card" and heights[0] - heights[4] == 4
    if len({card.suit for card in cards}) == 1:
        best = "royal flush" if heights[0] == ACE_HIGH else "straight flush"
        category = best if straight else "flush"
    elif straight:
        category = "straight"
    value = CATEGORIES.index(category)
    for card_height in heights:
        value = value << 4 | card_height
    return value


def _in_order(cards: Sequence[Card]) -> tuple[Card, ...]:
    copies = Counter(card.rank for card in cards)
    order = sorted(cards, key=lambda card: (copies[card.rank], height(card)), reverse=True)
    is_wheel = [height(card) for card in order] == [ACE_HIGH, 5, 4, 3, 2]
    return (*order[1:], order[0]) if is_wheel else tuple(order)


@dataclass(frozen=True)
class PokerHand:
    strength: int
    cards: tuple[Card, ...]  # the best five, in the order that breaks ties

    @property
    def category(self) -> str:
        return category_of(self.strength)

    @property
    def making(self) -> tuple[Card, ...]:
        """The cards that make the category, without kickers."""
        return self.cards[: _CARDS_THAT_MAKE[self.category]]


def best_hand(cards: Sequence[Card]) -> PokerHand:
    """The best five of five to seven cards."""
    if not 5 <= len(cards) <= 7:
        raise Refusal(f"A hand has 5 to 7 cards; this one has {len(cards)}.")
    for card, copies in Counter(cards).items():
        if copies > 1:
            raise Refusal(f"The {card} is in this hand twice.")
    best = max(combinations(cards, 5), key=strength)
    return PokerHand(strength(best), _in_order(best))


def read_hands(text: str) -> list[tuple[tuple[Card, ...], PokerHand]]:
    """One hand a line: its cards as typed, and its best five."""
    hands: list[tuple[tuple[Card, ...], PokerHand]] = []
    if len(text) > 200 * MOST_HANDS:
        raise Refusal(f"That is too much text. The judge takes up to {MOST_HANDS} hands.")
    for line, cards in read_lines(text):
        if len(hands) == MOST_HANDS:
            raise Refusal(f"Line {line}: the judge takes up to {MOST_HANDS} hands.")
        try:
            hands.append((cards, best_hand(cards)))
        except Refusal as refusal:
            raise Unreadable(f"Line {line}: {refusal}") from None
    if not hands:
        raise Unreadable("Type at least one hand, such as AS KS QS JS 10S.")
    return hands


def places(hands: Sequence[PokerHand]) -> list[int]:
    """Place 1 wins. Ties share a place, and the next is skipped: 1, 1, 3."""
    return [1 + sum(other.strength > hand.strength for other in hands) for hand in hands]
