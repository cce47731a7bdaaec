"""The values of standing, hitting and doubling at every hand that one hand can grow into.

A value is an array: hand by shoe by up card. It is for a hand that can win one bet, and that has
`at_risk` bets to lose, which for a free hand is none.

Unless a dealer's blackjack takes every stake, a payoff counts only in the cases without one, and
the caller allows for the rest. After a peek, this conditions the player's draws as well as the
dealer's.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from webapp.coach.engine.dealer import (
    BLACKJACK,
    TWENTY_TWO,
    Flags,
    Floats,
    Ints,
    Ups,
    blackjack_cards,
    places,
)
from webapp.coach.engine.draws import VALUES, draws
from webapp.coach.engine.shoes import Shoes, at_least_none
from webapp.coach.engine.spot import NoAdvice
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, Rules
from webapp.words import _


class Hands(NamedTuple):
    """Hands that grow from the first. They do not depend on the shoe."""

    nodes: Ints  # which of the `draws` each has made
    totals: Ints
    is_soft: Flags
    is_charlie: Flags
    # The hands that may draw come first. No hand draws to one in its own level or an earlier one.
    levels: list[slice]
    after: Ints  # value by drawing hand: the hand that it leads to, or `size` for a bust

    @property
    def size(self) -> int:
        return len(self.totals)

    @property
    def drawing(self) -> slice:
        return slice(self.after.shape[1])

    def only(self, drawing: Flags, standing: Flags) -> tuple[Ints, Hands]:
        """Keep just these hands, and say which they were. The `standing` ones draw no more."""
        first = np.flatnonzero(drawing)
        kept = np.concatenate([first, np.flatnonzero(standing)])
        new_places = np.full(self.size + 1, len(kept))
        new_places[kept] = np.arange(len(kept))
        stops = np.searchsorted(first, [level.stop for level in self.levels]).tolist()
        levels = [
            slice(*ends) for ends in zip([0, *stops], stops, strict=False) if ends[0] < ends[1]
        ]
        facts = self.nodes[kept], self.totals[kept], self.is_soft[kept], self.is_charlie[kept]
        return kept, Hands(*facts, levels, new_places[self.after[:, first]])


@lru_cache(maxsize=48)
def hands_from(start: tuple[int, ...], rules: Rules, most_points: int = 21) -> Hands:
    """List the hands that `start` can become by drawing up to `most_points`. It is the first."""
    nodes, room = draws(), min(21 - sum(start), most_points)
    size, drawing = nodes.ends[room], nodes.ends[room - 1] if room else 0
    hard = sum(start) + nodes.points[:size]
    is_soft = (hard <= 11) & ((nodes.cards[0, :size] > 0) | (1 in start))
    cards = len(start) + nodes.lengths[:size]
    is_charlie = cards >= (rules.charlie or np.inf)
    after = np.minimum(nodes.after[:, :drawing], size)
    hands = Hands(
        np.arange(size), hard + 10 * is_soft, is_soft, is_charlie, nodes.levels(room - 1), after
    )
    if rules.charlie is None:
        return hands
    may_draw = (hands.nodes < drawing) & ~is_charlie
    return hands.only(may_draw, ~may_draw & (cards <= max(rules.charlie, len(start))))[1]


class Tree:
    def __init__(self, hands: Hands, shoes: Shoes, rules: Rules) -> None:
        _require_enough_cards(hands, shoes)
        self.hands, self._rules = hands, rules
        self._wins, self._losses = _standing(hands, shoes, rules)
        left = at_least_none(shoes.left[:, hands.drawing], shoes.ups)
        self._odds = _draw_odds(left, shoes.ups)
        self.busts = _busts(hands, left, self._odds, shoes.ups, rules)  # on the next card

    def stand(self, at_risk: int) -> Floats:
        """Value standing at each hand. One more entry, of zero, stands for a bust."""
        return self._wins - self._losses if at_risk else self._wins.copy()

    def draw(self, values: Floats, at: slice | Ints, at_risk: int) -> Floats:
        """Value one more card at these hands, given the `values` of those that it can lead to."""
        drawn: Floats = np.einsum(
            "vhsu,vhsu->hsu", self._odds[:, at], values.take(self.hands.after[:, at], 0)
        )
        drawn -= at_risk * self.busts[at]
        return drawn

    def double(self, at: Ints, at_risk: int) -> Floats:
        totals = zip(self.hands.totals[at].tolist(), self.hands.is_soft[at].tolist(), strict=True)
        is_paid_for = np.array([not self._rules.doubles_free(*total) for total in totals])
        stakes, after = at_risk + is_paid_for[:, None, None], self.hands.after[:, at]
        standing = 2 * self._wins.take(after, 0) - stakes * self._losses.take(after, 0)
        doubled: Floats = (self._odds[:, at] * standing).sum(axis=0) - stakes * self.busts[at]
        return doubled

    def hit(self, at_risk: int) -> Floats:
        """Value a hit at each hand that may draw, with perfect hitting and standing after it."""
        best, hands = self.stand(at_risk), self.hands
        is_finished = hands.totals[hands.drawing, None, None] == 21
        hit = np.where(is_finished, -np.inf, -at_risk * self.busts)
        for level in reversed(hands.levels):
            hit[level] += np.einsum(
                "vhsu,vhsu->hsu", self._odds[:, level], best.take(hands.after[:, level], 0)
            )
            np.maximum(best[level], hit[level], out=best[level])
        return hit


def _require_enough_cards(hands: Hands, shoes: Shoes) -> None:
    """Refuse if the dealer might not finish, or a hit might find no card."""
    if shoes.left.sum(axis=0).min() >= DEALER_STANDS_ON:
        return
    left = at_least_none(shoes.left, shoes.ups)
    has_no_card = (left.sum(axis=0) - 1 < 2) & (hands.totals < 21)[:, None]
    runs_out = has_no_card | (np.tensordot(VALUES, left, 1) < DEALER_STANDS_ON)
    is_possible = (shoes.left.min(axis=0) > -1) & (shoes.left[places(shoes.ups)] > 0)
    if np.any(is_possible & runs_out):
        raise NoAdvice(_("So few cards are left that the shoe could run out: no value is exact."))


def _standing(hands: Hands, shoes: Shoes, rules: Rules) -> tuple[Floats, Floats]:
    """Give the chances of winning and of losing by standing, each with a last entry for a bust."""
    ties_or_better = np.where(hands.is_charlie, BLACKJACK, hands.totals - DEALER_STANDS_ON)[:, None]
    wins, losses = np.zeros((2, hands.size + 1, shoes.rows.shape[1], len(shoes.ups)))
    wins[:-1] = 1 - shoes.chance_of(np.maximum(ties_or_better, 0))
    losses[:-1] = shoes.chance_of(np.minimum(np.maximum(ties_or_better + 1, 0), BLACKJACK))
    if rules.pushes_on_22:
        wins[:-1] -= shoes.chance_of(TWENTY_TWO) * ~hands.is_charlie[:, None, None]
    if not rules.blackjack_takes_all:
        losses[:-1] -= shoes.chance_of(BLACKJACK)
    return wins, losses


def _draw_odds(left: Floats, ups: Ups) -> Floats:
    """Give the chance of drawing each value (value by hand by shoe by up card)."""
    unseen = np.maximum(left.sum(axis=0) - 1, 1)
    odds = np.repeat((left / unseen)[..., None], len(ups), axis=-1)
    odds[places(ups), :, :, range(len(ups))] = np.maximum(left[places(ups)] - 1, 0) / unseen
    return odds


def _busts(hands: Hands, left: Floats, odds: Floats, ups: Ups, rules: Rules) -> Floats:
    would_bust = (hands.after == hands.size).astype(float)
    busts: Floats = np.einsum("vhsu,vh->hsu", odds, would_bust)
    if rules.blackjack_takes_all or not blackjack_cards(ups).any():
        return busts
    # A bust counts only if the hole card, among the rest, is no blackjack.
    unseen = np.maximum(left.sum(axis=0) - 1, 1)[..., None]
    in_the_hole = left.transpose(1, 2, 0) @ blackjack_cards(ups)
    drawn_instead = in_the_hole / unseen * (would_bust.T @ blackjack_cards(ups))[:, None]
    busts -= (busts * in_the_hole - drawn_instead) / np.maximum(unseen - 1, 1)
    return busts
