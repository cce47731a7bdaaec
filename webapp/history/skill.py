"""What mistakes cost over some rounds, and whether two such figures differ by more than chance."""

from math import hypot, sqrt
from typing import NamedTuple

SURE = 2  # standard errors: chance alone makes so wide a gap about one time in twenty


class Skill(NamedTuple):
    bet: int = 0
    lost: float = 0.0
    squares: float = 0.0  # of each mistake's cost

    @property
    def share(self) -> float:
        """Of the bets, since betting little is no skill."""
        return self.lost / self.bet if self.bet else 0.0

    @property
    def error(self) -> float:
        """Mistakes are rare and come apart from each other, so their sum varies by its squares."""
        return sqrt(self.squares) / self.bet if self.bet else 0.0

    def plus(self, other: "Skill") -> "Skill":
        return Skill(self.bet + other.bet, self.lost + other.lost, self.squares + other.squares)

    def is_better_than(self, other: "Skill") -> bool:
        """A short clean run is no proof: at the other's rate, it could have erred as much."""
        if not (self.bet and other.bet):
            return False
        both = sqrt(self.plus(other).squares / (self.bet * other.bet))
        return other.share - self.share > SURE * max(both, hypot(self.error, other.error))
