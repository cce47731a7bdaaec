"""Every set of cards that a hand can draw without busting.

There is one list for all hands, sorted by points: a hand with `room` points to spare uses its first
`ends[room]` nodes, and a card that leads past them is a bust.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from webapp.coach.engine.dealer import Floats, Ints

VALUES = np.arange(1, 11)
# A set of cards has a key: its points, then its counts. Keys add as cards do, and sort by points.
CARD_KEYS = (VALUES << 50) + 32 ** np.arange(10)


class Draws(NamedTuple):
    cards: Floats  # value by node: how many of each were drawn. Node 0 drew nothing.
    keys: Ints
    points: Ints
    lengths: Ints
    after: Ints  # value by node: the node that drawing that value leads to
    ends: list[int]

    def node(self, cards: tuple[int, ...]) -> int:
        node = 0
        for card in cards:
            node = int(self.after[card - 1, node])
        return node

    def levels(self, room: int) -> list[slice]:
        """Give a slice of the nodes for each number of points from 0 to `room`."""
        return [slice(*pair) for pair in zip([0, *self.ends], self.ends[: room + 1], strict=False)]


@cache
def draws() -> Draws:
    cards = np.zeros((1, 10), np.intp)
    for index, value in enumerate(VALUES):
        one = np.eye(10, dtype=np.intp)[index]
        cards = np.concatenate([cards + copies * one for copies in range(21 // value + 1)])
        cards = cards[cards @ VALUES <= 21]
    cards = cards[np.argsort(cards @ CARD_KEYS)]
    keys, points = cards @ CARD_KEYS, cards @ VALUES
    after = np.searchsorted(keys, CARD_KEYS[:, None] + keys)
    ends = np.searchsorted(points, range(22), "right").tolist()
    return Draws(np.ascontiguousarray(cards.T, float), keys, points, cards.sum(1), after, ends)
