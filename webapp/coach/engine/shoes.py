"""The shoes that hands leave behind, with the dealer's chances in each.

Those chances are most of the coach's work. They depend only on the cards that are out, so a chart's
hands, its splits and most changes of rules share them.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from webapp.coach.engine.dealer import ENDS, Floats, Ints, Ups, dealer_ends, places
from webapp.coach.engine.draws import CARD_KEYS, draws
from webapp.coach.engine.spot import Counts

MOST_PAIR_CARDS = 4  # that resplits can take from the shoe, beyond the first two


class Shoes(NamedTuple):
    """Some shoes for each of some hands. Each still holds the up card."""

    ups: Ups
    left: Floats  # value by hand by shoe; it is -1 or less if the hand cannot be dealt
    ends: Floats  # as `dealer_ends` gives them
    rows: Ints  # hand by shoe: where it is in `ends`

    def chance_of(self, end: int | Ints) -> Floats:
        """Give the chance of an end, which may differ by hand (hand by shoe by up card)."""
        return self.ends.reshape(-1, len(self.ups)).take(self.rows * ENDS + end, 0)


class Removals(NamedTuple):
    """A number for every set of cards that an opening hand or a split can take from a shoe."""

    cards: Floats  # value by number
    unsplit: Ints  # by node
    split: dict[int, Ints]  # by pair: node by further pair cards that are out


@cache
def removals() -> Removals:
    nodes, pair_cards = draws(), 2 + np.arange(MOST_PAIR_CARDS + 1)
    split = {
        pair: nodes.keys[: nodes.ends[21 - pair], None] + pair_cards * CARD_KEYS[pair - 1]
        for pair in range(1, 11)
    }
    keys = np.unique(np.concatenate([nodes.keys, *(own.ravel() for own in split.values())]))
    return Removals(
        cards=(keys // 32 ** np.arange(10)[:, None] % 32).astype(float),
        unsplit=np.searchsorted(keys, nodes.keys),
        split={pair: np.searchsorted(keys, own) for pair, own in split.items()},
    )


def at_least_none(left: Floats, ups: Ups) -> Floats:
    """Round up counts that are below zero. An average shoe's last part of a card can be drawn."""
    fewest = np.zeros((10,) + (1,) * (left.ndim - 1))
    fewest[places(ups)] = len(ups) == 1  # the only up card is surely there
    return np.maximum(left, fewest)


def shoes_after(shoes: Sequence[Counts], cards: Floats, ups: Ups, hits_soft_17: bool) -> Shoes:
    """Give what each of these sets of cards (value by hand) leaves of each shoe."""
    left = np.array(shoes, float).T[:, None] - cards[..., None]
    ends = dealer_ends(at_least_none(left, ups).reshape(10, -1), ups, hits_soft_17)
    return Shoes(ups, left, ends, np.arange(len(ends)).reshape(left.shape[1:]))


class SharedShoe:
    """A shoe that remembers the dealer's chances after each of the `removals`."""

    def __init__(self, shoe: Counts, ups: Ups, hits_soft_17: bool) -> None:
        self.counts, self.ups, self._hits_soft_17 = np.array(shoe, float), ups, hits_soft_17
        size = removals().cards.shape[1]
        self._ends, self._is_known = np.empty((size, ENDS, len(ups))), np.zeros(size, bool)

    def after(self, numbers: Ints) -> Shoes:
        """Give the shoes that these removals (hand by shoe) leave."""
        cards = removals().cards
        if len(new := np.unique(numbers[~self._is_known[numbers]])):
            left = at_least_none(self.counts[:, None] - cards.take(new, 1), self.ups)
            self._ends[new] = dealer_ends(left, self.ups, self._hits_soft_17)
            self._is_known[new] = True  # only now, since other threads may be reading
        left = self.counts[:, None, None] - cards.take(numbers, 1)
        return Shoes(self.ups, left, self._ends, numbers)
