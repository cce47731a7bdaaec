"""This module deals from many shoes side by side, and keeps each one's count and luck."""

import numpy as np
from numpy.typing import NDArray

from webapp.coach.count import HI_LO
from webapp.coach.dealer import Floats, Ints
from webapp.coach.lab.lookups import Values
from webapp.coach.spot import full_shoe

Cards = NDArray[np.uint8]
ACE, TEN = 0, 9
SPARE = 52  # for a shoe that runs dry in mid-round
TAGS = np.array(HI_LO)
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
    def __init__(self, cards: Cards) -> None:
        shoes, self._width = cards.shape
        self.size = self._width - SPARE
        self.position = np.zeros(shoes, np.intp)
        self.luck = np.zeros(shoes)
        self._cards = cards.ravel()
        self._running = np.zeros(shoes, np.intp)
        self._left = np.tile(np.array(full_shoe(self.size // 52), np.float32), (shoes, 1))

    def draw(self, shoes: Ints, worths: Values) -> Ints:
        """Deal the next card of each shoe, and add up its luck.

        A card's luck is its worth, less the average worth of the cards left. That averages to
        exactly zero, whatever the worths and whatever the count.
        """
        position = self.position[shoes]
        cards: Ints = self._cards[shoes * self._width + position].astype(np.intp)
        left = self.size - position
        average = np.einsum("ij,ij->i", self._left.take(shoes, 0), worths) / np.maximum(left, 1)
        drawn = worths.ravel()[np.arange(0, worths.size, 10) + cards]
        self.luck[shoes] += (drawn - average) * (left > 0)
        self._left.ravel()[shoes * 10 + cards] -= 1
        self._running[shoes] += TAGS[cards]
        self.position[shoes] = position + 1
        return cards

    def true_counts(self, shoes: Ints, face_down: Ints | None = None) -> Ints:
        """Give each shoe's true count, rounded down.

        `face_down` has a dealt but unseen card for each.
        """
        running, left = self._running[shoes], self.size - self.position[shoes]
        is_live = left >= 0
        if face_down is not None:
            running, left = running - TAGS[face_down], left + 1
        counts: Ints = running * 52 // np.maximum(left, 1) * is_live
        return counts

    def tens_shares(self, shoes: Ints, face_down: Ints | None) -> Floats:
        """Give the share of tens among each shoe's unseen cards."""
        tens, left = self._left[shoes, TEN], self.size - self.position[shoes]
        shares: Floats = (
            tens / left if face_down is None else (tens + (face_down == TEN)) / (left + 1)
        )
        return shares
