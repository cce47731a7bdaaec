"""The counts side by side, for one game and one spread."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from webapp.coach.counting.correlations import Correlations, correlations
from webapp.coach.counting.plays import is_countable
from webapp.coach.counting.systems import System
from webapp.coach.lab import Game
from webapp.coach.lab.projection import Projection, best_ramp
from webapp.model.errors import Refusal
from webapp.model.games.blackjack.rules import CONTINUOUS_SHUFFLE, Rules
from webapp.training.counting.lab import Findings
from webapp.words import Words

SPREADS = ("12", "4", "8", "16")  # default first
ASKED_AT_ONCE = 2  # so that one page does not take a device's whole share of the lab


class Compared(NamedTuple):
    system: System
    correlations: Correlations
    best: Projection | None  # None until its simulation is finished

    @property
    def score(self) -> float | None:
        """Give its SCORE, or None if it is not known to win."""
        is_sure = self.best and self.best.wins and not self.best.is_too_close_to_call
        return self.best.score if self.best and is_sure else None


class Comparison(NamedTuple):
    counts: list[Compared]  # Hi-Lo first
    uses_indices: bool
    is_finished: bool
    problem: Words  # why the lab will not go on just now

    @property
    def finished(self) -> int:
        return sum(each.best is not None for each in self.counts)

    @property
    def leader(self) -> Compared:
        return max(self.counts, key=lambda each: each.score or 0)


def compare(
    systems: Sequence[System],
    rules: Rules,
    penetration: int,
    spread: int,
    known: Callable[[Game], Findings],
    ask_for: Callable[[Game], Findings],
) -> Comparison:
    uses_indices = is_countable(rules)
    counts, unfinished = [], []
    problem: Words = ""
    for system in systems:
        game = Game(rules, penetration, uses_indices, system)
        tally, is_done = known(game)
        best = best_ramp(tally, spread) if tally and is_done else None
        counts.append(Compared(system, correlations(system, rules), best))
        if not is_done and penetration != CONTINUOUS_SHUFFLE:  # there, every count is alike
            unfinished.append(game)
    try:
        for game in unfinished[:ASKED_AT_ONCE]:
            ask_for(game)
    except Refusal as refusal:
        problem = refusal.message
    return Comparison(counts, uses_indices, not unfinished, problem)
