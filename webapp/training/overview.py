"""How far a learner has come, for the lobby and the list of lessons."""

from datetime import tzinfo
from typing import NamedTuple

from webapp.model.games.blackjack.rules import Rules
from webapp.store import Store
from webapp.store.training import attempts, memories
from webapp.store.training.attempts import Learner
from webapp.training.lessons import lesson
from webapp.training.lessons.curriculum import LESSONS
from webapp.training.strategy import daily, exam
from webapp.training.strategy.progress import reviews_due


class Overview(NamedTuple):
    has_trained: bool
    passed: list[str]  # lessons
    reviews_due: int
    day: daily.Day
    has_passed_test: bool

    @property
    def next_lesson(self) -> str | None:
        return next((slug for slug in LESSONS if slug not in self.passed), None)


def overview(store: Store, learner: Learner, rules: Rules, zone: tzinfo | None) -> Overview:
    with store.reading() as db:
        begun, known = attempts.begun(db, learner.player), memories.of_player(db, learner.player)
        day = daily.today(db, learner, zone)
    due = reviews_due(known, rules)
    return Overview(
        bool(begun or known), lesson.passed(begun), due, day, begun.get(exam.NAME, False)
    )
