"""This module defines the counting school's drills: what each asks, and its pass mark."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from webapp.coach.count import on_ramp, tag
from webapp.model.cards import CARDS

DECKS = 6
HALF_DECK = 26
HELD_BACK = 5  # from a deck that is counted down, or its count would always be 0
TRUE_COUNTS = range(-4, 8)
Ramp = Sequence[int]  # in chips


class Task(NamedTuple):
    """A task is one question of a drill. It is stored as an array, so a new field goes last."""

    answer: float
    cards: Sequence[str] = ()
    discards: int = 0
    running: int = 0

    @property
    def decks_left(self) -> float:
        return DECKS - round(self.discards / HALF_DECK) / 2

    @property
    def true_count(self) -> int:
        return int(self.running // self.decks_left)


class Drill(NamedTuple):
    length: int
    pass_mark: int
    # These two are None for the drill that the trainer asks.
    task: Callable[[Random, Ramp], Task] | None = None
    answers: Callable[[Ramp], Sequence[float]] | None = None
    has_speed: bool = False


def _counting(cards: int) -> Callable[[Random, Ramp], Task]:
    def task(chance: Random, _: Ramp) -> Task:
        dealt = chance.sample(sorted(CARDS), cards)
        return Task(sum(tag(CARDS[code].pips) for code in dealt), dealt)

    return task


def _tray(chance: Random, _: Ramp) -> Task:
    """Fill a discard tray, but never so near a quarter of a deck that two answers would be fair."""
    halves = chance.randrange(1, 2 * DECKS)
    return Task(halves / 2, discards=halves * HALF_DECK + chance.randint(-4, 4))


def _at_a_true_count(chance: Random, true_count: int) -> Task:
    discards = HALF_DECK * chance.randrange(2, 2 * DECKS - 1)
    tasks = (Task(true_count, (), discards, running) for running in range(-30, 100))
    return chance.choice([task for task in tasks if task.true_count == true_count])


def _true_count(chance: Random, _: Ramp) -> Task:
    return _at_a_true_count(chance, chance.choice(TRUE_COUNTS))


def _bet(chance: Random, ramp: Ramp) -> Task:
    task = _at_a_true_count(chance, chance.randint(-1, len(ramp)))
    return task._replace(answer=on_ramp(ramp, task.true_count))


def _up_to(most: int) -> Callable[[Ramp], Sequence[float]]:
    return lambda _: range(-most, most + 1)


DRILLS = {
    "values": Drill(20, 19, _counting(1), _up_to(1), has_speed=True),
    "pairs": Drill(20, 19, _counting(2), _up_to(2), has_speed=True),
    "countdown": Drill(2, 2, _counting(len(CARDS) - HELD_BACK), _up_to(HELD_BACK), has_speed=True),
    "tray": Drill(10, 8, _tray, lambda _: [halves / 2 for halves in range(1, 2 * DECKS)]),
    "true-count": Drill(10, 9, _true_count, lambda _: TRUE_COUNTS),
    "indices": Drill(20, 18),
    "betting": Drill(10, 9, _bet, lambda ramp: sorted(set(ramp))),
}
