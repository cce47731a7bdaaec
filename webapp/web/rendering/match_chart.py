"""A match's points, round by round, in a box of 1,000 by 1,000."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.match import Contender


class Plot(NamedTuple):
    lines: list[str]  # each one's points, for a polyline
    ticks: list[tuple[int, float]]  # an amount, and how far down it is, in per cent


def plot(contenders: Sequence[Contender]) -> Plot | None:
    if not contenders:
        return None
    amounts = [points for contender in contenders for points in contender.trail]
    start, low, high = amounts[0], min(amounts), max(amounts)

    def down(amount: int) -> float:
        return round(100 * (high - amount) / (high - low), 1) if high > low else 50.0

    def points(trail: Sequence[int]) -> str:
        across = 1000 / (len(trail) - 1)
        return " ".join(f"{n * across:.0f},{10 * down(each):.0f}" for n, each in enumerate(trail))

    ends = [amount for amount in (low, high) if abs(down(amount) - down(start)) > 8]
    ticks = [(amount, down(amount)) for amount in (start, *ends)]
    return Plot([points(contender.trail) for contender in contenders], ticks)
