from collections.abc import Sequence
from itertools import combinations

from webapp.model.cards import DECK, Card, Rank
from webapp.model.errors import Refusal
from webapp.words import _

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


# A hand is the sum of its cards' codes. From the lowest bit up, that counts each rank in three
# bits and each suit in four, and then has one bit for each card.
_SUITS_AT, _CARDS_AT = 3 * 13, 3 * 13 + 4 * 4
_CODES = [
    1 << 3 * (card.rank - 1) | 1 << _SUITS_AT + 4 * (card.suit - 1) | 1 << _CARDS_AT + card.number
    for card in DECK
]
_RANK_COUNTS = (1 << _SUITS_AT) - 1
# Counted from three, a suit reaches its highest bit at the fifth card.
_EMPTY_HAND, _FIVE_OF_A_SUIT = 0x3333 << _SUITS_AT, 0x8888 << _SUITS_AT
# These strengths are filled in as hands are met, so start-up pays nothing. There are at most
# 78,494.
_BY_RANK_COUNTS: dict[int, int] = {}
_BY_FLUSH_RANKS: dict[int, int] = {}


def strength(cards: Sequence[Card]) -> int:
    """Rate the best five of five to seven cards. The better hand gets the higher number."""
    if not 5 <= len(cards) <= 7:
        raise Refusal(_("A hand has 5 to 7 cards; this one has %(count)s.", count=len(cards)))
    code = _EMPTY_HAND
    for card in cards:
        code += _CODES[card.number]
    if (code >> _CARDS_AT).bit_count() < len(cards):  # two equal bits have carried into one
        twice = next(card for card in cards if cards.count(card) > 1)
        raise Refusal(_("The %(card)s is in this hand twice.", card=twice.name))
    known, key = _BY_RANK_COUNTS, code & _RANK_COUNTS
    if code & _FIVE_OF_A_SUIT:  # seven cards with a flush hold no better hand outside it
        cards = _flush_among(cards)
        known, key = _BY_FLUSH_RANKS, sum([1 << card.rank for card in cards])
    try:
        return known[key]
    except KeyError:
        # Leaving out one card at a time reuses the strengths of the shorter hands.
        shorter = combinations(cards, len(cards) - 1)
        known[key] = _work_out(cards) if len(cards) == 5 else max(map(strength, shorter))
        return known[key]


def _flush_among(cards: Sequence[Card]) -> list[Card]:
    middle_suit = sorted([card.suit for card in cards])[len(cards) // 2]
    return [card for card in cards if card.suit is middle_suit]


def category_of(hand_strength: int) -> str:
    return CATEGORIES[hand_strength >> 20]


def _work_out(cards: Sequence[Card]) -> int:
    """Pack the category and the five heights, in the order that breaks ties, in four bits each."""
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


class PokerHand:
    """A ranked hand.

    Most callers only compare strengths, so its cards are found on demand.
    """

    __slots__ = ("_held", "_strength")

    def __init__(self, strength: int, cards: tuple[Card, ...]) -> None:
        self._strength, self._held = strength, cards

    @property
    def strength(self) -> int:
        return self._strength

    @property
    def category(self) -> str:
        return category_of(self._strength)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Give the best five cards, in the order that breaks ties."""
        left = _flush_among(self._held) if "flush" in self.category else list(self._held)
        ranks: list[int] = [card.rank for card in left]
        best = []
        for shift in (16, 12, 8, 4, 0):
            wanted = self._strength >> shift & 0xF
            place = ranks.index(Rank.ACE if wanted == ACE_HIGH else wanted)
            best.append(left.pop(place))
            del ranks[place]
        return tuple(best)

    @property
    def making(self) -> tuple[Card, ...]:
        """Give the cards that make the category, without kickers."""
        return self.cards[: _CARDS_THAT_MAKE[self.category]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PokerHand) and self.cards == other.cards

    def __hash__(self) -> int:
        return hash(self.cards)

    def __repr__(self) -> str:
        return f"PokerHand(strength={self.strength}, cards={self.cards})"


def best_hand(cards: Sequence[Card]) -> PokerHand:
    """Find the best five of five to seven cards."""
    held = tuple(cards)
    return PokerHand(strength(held), held)


def places(hands: Sequence[PokerHand]) -> list[int]:
    """Give each hand's place. Ties share a place, and the next is skipped: 1, 1, 3."""
    return [1 + sum(other.strength > hand.strength for other in hands) for hand in hands]
