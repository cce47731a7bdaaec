"""The bet lab simulates a table, and does arithmetic on the results. See docs/counting.md."""

import json
from typing import NamedTuple

from webapp.coach.counting.ramp import hands_at
from webapp.coach.counting.systems import HI_LO, System, stored_system
from webapp.model.games.blackjack.rules import Rules

MOST_OTHERS = 5


class Game(NamedTuple):
    """A game is everything that a simulation's tally depends on."""

    rules: Rules
    penetration: int
    indices: bool
    system: System = HI_LO
    others: int = 0  # players, who follow the chart and act first
    two_hands_from: int | None = None  # a working count

    @property
    def key(self) -> str:
        """Name the game as it is stored. One seat that plays Hi-Lo alone needs three fields."""
        is_plain = self == Game(self.rules, self.penetration, self.indices)
        plain = (self.rules.text, self.penetration, self.indices)
        return json.dumps(plain if is_plain else (*plain, self.system.key, *self[4:]))

    @property
    def seats(self) -> int:
        return self.others + 1 + (self.two_hands_from is not None)

    def hands_at(self, count: int) -> int:
        return hands_at(count, self.two_hands_from)


def stored_game(key: str) -> Game:
    rules, penetration, indices, *more = json.loads(key)
    system, others, two_hands_from = more or (None, 0, None)
    return Game(
        Rules.parse(rules), penetration, indices, stored_system(system), others, two_hands_from
    )
