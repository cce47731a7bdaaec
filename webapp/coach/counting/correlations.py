"""How closely a system's tags follow what each card is really worth."""

from statistics import correlation
from typing import NamedTuple

from webapp.coach.chart.cells import chart, house_edge
from webapp.coach.counting.systems import System
from webapp.coach.engine.spot import full_shoe, without
from webapp.coach.once import Once
from webapp.model.games.blackjack.rules import Rules

FOR_INSURANCE = (4,) * 9 + (-9,)  # the tags of a perfect count of tens


class Correlations(NamedTuple):
    betting: float
    insurance: float


def _effects_of_removal(rules: Rules) -> tuple[float, ...]:
    """Give what the player gains when one card of each value leaves the full shoe."""
    full, edge = full_shoe(rules.decks), chart(rules).edge
    return tuple(edge - house_edge(rules, without(full, value)) for value in range(1, 11))


effects_of_removal = Once(_effects_of_removal, size=64)


def correlations(system: System, rules: Rules) -> Correlations:
    return Correlations(
        *(
            correlation(_by_rank(system.tags), _by_rank(ideal))
            for ideal in (effects_of_removal(rules), FOR_INSURANCE)
        )
    )


def _by_rank(by_value: tuple[float, ...]) -> tuple[float, ...]:
    return by_value + by_value[-1:] * 3  # the jack, the queen and the king
