"""What a learner knows: the chart as a map, and the reviews that are due."""

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.games.blackjack.rules import Rules
from webapp.store import Db, Store
from webapp.store.training import attempts, memories
from webapp.store.training.attempts import Attempt, Learner
from webapp.training.questions import Answered, Quiz
from webapp.training.strategy.memory import Memories, after_answers, is_being_learned, is_due
from webapp.training.strategy.syllabus import Fact, syllabus


class Progress(NamedTuple):
    mastery: dict[tuple[str, int], str]  # by row and up card: unseen, learning or known
    due: int  # cells
    due_but_known: int

    def cells(self, mastery: str) -> int:
        return sum(each == mastery for each in self.mastery.values())


def progress(store: Store, learner: Learner, rules: Rules) -> Progress:
    with store.reading() as db:
        known = memories.of_player(db, learner.player)
    by_cell = defaultdict(list)
    for fact in syllabus(rules).values():
        by_cell[fact.row, fact.up].append(fact)
    mastery = {cell: _mastery(facts, known) for cell, facts in by_cell.items()}
    due = _cells_due(known, rules)
    return Progress(mastery, len(due), sum(mastery[cell] != "learning" for cell in due))


def _mastery(facts: list[Fact], known: Memories) -> str:
    """Say how well a cell is known. Only an answer about its first move can make it known."""
    if any(is_being_learned(known[fact.name]) for fact in facts if fact.name in known):
        return "learning"
    return "known" if facts[0].name in known else "unseen"


def reviews_due(known: Memories, rules: Rules) -> int:
    return len(_cells_due(known, rules))


def _cells_due(known: Memories, rules: Rules) -> set[tuple[str, int]]:
    now = int(time.time())
    due = (name for name, memory in known.items() if is_due(memory, now))
    return {(fact.row, fact.up) for name in due if (fact := syllabus(rules).get(name))}


def hand_in(store: Store, attempt: Attempt, quiz: Quiz, is_done: bool) -> Attempt:
    """Save a quiz. The trainer gets the answers at the end, or its map would give them away."""
    with store.writing(attempt.learner.visitor) as db:
        attempt = attempts.advance(db, attempt, {**attempt.record, **quiz.as_data()}, is_done)
        if quiz.is_finished:
            remember(db, attempt.learner.player, quiz.answered)
    return attempt


def remember(db: Db, player: int, answered: Sequence[Answered]) -> None:
    if answered:
        known = memories.of_player(db, player)
        memories.save(db, player, after_answers(known, answered, int(time.time())))
