"""What the coach says of a decision: before it, the values; after it, a grade too."""

from dataclasses import dataclass, fields
from typing import Any, Literal

ERRORS = ("mistake", "blunder")


@dataclass(frozen=True)
class Verdict:
    """Grades are stored as `as_data`, so the names and their order are a stored format."""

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
    problem: str | None = None  # why there is no exact answer
    values: dict[str, float] | None = None
    best: str | None = None
    move: str | None = None  # from here on, once the move is made
    grade: str | None = None
    cost: float | None = None  # in hundredths of a chip

    @property
    def kind(self) -> Literal["play", "insurance", "unanswerable"]:
        if self.problem is not None:
            return "unanswerable"
        return "play" if self.tens is None else "insurance"

    @property
    def is_error(self) -> bool:
        return self.grade in ERRORS

    @property
    def habit(self) -> str:
        """The move, the better move, the chart's row and the up card. Insurance is one habit."""
        row = "any" if self.kind == "insurance" else self.row
        return f"{self.move} {self.best} {row} {self.up}"

    def as_data(self) -> dict[str, Any]:
        named = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {name: value for name, value in named if value is not None}
