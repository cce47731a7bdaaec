"""This module works out the Hi-Lo count from the cards that are still unseen."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple, TypeVar, cast

from webapp.model.cards import CARDS
from webapp.model.games.blackjack.visible import BlackjackView
from webapp.model.money import CHIP, MAX_BET
from webapp.model.view import View

HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
USUAL_RAMP = (1, 2, 4, 6, 8)
LONGEST_RAMP = 13  # bets, for counts up to +12
BY_EYE = 0.25  # how far out a true count may be, since the decks left are only judged
Bet = TypeVar("Bet", int, float)


class Count(NamedTuple):
    running: int
    true: float  # per deck unseen
    unseen: Sequence[int]


def tag(value: int) -> int:
    return HI_LO[value - 1]


def hi_lo(unseen: Sequence[int]) -> Count:
    # A whole shoe counts to zero, so the cards seen are the opposite of the cards left.
    running = -sum(tag * copies for tag, copies in zip(HI_LO, unseen, strict=True))
    return Count(running, running * 52 / max(sum(unseen), 1), unseen)


def count_in_round(view: View) -> Count:
    return hi_lo(cast(BlackjackView, view)["unseen"])


def count_at_the_bet(view: View) -> Count:
    """Give the count as it was before this round's first card."""
    table = cast(BlackjackView, view)
    unseen = list(table["unseen"])
    for hand in (table["dealer"], *(hand for seat in table["seats"] for hand in seat["hands"])):
        for code in hand["cards"]:
            if code in CARDS:
                unseen[CARDS[code].pips - 1] += 1
    return hi_lo(unseen)


def average_shoe(cards: Sequence[float], left: float, true_count: float) -> tuple[float, ...]:
    """Give what remains of `cards` on average, when `left` of them remain at this true count."""
    shares = [copies / sum(cards) for copies in cards]
    mean = sum(share * tag for share, tag in zip(shares, HI_LO, strict=True))
    variance = sum(share * (tag - mean) ** 2 for share, tag in zip(shares, HI_LO, strict=True))
    tilt = (-true_count / 52 - mean) / variance
    return tuple(
        left * share * (1 + (tag - mean) * tilt) for share, tag in zip(shares, HI_LO, strict=True)
    )


def on_ramp(ramp: Sequence[Bet], true_count: float) -> Bet:
    """Give a ramp's bet at this count.

    A ramp lists the bet at a count of 0 or less, then at 1, 2 and so on. Its last bet holds for all
    higher counts.
    """
    return ramp[min(max(floor(true_count), 0), len(ramp) - 1)]


def fits_ramp(bet: int, ramp: Sequence[int], true_count: float, most: int = MAX_BET) -> bool:
    """Judge a bet, in hundredths of a chip. One chip will do for a 0, since someone must bet."""
    counts = (true_count - BY_EYE, true_count, true_count + BY_EYE)
    wanted = {min(on_ramp(ramp, count), most) for count in counts}
    return bet in wanted or (bet == CHIP and 0 in wanted)
