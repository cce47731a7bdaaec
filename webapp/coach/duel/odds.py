"""How a hand grows, the ways that a seat can end a round, and what each pays."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from webapp.model.duel import RULES
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import dealer_draws

Floats = NDArray[np.float32]
ACE, TEN = 1, 10
PIPS = range(ACE, TEN + 1)
ODDS = np.array([4 / 13 if pips == TEN else 1 / 13 for pips in PIPS], np.float32)

# A hand is its total, and whether that is soft. A card only ever leads to a later one.
HANDS = sorted(
    {count(cards) for hard in range(1, 23) for cards in ([hard], [ACE, hard - 1])},
    key=lambda hand: (hand[0] - 10 * hand[1], hand[1]),
)
TOTALS = (16, 17, 18, 19, 20, 21, 22)  # any less is as good as 16, and 22 is a bust


def hand_of(pips: Sequence[int]) -> int:
    total, is_soft = count(pips)
    return HANDS.index((min(total, TOTALS[-1]), is_soft))


def _draws() -> Floats:
    draws = np.zeros((len(HANDS), len(HANDS)), np.float32)
    for hand, (total, is_soft) in enumerate(HANDS):
        for pips, odds in zip(PIPS, ODDS, strict=True):
            draws[hand, hand_of([ACE, total - 11, pips] if is_soft else [total, pips])] += odds
    return draws


DRAWS = _draws()  # by hand, the chance of each hand that one more card makes
STANDS_AS = np.array([TOTALS.index(max(total, TOTALS[0])) for total, __ in HANDS])
ONE_CARD = [hand_of([pips]) for pips in PIPS]


def _dealer(up: int) -> Floats:
    """The chance of each of `TOTALS`, once the dealer is known to have no blackjack."""
    held = np.zeros(len(HANDS))
    for pips, odds in zip(PIPS, ODDS, strict=True):
        held[hand_of([up, pips])] += odds if {up, pips} != {ACE, TEN} else 0
    ends = np.zeros(len(TOTALS))
    for hand, (total, is_soft) in enumerate(HANDS):
        if dealer_draws(total, is_soft, RULES.hits_soft_17):
            held += held[hand] * DRAWS[hand]
        else:
            ends[STANDS_AS[hand]] += held[hand]
    return np.asarray(ends / ends.sum(), np.float32)


DEALER = np.array([_dealer(up)[1:] for up in PIPS])  # by up card: 17 to 21, and a bust
DEALER_BLACKJACK = np.array([{ACE: ODDS[-1], TEN: ODDS[0]}.get(up, 0) for up in PIPS], np.float32)

# The 44 endings: a total, a doubled total, two totals after a split, a blackjack, a surrender.
_PAIRS = list(combinations_with_replacement(range(len(TOTALS)), 2))
SINGLE = np.arange(len(TOTALS))
DOUBLED = SINGLE + len(TOTALS)
SPLIT = np.array([[_PAIRS.index((int(min(a, b)), int(max(a, b)))) for a in SINGLE] for b in SINGLE])
SPLIT += 2 * len(TOTALS)
BLACKJACK, SURRENDER = SPLIT.max() + 1, SPLIT.max() + 2


def _pays() -> NDArray[np.int64]:
    own, dealer = np.array(TOTALS)[:, None], np.array(TOTALS[1:])
    single = 2 * np.where(own > 21, -1, np.where(dealer > 21, 1, np.sign(own - dealer)))
    split = [single[a] + single[b] for a, b in _PAIRS]
    fixed = np.outer([int(2 * RULES.blackjack_pays), -1], np.ones_like(dealer))
    return np.vstack([single, 2 * single, split, fixed])


PAYS = _pays()  # in half bets, by ending and by the dealer's end

# Any two cards play like one of these: a pair, or else their total.
_DEALT = [(a, b) for a in PIPS for b in PIPS]
_ALIKE = {(a == b and a, count((a, b))): (a, b) for a, b in _DEALT}
OPENINGS = list(_ALIKE.values())
OPENING_ODDS = np.bincount(
    [OPENINGS.index(_ALIKE[a == b and a, count((a, b))]) for a, b in _DEALT],
    np.outer(ODDS, ODDS).ravel(),
).astype(np.float32)
IS_BLACKJACK = np.array([count(cards)[0] == 21 for cards in OPENINGS])
