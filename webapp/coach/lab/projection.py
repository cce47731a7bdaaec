"""What a ramp and a bankroll will come to. All amounts are in units."""

from math import erfc, exp, inf, log, sqrt
from typing import NamedTuple

import numpy as np

from webapp.coach.counting.ramp import Ramp, trimmed, usual_ramp
from webapp.coach.lab.tally import Tally, Worth

SHOWN_BELOW, SHOWN_ABOVE = 5, 3  # counts of level 1 that are listed beyond the usual ramp's
SCORE_ROUNDS = 1_000_000
FLAT = Ramp((1,))
RARE = 2000  # rounds at a count, below which its edge is mostly noise
SCALES = np.geomspace(10, 100_000, 160)  # of steps per share of edge, among which a ramp is sought


class Projection(NamedTuple):
    ramp: Ramp
    worth: Worth

    @property
    def wins(self) -> bool:
        return self.worth.win > 0

    @property
    def never_bets(self) -> bool:
        """Say whether it sits out every count that the game reaches."""
        return not self.worth.average_bet

    @property
    def is_ruinous(self) -> bool:
        return not (self.wins or self.never_bets)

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

    @property
    def score(self) -> float:
        """Give what 100 rounds win with a bankroll of 10,000, bet for a 13.5% risk of ruin."""
        return SCORE_ROUNDS / self.n0

    @property
    def score_error(self) -> float:
        return 2 * self.score * self.worth.error / self.worth.win if self.wins else 0.0

    def ruin_within(self, bankroll: float, rounds: float) -> float:
        """Give the chance that a bankroll is all lost at some time in so many rounds."""
        if not (swing := self.swing(rounds)):
            return 0.0
        gain = self.worth.win * rounds
        ends_below = _normal_tail((bankroll + gain) / swing)
        # By reflection, these are the walks that touch zero and end above it.
        tail, exponent = _normal_tail((bankroll - gain) / swing), -2 * gain * bankroll / swing**2
        return min(ends_below + (exp(exponent + log(tail)) if tail else 0.0), 1.0)

    def ruin(self, bankroll: float) -> float:
        if not self.wins:
            return float(self.is_ruinous)
        return exp(-2 * self.worth.win * bankroll / self.worth.sd**2)

    def bankroll_for(self, risk: float) -> float:
        return -log(risk) * self.worth.sd**2 / (2 * self.worth.win) if self.wins else inf

    def swing(self, rounds: float) -> float:
        return self.worth.sd * sqrt(rounds)


def _normal_tail(deviations: float) -> float:
    return erfc(deviations / sqrt(2)) / 2


class AtCount(NamedTuple):
    working_count: int
    share: float  # of all rounds
    edge: float | None  # the player's; None if the count is too rare to tell


def projection(tally: Tally, ramp: Ramp) -> Projection:
    return Projection(ramp, tally.worth(ramp))


def by_count(tally: Tally) -> list[AtCount]:
    """List the counts that matter. The first and the last take in all beyond them."""
    system = tally.game.system
    usual = usual_ramp(system, tally.game.rules.decks).counts
    lowest = max(usual[0] - SHOWN_BELOW * system.level, tally.counts[0])
    highest = min(usual[-1] + SHOWN_ABOVE * system.level, tally.counts[-1])
    places = np.clip(tally.counts, lowest, highest) - lowest
    parts = tally.rounds, tally.hands, tally.results
    sums = (np.bincount(places, part).tolist() for part in parts)
    return [
        AtCount(count, played / tally.played, won / bets if played >= RARE else None)
        for count, played, bets, won in zip(range(lowest, highest + 1), *sums, strict=True)
    ]


def best_ramp(tally: Tally, spread: float, own: Ramp = FLAT) -> Projection:
    """Find the ramp up to `spread` that wins most for its swing, and so at any given risk.

    Such a ramp bets in proportion to each count's edge over its variance, between two limits. Its
    lowest bet and its increments may be as small as those of the player's `own` ramp, which is a
    candidate too.
    """
    shape = (tally.rounds >= RARE) * np.maximum(tally.results, 0) / np.maximum(tally.squares, 1)
    losing = np.flatnonzero((tally.rounds >= 10 * RARE) & (tally.results < 0))
    shape[: losing.max(initial=0)] = 0  # below a count that surely loses, any gain is noise
    shape = np.maximum.accumulate(shape)  # a higher count never bets less
    increment = min(1, spread, *filter(None, own.bets))
    lowest = increment if all(own.bets) else 0
    in_steps = np.round(np.round(np.outer(SCALES, shape)) * increment, 6)
    distinct = set(map(tuple, in_steps.clip(lowest, spread).tolist()))
    ramps = {trimmed(Ramp(bets, tally.counts[0]), tally.game.system) for bets in distinct}
    candidates = [own] if max(own.bets) <= spread else []  # first, so that it wins a tie
    candidates += sorted(ramps | {Ramp((increment,))})
    projections = [projection(tally, ramp) for ramp in candidates if any(ramp.bets)]
    return max(projections, key=lambda each: each.win_per_swing)
