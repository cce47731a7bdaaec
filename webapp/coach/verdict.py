"""A verdict is what the coach says of a decision: its values, and once it is made, its grade."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal

from webapp.coach.counting.plays import Play, read_play
from webapp.coach.counting.systems import System, stored_system

TIE = 1e-9  # values that are closer than this are equal
# These are what a player may be learning: the chart, the chart with its index plays, or the best
# move for the exact cards.
STANDARDS = ("chart", "index", "exact")


@dataclass(frozen=True)
class Verdict:
    """A verdict is stored as `as_data` gives it, so its fields must keep their names and order."""

    seat: int
    bet: int
    up: int
    row: str  # on the chart
    total: int
    soft: bool
    tens: float | None = None  # insurance: their share of the unseen cards
    dealer_busts: float | None = None  # play: the chance of that, and of the player's next card
    bust_risk: float | None = None
    chart: str | None = None  # the chart's move
    problem: Literal["absent", "duel", "few-cards"] | None = None  # why it has no values
    values: dict[str, float] | None = None
    best: str | None = None
    move: str | None = None  # from here on, once the move is made
    grade: str | None = None  # these two against the best move
    cost: float | None = None  # in hundredths of a chip
    # These three are only in verdicts at a table.
    true_count: float | None = None  # the working count, so for some systems the running one
    by_index: str | None = None  # the move of the chart with its index plays
    play: Sequence[Any] | None = None  # the `Play` that settles it, if one does
    free_moves: Sequence[str] | None = None  # those that the house would pay for, if any
    to_charlie: int | None = None  # the cards that the hand is short of one, if it is near
    system: str | None = None  # the key of the count, unless it is Hi-Lo
    late_blackjack: float | None = None  # the chance of one that takes doubles and splits too

    @property
    def index_play(self) -> Play | None:
        return read_play(self.play)

    @property
    def counted_by(self) -> System:
        return stored_system(self.system)

    @property
    def kind(self) -> Literal["play", "insurance", "unanswerable"]:
        if self.problem is not None:
            return "unanswerable"
        return "play" if self.tens is None else "insurance"

    def right_move(self, standard: str) -> str | None:
        return {"index": self.by_index, "exact": self.best}.get(standard) or self.chart

    def cost_of(self, move: str | None, standard: str) -> float:
        """Give a move's cost against the standard's, in hundredths of a chip.

        A better move's is negative.
        """
        right = self.right_move(standard)
        if not (self.values and right and move):
            return 0.0
        gap = self.values[right] - self.values[move]
        return gap * self.bet if abs(gap) > TIE else 0.0

    def loss(self, standard: str) -> float:
        return self.cost_of(self.move, standard)

    def is_right(self, standard: str) -> bool:
        return self.move is not None and self.move == self.right_move(standard)

    def is_wrong(self, standard: str) -> bool:
        """Say whether the move lost value.

        One that is off the standard but worth as much is not wrong.
        """
        return self.loss(standard) > 0

    def habit(self, standard: str) -> str:
        """Name a habit by its move, the right move, the row and the up card.

        Insurance is one habit.
        """
        row = "any" if self.kind == "insurance" else self.row
        return f"{self.move} {self.right_move(standard)} {row} {self.up}"

    @property
    def fact(self) -> str:
        """Name what the chart says here, as the trainer does."""
        return fact_name(self.chart or "", self.row, self.up)

    def fact_missed(self, standard: str) -> str:
        """Name the fact that a wrong move missed: one side of an index play, or else the cell."""
        play = self.index_play
        if standard == "index" and play and self.by_index and self.by_index != self.chart:
            return index_fact_name(self.by_index, play)
        return self.fact

    def as_data(self) -> dict[str, Any]:
        named = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {name: value for name, value in named if value is not None}


def fact_name(answer: str, row: str, up: int) -> str:
    return f"{answer} {row} {up}"


def index_fact_name(answer: str, play: Play) -> str:
    other = play.instead if answer == play.move else play.move
    return play.counted_by.marked(f"{fact_name(answer, play.row, play.up)} not {other}")
