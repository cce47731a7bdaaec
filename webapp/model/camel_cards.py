"""Camel Cards (Advent of Code 2023, day 7): rank hands by type, then card by card."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from webapp.model.errors import Refusal, Unreadable, quoted
from webapp.model.text import numbered_lines

MOST_HANDS = 20_000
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

_SEPARATORS = re.compile(r"""[\s,;|:"]+""")
_HAND = re.compile(f"[{LABELS}]{{5}}")
_BID = re.compile(r"(\d{1,9})(?:\.00?)?")
_GROUPED = re.compile(r'"[0-9]{1,3}(,[0-9]{3})+"')  # how a spreadsheet saves 1,050
_HAND_HEADINGS = {"HAND", "HANDS", "CARD", "CARDS"}
_BID_HEADINGS = {"BID", "BIDS", "BET", "AMOUNT"}


class Bid(NamedTuple):
    hand: str
    amount: int


class Ranked(NamedTuple):
    rank: int  # the weakest hand is 1
    hand: str
    kind: str
    bid: int


def hand_type(hand: str, jokers: bool = False) -> int:
    """An index into TYPES."""
    if jokers and "J" in hand and hand != "JJJJJ":
        hand = hand.replace("J", max(hand.replace("J", ""), key=hand.count))
    return _TYPE_BY_COPIES[sum(map(hand.count, hand))]


def rank_hands(bids: Sequence[Bid], jokers: bool = False) -> list[Ranked]:
    """Weakest first. Identical hands keep the order they came in."""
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


def read_bids(text: str) -> list[Bid]:
    """Lines like `KTJJT 220`. Headings above the first hand may name the columns in any order."""
    bids: list[Bid] = []
    columns: list[int] = []
    width = 0
    for number, line in numbered_lines(text):
        ungrouped = _GROUPED.sub(lambda bid: bid[0].replace(",", ""), line)
        words = [word for word in _SEPARATORS.split(ungrouped.upper()) if word]
        if not words:
            continue
        if not bids and _is_heading(words):
            if named := _named_columns(words):
                columns, width = named, len(words)
            continue
        if len(bids) == MOST_HANDS:
            raise Refusal(f"Line {number}: a list has at most {MOST_HANDS:,} hands.")
        if len(words) == width:
            words = [words[column] for column in columns]
        bids.append(_read_bid(number, line, words))
    if not bids:
        raise Unreadable("There are no hands here. Give one a line, such as KTJJT 220.")
    return bids


def _is_heading(words: list[str]) -> bool:
    """Words that name columns, or a title. A line with a hand or a number is neither."""
    has_data = any(_HAND.fullmatch(word) or any(map(str.isdigit, word)) for word in words)
    return words[0].startswith("#") or not has_data


def _named_columns(words: list[str]) -> list[int]:
    """Where the hand and the bid are, if this heading names each exactly once."""
    hands, bids = (
        [place for place, word in enumerate(words) if word in headings]
        for headings in (_HAND_HEADINGS, _BID_HEADINGS)
    )
    return hands + bids if len(hands) == len(bids) == 1 else []


def _read_bid(number: int, line: str, words: list[str]) -> Bid:
    hand = words[0].replace("10", "T")
    if not _HAND.fullmatch(hand):
        problem = f"{quoted(words[0])} is not five cards from A K Q J T 9 8 7 6 5 4 3 2"
    elif len(words) != 2:
        problem = f"{quoted(line)} should be one hand and one bid"
    elif bid := _BID.fullmatch(words[1]):
        return Bid(hand, int(bid[1]))
    else:
        problem = f"the bid {quoted(words[1])} is not a whole number of up to nine digits"
    raise Unreadable(f"Line {number}: {problem}. Try KTJJT 220.")
