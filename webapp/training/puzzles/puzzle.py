"""A puzzle is one decision with all that decides it. A run is some puzzles, and their answers."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from webapp.coach import judge
from webapp.coach.chart.cells import row_at
from webapp.coach.duel import values
from webapp.coach.engine.spot import Spot, spot_from_cards
from webapp.coach.verdict import Verdict, fact_name
from webapp.model.cards import CARDS
from webapp.model.duel import SECOND, Position, check_bet
from webapp.model.game import require_legal
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import Rules
from webapp.model.money import CHIP, read_bet
from webapp.model.record import Move
from webapp.store import Conflict
from webapp.training.questions import Answered, Question

KINDS = {  # by theme
    **dict.fromkeys(("hard", "soft", "pair", "long"), "chart"),
    **dict.fromkeys(("dealers-rule", "players-rule", "decks"), "rule"),
    **dict.fromkeys(("own-cards", "seen-cards"), "cards"),
    **dict.fromkeys(("duel-move", "duel-bet"), "duel"),
}
# By kind, how far any right answer is ahead of every wrong one: in bets, or in a duel, in chance.
MARGINS = {"chart": 0.002, "rule": 0.004, "cards": 0.01, "duel": 0.015}
AS_GOOD = 0.005  # in a duel, any answer that is this near the best is right
TENS = 4 / 13  # their share of a full shoe


class Puzzle(NamedTuple):
    """It is stored as an array, so a new field goes last and has a default."""

    theme: str
    rating: int
    answers: tuple[str, ...]  # the right ones: moves, or bets in digits
    usual: str  # the usual chart's move; a bet has none
    hand: tuple[str, ...] = ()
    up: str = ""
    rules: str = ""
    seen: tuple[str, ...] = ()  # in a duel, the other's hand, which has stood
    score: tuple[int, ...] = ()  # in a duel's last round: the first's lead, and the bets so far

    @property
    def kind(self) -> str:
        return KINDS[self.theme]

    @property
    def is_by_the_chart(self) -> bool:
        return self.usual in self.answers

    @property
    def key(self) -> int:
        """Puzzles that a player would take for the same one share this."""
        pips = _pips(self.hand)
        is_pair = len(pips) == 2 and pips[0] == pips[1]
        alike = self.theme, self.rules, count(pips), is_pair, _pips(self.up.split()), self.score
        return zlib.crc32(repr(alike).encode())

    @property
    def spot(self) -> Spot:
        return _spot(self)

    @property
    def position(self) -> Position:
        lead, *bets = self.score
        before = Position(1, lead).after_bets(*bets)
        if not self.hand:
            return before
        hands = (_pips(self.seen),), (_pips(self.hand),)
        return before._replace(turn=SECOND, up=CARDS[self.up].pips, hands=hands)

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(values.chances(self.position)) if self.score else self.spot.moves

    def read_answer(self, move: str, bet: str = "") -> str:
        if self.hand:
            require_legal(Move(move), self.choices)
            return move
        require_legal(Move(move), ("bet",))
        check_bet(amount := read_bet(bet))
        return str(amount // CHIP)


class Solved(NamedTuple):
    puzzle: Puzzle
    answer: str

    @property
    def is_right(self) -> bool:
        return self.answer in self.puzzle.answers

    @property
    def verdict(self) -> Verdict:
        return judge.grade_exactly(self.puzzle.spot, self.answer)

    @property
    def for_the_trainer(self) -> Answered:
        """That of a puzzle of the chart."""
        puzzle, spot = self.puzzle, self.puzzle.spot
        fact = fact_name(puzzle.answers[0], row_at(spot), spot.up)
        return Answered(Question(fact, puzzle.hand, puzzle.up), self.answer, spot.rules)


class Run(NamedTuple):
    puzzles: tuple[Puzzle, ...] = ()
    answers: tuple[str, ...] = ()

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == len(self.puzzles)

    @property
    def puzzle(self) -> Puzzle:
        """The one that is open."""
        return self.puzzles[len(self.answers)]

    @property
    def solved(self) -> list[Solved]:
        return [Solved(*pair) for pair in zip(self.puzzles, self.answers, strict=False)]

    @property
    def score(self) -> int:
        return sum(each.is_right for each in self.solved)

    def with_answer(self, move: str, bet: str = "") -> Run:
        if self.is_finished:
            raise Conflict
        return self._replace(answers=(*self.answers, self.puzzle.read_answer(move, bet)))

    def with_puzzle(self, puzzle: Puzzle) -> Run:
        return self._replace(puzzles=(*self.puzzles, puzzle))


def bust_risk(total: int) -> float:
    """Of a hit on a hard 12 or more, from a full shoe."""
    return TENS + (total - 12) / 13


def run_in(record: Mapping[str, Any]) -> Run:
    """That of an attempt. One that is not begun has no puzzles."""
    return msgspec.convert([record.get(field, ()) for field in Run._fields], Run)


def _pips(cards: tuple[str, ...] | list[str]) -> tuple[int, ...]:
    return tuple(CARDS[code].pips for code in cards)


@lru_cache(maxsize=256)
def _spot(puzzle: Puzzle) -> Spot:
    hand, [up], seen = (
        [(CARDS[code].rank, CARDS[code].suit) for code in cards]
        for cards in (puzzle.hand, [puzzle.up], puzzle.seen)
    )
    return spot_from_cards(hand, up, seen, Rules.parse(puzzle.rules))
