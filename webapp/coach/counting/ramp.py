"""A ramp is a counter's bet at each working count."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from webapp.coach.counting.count import Count
from webapp.coach.counting.systems import System
from webapp.model.money import CHIP, MAX_BET

LONGEST = 25  # bets
BY_EYE = 0.25  # how far out a true count may be, since the decks left are only judged
_USUAL_BETS = {1: (1, 2, 4, 6, 8), 2: (1, 1, 2, 3, 4, 5, 6, 7, 8)}  # by a system's level
_SHARE_LEFT = 0.45  # of the shoe, when a bet is usually raised


class Ramp(NamedTuple):
    """The first bet is for the count `start` or less, and the last holds for all higher counts."""

    bets: Sequence[float]
    start: int = 0
    two_hands_from: int | None = None  # a saved ramp may say; the lab has it in its game

    def at(self, count: float) -> float:
        return self.bets[min(max(floor(count) - self.start, 0), len(self.bets) - 1)]

    def over(self, counts: range) -> tuple[float, ...]:
        """Give the bet at each of these counts."""
        below = max(self.start - counts.start, 0)
        own = self.bets[max(counts.start - self.start, 0) :]
        return (*[self.bets[0]] * below, *own, *[self.bets[-1]] * len(counts))[: len(counts)]

    @property
    def counts(self) -> range:
        return range(self.start, self.start + len(self.bets))

    def times(self, unit: float) -> Ramp:
        return self._replace(bets=tuple(bet * unit for bet in self.bets))


def ramp_counts(system: System) -> range:
    """Give the working counts that a ramp, and the lab, can tell apart."""
    if system.is_balanced:
        return range(-8 * system.level, 12 * system.level + 1)
    return range(-30, 31)


def longest_ramp(system: System, start: int) -> int:
    return min(ramp_counts(system).stop - start, LONGEST)


def usual_ramp(system: System, decks: int) -> Ramp:
    """Give a ramp from 1 to 8 units, which rises with the edge as Hi-Lo's 1 2 4 6 8 does."""
    by_true_count = Ramp(_USUAL_BETS[system.level])
    if system.is_balanced:
        return by_true_count
    counts, pivot = ramp_counts(system), system.imbalance
    true_counts = (pivot + (running - pivot) / (_SHARE_LEFT * decks) for running in counts)
    return trimmed(Ramp(tuple(map(by_true_count.at, true_counts)), counts.start), system)


def trimmed(ramp: Ramp, system: System) -> Ramp:
    """Shorten a rising ramp to the counts at which its bet changes. If it can, it starts at 0."""
    lowest = ramp.bets.count(ramp.bets[0])
    start = min(ramp.start + lowest - 1, 0) if lowest < len(ramp.bets) else 0
    bets = ramp.over(range(start, start + longest_ramp(system, start)))
    return Ramp(bets[: bets.index(bets[-1]) + 1], start)


def hands_at(count: float, two_hands_from: int | None) -> int:
    return 2 if two_hands_from is not None and count >= two_hands_from else 1


def as_judged_by_eye(count: Count) -> list[float]:
    """Give the working counts that a player may fairly take this one for."""
    leeway = BY_EYE * count.system.level if count.system.is_balanced else 0
    return [count.working + out for out in (-leeway, 0, leeway)]


def fits_ramp(bet: int, ramp: Ramp, count: Count, most: int = MAX_BET) -> bool:
    """Judge a bet, in hundredths of a chip. One chip will do for a 0, since someone must bet."""
    wanted = {min(ramp.at(working), most) for working in as_judged_by_eye(count)}
    return bet in wanted or (bet == CHIP and 0 in wanted)
