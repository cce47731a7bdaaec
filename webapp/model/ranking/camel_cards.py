"""Camel Cards (Advent of Code 2023, day 7) ranks hands by type, and then card by card."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

LABELS = "23456789TJQKA"
TYPES = (
    "high card",
    "one pair",
    "two pair",
    "three of a kind",
    "full house",
    "four of a kind",
    "five of a kind",
)
# Each card counts its own copies, and those counts add up differently for every type.
_TYPE_BY_COPIES = {copies: kind for kind, copies in enumerate((5, 7, 9, 11, 13, 17, 25))}
_PLAIN_ORDER = str.maketrans(LABELS, "bcdefghijklmn")
_JOKER_ORDER = _PLAIN_ORDER | {ord("J"): ord("a")}


class Bid(NamedTuple):
    hand: str
    amount: int


class Ranked(NamedTuple):
    rank: int  # the weakest hand is 1
    hand: str
    kind: str
    bid: int


def hand_type(hand: str, jokers: bool = False) -> int:
    """Give a hand's type, as an index into TYPES."""
    if jokers and "J" in hand and hand != "JJJJJ":
        hand = hand.replace("J", max(hand.replace("J", ""), key=hand.count))
    return _TYPE_BY_COPIES[sum(map(hand.count, hand))]


def rank_hands(bids: Sequence[Bid], jokers: bool = False) -> list[Ranked]:
    """Rank the hands, weakest first. Identical hands keep the order that they came in."""
    order = _JOKER_ORDER if jokers else _PLAIN_ORDER
    keyed = sorted(
        (hand_type(hand, jokers), hand.translate(order), place, hand, amount)
        for place, (hand, amount) in enumerate(bids)
    )
    return [
        Ranked(rank, hand, TYPES[kind], amount)
        for rank, (kind, _, _, hand, amount) in enumerate(keyed, 1)
    ]


def winnings(ranked: Sequence[Ranked]) -> int:
    return sum(hand.rank * hand.bid for hand in ranked)


def random_bids(generator: Random, count: int) -> list[Bid]:
    hands = ("".join(generator.choices(LABELS, k=5)) for _ in range(count))
    return [Bid(hand, generator.randint(1, 1000)) for hand in hands]
