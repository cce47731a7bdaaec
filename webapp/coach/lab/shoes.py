"""Many shoes side by side, each with its count and its luck."""

import numpy as np
from numpy.typing import NDArray

from webapp.coach.counting.systems import HI_LO, System
from webapp.coach.engine.dealer import Floats, Ints
from webapp.coach.engine.spot import full_shoe
from webapp.coach.lab.lookups import BANDS, Values

Cards = NDArray[np.uint8]
Places = Ints | slice  # of some of the shoes. Most work is on all of them, where a slice is quicker
EVERYWHERE = slice(None)
ACE, TEN = 0, 9
SPARE = 52  # for a shoe that runs dry in mid-round
_BY_RANK = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], np.uint8) - 1
_MIRRORED = np.array([2, 1, 10, 10, 10, 10, 7, 8, 9, 3, 4, 5, 6], np.uint8) - 1
_ONES, _ONE_CARD = np.ones(10, np.float32), np.eye(10, dtype=np.float32)
_HI_LO = np.array(HI_LO.tags, np.float32)


def shuffled(decks: int, pairs: int, generator: np.random.Generator) -> Cards:
    """Shuffle pairs of shoes, one shoe to a row. In a shoe's twin, high and low cards are swapped.

    So where one shoe's count runs high its twin's runs low, and that luck cancels too. Each row
    ends with the top cards of its neighbour, in case the shoe runs dry.
    """
    # Sorting is twice as fast as NumPy's shuffle. A key is 56 random bits, a card and its twin.
    keys = generator.bit_generator.random_raw((pairs, 52 * decks))
    keys <<= 8
    keys |= np.tile(_MIRRORED << 4 | _BY_RANK, 4 * decks)
    keys.sort()
    both = keys.astype(np.uint8)
    cards = np.vstack([both & 15, both >> 4])
    return np.hstack([cards, np.roll(cards[:, :SPARE], 1, axis=0)])


class Shoes:
    """The shoes that are still in play."""

    def __init__(self, cards: Cards, system: System) -> None:
        shoes, width = cards.shape
        self.size: int = width - SPARE
        self.numbers: Ints = np.arange(shoes)  # their rows in `cards`
        self.luck = np.zeros(shoes)
        self._cards, self._width = cards.ravel(), int(width)
        self._next: Ints = self.numbers * width
        self._system, self._tags = system, np.array(system.tags, np.float32)
        self._left = np.tile(np.array(full_shoe(self.size // 52), np.float32), (shoes, 1))
        self._row_starts = np.arange(0, self._left.size, 10)

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def is_dry(self) -> NDArray[np.bool_]:
        return self._positions() > self.size

    def _positions(self) -> Ints:
        return self._next - self.numbers * self._width

    def begin_round(self, last_position: int) -> bool:
        """Drop the shoes that are past this position, and say whether any is left."""
        kept = np.flatnonzero(self._positions() <= last_position)
        if len(kept) < len(self):
            self.numbers, self._next = self.numbers[kept], self._next[kept]
            self._left, self._row_starts = self._left.take(kept, 0), self._row_starts[: len(kept)]
        self.luck = np.zeros(len(self))
        return bool(len(self))

    def draw(self, at: Places, worths: Values | None = None) -> Ints:
        """Deal the next card of each shoe, and if its worths are given, add up its luck."""
        places = self._next[at]
        cards: Ints = self._cards.take(places).astype(np.intp)
        if worths is not None:
            self.add_luck(at, cards, self.unseen(at), worths)
        np.subtract.at(self._left.ravel(), self._row_starts[at] + cards, _ONES[0])
        self._next[at] = places + 1
        return cards

    def add_luck(self, at: Places, cards: Ints, among: Values, worths: Values) -> None:
        """A card's luck is its worth, less the average worth of those that it might have been.

        That averages to exactly zero, whatever the worths and whatever the count.
        """
        size, total = among @ _ONES, (among * worths) @ _ONES
        drawn = worths.take(self._row_starts[: len(cards)] + cards)
        self.luck[at] += (drawn - total / np.maximum(size, 1)) * (size > 0)

    def unseen(self, at: Places, face_down: Ints | None = None) -> Values:
        """Count the unseen cards (shoe by value). `face_down` has a dealt one for every shoe."""
        left = self._left[at] if isinstance(at, slice) else self._left.take(at, 0)
        return left if face_down is None else left + _ONE_CARD.take(face_down[at], 0)

    def counts(self, at: Places, face_down: Ints | None = None) -> Ints:
        """Give each shoe's working count, rounded down."""
        unseen, imbalance = self.unseen(at, face_down), self._system.imbalance
        size, counts = unseen @ _ONES, imbalance - unseen @ self._tags
        if self._system.is_balanced:
            counts = counts * 52 / np.maximum(size, 1)
        is_dry = size < (face_down is not None)
        return np.where(is_dry, imbalance, np.floor(counts)).astype(np.intp)

    def bands(self) -> Ints:
        """Give the place in `BANDS` that is nearest to each shoe."""
        true_counts = (self._left @ _HI_LO) * -52 / (self._left @ _ONES)
        places: Values = np.rint((true_counts - BANDS.start) / BANDS.step)
        return places.clip(0, len(BANDS) - 1).astype(np.intp)

    def tens_shares(self, at: Places, face_down: Ints | None) -> Floats:
        """Give the share of tens among each shoe's unseen cards."""
        unseen = self.unseen(at, face_down)
        shares: Floats = unseen[:, TEN].astype(float) / (unseen @ _ONES)
        return shares
