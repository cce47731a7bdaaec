"""A duel's decisions, judged by the chance of winning. Whatever else moved that chance was luck."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from webapp.coach.duel import values
from webapp.model.duel import Decision, Duel, Position, rounds_of

# A grade holds up to this cost. Beyond the last, it is a blunder.
GRADES = {"best": 0.0005, "close": 0.01, "mistake": 0.05}


class Judged(NamedTuple):
    decision: Decision
    chance: float  # of its seat, with the choice that was made
    most: float  # with the best

    @property
    def cost(self) -> float:
        return self.most - self.chance if self.most - self.chance > values.TIE else 0.0

    @property
    def grade(self) -> str:
        return next((word for word, most in GRADES.items() if self.cost <= most), "blunder")

    @property
    def is_mistake(self) -> bool:
        return self.cost > GRADES["close"]

    @property
    def gain(self) -> float:
        """Over the usual move, or over a bet picked at random."""
        position = self.decision.position
        found = values.chances(position)
        plain = found[values.usual_move(position)] if position.hands else fmean(found.values())
        return self.chance - plain


class Review(NamedTuple):
    length: int
    decisions: Sequence[Judged]
    start: float  # seat 1's chance
    end: float

    def of_seat(self, number: int) -> list[Judged]:
        return [each for each in self.decisions if self.number(each) == number]

    def number(self, judged: Judged) -> int:
        return judged.decision.position.number(self.length)

    def gave(self, number: int) -> float:
        return sum(each.cost for each in self.of_seat(number))

    def luck(self, number: int) -> float:
        firsts = self.end - self.start + self.gave(1) - self.gave(2)
        return firsts if number == 1 else -firsts


def judge(decision: Decision) -> Judged:
    found = values.chances(decision.position)
    return Judged(decision, found[decision.choice], max(found.values()))


def chance_of(number: int, position: Position, length: int) -> float:
    firsts = values.firsts_chance(position)
    return firsts if number == position.after_bets().number(length) else 1 - firsts


def review(duel: Duel, length: int) -> Review:
    start, rounds = Position(length, 0), rounds_of(duel, length)
    return Review(
        length=length,
        decisions=[judge(decision) for each in rounds for decision in each.decisions],
        start=chance_of(1, start, length),
        end=chance_of(1, rounds[-1].then if rounds else start, length),
    )


def mattered_most(decisions: Sequence[Judged], most: int) -> list[Judged]:
    """In their order. A mistake teaches more than a right choice, so it weighs twice as much."""

    def weight(judged: Judged) -> float:
        return judged.gain / 2 if judged.grade == "best" else judged.cost

    ranked = sorted(decisions, key=weight, reverse=True)[:most]
    return [each for each in decisions if each in ranked and weight(each) > GRADES["best"]]
