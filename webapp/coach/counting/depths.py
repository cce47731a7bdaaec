"""How often each count occurs in a shoe, and what a running count stands for."""

from functools import lru_cache
from statistics import NormalDist

from webapp.coach.counting.systems import System

DEPTHS = range(2, 75, 5)  # per cent of the shoe that is dealt
FURTHEST = 80  # no running count that matters is further from 0


@lru_cache(maxsize=64)
def _running_counts(system: System, decks: int) -> list[tuple[float, NormalDist]]:
    """Give the decks left and the running count at each depth, where it is about normal."""
    found = []
    for depth in DEPTHS:
        left = decks * (100 - depth) / 100
        variance = system.variance * 52 * left * depth / 100
        found.append((left, NormalDist(system.imbalance * (1 - left), variance**0.5)))
    return found


@lru_cache(maxsize=64)
def count_chances(system: System, decks: int) -> dict[int, float]:
    """Give the chance of each working count, rounded down."""
    at_depths = [
        running / left if system.is_balanced else running + system.step / 2
        for left, running in _running_counts(system, decks)
    ]
    reach = 20 * system.level if system.is_balanced else FURTHEST
    return {
        count: sum(each.cdf(count + 1) - each.cdf(count) for each in at_depths) / len(at_depths)
        for count in range(-reach, reach + 1)
    }


def true_count_behind(running: float, system: System, decks: int) -> float:
    """Average the true counts that a running count stands for, by how often each occurs."""
    total = weights = 0.0
    for left, counts in _running_counts(system, decks):
        weight = max(counts.pdf(running), 1e-300)
        total += weight * (running - counts.mean) / left
        weights += weight
    return total / weights


def working_count_at(true_count: float, system: System, decks: int) -> float:
    """Give the working count that stands for this true count."""
    if system.is_balanced:
        return true_count
    low, high = -float(FURTHEST), float(FURTHEST)
    while high - low > 0.001:
        middle = (low + high) / 2
        is_short = true_count_behind(middle, system, decks) < true_count
        low, high = (middle, high) if is_short else (low, middle)
    return low
