"""An index play is two moves, and the working count at which the better of them changes."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any, NamedTuple

from webapp.coach.counting.systems import HI_LO, System, stored_system
from webapp.model.errors import Refusal
from webapp.model.games.blackjack.rules import USUAL_RULES, Rules
from webapp.words import Message, _

LOWEST, HIGHEST = -6, 10  # true counts of level 1; no play beyond these is worth learning
INSURANCE = "insurance"  # the row of the index play for insurance


class Uncountable(Refusal):
    """Upcard has no index plays for these rules."""


class Play(NamedTuple):
    """One index play.

    It is stored as an array, so a new field goes last and has a default.
    """

    row: str
    up: int
    move: str  # from the index up, it is worth more than `instead`
    instead: str
    exact: float  # the index, to one decimal
    slope: float  # how fast the two part, in bets per count
    system: str = HI_LO.key
    to_learn: int | None = None  # if that is not `exact` rounded

    @property
    def counted_by(self) -> System:
        return stored_system(self.system)

    @property
    def from_count(self) -> int:
        """Give the index to learn.

        True counts are rounded down, so the nearest whole number loses least. A running count is
        exact, so there it is the first that reaches the index.
        """
        if self.to_learn is not None:
            return self.to_learn
        return floor(self.exact + 0.5) if self.counted_by.is_balanced else ceil(self.exact)

    def learned_from(self, count: int) -> "Play":
        """Give the same play with another index to learn. A running count has no other index."""
        if self.counted_by.is_balanced:
            return self._replace(to_learn=count)
        return self._replace(exact=float(count))

    def move_at(self, count: float) -> str:
        return self.move if count >= self.from_count else self.instead

    def at_stake(self, count: float) -> float:
        """Estimate what the worse of the two moves costs at this count, in bets."""
        return abs(count - self.exact) * self.slope


def read_play(stored: Sequence[Any] | None) -> Play | None:
    return Play(*stored) if stored else None


def is_countable(rules: Rules) -> bool:
    """Say whether there are index plays for these rules. They go by the total alone."""
    return not (rules.charlie or rules.free_bets)


def countable(rules: Rules) -> Rules:
    """The nearest rules that have index plays. A pushing 22 is only the price of free bets."""
    plain = rules.but(charlie=USUAL_RULES.fields["charlie"], free_bets="no")
    return plain.but(dealer_22=USUAL_RULES.fields["dealer_22"]) if rules.free_bets else plain


def require_countable(rules: Rules, instead: Message) -> None:
    if not is_countable(rules):
        game = _("free bets") if rules.free_bets else _("a Charlie rule")
        raise Uncountable(
            _(
                "Upcard has no index plays for a game with %(game)s, and those of another game "
                "would be wrong for it. %(instead)s",
                game=game,
                instead=instead,
            )
        )
