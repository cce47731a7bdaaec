"""A sitting at the trainer is twenty questions from one deck, each chosen after the last answer."""

import time
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from webapp.coach.counting.plays import is_countable
from webapp.coach.counting.systems import HI_LO, System, stored_system
from webapp.history import grading
from webapp.model.games.blackjack.rules import Rules
from webapp.store import Store
from webapp.store.training import attempts, bests, memories
from webapp.store.training.attempts import Attempt, Learner
from webapp.training.counting import index_facts
from webapp.training.questions import Quiz, ask, quiz_in
from webapp.training.strategy.memory import Memories, after_answers, is_being_learned
from webapp.training.strategy.schedule import LONGEST_REST, next_fact
from webapp.training.strategy.syllabus import DECKS, Fact, Syllabus, syllabus

LENGTH = 20
CARRIED = 12  # questions of one sitting that the next still repeats misses from
STALE_SECONDS = 6 * 3600


class Sitting(NamedTuple):
    attempt: Attempt
    quiz: Quiz
    earlier: Sequence[str]  # the facts that the sitting before ended on
    has_weak: bool  # it was begun for weak facts, and ends when none is left
    errors: Sequence[str] = ()  # the facts that it was begun for, if it was for some alone
    system: System = HI_LO  # only the index plays depend on it

    @property
    def errors_to_ask(self) -> list[str]:
        return [name for name in self.errors if name not in self.asked]

    @property
    def length(self) -> int:
        """Give the most questions that it asks. That is always enough for each of its errors."""
        return max(LENGTH, len(self.errors))

    @property
    def asked(self) -> list[str]:
        return [*self.earlier, *(question.fact for question in self.quiz.questions)]


def latest(store: Store, learner: Learner, deck: str) -> Sitting:
    with store.reading() as db:
        return _sitting_in(attempts.load(db, learner, _name(deck)))


def go_on(store: Store, sitting: Sitting, deck: str, rules: Rules, system: System) -> Sitting:
    """Go on with this sitting if it has a question waiting, or else begin a new one."""
    attempt, quiz = sitting.attempt, sitting.quiz
    is_current = _is_current(sitting, deck, rules, system)
    may_have_news = deck == "weak" and not (quiz.answers or sitting.has_weak)
    if is_current and not quiz.is_finished and not may_have_news:
        return sitting
    if deck == "weak":
        grading.catch_up(store, attempt.learner.visitor, grading.MOMENT)
    with store.reading() as db:
        known = memories.of_player(db, attempt.learner.player)
    earlier = sitting.asked[-CARRIED:] if is_current and quiz.is_finished else []
    has_weak = deck == "weak" and _any_weak(syllabus(rules).values(), known)
    return _begin(
        store, Sitting(attempt, Quiz(rules, ()), earlier, has_weak, (), system), deck, known
    )


def begin_on_errors(
    store: Store, sitting: Sitting, deck: str, rules: Rules, system: System, missed: Iterable[str]
) -> Sitting:
    """Begin a sitting on these facts alone, or go on with one that was begun for them."""
    errors = askable(missed, deck, rules, system)
    if not errors:
        return go_on(store, sitting, deck, rules, system)
    is_current = _is_current(sitting, deck, rules, system)
    if is_current and sitting.errors == errors and not sitting.quiz.is_finished:
        return sitting
    with store.reading() as db:
        known = memories.of_player(db, sitting.attempt.learner.player)
    begun = Sitting(sitting.attempt, Quiz(rules, ()), (), True, errors, system)
    return _begin(store, begun, deck, known)


def decks_for_mistakes(standard: str, rules: Rules) -> tuple[str, ...]:
    has_indices = standard == "index" and is_countable(rules)
    return ("weak", index_facts.DECK) if has_indices else ("weak",)


def askable(facts: Iterable[str], deck: str, rules: Rules, system: System) -> list[str]:
    """Keep, once each, the facts that this deck has under these rules."""
    return [name for name in dict.fromkeys(facts) if name in _syllabus_of(deck, rules, system)]


def answer(store: Store, learner: Learner, deck: str, step: str, move: str) -> Sitting:
    with store.reading() as db:
        attempt = attempts.load(db, learner, _name(deck))
        known = memories.of_player(db, learner.player)
    attempt.require_step(step)
    sitting = _sitting_in(attempt)
    quiz = sitting.quiz.with_answer(move)
    sitting = sitting._replace(quiz=quiz)
    changed = after_answers(known, quiz.answered[-1:], int(time.time()))
    known |= changed
    if len(quiz.answers) < sitting.length and not _has_none_weak_left(sitting, deck, known):
        sitting = _with_next_question(sitting, deck, known)
    with store.writing(learner.visitor) as db:
        attempt = attempts.advance(db, attempt, _record(sitting))
        memories.save(db, learner.player, changed)
        if deck == index_facts.DECK and len(quiz.answers) == LENGTH:
            bests.offer(db, learner.player, sitting.system.marked(deck), bests.Best(quiz.score))
    return sitting._replace(attempt=attempt)


def is_on(sitting: Sitting, deck: str, rules: Rules, system: System) -> bool:
    """Say whether a sitting asks about these rules, and if its deck has a count, about this one."""
    return sitting.quiz.rules == rules and (deck != index_facts.DECK or sitting.system == system)


def _is_current(sitting: Sitting, deck: str, rules: Rules, system: System) -> bool:
    is_fresh = time.time() - sitting.attempt.updated_at < STALE_SECONDS
    return is_on(sitting, deck, rules, system) and is_fresh


def _begin(store: Store, sitting: Sitting, deck: str, known: Memories) -> Sitting:
    sitting = _with_next_question(sitting, deck, known)
    with store.writing(sitting.attempt.learner.visitor) as db:
        return sitting._replace(attempt=attempts.advance(db, sitting.attempt, _record(sitting)))


def _with_next_question(sitting: Sitting, deck: str, known: Memories) -> Sitting:
    chance = Random()
    if waiting := sitting.errors_to_ask:
        fact = _syllabus_of(deck, sitting.quiz.rules, sitting.system)[waiting[0]]
    else:
        facts = _facts_for(sitting, deck, known)
        fact = next_fact(facts, known, sitting.asked, int(time.time()), chance, sitting.has_weak)
    # A longer hand cannot double, split or surrender, so it may lack the move that went wrong.
    was_wrong = fact.name in sitting.errors or (fact.name in known and known[fact.name].was_missed)
    return sitting._replace(quiz=sitting.quiz.with_question(ask(fact, chance, shortest=was_wrong)))


def _syllabus_of(deck: str, rules: Rules, system: System) -> Syllabus:
    return index_facts.index_facts((rules, system)) if deck == index_facts.DECK else syllabus(rules)


def _facts_for(sitting: Sitting, deck: str, known: Memories) -> list[Fact]:
    """List the facts to ask. A sitting on certain errors leaves out what was missed elsewhere."""
    facts = list(
        filter(DECKS[deck], _syllabus_of(deck, sitting.quiz.rules, sitting.system).values())
    )
    if not sitting.errors:
        return facts
    missed = {name for name, memory in known.items() if memory.was_missed}
    elsewhere = missed - {*sitting.errors, *sitting.asked}
    related = [fact for fact in facts if fact.name not in elsewhere]
    return related if len(related) > LONGEST_REST else facts  # the schedule needs some to rest


def _has_none_weak_left(sitting: Sitting, deck: str, known: Memories) -> bool:
    if not sitting.has_weak or sitting.errors_to_ask:
        return False
    return not _any_weak(_facts_for(sitting, deck, known), known)


def _any_weak(facts: Iterable[Fact], known: Memories) -> bool:
    return any(is_being_learned(known[fact.name]) for fact in facts if fact.name in known)


def _name(deck: str) -> str:
    return f"{attempts.SITTING} {deck}"


def _record(sitting: Sitting) -> dict[str, object]:
    own = {"earlier": sitting.earlier, "has_weak": sitting.has_weak, "errors": sitting.errors}
    return sitting.quiz.as_data() | own | {"system": sitting.system.noted}


def _sitting_in(attempt: Attempt) -> Sitting:
    record = attempt.record
    earlier, has_weak = record.get("earlier", ()), record.get("has_weak", False)
    errors, system = record.get("errors", ()), stored_system(record.get("system"))
    return Sitting(attempt, quiz_in(record), earlier, has_weak, errors, system)
