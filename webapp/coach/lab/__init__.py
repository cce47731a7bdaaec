"""The bet lab simulates one seat, and does arithmetic on the results. See docs/counting.md."""

from typing import NamedTuple


class Game(NamedTuple):
    """A game is everything that a simulation's tally depends on."""

    rules: str
    penetration: int
    indices: bool
