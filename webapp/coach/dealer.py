"""This module works out the chance of each dealer total, for many shoes at once."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import dealer_draws

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
TOTALS = range(17, 22)
_BATCH = 256  # shoes per step, so that the step's arrays stay in the processor's cache


class Depth(NamedTuple):
    """A depth holds the dealer's unfinished hands of one length.

    Each is a shorter hand plus a card.
    """

    hands: slice
    parents: Ints
    values: Ints  # the added card's, from 0
    copies: Floats  # of that value in the parent


class DrawingHands(NamedTuple):
    """This holds every set of cards on which the dealer must still draw, and how each can finish.

    Hands of one kind (the same total and softness) are finished by the same cards.
    """

    size: int
    depths: list[Depth]
    orders: Floats  # kind by hand: the number of orders in which the hand can arrive
    finishers: Floats  # total by kind by value: 1 where that card makes that total
    held: Floats  # total by hand: its orders, times the finishing cards that it holds itself


@lru_cache(maxsize=20)
def drawing_hands(up: int, hits_soft_17: bool) -> DrawingHands:
    places: dict[tuple[int, ...], int] = {(): 0}
    orders: Counter[tuple[int, ...]] = Counter({(): 1})
    depths: list[Depth] = []
    newest = list(places)
    while newest:
        draws = []
        for cards in newest:
            for value in range(1, min(10, 16 - up - sum(cards)) + 1):
                longer = tuple(sorted((*cards, value)))
                if dealer_draws(*count((up, *longer)), hits_soft_17):
                    orders[longer] += orders[cards]
                    if longer not in places:
                        places[longer] = len(places)
                        draws.append((places[cards], value - 1, cards.count(value)))
        first = len(places) - len(draws)
        newest = list(places)[first:]
        if draws:
            parents, values, copies = np.array(draws).T
            depths.append(Depth(slice(first, len(places)), parents, values, copies[:, None] * 1.0))
    return DrawingHands(len(places), depths, *_finishing(up, hits_soft_17, orders))


def _finishing(
    up: int, hits_soft_17: bool, orders: Counter[tuple[int, ...]]
) -> tuple[Floats, Floats, Floats]:
    examples = {count((up, *cards)): (up, *cards) for cards in orders}
    kinds = np.array([[*examples].index(count((up, *cards))) for cards in orders])
    finishers = np.zeros((len(TOTALS), len(examples), 10))
    for kind, cards in enumerate(examples.values()):
        for value in range(1, 11):
            total, is_soft = count((*cards, value))
            is_blackjack = total == 21 and len(cards) == 1
            if total <= 21 and not (is_blackjack or dealer_draws(total, is_soft, hits_soft_17)):
                finishers[total - TOTALS[0], kind, value - 1] = 1
    ways = np.array([*orders.values()], float)
    copies = np.array([[*map(cards.count, range(1, 11))] for cards in orders])
    held = (finishers[:, kinds] * copies).sum(axis=2) * ways
    return (np.arange(len(examples))[:, None] == kinds) * ways, finishers, held


def total_odds(shoes: Floats, up: int, hits_soft_17: bool) -> Floats:
    """Turn card counts (value by shoe) into the chances of 17 to 21 (total by shoe).

    The chance that is left over is that of a blackjack or a bust.
    """
    hands = drawing_hands(up, hits_soft_17)
    batches = range(0, max(shoes.shape[1], 1), _BATCH)
    return np.hstack([_odds(hands, shoes[:, first : first + _BATCH]) for first in batches])


def _odds(hands: DrawingHands, shoes: Floats) -> Floats:
    # Each entry is a hand's chance in one order, divided by the number of cards then left.
    # Multiplied by the cards of one value then left, it is the chance of that hand and then that
    # value.
    per_card = 1 / np.maximum(shoes.sum(axis=0) - np.arange(len(hands.depths) + 1)[:, None], 1)
    chances = np.empty((hands.size, shoes.shape[1]))
    chances[0] = per_card[0]
    for length, depth in enumerate(hands.depths, 1):
        left = shoes[depth.values]
        left -= depth.copies
        left *= per_card[length]
        np.multiply(chances[depth.parents], left, out=chances[depth.hands])
    finishing = np.einsum("tks,ks->ts", hands.finishers @ shoes, hands.orders @ chances)
    odds: Floats = finishing - hands.held @ chances
    return odds


def blackjack_card(up: int) -> int | None:
    """Give the index of the card value that would give the dealer blackjack, if any would."""
    return {1: 9, 10: 0}.get(up)
