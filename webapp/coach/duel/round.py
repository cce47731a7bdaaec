"""A round, solved from the chances that it can lead to. All are the first seat's.

A lead is a place in an array of chances, five chips from the next. One past an end counts as that
end. A bet is in tens, so half a bet moves the lead by just that many places.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.coach.duel.odds import (
    DEALER,
    DEALER_BLACKJACK,
    IS_BLACKJACK,
    ODDS,
    OPENING_ODDS,
    OPENINGS,
    PAYS,
    Floats,
)
from webapp.coach.duel.turn import Turn

Whole = NDArray[np.int64]
AT_ONCE = 16  # leads; any more, and the work falls out of the processor's cache


def before_the_peek(up: int, if_blackjack: Floats, otherwise: Floats) -> Floats:
    chance = DEALER_BLACKJACK[up - 1]
    return np.asarray(chance * if_blackjack + (1 - chance) * otherwise)


class Round(NamedTuple):
    after: Floats  # by the lead that the round leaves
    first_bet: int
    second_bet: int

    def at(self, leads: Whole | int) -> Floats:
        return self.after.take(leads, mode="clip")

    def ended(self, leads: Whole, dealer: Floats = DEALER) -> Floats:
        """By the second's ending, the first's, the up card and the lead."""
        swing = self.first_bet * PAYS[None] - self.second_bet * PAYS[:, None]
        return dealer @ self.at(swing[..., None] + leads)

    def insured(self, first: bool, second: bool) -> int:
        """What insurance does to the lead if it loses. If it wins, it does twice the opposite."""
        return second * self.second_bet - first * self.first_bet

    def against_blackjack(self, leads: Whole, first_has: Whole, second_has: Whole) -> Floats:
        """The dealer has a blackjack, so a seat loses unless it has one too."""
        lost = self.first_bet * (1 - first_has) - self.second_bet * (1 - second_has)
        return self.at(leads - 2 * lost)

    def played(self, leads: Whole) -> Floats:
        """By the first's two cards, the second's, the up card and the lead, after the peek."""
        second = Turn(-self.ended(leads))
        first = Turn(-np.stack([second.dealt(cards) for cards in OPENINGS], axis=1))
        return np.stack([first.dealt(cards) for cards in OPENINGS])

    def before_the_deal(self) -> Floats:
        """By the lead."""
        leads = np.arange(len(self.after))
        batches = np.split(leads, leads[AT_ONCE::AT_ONCE])
        played = np.concatenate([self.played(batch) for batch in batches], axis=-1)
        has = IS_BLACKJACK.astype(np.int64)

        def peeked(up: int, insured: int) -> Floats:
            lost = self.against_blackjack(leads - 2 * insured, has[:, None, None], has[:, None])
            goes_on = played[:, :, up].take(leads + insured, axis=-1, mode="clip")
            return before_the_peek(up + 1, lost, goes_on)

        either = (False, True)
        offered = np.array([[peeked(0, self.insured(a, b)) for b in either] for a in either])
        by_up = [offered.min(axis=1).max(axis=0), *(peeked(up, 0) for up in range(1, len(ODDS)))]
        odds = ODDS, OPENING_ODDS, OPENING_ODDS
        return np.asarray(np.einsum("u,a,b,uabl->l", *odds, by_up, optimize=True))
