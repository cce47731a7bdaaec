"""The geometry of the luck-against-skill chart. The template draws it."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from webapp.history.stats import Point
from webapp.model.money import CHIP

SIZE = 1000  # the lines' own square, which the page stretches to fit


class Plot(NamedTuple):
    actual: str
    expected: str
    band: str
    ticks: list[tuple[int, float]]  # an amount, and how far down it lies, in per cent


def plot(points: Sequence[Point]) -> Plot:
    lowest = min(min(p.net, p.expected - p.band) for p in points)
    highest = max(max(p.net, p.expected + p.band) for p in points)
    gap = _round_number((highest - lowest) / 5)
    bottom, top = floor(lowest / gap) * gap, ceil(highest / gap) * gap

    def down(amount: float) -> float:
        return (top - amount) / (top - bottom)

    def line(amounts: Iterable[float]) -> list[str]:
        return [
            f"{point.rounds / points[-1].rounds * SIZE:.0f},{down(amount) * SIZE:.0f}"
            for point, amount in zip(points, amounts, strict=True)
        ]

    upper = line(p.expected + p.band for p in points)
    lower = line(p.expected - p.band for p in points)
    return Plot(
        actual=" ".join(line(p.net for p in points)),
        expected=" ".join(line(p.expected for p in points)),
        band=" ".join(upper + lower[::-1]),
        ticks=[(amount, round(100 * down(amount), 2)) for amount in range(bottom, top + 1, gap)],
    )


def _round_number(at_least: float) -> int:
    power: int = 10 ** floor(log10(max(at_least, CHIP)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= at_least)
