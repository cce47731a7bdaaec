"""The shoes that hands leave behind, with the dealer's chances in each.

Those chances are most of the coach's work. They depend only on the cards that are out, so a chart's
hands, its splits and most changes of rules share them.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from webapp.coach.engine.dealer import ENDS, Flags, Floats, Ints, Ups, dealer_ends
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
    rounded = np.maximum(left, 0)
    if len(ups) == 1:  # then it is surely there
        np.maximum(rounded[ups[0] - 1], 1, out=rounded[ups[0] - 1])
    return rounded


def shoes_after(shoes: Sequence[Counts], cards: Floats, ups: Ups, hits_soft_17: bool) -> Shoes:
    """Give what each of these sets of cards (value by hand) leaves of each shoe."""
    left = np.array(shoes, float).T[:, None] - cards[..., None]
    ends = dealer_ends(at_least_none(left, ups).reshape(10, -1), ups, hits_soft_17)
    return Shoes(ups, left, ends, np.arange(len(ends)).reshape(left.shape[1:]))


class SharedShoe:
    """A shoe that remembers the dealer's chances after each of the `removals`.

    Against a low up card the player stands early, but the dealer has most ways to draw. So it pays
    to leave the low ones, which come first in `ups`, out of the hands that never meet them.
    """

    def __init__(self, shoe: Counts, ups: Ups, hits_soft_17: bool) -> None:
        self.counts, self.ups, self._hits_soft_17 = np.array(shoe, float), ups, hits_soft_17
        self.low_ups = slice(len(ups) // 2)
        size = removals().cards.shape[1]
        self._ends = np.zeros((size, ENDS, len(ups)))
        self._known_from = np.full(size, len(ups), np.int8)  # a place in `ups`

    def after(self, numbers: Ints, meet_a_low_one: Flags | None = None) -> Shoes:
        """Give the shoes that these removals (hand by shoe) leave."""
        self._work_out(numbers if meet_a_low_one is None else numbers[meet_a_low_one], 0)
        if meet_a_low_one is not None:
            self._work_out(numbers, self.low_ups.stop)
        left = self.counts[:, None, None] - removals().cards.take(numbers, 1)
        return Shoes(self.ups, left, self._ends, numbers)

    def _work_out(self, numbers: Ints, first_up: int) -> None:
        is_wanted, ups = np.zeros(len(self._ends), bool), self.ups[first_up:]
        is_wanted[numbers] = True
        if len(new := np.flatnonzero(is_wanted & (self._known_from > first_up))):
            left = at_least_none(self.counts[:, None] - removals().cards.take(new, 1), ups)
            self._ends[new, :, first_up:] = dealer_ends(left, ups, self._hits_soft_17)
            self._known_from[new] = first_up  # only now, since other threads may be reading
