"""The sprint: as many puzzles as one can in three minutes, by the server's clock."""

import time
from random import Random
from typing import NamedTuple

from webapp.store import Store
from webapp.store.training import attempts, bests
from webapp.store.training.attempts import Attempt, Learner
from webapp.store.training.bests import Best
from webapp.training.puzzles import bank
from webapp.training.puzzles.puzzle import Run, run_in

NAME = "sprint"
SECONDS, PENALTY_SECONDS = 180, 10
FIRST_RATING, RISE = 550, 45  # with each right answer
MOST_PUZZLES = 300  # more than any person gets through


class Sprint(NamedTuple):
    attempt: Attempt
    best: int

    @property
    def run(self) -> Run:
        return run_in(self.attempt.record)

    @property
    def seconds_left(self) -> float:
        return max(float(self.attempt.record.get("ends_at", 0)) - time.time(), 0)

    @property
    def is_on(self) -> bool:
        return self.seconds_left > 0 and not self.run.is_finished

    @property
    def is_a_new_best(self) -> bool:
        return self.run.score > int(self.attempt.record.get("best_before", 0))


def load(store: Store, learner: Learner) -> Sprint:
    with store.reading() as db:
        best = bests.of_player(db, learner.player).get(NAME, Best(0))
        return Sprint(attempts.load(db, learner, f"{attempts.SITTING} {NAME}"), best.score)


def start(store: Store, sprint: Sprint) -> Sprint:
    """One that is on goes on."""
    if sprint.is_on:
        return sprint
    record = {"ends_at": time.time() + SECONDS, "best_before": sprint.best}
    with store.writing(sprint.attempt.learner.visitor) as db:
        attempt = attempts.advance(db, sprint.attempt, record | _with_next(Run())._asdict())
    return sprint._replace(attempt=attempt)


def answer(store: Store, sprint: Sprint, move: str, bet: str) -> Sprint:
    """An answer that comes too late does not count."""
    if not sprint.is_on:
        return sprint
    run, (seen, best) = sprint.run.with_answer(move, bet), sprint
    ends_at = seen.record["ends_at"] - (0 if run.solved[-1].is_right else PENALTY_SECONDS)
    record = {**seen.record, **_with_next(run)._asdict(), "ends_at": ends_at}
    with store.writing(seen.learner.visitor) as db:
        attempt = attempts.advance(db, seen, record)
        if run.score > best:  # at once, since nobody may come back for the end
            bests.offer(db, seen.learner.player, NAME, Best(run.score))
    return Sprint(attempt, max(best, run.score))


def _with_next(run: Run) -> Run:
    if len(run.puzzles) >= MOST_PUZZLES:
        return run
    avoided = {puzzle.key for puzzle in run.puzzles}
    return run.with_puzzle(bank.pick(FIRST_RATING + RISE * run.score, Random(), avoided))
