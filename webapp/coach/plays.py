"""An index play is two moves, and the true count at which the better of them changes."""

from collections.abc import Sequence
from math import floor
from typing import Any, NamedTuple

from webapp.model.errors import Refusal
from webapp.model.games.blackjack.rules import Rules

LOWEST, HIGHEST = -6, 10  # no play beyond these is worth learning
INSURANCE = "insurance"  # the row of the index play for insurance


class Uncountable(Refusal):
    """Upcard has no index plays for these rules."""


class Play(NamedTuple):
    """This is one index play.

    It is stored as an array, so a new field goes last and has a default.
    """

    row: str
    up: int
    move: str  # from the index up, it is worth more than `instead`
    instead: str
    exact: float  # the index, to one decimal
    slope: float  # how fast the two part, in bets per true count

    @property
    def from_count(self) -> int:
        """Give the index to learn.

        Counts are rounded down, so the nearest whole number loses least.
        """
        return floor(self.exact + 0.5)

    def move_at(self, true_count: float) -> str:
        return self.move if true_count >= self.from_count else self.instead

    def at_stake(self, true_count: float) -> float:
        """Estimate what the worse of the two moves costs at this count, in bets."""
        return abs(true_count - self.exact) * self.slope


def read_play(stored: Sequence[Any] | None) -> Play | None:
    return Play(*stored[: len(Play._fields)]) if stored else None


def is_countable(rules: Rules) -> bool:
    """Say whether there are index plays for these rules. They go by the total alone."""
    return not (rules.charlie or rules.free_bets)


def require_countable(rules: Rules, instead: str) -> None:
    if not is_countable(rules):
        game = "free bets" if rules.free_bets else "a Charlie rule"
        raise Uncountable(
            f"Upcard has no index plays for a game with {game}, and those of another game would be "
            f"wrong for it. {instead}"
        )
