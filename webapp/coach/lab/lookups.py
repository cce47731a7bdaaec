"""The rules and the strategy as arrays, to play thousands of shoes at once.

A hand, with its stakes, is a number here, and a card is its points less one. The model fills in
what each hand may do and what it is paid.
"""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.coach.chart.cells import move_among
from webapp.coach.chart.rows import ROWS, UP_CARDS
from webapp.coach.counting.indices import index_move, insurance, plays_in
from webapp.coach.counting.systems import System
from webapp.coach.engine.dealer import Ints
from webapp.coach.engine.spot import full_shoe
from webapp.coach.engine.tree import Flags
from webapp.model.cards import Card, Rank, Suit
from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.payout import settle
from webapp.model.games.blackjack.round import after_move, choices
from webapp.model.games.blackjack.rules import PUSHING_TOTAL, Rules, dealer_draws
from webapp.model.money import CHIP

Values = NDArray[np.float32]
MOVES = ("stand", "hit", "double", "split", "surrender")
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(MOVES))
EMPTY, SURRENDERED = 0, 1
LONGEST_HAND = 12  # for rough worths; longer ones are too rare to matter

_CARDS = [Card(Rank(points), Suit.SPADE) for points in range(1, 11)]
_SHARES = np.array(full_shoe(1), np.float32) / 52


class Worths(NamedTuple):
    """Roughly what a round is worth after each card that could come next.

    The last axis is the card. They only take luck out of the results, so an error here makes a
    result less precise, but never biased.
    """

    first_card: Values  # by hand, which can only be the empty one
    up_card: Values  # by hand
    second_card: Values  # by up card and hand
    hole_card: Values  # the same
    hit: Values  # by up card, dealer's hand and hand
    double: Values  # by dealer's hand and hand
    dealer: Values  # the same


class Strategy(NamedTuple):
    counts: range  # working counts; the moves are the same beyond these
    moves: NDArray[np.int8]  # by count, whether another hand is allowed, up card and hand
    insures_from: float = np.inf


class Lookups(NamedTuple):
    rules: Rules
    hands: list[Hand]  # one of each kind
    after: Ints  # by hand and card
    after_double: Ints  # the same
    after_split: Ints  # by hand: its first hand, and then its new one
    dealer_after: Ints
    dealer_draws: Flags
    dealer_blackjack: Flags
    awaits_dealer: Flags
    pays: NDArray[np.float64]  # by dealer's hand and hand, in first bets
    chart: Strategy
    worths: Worths


@lru_cache(maxsize=2)
def lookups(rules: Rules) -> Lookups:
    def must_draw(dealer: Hand) -> bool:
        return len(dealer.cards) < 2 or dealer_draws(
            dealer.total, dealer.is_soft, rules.hits_soft_17
        )

    def dealers_next(dealer: Hand) -> list[Hand]:
        return [dealer.plus((card,)) if must_draw(dealer) else dealer for card in _CARDS]

    starts = [Hand((), CHIP), Hand((_CARDS[9], _CARDS[5]), CHIP, ended_by="surrender")]
    hands, onward = _grown(starts, lambda hand: _next_hands(hand, rules), rules)
    after, after_double, after_split = map(np.ascontiguousarray, np.split(onward, [10, 20], axis=1))
    dealers, dealer_after = _grown([Hand(())], dealers_next, rules.but(charlie="none"))
    pays = np.array([[settle(hand, own, rules)[1] / CHIP for hand in hands] for own in dealers])
    blackjack = np.array([dealer.is_blackjack for dealer in dealers])
    chart = Strategy(range(1), _moves(hands, rules, None, range(1)))
    peeked = blackjack & rules.peeks
    return Lookups(
        rules=rules,
        hands=hands,
        after=after,
        after_double=after_double,
        after_split=after_split,
        dealer_after=dealer_after,
        dealer_draws=np.array([must_draw(dealer) for dealer in dealers]),
        dealer_blackjack=blackjack,
        awaits_dealer=np.array([hand.awaits_dealer(rules) for hand in hands]),
        pays=pays,
        chart=chart,
        worths=_worths(onward, dealer_after, pays.astype(np.float32), chart.moves[0, 1], peeked),
    )


@lru_cache(maxsize=8)
def with_indices(rules: Rules, system: System) -> Strategy:
    cells = (plays_in(rules, system, row, up) for row in ROWS for up in UP_CARDS)
    indices = [play.from_count for plays in cells for play in plays]
    counts = range(min(indices, default=0) - 1, max(indices, default=0) + 1)
    insuring = insurance(rules.decks, system)
    moves = _moves(lookups(rules).hands, rules, system, counts)
    return Strategy(counts, moves, insuring.from_count if insuring else np.inf)


def _next_hands(hand: Hand, rules: Rules) -> list[Hand]:
    """List what a hand becomes by each card, by doubling for each card, and by splitting.

    Where it cannot, it stays as it is.
    """
    if hand.ended_by or hand.total >= 21 or hand.is_charlie(rules):
        return [hand] * 22
    doubled = after_move(hand, "double", CHIP, rules)[0] if len(hand.cards) == 2 else None
    return [
        *(hand.plus((card,)) for card in _CARDS),
        *(doubled.plus((card,)) if doubled else hand for card in _CARDS),
        *(after_move(hand, "split", CHIP, rules) if hand.is_pair else (hand, hand)),
    ]


def _kind(hand: Hand, rules: Rules) -> Hashable:
    """Name a hand's kind. Hands of one kind are played and paid alike."""
    length = len(hand.cards) if rules.charlie and not hand.is_bust else min(len(hand.cards), 3)
    origin = (hand.is_pair, hand.from_split, hand.is_split_ace) if length < 3 else ()
    total = min(hand.total, PUSHING_TOTAL + 1)
    return total, hand.is_soft, length, origin, hand.ended_by, hand.stake, hand.free


def _grown(
    starts: list[Hand], next_hands: Callable[[Hand], list[Hand]], rules: Rules
) -> tuple[list[Hand], Ints]:
    """Find a hand of each kind, and the kinds of its `next_hands`."""
    hands, onward = list(starts), []
    numbers = {_kind(hand, rules): number for number, hand in enumerate(hands)}
    for hand in hands:  # the list grows during the loop
        own = []
        for later in next_hands(hand):
            own.append(numbers.setdefault(_kind(later, rules), len(hands)))
            if own[-1] == len(hands):
                hands.append(later)
        onward.append(own)
    return hands, np.array(onward)


def _moves(
    hands: list[Hand], rules: Rules, system: System | None, counts: range
) -> NDArray[np.int8]:
    """Fill in a strategy's moves, by a system's indices or else by the chart."""

    @cache
    def by_count(
        legal: tuple[str, ...], cards: tuple[int, ...], up: int, is_free: bool
    ) -> list[int]:
        if len(cards) < 2 or not legal:
            return [HIT if len(cards) < 2 else STAND]
        if system is None:
            return [MOVES.index(move_among(legal, cards, up, rules, is_free))]
        move, play = index_move(legal, cards, up, rules, system, counts[0])
        if play is None:  # then no count changes it
            return [MOVES.index(move)]
        return [MOVES.index(index_move(legal, cards, up, rules, system, at)[0]) for at in counts]

    moves = np.zeros((len(counts), 2, 10, len(hands)), np.int8)
    for number, hand in enumerate(hands):
        cards = tuple(sorted(card.pips for card in hand.cards))
        for has_room, held in enumerate((rules.split_hands, 1)):
            box = Box(100 * CHIP, CHIP, (hand,) * held)
            for up in range(1, 11):
                legal = choices(hand, box, rules, up)
                moves[:, has_room, up - 1, number] = by_count(legal, cards, up, hand.is_free)
    return moves


def _worths(
    onward: Ints, dealer_after: Ints, pays: Values, moves: NDArray[np.int8], over: Flags
) -> Worths:
    """Estimate the worths from an endless shoe.

    `over` marks the dealer's hands that end a round at once.
    """
    stand, (after, after_double, after_split) = pays, np.split(onward, [10, 20], axis=1)
    for _ in range(LONGEST_HAND):
        stand = np.einsum("c,dch->dh", _SHARES, stand[dealer_after])
    double = stand[:, after_double]
    moves = np.where(over[:, None], np.int8(STAND), moves[:, None, :])
    worth = np.zeros(moves.shape, np.float32)
    for _ in range(LONGEST_HAND):
        hit, surrender = worth[..., after] @ _SHARES, stand[:, [SURRENDERED]]
        split = worth[..., after_split].sum(axis=-1)
        worth = np.choose(moves, (stand, hit, double @ _SHARES, split, surrender))
    ups = np.arange(10)[:, None]
    hole_card = worth[ups, dealer_after[dealer_after[EMPTY]]].transpose(0, 2, 1)
    second_card = (hole_card @ _SHARES)[:, after]
    up_card = (second_card @ _SHARES).T
    first_card = (up_card @ _SHARES)[after[[EMPTY]]]
    dealer = stand[dealer_after].transpose(0, 2, 1)
    parts = (first_card, up_card, second_card, hole_card, worth[..., after], double, dealer)
    return Worths(*(np.ascontiguousarray(part, np.float32) for part in parts))
