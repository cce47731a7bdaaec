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
from webapp.coach.counting.count import average_shoe
from webapp.coach.counting.indices import index_move, insurance, plays_in
from webapp.coach.counting.systems import HI_LO, System
from webapp.coach.engine.dealer import Flags, Floats, Ints
from webapp.coach.engine.spot import full_shoe
from webapp.model.cards import Card, Rank, Suit
from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.payout import settle
from webapp.model.games.blackjack.round import after_move, choices
from webapp.model.games.blackjack.rules import PUSHING_TOTAL, Rules, dealer_draws
from webapp.model.money import CHIP

Values = NDArray[np.float32]
MOVES = ("stand", "hit", "double", "split", "surrender")
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(MOVES))
NO_HAND, EMPTY = 0, 1  # the first has no stake, and fills the places that a box does not use
EMPTY_DEALER = 0
LONGEST_HAND = 12  # for rough worths; longer ones are too rare to matter
BANDS = range(-6, 10, 3)  # Hi-Lo's true counts, at each of which the worths are estimated

_CARDS = [Card(Rank(points), Suit.SPADE) for points in range(1, 11)]


class Worths(NamedTuple):
    """Roughly what a round is worth after each card that could come next.

    A column is a card, and each table has its rows once for each of `BANDS`. They only take luck
    out of the results, so an error here makes a result less precise, but never biased. None knows
    the hole card before the player does: an index play would then change the worth a great deal,
    and that luck would stay in.
    """

    first_card: Values  # by hand
    up_card: Values  # the same
    second_card: Values  # by up card and hand
    peek: Values  # the same, for the hole card, of which only a blackjack shows
    drawn: Values  # the same
    dealer: Values  # by dealer's hand and hand


class Strategy(NamedTuple):
    counts: range  # working counts; the moves are the same beyond these
    moves: NDArray[np.int8]  # by count, whether the box is full, up card and hand
    goes_by_count: Flags  # by the last three of those
    insures_from: float = np.inf


class Lookups(NamedTuple):
    rules: Rules
    hands: list[Hand]  # one of each kind
    after: Ints  # by hand and card
    after_move: Ints  # by hand and move, before any card
    split_off: Ints  # by hand
    dealer_after: Ints
    dealer_draws: Flags
    dealer_blackjack: Flags
    passes_the_peek: Values  # by up card and hole card: 1 or 0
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

    starts = [Hand((_CARDS[9],) * 3), Hand((), CHIP)]
    hands, onward = _grown(starts, lambda hand: _next_hands(hand, rules), rules)
    after, after_move, split_off = _parts_of(onward)
    dealers, dealer_after = _grown([Hand(())], dealers_next, rules.but(charlie="none"))
    pays = np.array([[settle(hand, own, rules)[1] / CHIP for hand in hands] for own in dealers])
    blackjack = np.array([dealer.is_blackjack for dealer in dealers])
    passes = ~(blackjack[dealer_after[dealer_after[EMPTY_DEALER]]] & rules.peeks)
    chart = _strategy(hands, rules, None, range(1))
    by_band = (_worths(onward, dealer_after, pays, chart, passes, band) for band in BANDS)
    return Lookups(
        rules=rules,
        hands=hands,
        after=after,
        after_move=after_move,
        split_off=split_off,
        dealer_after=dealer_after,
        dealer_draws=np.array([must_draw(dealer) for dealer in dealers]),
        dealer_blackjack=blackjack,
        passes_the_peek=passes.astype(np.float32),
        awaits_dealer=np.array([hand.awaits_dealer(rules) for hand in hands]),
        pays=pays,
        chart=chart,
        worths=Worths(*map(np.vstack, zip(*by_band, strict=True))),
    )


@lru_cache(maxsize=8)
def with_indices(rules: Rules, system: System) -> Strategy:
    cells = (plays_in(rules, system, row, up) for row in ROWS for up in UP_CARDS)
    indices = [play.from_count for plays in cells for play in plays]
    counts = range(min(indices, default=0) - 1, max(indices, default=0) + 1)
    insuring = insurance(rules.decks, system)
    strategy = _strategy(lookups(rules).hands, rules, system, counts)
    return strategy._replace(insures_from=insuring.from_count if insuring else np.inf)


def _next_hands(hand: Hand, rules: Rules) -> list[Hand]:
    """List what a hand becomes by each card and each move, and the hand that a split parts from it.

    Where it cannot, it stays as it is.
    """
    awaits_its_card = hand.ended_by == "double" and len(hand.cards) == 2
    is_open = not (hand.ended_by or hand.total >= 21 or hand.is_charlie(rules))
    by_card = [hand.plus((card,)) if is_open or awaits_its_card else hand for card in _CARDS]
    by_move = {move: [hand] for move in MOVES}
    if is_open and len(hand.cards) == 2:
        possible = ("double", "surrender", "split")[: 2 + hand.is_pair]
        by_move |= {move: after_move(hand, move, CHIP, rules) for move in possible}
    return [*by_card, *(hands[0] for hands in by_move.values()), by_move["split"][-1]]


def _parts_of(onward: Ints) -> tuple[Ints, Ints, Ints]:
    return onward[:, :10].copy(), onward[:, 10:-1].copy(), onward[:, -1].copy()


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


def _strategy(hands: list[Hand], rules: Rules, system: System | None, counts: range) -> Strategy:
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
        for is_full, held in enumerate((1, rules.split_hands)):
            box = Box(100 * CHIP, CHIP, (hand,) * held)
            for up in range(1, 11):
                legal = choices(hand, box, rules, up)
                moves[:, is_full, up - 1, number] = by_count(legal, cards, up, hand.is_free)
    return Strategy(counts, moves, (moves != moves[0]).any(axis=0))


def _worths(
    onward: Ints, dealer_after: Ints, pays: Floats, chart: Strategy, passes: Flags, true_count: int
) -> Worths:
    """Estimate the worths from an endless shoe."""
    shares, moves = np.array(average_shoe(full_shoe(1), 1, true_count, HI_LO)), chart.moves[0, 0]
    by_dealer, (after, after_move, split_off) = pays, _parts_of(onward)
    for _ in range(LONGEST_HAND):
        by_dealer = shares @ by_dealer[dealer_after]
    dealer = by_dealer[dealer_after].transpose(0, 2, 1)
    by_hole_card, odds = dealer[dealer_after[EMPTY_DEALER]], shares * passes
    worth = stand = np.einsum("uhc,uc->uh", by_hole_card, odds / odds.sum(axis=1, keepdims=True))
    ups, moved = np.arange(10)[:, None], after_move[np.arange(len(after)), moves]
    draws = np.isin(moves, (HIT, DOUBLE, SPLIT))
    for _ in range(LONGEST_HAND):
        drawing = worth[:, after] @ shares
        worth = np.where(draws, drawing[ups, moved], stand[ups, moved])
        worth += (moves == SPLIT) * drawing[:, split_off]
    peek = np.where(passes[:, None], worth[..., None], by_hole_card)
    second_card = (peek @ shares)[:, after]
    up_card = (second_card @ shares).T
    first_card = (up_card @ shares)[after]
    parts = (first_card, up_card, second_card, peek, worth[:, after], dealer)
    return Worths(*(np.ascontiguousarray(part, np.float32).reshape(-1, 10) for part in parts))
