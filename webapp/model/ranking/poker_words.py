"""This module says in words what a poker hand is, and why it won."""

from collections.abc import Sequence

from webapp.model.cards import Card, Rank
from webapp.model.poker_hands import PokerHand

# {0} to {4} are the hand's cards in the order that breaks ties; {many[n]} is the plural.
_NAMES = {
    "high card": "{0} high",
    "one pair": "a pair of {many[0]}",
    "two pair": "two pair, {many[0]} and {many[2]}",
    "three of a kind": "three {many[0]}",
    "straight": "a straight to the {0}",
    "flush": "a flush to the {0}",
    "full house": "a full house, {many[0]} over {many[3]}",
    "four of a kind": "four {many[0]}",
    "straight flush": "a straight flush to the {0}",
    "royal flush": "a royal flush",
}


YOU = "You"  # as a name, it takes the second person


def _has(name: str) -> str:
    return "You have" if name == YOU else f"{name} has"


def _whose(name: str) -> str:
    return "your" if name == YOU else f"{name}'s"


def _word(card: Card) -> str:
    return card.rank.name.lower()


def describe(hand: PokerHand) -> str:
    cards = hand.cards
    many = [_word(card) + ("es" if card.rank is Rank.SIX else "s") for card in cards]
    return _NAMES[hand.category].format(*map(_word, cards), many=many)


def explain(names: Sequence[str], hands: Sequence[PokerHand]) -> tuple[str, list[tuple[Card, ...]]]:
    """Say why the best hand won, and give the cards that count in each, with deciding kickers."""
    counting = [hand.making for hand in hands]
    first, *others = sorted(range(len(hands)), key=lambda seat: -hands[seat].strength)
    winner, best = names[first], describe(hands[first])
    if not others:
        return f"{_has(winner)} {best}.", counting
    if tied := [seat for seat in others if hands[seat].strength == hands[first].strength]:
        for seat in (first, *tied):
            counting[seat] = hands[seat].cards
        *leading, last = (names[seat] for seat in (first, *tied))
        return f"{', '.join(leading)} and {last} split it: each has {best}.", counting
    second = others[0]
    if describe(hands[second]) != best:
        beaten = describe(hands[second]).removeprefix("a ")
        return f"{_has(winner)} {best}, which beats {_whose(names[second])} {beaten}.", counting
    pairs = list(zip(hands[first].cards, hands[second].cards, strict=True))
    place = next(place for place, (high, low) in enumerate(pairs) if high.rank != low.rank)
    for seat in (first, second):
        counting[seat] = max(counting[seat], hands[seat].cards[: place + 1], key=len)
    high, low = map(_word, pairs[place])
    both = "Both" if len(hands) == 2 else f"{winner} and {names[second]} both"
    kicker = f"{_whose(winner)} {high} beats {_whose(names[second])} {low}"
    return f"{both} have {best}; {kicker}.", counting
