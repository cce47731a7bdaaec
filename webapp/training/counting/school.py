"""One run of a counting drill, against the clock."""

import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from webapp.coach.counting.systems import System, stored_system
from webapp.model.game import require_legal
from webapp.model.record import Move
from webapp.store import Conflict, Store
from webapp.store.training import attempts, bests
from webapp.store.training.attempts import Attempt, Learner
from webapp.store.training.bests import Best
from webapp.training.counting.drills import DRILLS, Counter, Task, name_of_best

SPEEDS = ("own", "slow", "steady", "brisk", "casino")  # how long a card shows; see its style sheet


class Answered(NamedTuple):
    task: Task
    said: float

    @property
    def is_right(self) -> bool:
        return self.said == self.task.answer


class Run(NamedTuple):
    """A run is stored by field name. Before the first start it has no tasks."""

    tasks: Sequence[Task] = ()
    choices: Sequence[float] = ()
    answers: Sequence[float] = ()
    system: str | None = None  # None is Hi-Lo
    speed: str = SPEEDS[0]
    started_at: float = 0.0
    milliseconds: int = 0  # up to the latest answer

    @property
    def counted_by(self) -> System:
        return stored_system(self.system)

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == len(self.tasks)

    @property
    def answered(self) -> list[Answered]:
        return list(map(Answered, self.tasks, self.answers))

    @property
    def result(self) -> Best:
        return Best(sum(each.is_right for each in self.answered), self.milliseconds)


def personal_bests(store: Store, learner: Learner, system: System) -> dict[str, Best]:
    """Give the bests with one system, by drill."""
    with store.reading() as db:
        stored = bests.of_player(db, learner.player)
    return {slug: best for slug in DRILLS if (best := stored.get(name_of_best(slug, system)))}


def latest(store: Store, learner: Learner, slug: str) -> tuple[Attempt, Run]:
    with store.reading() as db:
        attempt = attempts.load(db, learner, f"{attempts.SITTING} count {slug}")
    run = Run(**{name: attempt.record[name] for name in Run._fields if name in attempt.record})
    return attempt, run._replace(tasks=[Task(*stored) for stored in run.tasks])


def start(store: Store, learner: Learner, slug: str, speed: str, counter: Counter) -> None:
    """Start a run, in place of any before it."""
    drill, chance = DRILLS[slug], Random()
    assert drill.task and drill.answers, "the trainer asks this one"
    tasks = [drill.task(chance, counter) for _ in range(drill.length)]
    run = Run(tasks, list(drill.answers(counter)), (), counter.system.noted, speed, time.time())
    attempt, _ = latest(store, learner, slug)
    with store.writing(learner.visitor) as db:
        attempts.advance(db, attempt, run._asdict())


def answer(store: Store, learner: Learner, slug: str, step: str, move: str) -> tuple[Attempt, Run]:
    attempt, run = latest(store, learner, slug)
    attempt.require_step(step)
    if run.is_finished:
        raise Conflict
    require_legal(Move(move), tuple(f"{choice:g}" for choice in run.choices))
    milliseconds = max(round(1000 * (time.time() - run.started_at)), 1)
    run = run._replace(answers=(*run.answers, float(move)), milliseconds=milliseconds)
    with store.writing(learner.visitor) as db:
        attempt = attempts.advance(db, attempt, run._asdict())
        if run.is_finished:
            bests.offer(db, learner.player, name_of_best(slug, run.counted_by), run.result)
    return attempt, run
