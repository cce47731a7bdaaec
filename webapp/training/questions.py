"""A question is a few cards and an up card. A quiz is some questions, and the answers so far."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import cycle
from random import Random
from typing import Any, NamedTuple, TypeVar

import msgspec

from webapp.coach import judge
from webapp.coach.chart.rows import ORDINARY, Section, read_row
from webapp.coach.counting.plays import INSURANCE, Play
from webapp.coach.engine.spot import Spot, spot_from_cards
from webapp.coach.verdict import Verdict
from webapp.model.cards import CARDS
from webapp.model.game import require_legal
from webapp.model.games.blackjack.rules import Rules
from webapp.model.record import Move
from webapp.store import Conflict
from webapp.training.strategy.syllabus import Fact

Item = TypeVar("Item")
_BY_VALUE = {value: [c for c in sorted(CARDS) if CARDS[c].pips == value] for value in range(1, 11)}


class Question(NamedTuple):
    """A question is stored as an array, so a new field goes last and has a default."""

    fact: str
    hand: tuple[str, ...]
    up_card: str
    true_count: int | float | None = None  # these two about an index play
    play: Play | None = None

    @property
    def answer(self) -> str:
        return self.fact.split()[0]

    @property
    def row(self) -> str:
        return self.fact.split()[1]

    @property
    def section(self) -> Section:
        return ORDINARY if self.row == INSURANCE else read_row(self.row).section

    @property
    def up(self) -> int:
        return CARDS[self.up_card].pips


class Answered(NamedTuple):
    question: Question
    move: str
    rules: Rules

    @property
    def is_right(self) -> bool:
        return self.move == self.question.answer

    @property
    def verdict(self) -> Verdict:
        return judge.grade_spot(_spot(self.question, self.rules), self.move)


class Quiz(NamedTuple):
    rules: Rules
    questions: tuple[Question, ...]
    answers: tuple[str, ...] = ()

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == len(self.questions)

    @property
    def question(self) -> Question:
        return self.questions[len(self.answers)]

    @property
    def legal_moves(self) -> tuple[str, ...]:
        if self.question.row == INSURANCE:
            return ("insure", "decline")
        return _spot(self.question, self.rules).moves

    @property
    def free_moves(self) -> tuple[str, ...]:
        return _spot(self.question, self.rules).free_moves

    @property
    def answered(self) -> list[Answered]:
        pairs = zip(self.questions, self.answers, strict=False)
        return [Answered(question, move, self.rules) for question, move in pairs]

    @property
    def misses(self) -> list[Answered]:
        return [each for each in self.answered if not each.is_right]

    @property
    def score(self) -> int:
        return len(self.answers) - len(self.misses)

    def with_answer(self, move: str) -> Quiz:
        if self.is_finished:
            raise Conflict
        require_legal(Move(move), self.legal_moves)
        return self._replace(answers=(*self.answers, move))

    def as_data(self) -> dict[str, Any]:
        return self._asdict() | {"rules": self.rules.text}

    def with_question(self, question: Question) -> Quiz:
        return self._replace(questions=(*self.questions, question))


def quiz_in(record: Mapping[str, Any]) -> Quiz:
    """Read the quiz in an attempt's record. An attempt that is not begun has no questions."""
    questions = msgspec.convert(record.get("questions", ()), tuple[Question, ...])
    return Quiz(Rules.parse(record.get("rules", "")), questions, tuple(record.get("answers", ())))


def ask(fact: Fact, chance: Random, shortest: bool = False) -> Question:
    """Make a question from one of the fact's hands, chosen as often as each is dealt."""
    fewest = min(len(held.cards) for held in fact.hands)
    hands = [held for held in fact.hands if len(held.cards) == fewest or not shortest]
    [held] = chance.choices(hands, [held.chance for held in hands])
    values = [*shuffled(held.cards[:2], chance), *held.cards[2:], fact.up]
    cards = {value: _cards_worth(value, chance) for value in values}
    *hand, up_card = (next(cards[value]) for value in values)
    true_count = chance.choice(fact.counts) if fact.counts else None
    return Question(fact.name, tuple(hand), up_card, true_count, fact.play)


def shuffled(items: Sequence[Item], chance: Random) -> list[Item]:
    """Shuffle by `random` alone, whose sequence Python keeps the same from version to version."""
    return sorted(items, key=lambda _: chance.random())


def _cards_worth(value: int, chance: Random) -> Iterator[str]:
    """Cycle through the cards of one value, so that a question never needs a second deck."""
    return cycle(shuffled(_BY_VALUE[value], chance))


@lru_cache(maxsize=256)
def _spot(question: Question, rules: Rules) -> Spot:
    cards = [CARDS[code] for code in (*question.hand, question.up_card)]
    *hand, up = ((card.rank, card.suit) for card in cards)
    return spot_from_cards(hand, up, (), rules, question.section.is_free)
