"""Taking a lesson. A wrong move is explained and not played; a missed check comes back."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from webapp.coach.verdict import Verdict
from webapp.model.game import replay, require_legal
from webapp.model.games import blackjack
from webapp.model.games.blackjack.hand import Hand
from webapp.model.games.blackjack.payout import settle
from webapp.model.games.blackjack.rules import dealer_draws, read_rules
from webapp.model.games.blackjack.visible import BlackjackView
from webapp.model.notation import read_cards
from webapp.model.record import DEAL, Move, Record, Seat
from webapp.model.shoe import Shoe
from webapp.store import Store
from webapp.store.training import attempts
from webapp.store.training.attempts import Course
from webapp.training.lessons.curriculum import LESSONS, MOVES_TAUGHT, RULES, Quiz, Round, Step

LEARNER = Seat("You")


class Place(NamedTuple):
    """Where a learner is in a lesson."""

    slug: str
    to_go: tuple[Step, ...]
    moves: tuple[str, ...] = ()  # the right ones, in the step now open
    wrong: str = ""  # the last try, if it was

    @property
    def step(self) -> Step:
        return self.to_go[0]

    @property
    def steps_behind(self) -> int:
        return len(LESSONS[self.slug]) - len(set(self.to_go))

    @property
    def view(self) -> BlackjackView | None:
        return _view(self.step, self.moves) if self.to_go and isinstance(self.step, Round) else None

    @property
    def legal_moves(self) -> tuple[str, ...]:
        if not self.to_go:
            return ("start",)
        if self.view and self.view["legal"]:
            return tuple(move for move in self.view["legal"] if move in MOVES_TAUGHT[self.slug])
        return self.step.options if isinstance(self.step, Quiz) and not self.moves else ("next",)

    @property
    def verdict(self) -> Verdict | None:
        """On the last try in a round."""
        from webapp.coach import judge

        if not (isinstance(self.step, Round) and (self.wrong or self.moves)):
            return None
        before = self.moves if self.wrong else self.moves[:-1]
        return judge.grade(_view(self.step, before), RULES, self.wrong or self.moves[-1])

    @property
    def hint(self) -> Verdict:
        """On the decision now open in a round."""
        from webapp.coach import judge

        return judge.hint(_view(self.step, self.moves), RULES)

    @property
    def right_move(self) -> str | None:
        return quiz_answer(self.step) if isinstance(self.step, Quiz) else self.hint.chart

    def after(self, move: str) -> Place:
        require_legal(Move(move), self.legal_moves)
        if move in ("start", "next"):
            return Place(self.slug, self.to_go[1:] if self.to_go else LESSONS[self.slug])
        if move == self.right_move:
            return self._replace(moves=(*self.moves, move), wrong="")
        comes_back = _is_check(self.step) and self.step not in self.to_go[1:]
        return self._replace(to_go=self.to_go + (self.step,) * comes_back, wrong=move)


def course_name(slug: str) -> str:
    return f"lesson {slug}"


def load(store: Store, visitor: str, slug: str) -> tuple[Course, Place]:
    with store.reading() as db:
        course = attempts.load(db, visitor, course_name(slug))
    return course, _place_in(course.record, slug)


def save(store: Store, course: Course, place: Place) -> Course:
    record = place._asdict() | {"to_go": [step.name for step in place.to_go]}
    with store.writing(course.visitor) as db:
        return attempts.advance(db, course, record, is_done=not place.to_go)


def passed(begun: Mapping[str, bool]) -> list[str]:
    return [slug for slug in LESSONS if begun.get(course_name(slug))]


def hand_of(cards: str) -> Hand:
    return Hand(read_cards(cards))


def quiz_answer(quiz: Quiz) -> str:
    from webapp.coach import judge

    hand, dealer, rules = hand_of(quiz.hand), hand_of(quiz.dealer), read_rules(RULES)
    match quiz.about:
        case "total":
            return str(hand.total)
        case "dealer":
            draws = dealer_draws(dealer.total, dealer.is_soft, rules.hits_soft_17)
            return "draws" if draws else "stands"
        case "outcome":
            return settle(hand, dealer, rules)[0]
        case "table":
            return min(quiz.options, key=judge.edge)


def _is_check(step: Step) -> bool:
    return isinstance(step, Quiz) or (isinstance(step, Round) and not step.cue)


def _place_in(record: Mapping[str, Any], slug: str) -> Place:
    """A lesson starts again if its steps are no longer those that were saved."""
    steps = {step.name: step for step in LESSONS[slug]}
    if not record or not set(record["to_go"]) <= set(steps):
        return Place(slug, LESSONS[slug])
    to_go = tuple(steps[name] for name in record["to_go"])
    return Place(slug, to_go, tuple(record["moves"]), record["wrong"])


@lru_cache(maxsize=256)
def _view(step: Round, moves: tuple[str, ...]) -> BlackjackView:
    record = Record((LEARNER,), RULES, moves=(DEAL, *map(Move, moves)))
    shoe = Shoe(step.name, read_rules(RULES).decks, stack=read_cards(step.cards))
    return blackjack.view(replay(blackjack, record, shoe)[-1])
