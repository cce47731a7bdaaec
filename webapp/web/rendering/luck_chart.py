"""The luck-against-skill chart and the lab's chart, laid out for templates to draw."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from webapp.history.stats import BAND, Point
from webapp.model.money import CHIP

SIZE = 1000  # the lines' own square, which the page stretches to fit
POINTS = 30
Series = Sequence[float]


class Plot(NamedTuple):
    actual: str
    expected: str
    band: str
    ticks: list[tuple[int, float]]  # an amount, and how far down it lies, in per cent


def plot(points: Sequence[Point]) -> Plot:
    across = [point.rounds / points[-1].rounds for point in points]
    actual, expected = [point.net for point in points], [point.expected for point in points]
    return _plot(across, actual, expected, [point.band for point in points])


def plot_bankroll(start: float, win: float, swing: float) -> Plot:
    """Lay out a bankroll's likely course. `win` and `swing` are for the whole stretch."""
    # The points are closer together at the start, where the band opens fastest.
    shares = [(point / POINTS) ** 2 for point in range(POINTS + 1)]
    middle = [CHIP * (start + win * share) for share in shares]
    bands = [CHIP * BAND * swing * share**0.5 for share in shares]
    return _plot(shares, middle, middle, bands)


def plot_line(values: Series) -> Plot:
    """One line, with no band."""
    across = [place / (len(values) - 1) for place in range(len(values))]
    return _plot(across, values, values, [0] * len(values))


def _plot(across: Series, actual: Series, expected: Series, bands: Series) -> Plot:
    upper = [middle + band for middle, band in zip(expected, bands, strict=True)]
    lower = [middle - band for middle, band in zip(expected, bands, strict=True)]
    lowest, highest = min(*actual, *lower), max(*actual, *upper)
    gap = _round_number((highest - lowest) / 5)
    bottom = floor(lowest / gap) * gap
    top = max(ceil(highest / gap) * gap, bottom + gap)

    def down(amount: float) -> float:
        return (top - amount) / (top - bottom)

    def line(amounts: Series) -> list[str]:
        places = zip(across, amounts, strict=True)
        return [f"{share * SIZE:.0f},{down(amount) * SIZE:.0f}" for share, amount in places]

    return Plot(
        actual=" ".join(line(actual)),
        expected=" ".join(line(expected)),
        band=" ".join(line(upper) + line(lower)[::-1]),
        ticks=[(amount, round(100 * down(amount), 2)) for amount in range(bottom, top + 1, gap)],
    )


def _round_number(at_least: float) -> int:
    power: int = 10 ** floor(log10(max(at_least, CHIP)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= at_least)
