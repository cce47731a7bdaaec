"""The bet lab: a simulator for one seat, and the arithmetic on its tally. See docs/counting.md."""

from typing import NamedTuple


class Game(NamedTuple):
    """All that a tally depends on."""

    rules: str
    penetration: int
    indices: bool
