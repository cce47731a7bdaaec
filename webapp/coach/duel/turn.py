"""One seat's best play, given what each of its endings is worth to it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from webapp.coach.duel.odds import (
    BLACKJACK,
    DOUBLED,
    DRAWS,
    HANDS,
    ONE_CARD,
    SINGLE,
    SPLIT,
    STANDS_AS,
    SURRENDER,
    Floats,
    hand_of,
)
from webapp.model.games.blackjack.hand import count

Cards = Sequence[int]
# A hand that one card can neither bust nor worsen is always hit, so only the rest are solved.
_IS_OPEN = np.array([total > (16 if is_soft else 11) for total, is_soft in HANDS])
_OPEN = np.flatnonzero(_IS_OPEN)
_MAY_HIT = [place for place, hand in enumerate(_OPEN) if HANDS[hand][0] < 21][::-1]
# From any hand: to the open hand that hitting leads to, and to the total after just one card.
_HIT = np.linalg.solve(np.eye(len(HANDS)) - DRAWS * ~_IS_OPEN, DRAWS[:, _OPEN]).astype(np.float32)
_LAST_CARD = DRAWS @ np.eye(len(SINGLE), dtype=np.float32)[STANDS_AS]


def _mixed(odds: Floats, values: Floats) -> Floats:
    mixed = odds @ values.reshape(len(values), -1)
    return np.asarray(mixed.reshape(odds.shape[:-1] + values.shape[1:]))


def _played_on(standing: Floats) -> Floats:
    """From the worth of standing on each total, that of each open hand."""
    best = standing[STANDS_AS[_OPEN]].reshape(len(_OPEN), -1)
    for place in _MAY_HIT:
        hitting = _HIT[_OPEN[place], place + 1 :] @ best[place + 1 :]
        np.maximum(best[place], hitting, out=best[place])
    return np.asarray(best.reshape(len(best), *standing.shape[1:]))


class Turn:
    """`worth` is by ending. Any further axes are separate positions, which are solved at once."""

    def __init__(self, worth: Floats) -> None:
        self.worth = worth
        self._unsplit = _played_on(worth[SINGLE])

    @cached_property
    def _second_hand(self) -> Floats:
        """By open hand, and by the first hand's total."""
        return _played_on(self.worth[SPLIT])

    @cached_property
    def _first_hand_done(self) -> Floats:
        """By its total, and by the card that was split. An ace gets only one more."""
        waiting = _mixed(_HIT[ONE_CARD], self._second_hand)
        waiting[0] = _mixed(_LAST_CARD[ONE_CARD[0]], self.worth[SPLIT])
        return waiting.swapaxes(0, 1)

    @cached_property
    def _first_hand(self) -> Floats:
        """By open hand, and by the card that was split."""
        return _played_on(self._first_hand_done)

    def _split(self, card: int) -> Floats:
        if card == 0:
            return _mixed(_LAST_CARD[ONE_CARD[0]], self._first_hand_done[:, 0])
        return _mixed(_HIT[ONE_CARD[card]], self._first_hand[:, card])

    def moves(self, first: Cards, second: Cards = ()) -> dict[str, Floats]:
        """The worth of each move. A split's second hand is in play once it has two cards."""
        if len(second) > 1:
            done = STANDS_AS[hand_of(first)]
            cards, standing, best = second, self.worth[SPLIT[done]], self._second_hand[:, done]
        elif second:
            card = second[0] - 1
            cards, standing, best = first, self._first_hand_done[:, card], self._first_hand[:, card]
        else:
            cards, standing, best = first, self.worth[SINGLE], self._unsplit
        hand = hand_of(cards)
        moves = {"hit": _mixed(_HIT[hand], best), "stand": standing[STANDS_AS[hand]]}
        if len(first) == 2 and not second:
            moves["double"] = _mixed(_LAST_CARD[hand], self.worth[DOUBLED])
            if first[0] == first[1]:
                moves["split"] = self._split(first[0] - 1)
            moves["surrender"] = self.worth[SURRENDER]
        return moves

    def dealt(self, cards: Cards) -> Floats:
        """The worth of two cards, before any move."""
        if count(cards)[0] == 21:
            return np.asarray(self.worth[BLACKJACK])
        return np.asarray(np.maximum.reduce(list(self.moves(cards).values())))
