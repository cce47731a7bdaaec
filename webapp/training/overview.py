"""How far a learner has come, for the lobby and the list of lessons."""

from datetime import tzinfo
from typing import NamedTuple

from webapp.model.games.blackjack.rules import Rules
from webapp.store import Store
from webapp.store.training import attempts, memories
from webapp.store.training.attempts import Learner
from webapp.training.lessons import lesson
from webapp.training.lessons.curriculum import LESSONS
from webapp.training.puzzles import daily, rated
from webapp.training.strategy import exam
from webapp.training.strategy.progress import reviews_due


class Overview(NamedTuple):
    has_trained: bool
    passed: list[str]  # lessons
    reviews_due: int
    day: daily.Day
    has_passed_test: bool
    rating: int | None  # at puzzles

    @property
    def next_lesson(self) -> str | None:
        return next((slug for slug in LESSONS if slug not in self.passed), None)


def overview(store: Store, learner: Learner, rules: Rules, zone: tzinfo | None) -> Overview:
    with store.reading() as db:
        begun, known = attempts.begun(db, learner.player), memories.of_player(db, learner.player)
        day, rating = daily.today(db, learner, zone), rated.rating_of(db, learner.player)
    due = reviews_due(known, rules)
    return Overview(
        has_trained=bool(begun or known or rating.solved),
        passed=lesson.passed(begun),
        reviews_due=due,
        day=day,
        has_passed_test=begun.get(exam.NAME, False),
        rating=round(rated.value_of(rating)) if rating.solved else None,
    )
