"""A learner's way through a lesson.

A wrong move is explained and not played, and a missed check returns.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from webapp.coach import judge
from webapp.coach.verdict import Verdict
from webapp.model.game import replay, require_legal
from webapp.model.games import blackjack
from webapp.model.games.blackjack.hand import Hand
from webapp.model.games.blackjack.payout import settle
from webapp.model.games.blackjack.rules import Rules, dealer_draws
from webapp.model.games.blackjack.visible import BlackjackView
from webapp.model.notation import read_cards
from webapp.model.record import DEAL, Move, Record, Seat
from webapp.model.shoe import Shoe
from webapp.store import Store
from webapp.store.training import attempts
from webapp.store.training.attempts import Attempt, Learner
from webapp.training.lessons.curriculum import (
    LESSONS,
    MOVES_TAUGHT,
    RULES,
    MultipleChoice,
    Page,
    Round,
)

LEARNER = Seat("You")


class Bookmark(NamedTuple):
    """A bookmark says where a learner is in a lesson."""

    slug: str
    to_go: tuple[Page, ...]
    moves: tuple[str, ...] = ()  # the right ones, in the page now open
    wrong: str = ""  # the last move tried, if it was wrong

    @property
    def page(self) -> Page:
        return self.to_go[0]

    @property
    def pages_behind(self) -> int:
        return len(LESSONS[self.slug]) - len(set(self.to_go))

    @property
    def view(self) -> BlackjackView | None:
        return _view(self.page, self.moves) if self.to_go and isinstance(self.page, Round) else None

    @property
    def legal_moves(self) -> tuple[str, ...]:
        if not self.to_go:
            return ("start",)
        if self.view and self.view["legal"]:
            return tuple(move for move in self.view["legal"] if move in MOVES_TAUGHT[self.slug])
        return (
            self.page.options
            if isinstance(self.page, MultipleChoice) and not self.moves
            else ("next",)
        )

    @property
    def verdict(self) -> Verdict | None:
        """Give the verdict on the last move that was tried in a round."""
        if not (isinstance(self.page, Round) and (self.wrong or self.moves)):
            return None
        before = self.moves if self.wrong else self.moves[:-1]
        return judge.grade(_view(self.page, before), RULES, self.wrong or self.moves[-1])

    @property
    def hint(self) -> Verdict:
        """Give the hint on the decision that is now open in a round."""
        return judge.hint(_view(self.page, self.moves), RULES)

    @property
    def right_move(self) -> str | None:
        return right_option(self.page) if isinstance(self.page, MultipleChoice) else self.hint.chart

    def after(self, move: str) -> Bookmark:
        require_legal(Move(move), self.legal_moves)
        if move in ("start", "next"):
            return Bookmark(self.slug, self.to_go[1:] if self.to_go else LESSONS[self.slug])
        if move == self.right_move:
            return self._replace(moves=(*self.moves, move), wrong="")
        comes_back = _is_check(self.page) and self.page not in self.to_go[1:]
        return self._replace(to_go=self.to_go + (self.page,) * comes_back, wrong=move)


def attempt_name(slug: str) -> str:
    return f"lesson {slug}"


def load(store: Store, learner: Learner, slug: str) -> tuple[Attempt, Bookmark]:
    with store.reading() as db:
        attempt = attempts.load(db, learner, attempt_name(slug))
    return attempt, _bookmark_in(attempt.record, slug)


def save(store: Store, attempt: Attempt, bookmark: Bookmark) -> Attempt:
    record = bookmark._asdict() | {"to_go": [page.name for page in bookmark.to_go]}
    with store.writing(attempt.learner.visitor) as db:
        return attempts.advance(db, attempt, record, is_done=not bookmark.to_go)


def passed(begun: Mapping[str, bool]) -> list[str]:
    return [slug for slug in LESSONS if begun.get(attempt_name(slug))]


def hand_of(cards: str) -> Hand:
    return Hand(read_cards(cards))


def right_option(question: MultipleChoice) -> str:
    hand, dealer, rules = hand_of(question.hand), hand_of(question.dealer), RULES
    match question.about:
        case "total":
            return str(hand.total)
        case "dealer":
            draws = dealer_draws(dealer.total, dealer.is_soft, rules.hits_soft_17)
            return "draws" if draws else "stands"
        case "outcome":
            return settle(hand, dealer, rules)[0]
        case "table":
            return min(question.options, key=lambda rules: judge.edge(Rules.parse(rules)))


def _is_check(page: Page) -> bool:
    return isinstance(page, MultipleChoice) or (isinstance(page, Round) and not page.cue)


def _bookmark_in(record: Mapping[str, Any], slug: str) -> Bookmark:
    """Read a saved bookmark. A lesson starts again if its pages have changed since."""
    pages = {page.name: page for page in LESSONS[slug]}
    if not record or not set(record["to_go"]) <= set(pages):
        return Bookmark(slug, LESSONS[slug])
    to_go = tuple(pages[name] for name in record["to_go"])
    return Bookmark(slug, to_go, tuple(record["moves"]), record["wrong"])


@lru_cache(maxsize=256)
def _view(page: Round, moves: tuple[str, ...]) -> BlackjackView:
    record = Record((LEARNER,), RULES.text, moves=(DEAL, *map(Move, moves)))
    shoe = Shoe(page.name, RULES.decks, stack=read_cards(page.cards))
    return blackjack.view(replay(blackjack, record, shoe)[-1])
