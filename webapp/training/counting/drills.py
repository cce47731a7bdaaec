"""The counting school's drills: what each asks, and its pass mark."""

from collections.abc import Callable, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from webapp.coach.counting.ramp import Ramp
from webapp.coach.counting.systems import System
from webapp.model.cards import CARDS

DECKS = 6
HALF_DECK = 26
HELD_BACK = 5  # from a deck that is counted down, or its count would always be the same
TRUE_COUNTS = range(-4, 8)
MOST_ANSWERS = 11  # as buttons, for a count of some cards


class Counter(NamedTuple):
    """How a learner counts, and what they bet, in chips."""

    system: System
    ramp: Ramp


class Task(NamedTuple):
    """One question of a drill. It is stored as an array, so a new field goes last."""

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
    task: Callable[[Random, Counter], Task] | None = None
    answers: Callable[[Counter], Sequence[float]] | None = None
    has_speed: bool = False
    is_for_the_true_count: bool = False  # then it is the same for every system that has one


def _counting_drill(length: int, pass_mark: int, cards: int) -> Drill:
    def answers(counter: Counter) -> list[float]:
        return _likeliest_counts(counter.system, cards)

    def task(chance: Random, counter: Counter) -> Task:
        offered = answers(counter)
        while True:
            dealt = chance.sample(sorted(CARDS), cards)
            count = sum(counter.system.tag(CARDS[code].pips) for code in dealt)
            if count in offered:
                return Task(count, dealt)

    return Drill(length, pass_mark, task, answers, has_speed=True)


def _likeliest_counts(system: System, cards: int) -> list[float]:
    """List what so many cards of one deck can count to, or if that is a lot, the middle of it."""
    held_back, sums = len(CARDS) - cards, {0.0}
    for _ in range(min(cards, held_back)):
        sums = {so_far + tag for so_far in sums for tag in system.tags}
    if held_back < cards:
        sums = {system.imbalance - each for each in sums}
    mean = system.imbalance * cards / len(CARDS)
    return sorted(sorted(sums, key=lambda each: (abs(each - mean), each))[:MOST_ANSWERS])


def _tray(chance: Random, _: Counter) -> Task:
    """Fill a discard tray, but never so near a quarter of a deck that two answers would be fair."""
    halves = chance.randrange(1, 2 * DECKS)
    return Task(halves / 2, discards=halves * HALF_DECK + chance.randint(-4, 4))


def _at_a_true_count(chance: Random, true_count: int) -> Task:
    task = Task(true_count, discards=HALF_DECK * chance.randrange(2, 2 * DECKS - 1))
    lowest, too_high = (ceil(count * task.decks_left) for count in (true_count, true_count + 1))
    return task._replace(running=chance.randrange(lowest, too_high))


def _true_count(chance: Random, _: Counter) -> Task:
    return _at_a_true_count(chance, chance.choice(TRUE_COUNTS))


def _bet(chance: Random, counter: Counter) -> Task:
    system, ramp = counter
    count = chance.randint(ramp.start - 1, ramp.counts.stop)
    task = _at_a_true_count(chance, count) if system.is_balanced else Task(0, running=count)
    return task._replace(answer=ramp.at(count))


_TRAYS = [halves / 2 for halves in range(1, 2 * DECKS)]
DRILLS = {
    "values": _counting_drill(20, 19, cards=1),
    "pairs": _counting_drill(20, 19, cards=2),
    "countdown": _counting_drill(2, 2, cards=len(CARDS) - HELD_BACK),
    "tray": Drill(10, 8, _tray, lambda _: _TRAYS, is_for_the_true_count=True),
    "true-count": Drill(10, 9, _true_count, lambda _: TRUE_COUNTS, is_for_the_true_count=True),
    "indices": Drill(20, 18),
    "betting": Drill(10, 9, _bet, lambda counter: sorted(set(counter.ramp.bets))),
}


def drills_for(system: System) -> list[str]:
    return [slug for slug in DRILLS if system.is_balanced or not DRILLS[slug].is_for_the_true_count]


def name_of_best(slug: str, system: System) -> str:
    return slug if DRILLS[slug].is_for_the_true_count else system.marked(slug)
