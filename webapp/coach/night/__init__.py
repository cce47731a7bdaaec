"""How a night at a table may go. See docs/night-out.md."""

from typing import NamedTuple

from webapp.model.games.blackjack.rules import Rules

SYSTEMS = ("flat", "martingale", "paroli")


class Night(NamedTuple):
    """A table, and how it is to be played. Amounts are in any one currency."""

    rules: Rules  # with any side bet
    penetration: int
    bet: float
    side: float
    cash: float
    rounds: int
    betting: str
    max_bet: float
    mistakes: float = 0.0  # what they add to the house edge
