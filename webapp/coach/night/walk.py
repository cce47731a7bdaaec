"""Tens of thousands of nights, played in step, a round at a time.

Inside it, money is in tenths of the bet, so that every usual payout is a whole number.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.coach.engine.dealer import Floats
from webapp.coach.night import Night
from webapp.coach.night.results import TENTHS, edge_as_dealt, results
from webapp.coach.side_bets import side_edge
from webapp.model.games.blackjack.rules import Rules

Amounts = NDArray[np.float32]  # one for each night
NIGHTS = 40_000  # a chance is then within a quarter of a point, as one standard error
PATHS, POINTS_ON_A_PATH = 30, 120
LASTING = 0.95
PAROLI_WINS = 3
_POOL = 2**20
_CRUMB = 0.01  # smaller differences come from rounding


class Outcome(NamedTuple):
    broke: float  # these two are chances
    ahead: float
    endings: Floats  # each night's gain or loss
    paths: Floats  # the gain or loss of a few nights (night by point in time)
    total_bet: float  # on an average night
    loss: float  # on an average night: the edges times the bets, which is steadier than `endings`
    loss_a_round: float  # of the rounds that are played


class _Round(NamedTuple):
    stakes: Amounts
    sides: Amounts | float
    net: Amounts  # after it


def play(night: Night, nights: int = NIGHTS) -> Outcome:
    unit = night.bet / TENTHS
    cash, step = night.cash / unit, ceil(night.rounds / POINTS_ON_A_PATH)
    staked, on_the_side, played, paths = 0.0, 0.0, 0, [np.zeros(PATHS)]
    for number, (stakes, sides, net) in enumerate(_rounds(night, cash, nights), 1):
        staked, played = staked + float(stakes.sum()), played + int(np.count_nonzero(stakes > 0))
        on_the_side += float(np.sum(sides))
        if number % step == 0 or number == night.rounds:
            paths.append(net[:PATHS].astype(float))
    edge = edge_as_dealt(night.rules, night.penetration) + night.mistakes
    loss = (staked * edge + on_the_side * side_edge(night.rules)) * unit
    return Outcome(
        broke=float(np.mean(net < TENTHS - cash - _CRUMB)),
        ahead=float(np.mean(net > _CRUMB)),
        endings=net.astype(float) * unit,
        paths=np.array(paths).T * unit,
        total_bet=staked / nights * unit,
        loss=loss / nights,
        loss_a_round=loss / played,
    )


def cash_that_lasts(night: Night, nights: int = NIGHTS // 4) -> float:
    """Find the cash with which 19 nights in 20 make every bet in full, and do not end broke."""
    needed, before = np.zeros((2, nights), np.float32)
    for stakes, sides, net in _rounds(night, np.inf, nights):
        np.maximum(needed, stakes + sides - before, out=needed)
        before = net
    lasting = float(np.quantile(np.maximum(needed, TENTHS - before), LASTING))
    return ceil(lasting / TENTHS - _CRUMB) * night.bet


def _rounds(night: Night, cash: float, nights: int) -> Iterator[_Round]:
    main, side = _pool(night.rules, night.penetration, night.mistakes)
    unit = night.bet / TENTHS
    asked, net = np.full(nights, TENTHS, np.float32), np.zeros(nights, np.float32)
    most, cash_left = night.max_bet / unit, np.full(nights, cash, np.float32)
    # With a fixed seed, a plan always gives the same figures, and a change shows only its effect.
    for start in np.random.default_rng(0).integers(_POOL - nights, size=night.rounds).tolist():
        now, purse = slice(start, start + nights), cash_left + net
        is_playing = purse >= TENTHS - _CRUMB
        stakes = asked * is_playing
        if night.betting != "flat":  # a flat bet is always within the limit and the cash
            stakes = np.minimum(np.minimum(stakes, most), purse * is_playing)
        net = net + stakes * main[now] / TENTHS
        sides: Amounts | float = 0.0
        if night.side:
            sides = np.minimum(purse - stakes, night.side / unit) * is_playing
            net += sides * side[now]
        asked = _next_bets(night.betting, asked, main[now], most)
        yield _Round(stakes, sides, net)


def _next_bets(betting: str, asked: Amounts, main: NDArray[np.int8], most: float) -> Amounts:
    """Give the bets that a system asks for after these results. A push changes none."""
    if betting == "flat":
        return asked
    won, lost = main > 0, main < 0
    if betting == "martingale":
        doubles, starts_again = lost, won
    else:
        doubles, starts_again = won, lost | (won & (asked == TENTHS * 2 ** (PAROLI_WINS - 1)))
    asked = asked + asked * doubles
    asked -= (asked - TENTHS) * starts_again
    return np.minimum(asked, most) if betting == "martingale" else asked


@lru_cache(maxsize=6)
def _pool(
    rules: Rules, penetration: int, mistakes: float
) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
    """List a million results in their exact shares, shuffled: the main bet's and the side bet's.

    Each round takes a stretch of them, which is far quicker than a random number for every night.
    """
    chances, main, side = results(rules, penetration, mistakes)
    copies = np.diff(np.rint(np.cumsum(chances) * _POOL), prepend=0).astype(np.intp)
    drawn = np.repeat(np.arange(len(copies)), copies).take(_shuffle())
    return main.astype(np.int8).take(drawn), side.astype(np.int16).take(drawn)


@cache
def _shuffle() -> NDArray[np.int32]:
    return np.random.default_rng(0).permutation(_POOL).astype(np.int32)
