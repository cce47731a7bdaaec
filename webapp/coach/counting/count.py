"""A count from the cards that are still unseen, and a shoe from a count."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from webapp.coach.counting.systems import System
from webapp.model.cards import CARDS
from webapp.model.games.blackjack.visible import BlackjackView
from webapp.model.view import View


class Count(NamedTuple):
    system: System
    unseen: Sequence[float]

    @property
    def running(self) -> float:
        # The count of a whole shoe is known, so the cards seen follow from the cards left.
        return self.system.imbalance - self.system.sum_of(self.unseen)

    @property
    def working(self) -> float:
        """Give the true count, or for an unbalanced system, which has none, the running count."""
        if self.system.is_balanced:
            return self.running * 52 / max(sum(self.unseen), 1)
        return self.running


def count_in_round(view: View, system: System) -> Count:
    return Count(system, cast(BlackjackView, view)["unseen"])


def count_at_the_bet(view: View, system: System) -> Count:
    """Give the count as it was before this round's first card."""
    table = cast(BlackjackView, view)
    unseen = list(table["unseen"])
    for hand in (table["dealer"], *(hand for seat in table["seats"] for hand in seat["hands"])):
        for code in hand["cards"]:
            if code in CARDS:
                unseen[CARDS[code].pips - 1] += 1
    return Count(system, unseen)


def average_shoe(
    cards: Sequence[float], left: float, true_count: float, system: System
) -> tuple[float, ...]:
    """Give what remains of `cards` on average, when `left` of them remain at this true count.

    An unbalanced system's true count is here that of its tags with their mean taken off.
    """
    tagged = [(copies / sum(cards), tag) for copies, tag in zip(cards, system.tags, strict=True)]
    mean = sum(share * tag for share, tag in tagged)
    variance = sum(share * (tag - mean) ** 2 for share, tag in tagged)
    tilt = ((system.imbalance - true_count) / 52 - mean) / variance
    return tuple(left * share * max(1 + (tag - mean) * tilt, 0) for share, tag in tagged)
