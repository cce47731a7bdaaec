"""The rows of the strategy chart, and the hands in each.

An ordinary row is a kind and a value, as in `hard-16` or `pair-T`. Where the best move depends on
more, the name begins with a section: `free-hard-16` is for a free hand, and `cards4-hard-16` for a
hand of four cards that is near a Charlie.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from webapp.coach.engine.spot import full_shoe, spot_of
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import Rules

Cards = tuple[int, ...]  # a hand's cards, in rising order
UP_CARDS = (*range(2, 11), 1)
NEAR_A_CHARLIE = (2, 1)  # cards short of one


class Section(NamedTuple):
    is_free: bool = False
    cards: int | None = None  # if the hand is near a Charlie

    @property
    def prefix(self) -> str:
        return ("free-" if self.is_free else "") + (f"cards{self.cards}-" if self.cards else "")


class Row(NamedTuple):
    section: Section
    kind: str  # hard, soft or pair
    value: str  # a total, or a pair's card


ORDINARY = Section()


def label(value: int) -> str:
    return "A23456789T"[value - 1]


@lru_cache(maxsize=512)
def read_row(name: str) -> Row:
    *words, kind, value = name.split("-")
    lengths = [int(word.removeprefix("cards")) for word in words if word != "free"]
    return Row(Section("free" in words, *lengths), kind, value)


def section_of(hand: tuple[int, ...], rules: Rules, is_free: bool = False) -> Section:
    is_near = rules.charlie is not None and rules.charlie - len(hand) in NEAR_A_CHARLIE
    return Section(is_free, len(hand) if is_near else None)


@lru_cache(maxsize=4096)
def total_row(hand: tuple[int, ...], section: Section = ORDINARY) -> str:
    total, is_soft = count(hand)
    return f"{section.prefix}{'soft' if is_soft else 'hard'}-{total}"


@lru_cache(maxsize=4096)
def row_of(hand: tuple[int, ...], section: Section = ORDINARY) -> str:
    is_pair = hand == (hand[0],) * 2
    return f"{section.prefix}pair-{label(hand[0])}" if is_pair else total_row(hand, section)


def _rows(section: Section, names: list[str], hands: list[Cards]) -> dict[str, tuple[Cards, ...]]:
    rows: dict[str, list[Cards]] = {section.prefix + name: [] for name in names}
    for hand in hands:
        rows.get(row_of(hand, section), []).append(hand)
    return {name: tuple(own) for name, own in rows.items() if own}


DEALS: list[Cards] = list(combinations_with_replacement(range(1, 11), 2))
_SOFT = [f"soft-{total}" for total in range(13, 21)]
_PAIRS = [f"pair-{label(value)}" for value in UP_CARDS]
ROWS = _rows(ORDINARY, [*(f"hard-{total}" for total in range(5, 20)), *_SOFT, *_PAIRS], DEALS)


@lru_cache(maxsize=64)
def rows_under(rules: Rules) -> dict[str, tuple[Cards, ...]]:
    """Give every row of the chart for these rules, with its hands."""
    rows = dict(ROWS)
    for is_free in (False, True) if rules.free_bets else (False,):
        if is_free:
            rows |= _rows(Section(is_free), list(ROWS), _free_hands(rules))
        for cards in [rules.charlie - short for short in NEAR_A_CHARLIE] if rules.charlie else []:
            rows |= _rows_near_a_charlie(Section(is_free, cards), cards, rules.decks)
    return rows


def _free_hands(rules: Rules) -> list[Cards]:
    """List the two-card hands that a free split can make, with only the pairs that may split."""

    def may_split(pair: Cards) -> bool:
        moves = spot_of(pair, 2, (), rules, is_free=True).moves
        return rules.splits_free(pair[0]) and "split" in moves

    return [hand for hand in DEALS if hand[0] != hand[1] or may_split(hand)]


@lru_cache(maxsize=16)
def _rows_near_a_charlie(section: Section, cards: int, decks: int) -> dict[str, tuple[Cards, ...]]:
    """List the rows for hands of this many cards. A hard total below 12 always hits."""
    shoe = full_shoe(decks)
    hands = [
        hand
        for hand in combinations_with_replacement(range(1, 11), cards)
        if sum(hand) < 21 and all(n <= shoe[value - 1] for value, n in Counter(hand).items())
    ]
    return _rows(section, [*(f"hard-{total}" for total in range(12, 20)), *_SOFT], hands)
