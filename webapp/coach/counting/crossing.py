"""Finding where a function rises through zero, with few evaluations, since each is slow."""

from collections.abc import Callable
from math import copysign
from typing import NamedTuple

NARROW = 0.2  # across this much, a straight line is right to well within a tenth
OVERSHOOT = 0.04


class Crossing(NamedTuple):
    at: float
    slope: float


def rise_through_zero(
    function: Callable[[float], float], guess: float, slope: float, lowest: float, highest: float
) -> Crossing | None:
    """Search from a guess and a rising slope, within two limits.

    A move's lead bends wherever a later decision changes, so a short step proves nothing. The
    search ends only between two close points on either side, and each step aims a little long.
    """
    below: tuple[float, float] | None = None
    above = before = below
    at = min(max(guess, lowest), highest)
    while True:
        value = function(at)
        below, above = ((at, value), above) if value < 0 else (below, (at, value))
        if before:  # where it falls, longer steps lead past that
            measured = (value - before[1]) / (at - before[0])
            slope = measured if measured > 0 else slope / 2
        before, aim = (at, value), at - value / slope - copysign(OVERSHOOT, value)
        if not (below and above):
            if (at := min(max(aim, lowest), highest)) == before[0]:
                return None
        elif above[0] - below[0] > NARROW:
            at = aim if below[0] < aim < above[0] else (below[0] + above[0]) / 2
        else:
            slope = (above[1] - below[1]) / (above[0] - below[0])
            return Crossing(below[0] - below[1] / slope, slope)
