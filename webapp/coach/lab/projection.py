"""This module works out what a ramp and a bankroll will come to. All amounts are in units."""

from collections.abc import Sequence
from math import exp, inf, log, sqrt
from typing import NamedTuple

import numpy as np

from webapp.coach.lab.tally import COUNTS, Tally, Worth

SHOWN_COUNTS = range(-5, 8)  # the first and the last take in all beyond them
RARE = 2000  # rounds at a count, below which its edge is mostly noise
SCALES = np.geomspace(10, 100_000, 160)  # of steps per share of edge, among which a ramp is sought


class Projection(NamedTuple):
    ramp: tuple[float, ...]
    worth: Worth

    @property
    def wins(self) -> bool:
        return self.worth.win > 0

    @property
    def is_too_close_to_call(self) -> bool:
        return abs(self.worth.win) <= 2 * self.worth.error

    @property
    def n0(self) -> float:
        """Give the number of rounds after which the average win equals one standard deviation."""
        return (self.worth.sd / self.worth.win) ** 2 if self.wins else inf

    @property
    def win_per_swing(self) -> float:
        return self.worth.win / self.worth.sd if self.worth.sd else 0.0

    def ruin(self, bankroll: float) -> float:
        return exp(-2 * self.worth.win * bankroll / self.worth.sd**2) if self.wins else 1.0

    def bankroll_for(self, risk: float) -> float:
        return -log(risk) * self.worth.sd**2 / (2 * self.worth.win) if self.wins else inf

    def swing(self, rounds: float) -> float:
        return self.worth.sd * sqrt(rounds)


class AtCount(NamedTuple):
    true_count: int
    share: float  # of all rounds
    edge: float | None  # the player's; None if the count is too rare to tell


def projection(tally: Tally, ramp: Sequence[float]) -> Projection:
    return Projection(tuple(ramp), tally.worth(ramp))


def by_count(tally: Tally) -> list[AtCount]:
    places = np.clip(COUNTS, SHOWN_COUNTS[0], SHOWN_COUNTS[-1]) - SHOWN_COUNTS[0]
    rounds, results = (np.bincount(places, part).tolist() for part in (tally.rounds, tally.results))
    return [
        AtCount(count, played / tally.played, won / played if played >= RARE else None)
        for count, played, won in zip(SHOWN_COUNTS, rounds, results, strict=True)
    ]


def best_ramp(tally: Tally, spread: float, own: Sequence[float] = (1,)) -> Projection:
    """Find the ramp up to `spread` that wins most for its swing, and so at any given risk.

    Such a ramp bets in proportion to each count's edge over its variance, between two limits. Its
    lowest bet and its increments may be as small as those of the player's `own` ramp, which is a
    candidate too.
    """
    above_zero = slice(COUNTS.index(1), None)
    is_known = tally.rounds[above_zero] >= RARE
    shape = is_known * tally.results[above_zero] / np.maximum(tally.squares[above_zero], 1)
    shape = np.maximum.accumulate(np.append(0.0, shape))  # a higher count never bets less
    increment = min(1, spread, *filter(None, own))
    lowest = increment if all(own) else 0
    in_steps = (np.round(np.round(scale * shape) * increment, 6) for scale in SCALES)
    ramps = {_trimmed(np.clip(ramp, lowest, spread).tolist()) for ramp in in_steps} | {(increment,)}
    candidates = [own] if max(own) <= spread else []  # first, so that it wins a tie
    projections = [projection(tally, ramp) for ramp in (*candidates, *sorted(ramps)) if any(ramp)]
    return max(projections, key=lambda each: each.win_per_swing)


def _trimmed(ramp: list[float]) -> tuple[float, ...]:
    return tuple(ramp[: ramp.index(ramp[-1]) + 1])
