"""A tally is a simulation's sums by true count, at a flat bet. It can value any ramp."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from webapp.coach.count import LONGEST_RAMP, on_ramp
from webapp.coach.dealer import Floats

COUNTS = range(-8, LONGEST_RAMP)  # the first and the last take in all beyond them
WANTED_ROUNDS = 25_000_000  # the error is to be that of so many, with their luck left in
FEWEST_ROUNDS = 4_000_000  # for the swing, which luck cannot be taken out of


class Worth(NamedTuple):
    """This is what a ramp is worth, in units a round."""

    win: float
    error: float
    sd: float
    average_bet: float

    @property
    def as_good_as(self) -> float:
        """Give the number of rounds that a plain simulation would need to reach this error."""
        return (self.sd / self.error) ** 2 if self.error else 0.0


class Tally(NamedTuple):
    rounds: Floats
    results: Floats  # with their luck taken out
    squares: Floats  # of the results as they fell
    # These are sums of products of each pair of shoes' results by count, and of its number of
    # rounds. Only the pairs are independent of each other, so errors come from these.
    products: Floats

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Tally:
        return cls(*(np.array(data[name]) for name in cls._fields))

    def as_data(self) -> dict[str, Any]:
        return {name: part.tolist() for name, part in self._asdict().items()}

    def plus(self, other: Tally) -> Tally:
        return Tally(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))

    @property
    def played(self) -> int:
        return int(self.rounds.sum())

    def worth(self, ramp: Sequence[float]) -> Worth:
        bets = np.array([on_ramp(ramp, count) for count in COUNTS], float)
        win = float(bets @ self.results) / self.played
        weights = np.append(bets, -win)
        return Worth(
            win=win,
            error=sqrt(max(weights @ self.products @ weights, 0)) / self.played,
            sd=sqrt(max(bets**2 @ self.squares / self.played - win**2, 0)),
            average_bet=float(bets @ self.rounds) / self.played,
        )

    @property
    def progress(self) -> float:
        """Say how far the work has come, from 0 to 1.

        It is 1 when both a flat bet and a bet at high counts alone have the wanted error.
        """
        worths = (self.worth(ramp) for ramp in ([1], [0, 0, 0, 0, 1]))
        # With a continuous shuffler, no count is ever high.
        as_good_as = min(worth.as_good_as for worth in worths if worth.average_bet)
        return min(as_good_as / WANTED_ROUNDS, self.played / FEWEST_ROUNDS, 1.0)
