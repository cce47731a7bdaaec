"""This module holds the rules and the strategy as arrays, to play thousands of shoes at once.

A hand is a number here, and a card is its points less one. The model fills in what each hand may do
and what it is paid.
"""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.coach.chart import move_among
from webapp.coach.dealer import Ints
from webapp.coach.indices import index_move, insurance
from webapp.coach.plays import HIGHEST, LOWEST
from webapp.coach.spot import full_shoe
from webapp.coach.tree import Flags
from webapp.model.cards import Card, Rank, Suit
from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.payout import settle
from webapp.model.games.blackjack.round import choices
from webapp.model.games.blackjack.rules import PUSHING_TOTAL, Rules, dealer_draws
from webapp.model.money import CHIP

Values = NDArray[np.float32]
MOVES = ("stand", "hit", "double", "split", "surrender")
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(MOVES))
COUNTS = range(LOWEST - 1, HIGHEST + 1)  # the moves are the same beyond these
EMPTY, SURRENDERED, SPLIT_CARDS = 0, 1, 2  # a split hand of one card is SPLIT_CARDS + that card
LONGEST_HAND = 12  # for rough worths; longer ones are too rare to matter

_CARDS = [Card(Rank(points), Suit.SPADE) for points in range(1, 11)]
_SHARES = np.array(full_shoe(1), np.float32) / 52


class Worths(NamedTuple):
    """These arrays say roughly what a round is worth after each card that could come next.

    The last axis is the card. They only take luck out of the results, so an error here makes a
    result less precise, but never biased.
    """

    first_card: Values
    up_card: Values  # by hand
    second_card: Values  # by up card and hand
    hole_card: Values  # the same
    hit: Values  # by up card, dealer's hand and hand
    double: Values  # by dealer's hand and hand
    dealer: Values  # the same, for a stake of 1


class Lookups(NamedTuple):
    rules: Rules
    after: Ints  # by hand and card
    dealer_after: Ints
    dealer_draws: Flags
    dealer_blackjack: Flags
    awaits_dealer: Flags
    pays: NDArray[np.float64]  # by dealer's hand and hand, for a stake of 1
    moves: NDArray[np.int8]  # by count, whether another hand is allowed, up card and hand
    insures_from: float
    worths: Worths


@lru_cache(maxsize=2)
def lookups(rules: Rules, indices: bool) -> Lookups:
    def must_draw(dealer: Hand) -> bool:
        return len(dealer.cards) < 2 or dealer_draws(
            dealer.total, dealer.is_soft, rules.hits_soft_17
        )

    surrendered = Hand((_CARDS[9], _CARDS[5]), CHIP, ended_by="surrender")
    split_cards = [Hand((card,), CHIP, from_split=True) for card in _CARDS]
    starts = [Hand((), CHIP), surrendered, *split_cards]
    hands, after = _grown(starts, lambda hand: hand.total < 21 and not hand.ended_by)
    dealers, dealer_after = _grown([Hand(())], must_draw)
    pays = np.array([[settle(hand, own, rules)[1] / CHIP for hand in hands] for own in dealers])
    blackjack = np.array([dealer.is_blackjack for dealer in dealers])
    moves = _strategy(hands, rules, indices)
    split = np.array([SPLIT_CARDS + hand.cards[0].pips - 1 if hand.cards else 0 for hand in hands])
    usual_moves = moves[COUNTS.index(0), 1]
    peeked = blackjack & rules.peeks
    return Lookups(
        rules=rules,
        after=after,
        dealer_after=dealer_after,
        dealer_draws=np.array([must_draw(dealer) for dealer in dealers]),
        dealer_blackjack=blackjack,
        awaits_dealer=np.array([hand.awaits_dealer(rules) for hand in hands]),
        pays=pays,
        moves=moves,
        insures_from=insurance(rules.decks).from_count if indices else np.inf,
        worths=_worths(after, split, dealer_after, pays.astype(np.float32), usual_moves, peeked),
    )


def _kind(hand: Hand) -> Hashable:
    """Name a hand's kind. Hands of one kind are played and paid alike."""
    if len(hand.cards) > 2:
        return min(hand.total, PUSHING_TOTAL + 1), hand.is_soft
    origin = hand.from_split, hand.is_split_ace, hand.ended_by
    return hand.total, hand.is_soft, len(hand.cards), hand.is_pair, origin


def _grown(starts: list[Hand], may_draw: Callable[[Hand], bool]) -> tuple[list[Hand], Ints]:
    """Find a hand of each kind, and the kind that each card turns it into.

    A finished hand stays as it is.
    """
    hands, after = list(starts), []
    numbers = {_kind(hand): number for number, hand in enumerate(hands)}
    for hand in hands:  # the list grows during the loop
        drawn = [hand.plus((card,)) if may_draw(hand) else hand for card in _CARDS]
        for longer in drawn:
            if numbers.setdefault(_kind(longer), len(hands)) == len(hands):
                hands.append(longer)
        after.append([numbers[_kind(longer)] for longer in drawn])
    return hands, np.array(after)


def _strategy(hands: list[Hand], rules: Rules, indices: bool) -> NDArray[np.int8]:
    @cache
    def by_count(legal: tuple[str, ...], cards: tuple[int, ...], up: int) -> list[int]:
        def move(count: int) -> str:
            if len(cards) < 2 or not legal:
                return "hit" if len(cards) < 2 else "stand"
            if indices:
                return index_move(legal, cards, up, rules, count)[0]
            return move_among(legal, cards, up, rules)

        return [MOVES.index(move(count)) for count in (COUNTS if indices else (0,))]

    moves = np.zeros((len(COUNTS), 2, 10, len(hands)), np.int8)
    for number, hand in enumerate(hands):
        cards = tuple(sorted(card.pips for card in hand.cards))
        for has_room, held in enumerate((rules.split_hands, 1)):
            box = Box(100 * CHIP, CHIP, (hand,) * held)
            for up in range(1, 11):
                legal = choices(hand, box, rules, up)
                moves[:, has_room, up - 1, number] = by_count(legal, cards, up)
    return moves


def _worths(
    after: Ints, split: Ints, dealer_after: Ints, pays: Values, moves: NDArray[np.int8], over: Flags
) -> Worths:
    """Estimate the worths from an endless shoe.

    `over` marks the dealer's hands that end a round at once.
    """
    stand = pays
    for _ in range(LONGEST_HAND):
        stand = np.einsum("c,dch->dh", _SHARES, stand[dealer_after])
    double = 2 * stand[:, after]
    moves = np.where(over[:, None], np.int8(STAND), moves[:, None, :])
    worth = np.zeros(moves.shape, np.float32)
    for _ in range(LONGEST_HAND):
        hit, surrender = worth[..., after] @ _SHARES, stand[:, [SURRENDERED]]
        worth = np.choose(moves, (stand, hit, double @ _SHARES, 2 * worth[..., split], surrender))
    ups = np.arange(10)[:, None]
    hole_card = worth[ups, dealer_after[dealer_after[EMPTY]]].transpose(0, 2, 1)
    second_card = (hole_card @ _SHARES)[:, after]
    up_card = (second_card @ _SHARES).T
    first_card = (up_card @ _SHARES)[after[EMPTY]]
    dealer = stand[dealer_after].transpose(0, 2, 1)
    parts = (first_card, up_card, second_card, hole_card, worth[..., after], double, dealer)
    return Worths(*(np.ascontiguousarray(part, np.float32) for part in parts))
