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


class Compared(NamedTuple):
    system: System
    correlations: Correlations
    best: Projection | None  # None until its simulation has gone far enough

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
    ask_for: Callable[[Sequence[Game]], None],
) -> Comparison:
    uses_indices, counts = is_countable(rules), []
    games = [Game(rules, penetration, uses_indices, system) for system in systems]
    for game in games:
        found = known(game)
        best = best_ramp(found.tally, spread) if found.tally and found.can_be_compared else None
        counts.append(Compared(game.system, correlations(game.system, rules), best))
    # With a continuous shuffler, every count is alike.
    is_finished = penetration == CONTINUOUS_SHUFFLE or all(each.best for each in counts)
    problem: Words = ""
    try:
        if not is_finished:
            ask_for(games)
    except Refusal as refusal:
        problem = refusal.message
    return Comparison(counts, uses_indices, is_finished, problem)
