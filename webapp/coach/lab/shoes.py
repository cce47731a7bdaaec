"""Many shoes side by side, each with its count and its luck."""

import numpy as np
from numpy.typing import NDArray

from webapp.coach.counting.systems import System
from webapp.coach.engine.dealer import Floats, Ints
from webapp.coach.engine.spot import full_shoe
from webapp.coach.lab.lookups import Values

Cards = NDArray[np.uint8]
ACE, TEN = 0, 9
SPARE = 52  # for a shoe that runs dry in mid-round
_BY_RANK = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], np.uint8) - 1
_MIRRORED = np.array([2, 1, 10, 10, 10, 10, 7, 8, 9, 3, 4, 5, 6], np.uint8) - 1


def shuffled(decks: int, pairs: int, generator: np.random.Generator) -> Cards:
    """Shuffle pairs of shoes, one shoe to a row. In a shoe's twin, high and low cards are swapped.

    So where one shoe's count runs high its twin's runs low, and that luck cancels too. Each row
    ends with the top cards of its neighbour, in case the shoe runs dry.
    """
    ranks = generator.permuted(np.tile(np.arange(13), (pairs, 4 * decks)), axis=1)
    cards = np.vstack([_BY_RANK.take(ranks), _MIRRORED.take(ranks)])
    return np.hstack([cards, np.roll(cards[:, :SPARE], 1, axis=0)])


class Shoes:
    def __init__(self, cards: Cards, system: System) -> None:
        shoes, self._width = cards.shape
        self.size = self._width - SPARE
        self.position = np.zeros(shoes, np.intp)
        self.luck = np.zeros(shoes)
        self._cards = cards.ravel()
        self._system = system
        # Tags and running counts are kept in halves, so that they are whole numbers.
        self._tags = (2 * np.array(system.tags)).astype(np.intp)
        self._running = np.full(shoes, 2 * system.start(self.size // 52), np.intp)
        self._left = np.tile(np.array(full_shoe(self.size // 52), np.float32), (shoes, 1))

    def draw(self, shoes: Ints, worths: Values | None = None) -> Ints:
        """Deal the next card of each shoe, and if its worths are given, add up its luck.

        A card's luck is its worth, less the average worth of the cards left. That averages to
        exactly zero, whatever the worths and whatever the count.
        """
        position = self.position[shoes]
        cards: Ints = self._cards[shoes * self._width + position].astype(np.intp)
        if worths is not None:
            left = self.size - position
            total = np.einsum("ij,ij->i", self._left.take(shoes, 0), worths)
            drawn = worths.ravel()[np.arange(0, worths.size, 10) + cards]
            self.luck[shoes] += (drawn - total / np.maximum(left, 1)) * (left > 0)
        self._left.ravel()[shoes * 10 + cards] -= 1
        self._running[shoes] += self._tags[cards]
        self.position[shoes] = position + 1
        return cards

    def counts(self, shoes: Ints, face_down: Ints | None = None) -> Ints:
        """Give each shoe's working count, rounded down.

        `face_down` has a dealt but unseen card for each.
        """
        running, left = self._running[shoes], self.size - self.position[shoes]
        is_dry = left < 0
        if face_down is not None:
            running, left = running - self._tags[face_down], left + 1
        counts = running * 26 // np.maximum(left, 1) if self._system.is_balanced else running // 2
        return np.where(is_dry, self._system.imbalance, counts)

    def tens_shares(self, shoes: Ints, face_down: Ints | None) -> Floats:
        """Give the share of tens among each shoe's unseen cards."""
        tens, left = self._left[shoes, TEN], self.size - self.position[shoes]
        shares: Floats = (
            tens / left if face_down is None else (tens + (face_down == TEN)) / (left + 1)
        )
        return shares
