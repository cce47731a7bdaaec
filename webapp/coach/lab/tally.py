"""A tally is a simulation's sums by working count, at a flat bet. It can value any ramp."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from webapp.coach.counting.ramp import Ramp, ramp_counts, usual_ramp
from webapp.coach.engine.dealer import Floats
from webapp.coach.lab import Game

WANTED_ROUNDS = 25_000_000  # the error is to be that of so many, with their luck left in
FEWEST_ROUNDS = 4_000_000  # for a lone seat's swing, which luck cannot be taken out of
ENOUGH_TO_COMPARE = 0.5  # of the work. The swing's error hardly shows in a SCORE


class Worth(NamedTuple):
    """What a ramp is worth, in units a round."""

    win: float
    error: float
    sd: float
    average_bet: float  # on all of a round's hands

    @property
    def as_good_as(self) -> float:
        """Give the number of rounds that a plain simulation would need to reach this error."""
        return (self.sd / self.error) ** 2 if self.error else 0.0


class Tally(NamedTuple):
    game: Game
    rounds: Floats
    results: Floats  # with their luck taken out
    squares: Floats  # of the results as they fell
    # These are sums of products of each pair of shoes' results by count, and of its number of
    # rounds. Only the pairs are independent of each other, so errors come from these.
    products: Floats

    @classmethod
    def from_data(cls, game: Game, data: Mapping[str, Any]) -> Tally:
        return cls(game, *(np.array(data[name]) for name in cls._fields[1:]))

    def as_data(self) -> dict[str, Any]:
        return {name: getattr(self, name).tolist() for name in self._fields[1:]}

    def plus(self, other: Tally) -> Tally:
        sums = (ours + theirs for ours, theirs in zip(self[1:], other[1:], strict=True))
        return Tally(self.game, *sums)

    @property
    def counts(self) -> range:
        """Give the count of each sum. The first and the last take in all beyond them."""
        return ramp_counts(self.game.system)

    @property
    def played(self) -> int:
        return int(self.rounds.sum())

    @property
    def hands(self) -> Floats:
        """Count the counter's first hands at each count."""
        return self.rounds * _hands_at(self.game)

    def worth(self, ramp: Ramp) -> Worth:
        bets, played = np.array(ramp.over(self.counts), float), self.played
        win = float(bets @ self.results) / played
        weights = np.append(bets, -win)
        return Worth(
            win=win,
            error=sqrt(max(weights @ self.products @ weights, 0)) / played,
            sd=sqrt(max(bets**2 @ self.squares / played - win**2, 0)),
            average_bet=float(bets @ self.hands) / played,
        )

    @property
    def progress(self) -> float:
        """Say how far the work has come, from 0 to 1.

        It is 1 when both a flat bet and a bet at high counts alone have the wanted error.
        """
        usual = usual_ramp(self.game.system, self.game.rules.decks)
        worths = map(self.worth, (Ramp([1]), Ramp([0, 1], usual.counts[-1] - 1)))
        # With a continuous shuffler, no count is ever high.
        as_good_as = min(worth.as_good_as for worth in worths if worth.average_bet)
        # At a fuller table, the same rounds come from more shoes, so the swing settles sooner.
        fewest = FEWEST_ROUNDS * (1 + 1 / (self.game.others + 1)) / 2
        return min(as_good_as / WANTED_ROUNDS, self.played / fewest, 1.0)


@lru_cache(maxsize=64)
def _hands_at(game: Game) -> Floats:
    return np.array([game.hands_at(count) for count in ramp_counts(game.system)], float)
