"""Rated puzzles. Each answer moves an Elo rating, and brings the next puzzle near it."""

from collections import Counter
from random import Random
from typing import NamedTuple

from webapp.store import Db, Store
from webapp.store.training import attempts, ratings
from webapp.store.training.attempts import Attempt, Learner
from webapp.store.training.ratings import Rating, Result
from webapp.training.puzzles import bank
from webapp.training.puzzles.puzzle import Puzzle, Run, Solved, run_in

NAME = "puzzles"
FIRST_RATING, LOWEST_RATING = 1000, 100
RESULTS_KEPT = 300
REST = 100  # puzzles, before one like it may come again
# A step that shrinks as 1 / n makes the rating an average of n answers. It never gets smaller than
# the least, so that the rating follows a player who improves.
STEPS, FIRST_STEPS, LEAST_STEP = 1100, 4, 16
FEWEST_FOR_A_THEME = 3


class Sitting(NamedTuple):
    attempt: Attempt
    run: Run  # the open puzzle, and any that was answered just before it
    rating: Rating


class Theme(NamedTuple):
    name: str
    right: int
    tried: int


def value_of(rating: Rating, ago: int = 0) -> float:
    return rating.latest[-1 - ago].rating if rating.latest[ago:] else FIRST_RATING


def expected(rating: float, puzzles_rating: float) -> float:
    return 1 / (1 + 10 ** ((puzzles_rating - rating) / 400))


def after(rating: Rating, solved: Solved) -> Rating:
    before, puzzle = value_of(rating), solved.puzzle
    step = max(STEPS / (rating.solved + FIRST_STEPS), LEAST_STEP)
    now = max(before + step * (solved.is_right - expected(before, puzzle.rating)), LOWEST_RATING)
    result = Result(puzzle.key, puzzle.theme, solved.is_right, round(now, 1))
    return Rating(rating.solved + 1, (*rating.latest, result)[-RESULTS_KEPT:])


def next_puzzle(rating: Rating, chance: Random) -> Puzzle:
    return bank.pick(value_of(rating), chance, {each.key for each in rating.latest[-REST:]})


def weakest_first(rating: Rating) -> list[Theme]:
    tried = Counter(each.theme for each in rating.latest)
    right = Counter(each.theme for each in rating.latest if each.is_right)
    themes = (Theme(name, right[name], n) for name, n in tried.items() if n >= FEWEST_FOR_A_THEME)
    return sorted(themes, key=lambda theme: (theme.right / theme.tried, -theme.tried))


def rating_of(db: Db, player: int) -> Rating:
    return ratings.of_player(db, player).get(NAME, Rating())


def load(store: Store, learner: Learner) -> Sitting:
    with store.reading() as db:
        attempt = attempts.load(db, learner, f"{attempts.SITTING} {NAME}")
        return Sitting(attempt, run_in(attempt.record), rating_of(db, learner.player))


def begin(store: Store, sitting: Sitting) -> Sitting:
    """Unless a puzzle is waiting, which stays until it is answered."""
    if sitting.run.puzzles:
        return sitting
    run = Run((next_puzzle(sitting.rating, Random()),))
    with store.writing(sitting.attempt.learner.visitor) as db:
        return Sitting(attempts.advance(db, sitting.attempt, run._asdict()), run, sitting.rating)


def answer(store: Store, sitting: Sitting, move: str, bet: str) -> Sitting:
    solved, learner = sitting.run.with_answer(move, bet).solved[-1], sitting.attempt.learner
    rating = after(sitting.rating, solved)
    run = Run((solved.puzzle, next_puzzle(rating, Random())), (solved.answer,))
    with store.writing(learner.visitor) as db:
        attempt = attempts.advance(db, sitting.attempt, run._asdict())
        ratings.save(db, learner.player, {NAME: rating})
    return Sitting(attempt, run, rating)
