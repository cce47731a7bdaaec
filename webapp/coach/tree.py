"""This module values standing, hitting and doubling at every hand that one hand can grow into.

With a peek, a payoff counts only in the cases where the dealer has no blackjack, and the caller
divides by that chance once. This conditions the player's draws as well as the dealer's.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.coach.dealer import TOTALS, Floats, Ints, blackjack_card, total_odds
from webapp.coach.draws import VALUES, draws
from webapp.coach.spot import Counts, NoAdvice
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, Rules

Flags = NDArray[np.bool_]

# By dealer total and player total, this is what standing gives up compared with a win.
_GIVEN_UP = 1.0 - np.sign(np.arange(22) - np.array(TOTALS)[:, None])


class Hands:
    """These are the hands that can grow from `start`. They do not depend on the shoe."""

    def __init__(self, start: tuple[int, ...], most_points: int = 21) -> None:
        nodes = draws()
        room = min(21 - sum(start), most_points)
        self.size = nodes.ends[room]
        self.levels = nodes.levels(room)
        self.cards = nodes.cards[:, : self.size]
        self.after = np.minimum(nodes.after[:, : self.size], self.size)  # `size` stands for a bust
        hard = sum(start) + nodes.points[: self.size]
        self.is_soft: Flags = (hard <= 11) & ((self.cards[0] > 0) | (1 in start))
        self.totals: Ints = hard + 10 * self.is_soft


class Payoffs(NamedTuple):
    odds: Floats  # value by node: of drawing it
    stand: Floats  # by node, with a last entry of 0 for a bust
    bust: Floats  # by node: the value of busting on the next card, times its chance

    def drawing(self, values: Floats, hands: Hands, nodes: slice | Ints) -> Floats:
        """Value one more card at these nodes, given the `values` of the nodes that it can reach."""
        drawn: Floats = (self.odds[:, nodes] * values[hands.after[:, nodes]]).sum(axis=0)
        return drawn + self.bust[nodes]


def payoffs(hands: Hands, unseen: Counts, up: int, rules: Rules) -> Payoffs:
    left = np.array(unseen, float)[:, None] - hands.cards
    odds, stand, bust = payoffs_at(left, hands.totals, hands.after == hands.size, up, rules)
    return Payoffs(odds, np.append(stand, 0.0), bust)


def payoffs_at(
    left: Floats, totals: Ints, busts: Flags, up: int, rules: Rules
) -> tuple[Floats, Floats, Floats]:
    """Work out payoffs from each hand's cards `left`, its total, and the cards that bust it."""
    possible = left.min(axis=0) > -1  # an average shoe's last part of a card can be drawn too
    left = np.maximum(left, 0) * possible
    size = left.sum(axis=0)
    # The method assumes that the dealer can always finish, and that a hit finds a card.
    runs_out = (VALUES @ left < DEALER_STANDS_ON - up) | ((size < 2) & (totals < 21))
    if np.any(possible & runs_out):
        raise NoAdvice("So few cards are left that the shoe could run out: no value is exact.")
    odds = left / np.maximum(size, 1)
    busting = odds * busts
    bust = -busting.sum(axis=0)
    stand = 1 - (total_odds(left, up, rules.hits_soft_17) * _GIVEN_UP[:, totals]).sum(axis=0)
    if (card := blackjack_card(up)) is not None:
        stand -= odds[card] * (1 if rules.peeks else 2)
        if rules.peeks:  # a bust counts only if the hole card, among the rest, is no blackjack
            bust -= (bust * left[card] + busting[card]) / np.maximum(size - 1, 1)
    return odds, stand, bust


def best_play(hands: Hands, paid: Payoffs) -> tuple[Floats, Floats]:
    """Value a hit at each node, and the node itself, with perfect hitting and standing."""
    hit, best = np.where(hands.totals == 21, -np.inf, 0.0), paid.stand.copy()
    for level in reversed(hands.levels):
        hit[level] += paid.drawing(best, hands, level)
        np.maximum(best[level], hit[level], out=best[level])
    return hit, best
