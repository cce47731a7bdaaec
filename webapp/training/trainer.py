"""A sitting at the trainer: twenty questions from one deck, each chosen after the last answer."""

import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from webapp.history import grading
from webapp.store import Store, bests, courses, memories
from webapp.store.courses import Course
from webapp.training import index_facts
from webapp.training.memory import Memories, after_answers, is_being_learned
from webapp.training.questions import Paper, ask, paper_in
from webapp.training.schedule import next_fact
from webapp.training.syllabus import DECKS, syllabus

LENGTH = 20
CARRIED = 12  # questions of one sitting that the next still repeats misses from
STALE_SECONDS = 6 * 3600


class Sitting(NamedTuple):
    course: Course
    paper: Paper
    earlier: Sequence[str]  # the facts that the sitting before ended on
    has_weak: bool  # it was begun to mend weak facts, and ends when none is left

    @property
    def asked(self) -> list[str]:
        return [*self.earlier, *(question.fact for question in self.paper.questions)]


def latest(store: Store, visitor: str, deck: str) -> Sitting:
    with store.reading() as db:
        return _sitting_in(courses.load(db, visitor, _name(deck)))


def go_on(store: Store, sitting: Sitting, deck: str, rules: str) -> Sitting:
    """The same sitting if it has a question waiting, or else a new one."""
    course, paper = sitting.course, sitting.paper
    is_current = paper.rules == rules and time.time() - course.updated_at < STALE_SECONDS
    may_have_news = deck == "weak" and not (paper.answers or sitting.has_weak)
    if is_current and not paper.is_finished and not may_have_news:
        return sitting
    if deck == "weak":
        grading.catch_up(store, course.visitor, grading.MOMENT)
    with store.reading() as db:
        known = memories.of_visitor(db, course.visitor)
    earlier = sitting.asked[-CARRIED:] if is_current and paper.is_finished else []
    fresh = Sitting(course, Paper(rules, ()), earlier, deck == "weak" and _any_weak(known, rules))
    fresh = _with_next_question(fresh, deck, known)
    with store.writing(course.visitor) as db:
        return fresh._replace(course=courses.advance(db, course, _record(fresh)))


def answer(store: Store, visitor: str, deck: str, step: str, move: str) -> Sitting:
    with store.reading() as db:
        course = courses.load(db, visitor, _name(deck))
        known = memories.of_visitor(db, visitor)
    course.require_step(step)
    sitting = _sitting_in(course)
    paper = sitting.paper.with_answer(move)
    sitting = sitting._replace(paper=paper)
    changed = after_answers(known, paper.answered[-1:], int(time.time()))
    known |= changed
    is_mended = sitting.has_weak and not _any_weak(known, paper.rules)
    if len(paper.answers) < LENGTH and not is_mended:
        sitting = _with_next_question(sitting, deck, known)
    with store.writing(visitor) as db:
        course = courses.advance(db, course, _record(sitting))
        memories.save(db, visitor, changed)
        if deck == index_facts.DECK and sitting.paper.is_finished:
            bests.offer(db, visitor, deck, bests.Best(paper.score))
    return sitting._replace(course=course)


def _with_next_question(sitting: Sitting, deck: str, known: Memories) -> Sitting:
    of_rules = index_facts.index_facts if deck == index_facts.DECK else syllabus
    facts, chance = list(filter(DECKS[deck], of_rules(sitting.paper.rules).values())), Random()
    fact = next_fact(facts, known, sitting.asked, int(time.time()), chance, sitting.has_weak)
    return sitting._replace(paper=sitting.paper.with_question(ask(fact, chance)))


def _any_weak(known: Memories, rules: str) -> bool:
    facts = syllabus(rules)
    return any(is_being_learned(memory) for name, memory in known.items() if name in facts)


def _name(deck: str) -> str:
    return f"{courses.SITTING} {deck}"


def _record(sitting: Sitting) -> dict[str, object]:
    return sitting.paper._asdict() | {"earlier": sitting.earlier, "has_weak": sitting.has_weak}


def _sitting_in(course: Course) -> Sitting:
    record = course.record
    earlier, has_weak = record.get("earlier", ()), record.get("has_weak", False)
    return Sitting(course, paper_in(record), earlier, has_weak)
