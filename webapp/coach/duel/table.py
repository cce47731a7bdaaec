"""The first seat's chance for any rounds left, lead and two bets. See `scripts/solve_duel.py`."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from webapp.coach.duel.odds import Floats
from webapp.coach.duel.round import Round
from webapp.model.duel import BETS, ROUNDS, STEP

FILE = Path(__file__).with_name("table.npz")
MOST_LEAD = 1500  # in chips. A larger lead counts as this one
CERTAIN = 2**16 - 2  # a chance is stored as a share of this, which is even so that a tie is exact
LEADS = np.arange(-MOST_LEAD, MOST_LEAD + 1, STEP)
AT_THE_END = ((np.sign(LEADS) + 1) / 2).astype(np.float32)


def place(lead: int) -> int:
    return (lead + MOST_LEAD) // STEP


def _a_round_earlier(by_bets: Floats) -> Floats:
    """What this round is worth to the seat that was first in the one before, and is now second."""
    firsts: Floats = by_bets.min(axis=2).max(axis=1)
    return 1 - firsts[::-1]


def solve() -> Iterator[Floats]:
    """Each round, from the last: by lead, first bet and second bet."""
    after = AT_THE_END
    for __ in range(max(ROUNDS)):
        rounds = [[Round(after, a // 10, b // 10).before_the_deal() for b in BETS] for a in BETS]
        by_bets = np.array(rounds).transpose(2, 0, 1)
        yield by_bets
        after = _a_round_earlier(by_bets)


def save(solved: list[Floats]) -> None:
    np.savez_compressed(FILE, np.rint(np.clip(solved, 0, 1) * CERTAIN).astype(np.uint16))


@cache
def _table() -> Floats:
    with np.load(FILE) as stored:
        return np.asarray(stored["arr_0"] / CERTAIN, np.float32)


def by_bets(rounds: int, lead: int) -> Floats:
    """By the first bet, and the second."""
    return np.take(_table()[rounds - 1], [place(lead)], axis=0, mode="clip").squeeze()


@cache
def after(rounds: int) -> Floats:
    """By the lead that this round leaves."""
    return _a_round_earlier(_table()[rounds - 2]) if rounds > 1 else AT_THE_END
