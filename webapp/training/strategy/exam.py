"""The test. It asks every rule of the chart, and asks again any that was missed."""

from collections import Counter, defaultdict
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from webapp.store import Store
from webapp.store.training import attempts
from webapp.store.training.attempts import Course
from webapp.training.questions import Answered, Paper, ask, paper_in
from webapp.training.strategy.progress import hand_in
from webapp.training.strategy.syllabus import PLAIN_MOVES, Fact, syllabus

NAME = "test"
LENGTH = 60
SLIPS_ALLOWED = 2
ROUNDS_AN_HOUR = 80
# Rows that are learned as one, wherever their answer is hit or stand.
_LEARNED_AS_ONE = {
    row: rows[0]
    for rows in (
        ("hard-5", "hard-6", "hard-7", "hard-8"),
        ("hard-13", "hard-14"),
        ("hard-18", "hard-19"),
        ("soft-13", "soft-14", "soft-15", "soft-16"),
        ("soft-19", "soft-20"),
        ("pair-2", "pair-3"),
    )
    for row in rows
}
Rule = tuple[str, str, str]  # an answer, where it holds, and a qualifier


class Error(NamedTuple):
    misses: list[Answered]
    is_whole_rule: bool  # it was never answered right
    cost: float  # in bets an hour


class Outcome(NamedTuple):
    is_ready: bool
    errors: list[Error]  # the costliest first


def rule_of(fact: Fact) -> Rule:
    if fact.is_fallback:
        return fact.answer, fact.family, "with more cards"
    if fact.answer not in PLAIN_MOVES:
        return fact.answer, fact.row, ""
    is_odd_one_out = fact.row == "hard-12" and fact.answer == "hit" and 2 <= fact.up <= 6
    row = _LEARNED_AS_ONE.get(fact.row, fact.row)
    return fact.answer, row, "against a low card" if is_odd_one_out else ""


def latest(store: Store, visitor: str) -> Course:
    with store.reading() as db:
        return attempts.load(db, visitor, NAME)


def status(course: Course) -> Literal["untaken", "unfinished", "passed", "failed"]:
    """Say how the latest test went, whatever became of earlier ones."""
    paper = paper_in(course.record)
    if not course.step:
        return "untaken"
    if not paper.is_finished:
        return "unfinished"
    return "passed" if outcome(paper).is_ready else "failed"


def start(store: Store, course: Course, rules: str) -> Course:
    paper = with_next_question(Paper(rules, ()), Random())
    with store.writing(course.visitor) as db:
        return attempts.advance(db, course, paper._asdict())


def answer(store: Store, course: Course, move: str) -> Course:
    paper = paper_in(course.record).with_answer(move)
    if len(paper.answers) < LENGTH:
        paper = with_next_question(paper, Random())
    return hand_in(store, course, paper, paper.is_finished and outcome(paper).is_ready)


def with_next_question(paper: Paper, chance: Random) -> Paper:
    """Each rule once; then again those that were missed; then whatever is trickiest."""
    facts = syllabus(paper.rules)
    asked = [facts[question.fact] for question in paper.questions]
    times = Counter(map(rule_of, asked))
    missed = {rule_of(facts[miss.question.fact]) for miss in paper.misses}
    by_rule = rules_of(paper.rules)
    untried = [rule for rule in by_rule if not times[rule]]
    doubtful = [rule for rule in by_rule if times[rule] == 1 and rule in missed]
    if untried or doubtful:
        pool = by_rule[chance.choice(untried or doubtful)]
    else:
        pool = [fact for fact in facts.values() if fact.is_tricky]
    pool = [fact for fact in pool if fact not in asked] or pool
    [fact] = chance.choices(pool, [3 if fact.is_tricky else 1 for fact in pool])
    return paper.with_question(ask(fact, chance, shortest=True))


@lru_cache(maxsize=24)
def rules_of(rules: str) -> dict[Rule, list[Fact]]:
    by_rule = defaultdict(list)
    for fact in syllabus(rules).values():
        by_rule[rule_of(fact)].append(fact)
    return dict(by_rule)


def outcome(paper: Paper) -> Outcome:
    facts, by_rule = syllabus(paper.rules), defaultdict(list)
    for each in paper.answered:
        by_rule[rule_of(facts[each.question.fact])].append(each)
    errors = [
        _error(answered, rules_of(paper.rules)[rule], paper.rules)
        for rule, answered in by_rule.items()
        if not all(each.is_right for each in answered)
    ]
    is_ready = len(paper.misses) <= SLIPS_ALLOWED and all(len(e.misses) == 1 for e in errors)
    return Outcome(is_ready, sorted(errors, key=lambda error: -error.cost))


def _error(answered: list[Answered], rule: list[Fact], rules: str) -> Error:
    """A rule that was never right is priced as wrong in all of its cells; a slip, in its own."""
    misses = [each for each in answered if not each.is_right]
    is_whole_rule = len(misses) == len(answered)
    if is_whole_rule:
        costs = [sum(fact.losses.get(miss.move, 0.0) for fact in rule) for miss in misses]
        cost = sum(costs) / len(costs)
    else:
        moves = {miss.question.fact: miss.move for miss in misses}
        cost = sum(syllabus(rules)[fact].losses[move] for fact, move in moves.items())
    return Error(misses, is_whole_rule, max(cost, 0.0) * ROUNDS_AN_HOUR)
