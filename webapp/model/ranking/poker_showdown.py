"""Why the best poker hand won."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.cards import Card
from webapp.model.poker_hands import PokerHand


class Showdown(NamedTuple):
    winners: list[int]
    runner_up: int | None  # if one hand has beaten another
    kickers: tuple[Card, Card] | None  # theirs, if the two hands have the same name
    counting: list[tuple[Card, ...]]  # in each hand


def named_ranks(hand: PokerHand) -> list[Card]:
    """The cards that a hand is called after, as in "kings over fives"."""
    return [hand.cards[place] for place in (0, *_SECOND_RANK_AT.get(hand.category, ()))]


_SECOND_RANK_AT = {"two pair": (2,), "full house": (3,)}


def showdown(hands: Sequence[PokerHand]) -> Showdown:
    counting = [hand.making for hand in hands]
    first, *others = sorted(range(len(hands)), key=lambda seat: -hands[seat].strength)
    tied = [seat for seat in others if hands[seat].strength == hands[first].strength]
    for seat in (first, *tied) if tied else ():
        counting[seat] = hands[seat].cards
    if tied or not others:
        return Showdown([first, *tied], None, None, counting)
    second = others[0]
    if _name(hands[first]) != _name(hands[second]):
        return Showdown([first], second, None, counting)
    pairs = list(zip(hands[first].cards, hands[second].cards, strict=True))
    place = next(place for place, (high, low) in enumerate(pairs) if high.rank != low.rank)
    for seat in (first, second):
        counting[seat] = max(counting[seat], hands[seat].cards[: place + 1], key=len)
    return Showdown([first], second, pairs[place], counting)


def _name(hand: PokerHand) -> tuple[object, ...]:
    return hand.category, *(card.rank for card in named_ranks(hand))
