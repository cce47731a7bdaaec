"""How the dealer's hand ends, for many shoes and up cards at once.

A shoe here still holds the up card. The chance of a set of cards is then the same whichever of them
is the up card, so all the up cards share that work.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, PUSHING_TOTAL, dealer_draws

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Ups = tuple[int, ...]
Cards = tuple[int, ...]  # in rising order

TOTALS = range(DEALER_STANDS_ON, 22)
# The dealer's ends are "this total or better" for each total, then a blackjack, and then a 22.
BLACKJACK, TWENTY_TWO = len(TOTALS), len(TOTALS) + 1
ENDS = TWENTY_TWO + 1
_DRAWN_TO = [*range(len(TOTALS)), TWENTY_TWO]
_BATCH = 110_000  # chances in one step: fewer cost more calls, and more overflow the cache


class Level(NamedTuple):
    """A level holds the unfinished hands with the same points. Each is a lower hand plus a card."""

    hands: slice
    parents: Ints
    draws: Ints  # which of `DrawingHands.draws` leads from the parent
    rows: slice  # one for each of its kinds and each up card
    orders: Floats  # row by hand: the number of orders in which the hand can arrive


class DrawingHands(NamedTuple):
    """Every set of cards on which the dealer must still draw, and how each can finish.

    Hands of one kind (the same total and softness) are finished by the same cards.
    """

    levels: list[Level]
    draws: Ints  # three rows: a card's value from 0, its copies already held, and the new length
    finishers: Floats  # value by end and kind: 1 where that card leads to that end
    held: Floats  # end and up card by hand: its orders, times the finishers that it holds itself


def dealer_ends(shoes: Floats, ups: Ups, hits_soft_17: bool) -> Floats:
    """Turn card counts (value by shoe) into the chance of each end (shoe by end by up card)."""
    hands = drawing_hands(ups, hits_soft_17)
    ends = np.empty((shoes.shape[1], ENDS, len(ups)))
    step = _BATCH // sum(hands.held.shape)
    for first in range(0, len(ends), step):
        batch = slice(first, first + step)
        ends[batch, _DRAWN_TO] = _drawn_to(hands, np.ascontiguousarray(shoes[:, batch]), ups)
    others = np.maximum(shoes.sum(axis=0) - 1, 1)
    ends[:, BLACKJACK] = (shoes / others).T @ blackjack_cards(ups)
    return ends


def _drawn_to(hands: DrawingHands, shoes: Floats, ups: Ups) -> Floats:
    # Each entry of `chances` is a hand's chance in one order, divided by the number of cards then
    # left. Times the cards of one value then left, it is the chance of that hand and that value.
    (values, copies, lengths), size = hands.draws, shoes.shape[1]
    per_card = 1 / np.maximum(shoes.sum(axis=0) - np.arange(lengths.max() + 1.0)[:, None], 1)
    draws = shoes.take(values, 0)
    draws -= copies[:, None].astype(float)
    draws *= per_card.take(lengths, 0)
    chances = np.empty((hands.levels[-1].hands.stop, size))
    by_kind = np.empty((hands.levels[-1].rows.stop, size))
    chances[0] = 1
    for level in hands.levels:
        own = chances[level.hands]
        draws.take(level.draws, 0, own, "clip")  # the default mode would copy once more
        own *= chances.take(level.parents, 0)
        np.dot(level.orders, own, out=by_kind[level.rows])
    finishers = (shoes.T @ hands.finishers).reshape(size, len(_DRAWN_TO), -1)
    ends: Floats = finishers @ np.ascontiguousarray(by_kind.T).reshape(size, -1, len(ups))
    ends -= (hands.held @ chances).T.reshape(ends.shape)
    ends /= np.maximum(shoes[places(ups)], 1e-9).T[:, None]  # the up card is given, not drawn
    return ends


@lru_cache(maxsize=32)
def places(ups: Ups) -> Ints:
    """Give each up card's place among the ten values."""
    return np.array([up - 1 for up in ups])


@lru_cache(maxsize=32)
def blackjack_cards(ups: Ups) -> Floats:
    """Mark the value that would give the dealer blackjack (value by up card)."""
    return np.array([[{up, value} == {1, 10} for up in ups] for value in range(1, 11)], float)


@lru_cache(maxsize=32)
def drawing_hands(ups: Ups, hits_soft_17: bool) -> DrawingHands:
    orders, parents = _every_hand(ups, hits_soft_17)
    hands = sorted(orders, key=sum)
    numbers = {cards: number for number, cards in enumerate([(), *hands])}
    ways = np.array([[orders[cards][up] for cards in hands] for up in ups], float)
    kinds = {count(cards): cards for cards in hands}  # with an example, and in order of points
    kind_of = np.array([[*kinds].index(count(cards)) for cards in hands])
    draws: dict[tuple[int, int, int], int] = {}
    levels: list[Level] = []
    for points in sorted(set(map(sum, hands))):
        own = [cards for cards in hands if sum(cards) == points]
        drawn = [_draw(parents[cards], cards) for cards in own]
        first = numbers[own[0]]
        at = slice(first - 1, first - 1 + len(own))
        own_kinds = np.unique(kind_of[at])
        levels.append(
            Level(
                hands=slice(first, first + len(own)),
                parents=np.array([numbers[parents[cards]] for cards in own]),
                draws=np.array([draws.setdefault(draw, len(draws)) for draw in drawn]),
                rows=slice(own_kinds[0] * len(ups), (own_kinds[-1] + 1) * len(ups)),
                orders=np.vstack([ways[:, at] * (kind_of[at] == kind) for kind in own_kinds]),
            )
        )
    finishers = np.stack([_finishers(cards, hits_soft_17) for cards in kinds.values()], axis=1)
    copies = np.array([[*map(cards.count, range(1, 11))] for cards in hands])
    held = (finishers[:, kind_of] * copies).sum(axis=2)[:, None] * ways
    with_the_empty_hand = np.pad(held.reshape(-1, len(hands)), ((0, 0), (1, 0)))
    by_value = finishers.reshape(-1, 10).T.copy()
    return DrawingHands(levels, np.array([*draws]).T.copy(), by_value, with_the_empty_hand)


def _every_hand(
    ups: Ups, hits_soft_17: bool
) -> tuple[dict[Cards, Counter[int]], dict[Cards, Cards]]:
    """Give each unfinished hand's number of orders, by up card, and one hand that leads to it."""
    orders: dict[Cards, Counter[int]] = defaultdict(Counter, {(up,): Counter([up]) for up in ups})
    parents: dict[Cards, Cards] = dict.fromkeys(orders, ())
    shortest_first = list(orders)
    for cards in shortest_first:  # the list grows during the loop
        for value in range(1, min(10, DEALER_STANDS_ON - 1 - sum(cards)) + 1):
            longer = tuple(sorted((*cards, value)))
            if dealer_draws(*count(longer), hits_soft_17):
                if longer not in parents:
                    parents[longer] = cards
                    shortest_first.append(longer)
                orders[longer].update(orders[cards])
    return orders, parents


def _draw(parent: Cards, cards: Cards) -> tuple[int, int, int]:
    value = sum(cards) - sum(parent)
    return value - 1, parent.count(value), len(cards)


def _finishers(cards: Cards, hits_soft_17: bool) -> Floats:
    """Mark the values that take this hand to each end. A blackjack counts as 21 or better."""
    finishers = np.zeros((len(_DRAWN_TO), 10))
    for value in range(1, 11):
        total, is_soft = count((*cards, value))
        if total == PUSHING_TOTAL:
            finishers[-1, value - 1] = 1
        elif total <= 21 and not dealer_draws(total, is_soft, hits_soft_17):
            finishers[: TOTALS.index(total) + 1, value - 1] = 1
    return finishers
