"""The test.

It asks every rule of the chart, and asks again any that was missed.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from webapp.coach.chart.rows import ORDINARY, read_row
from webapp.model.games.blackjack.rules import Rules
from webapp.store import Store
from webapp.store.training import attempts
from webapp.store.training.attempts import Attempt, Learner
from webapp.training.questions import Answered, Quiz, ask, quiz_in
from webapp.training.strategy.progress import hand_in
from webapp.training.strategy.syllabus import PLAIN_MOVES, Fact, syllabus

NAME = "test"
LENGTH = 60
MISSES_ALLOWED = 2
ROUNDS_AN_HOUR = 80
# These rows are learned as one, wherever their answer is hit or stand.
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
    if (section := read_row(fact.row).section) != ORDINARY:
        return fact.answer, fact.family, section.prefix
    if fact.is_fallback:
        return fact.answer, fact.family, "with more cards"
    if fact.answer not in PLAIN_MOVES:
        return fact.answer, fact.row, ""
    is_odd_one_out = fact.row == "hard-12" and fact.answer == "hit" and 2 <= fact.up <= 6
    row = _LEARNED_AS_ONE.get(fact.row, fact.row)
    return fact.answer, row, "against a low card" if is_odd_one_out else ""


def length(rules: Rules) -> int:
    """Give the number of questions. A chart with more rules than most needs a few more."""
    return max(LENGTH, len(rules_of(rules)) + MISSES_ALLOWED)


def latest(store: Store, learner: Learner) -> Attempt:
    with store.reading() as db:
        return attempts.load(db, learner, NAME)


def status(attempt: Attempt) -> Literal["untaken", "unfinished", "passed", "failed"]:
    """Say how the latest test went, whatever became of earlier ones."""
    quiz = quiz_in(attempt.record)
    if not attempt.step:
        return "untaken"
    if not quiz.is_finished:
        return "unfinished"
    return "passed" if outcome(quiz).is_ready else "failed"


def start(store: Store, attempt: Attempt, rules: Rules) -> Attempt:
    quiz = with_next_question(Quiz(rules, ()), Random())
    with store.writing(attempt.learner.visitor) as db:
        return attempts.advance(db, attempt, quiz.as_data())


def answer(store: Store, attempt: Attempt, move: str) -> Attempt:
    quiz = quiz_in(attempt.record).with_answer(move)
    if len(quiz.answers) < length(quiz.rules):
        quiz = with_next_question(quiz, Random())
    return hand_in(store, attempt, quiz, quiz.is_finished and outcome(quiz).is_ready)


def with_next_question(quiz: Quiz, chance: Random) -> Quiz:
    """Add a question. Each rule is asked once, then the missed ones again, then the trickiest."""
    facts = syllabus(quiz.rules)
    asked = [facts[question.fact] for question in quiz.questions]
    times = Counter(map(rule_of, asked))
    missed = {rule_of(facts[miss.question.fact]) for miss in quiz.misses}
    by_rule = rules_of(quiz.rules)
    untried = [rule for rule in by_rule if not times[rule]]
    doubtful = [rule for rule in by_rule if times[rule] == 1 and rule in missed]
    if untried or doubtful:
        pool = by_rule[chance.choice(untried or doubtful)]
    else:
        pool = [fact for fact in facts.values() if fact.is_tricky]
    pool = [fact for fact in pool if fact not in asked] or pool
    [fact] = chance.choices(pool, [3 if fact.is_tricky else 1 for fact in pool])
    return quiz.with_question(ask(fact, chance, shortest=True))


@lru_cache(maxsize=24)
def rules_of(rules: Rules) -> dict[Rule, list[Fact]]:
    by_rule = defaultdict(list)
    for fact in syllabus(rules).values():
        by_rule[rule_of(fact)].append(fact)
    return dict(by_rule)


def outcome(quiz: Quiz) -> Outcome:
    facts, by_rule = syllabus(quiz.rules), defaultdict(list)
    for each in quiz.answered:
        by_rule[rule_of(facts[each.question.fact])].append(each)
    errors = [
        _error(answered, rules_of(quiz.rules)[rule], quiz.rules)
        for rule, answered in by_rule.items()
        if not all(each.is_right for each in answered)
    ]
    is_ready = len(quiz.misses) <= MISSES_ALLOWED and all(len(e.misses) == 1 for e in errors)
    return Outcome(is_ready, sorted(errors, key=lambda error: -error.cost))


def _error(answered: list[Answered], rule: list[Fact], rules: Rules) -> Error:
    """Price an error: in all of a rule's cells if it was never right, or else in those missed."""
    misses = [each for each in answered if not each.is_right]
    is_whole_rule = len(misses) == len(answered)
    if is_whole_rule:
        costs = [sum(fact.losses.get(miss.move, 0.0) for fact in rule) for miss in misses]
        cost = sum(costs) / len(costs)
    else:
        moves = {miss.question.fact: miss.move for miss in misses}
        cost = sum(syllabus(rules)[fact].losses[move] for fact, move in moves.items())
    return Error(misses, is_whole_rule, max(cost, 0.0) * ROUNDS_AN_HOUR)
