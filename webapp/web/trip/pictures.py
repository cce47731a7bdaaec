"""How nights end, as bars, and how a few of them go, as lines."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from webapp.coach.engine.dealer import Floats

BARS = 28
SIZE = 100  # of the pictures' own square, which the page stretches to fit
TALLEST = 1.6  # times the next tallest bar; beyond that, one is cut short
RAREST = 0.003  # of nights at either end, which are put in the last bar


class Scale(NamedTuple):
    """A scale runs from a loss to a gain. Pictures that are compared share one."""

    low: float
    high: float

    def across(self, amount: float) -> float:
        return round(SIZE * (min(max(amount, self.low), self.high) - self.low) / self.width, 1)

    @property
    def width(self) -> float:
        return self.high - self.low


class Bar(NamedTuple):
    left: float
    width: float
    height: float
    is_gain: bool
    cut_share: float = 0.0  # of all nights, if the bar is cut short


def scale_of(amounts: Sequence[Floats], cash: float, bet: float, rarest: float = RAREST) -> Scale:
    """Choose whole bets either side of zero that take in nearly all of these amounts."""
    low = min(float(np.quantile(each, rarest)) for each in amounts)
    high = max(float(np.quantile(each, 1 - rarest)) for each in amounts)
    return Scale(max(min(floor(low / bet), -1) * bet, -cash), max(ceil(high / bet), 1) * bet)


def bars(endings: Floats, scale: Scale, bet: float) -> list[Bar]:
    """Count the nights in bars of whole bets. Those that end level count with the losses."""
    step = ceil(scale.width / BARS / bet) * bet
    lowest, highest = min(round(scale.low / step) + 1, 0), ceil(scale.high / step)
    tops = np.ceil(endings / step - 1e-6).clip(lowest, highest).astype(int)
    counts = np.bincount(tops - lowest)
    # When most nights go broke, that one bar would flatten all the others.
    *_, runner_up, tallest = 0, *sorted(counts.tolist())
    full_height, laid_out = min(tallest, TALLEST * runner_up or tallest), []
    for top, count in enumerate(counts.tolist(), lowest):
        # The first bar has the nights that go broke, so it is never cut to a sliver.
        left = scale.across((top - 1) * step) if top > lowest else 0
        right = scale.across(top * step)
        height = round(SIZE * min(count / full_height, 1), 1)
        cut_share = count / len(endings) if count > full_height else 0.0
        laid_out.append(Bar(left, round(right - left, 1), height, top > 0, cut_share))
    return laid_out


def lines(paths: Floats, scale: Scale) -> list[tuple[str, bool]]:
    """Give each night's points, with time in whole steps across, and whether it ended ahead."""
    return [
        (
            " ".join(f"{at},{SIZE - scale.across(net):.1f}" for at, net in enumerate(path)),
            path[-1] > 0,
        )
        for path in paths.tolist()
    ]
