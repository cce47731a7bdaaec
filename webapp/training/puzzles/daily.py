"""The daily ten. They follow from the date alone, so every site asks the same."""

import time
from calendar import Calendar
from collections.abc import Collection, Mapping
from datetime import date, datetime, timedelta, tzinfo
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

from webapp.model.games.blackjack.rules import USUAL_RULES
from webapp.store import Db, Store
from webapp.store.training import attempts
from webapp.store.training.attempts import Attempt, Learner
from webapp.training.puzzles import bank
from webapp.training.puzzles.puzzle import Run, run_in
from webapp.training.questions import Answered, shuffled
from webapp.training.strategy.progress import remember
from webapp.training.strategy.syllabus import syllabus

RULES = USUAL_RULES  # of its puzzles of the chart
OF_THE_CHART = (550, 700, 900, 1250)  # ratings
BEYOND_IT = (1450, 1550, 1650, 1750, 1850, 2000)
LENGTH = len(OF_THE_CHART) + len(BEYOND_IT)
GRACE_SECONDS = 3600  # an attempt that midnight falls in may still be finished
ONE_DAY = timedelta(days=1)
_PREFIX = "daily "


class Day(NamedTuple):
    date: date
    zone: tzinfo
    attempt: Attempt
    is_past: bool
    streak: int

    @property
    def run(self) -> Run:
        return run_in(self.attempt.record)

    @property
    def for_the_trainer(self) -> list[Answered]:
        """Nothing before its end, or the trainer would give its verdicts away."""
        run = self.run
        answered = (each.for_the_trainer for each in run.solved if each.puzzle.kind == "chart")
        return [e for e in answered if run.is_finished and e.question.fact in syllabus(RULES)]


class Month(NamedTuple):
    first: date
    weeks: list[list[date | None]]  # from Monday; None is a day of another month
    scores: dict[date, int]
    earlier: date | None  # the nearest months that have anything to show
    later: date | None


def run_for(day: date) -> Run:
    chance, run = Random(f"upcard daily {day}"), Run()
    kinds = ["chart"] * len(OF_THE_CHART) + shuffled(["rule", "cards", "duel"] * 2, chance)
    for rating, kind in zip((*OF_THE_CHART, *BEYOND_IT), kinds, strict=True):
        run = run.with_puzzle(bank.pick(rating, chance, {p.key for p in run.puzzles}, [kind]))
    return Run(tuple(sorted(run.puzzles, key=lambda puzzle: puzzle.rating)))


def today(db: Db, learner: Learner, zone: tzinfo | None = None, asked: str = "") -> Day:
    """Give today's ten, or the day that is `asked` for.

    With no zone, use that of the last attempt.
    """
    begun = attempts.begun(db, learner.player)
    last = attempts.load(db, learner, max(_attempts(begun), default=""))
    zone = zone or _zone_of(last)
    now = _date_at(time.time(), zone)
    is_in_hand = not last.is_done and time.time() - last.updated_at < GRACE_SECONDS
    name = last.name if is_in_hand else f"{_PREFIX}{now}"
    if _PREFIX + asked in begun:
        name = _PREFIX + asked
    attempt = last if name == last.name else attempts.load(db, learner, name)
    done = {_date_in(name) for name in _attempts(begun) if begun[name]}
    return Day(_date_in(name), zone, attempt, _date_in(name) < now, _streak(db, learner, done, now))


def start(store: Store, day: Day) -> Day:
    """Start a day's ten. Each day has one attempt, so a day that is begun stays as it is."""
    if day.attempt.step:
        return day
    record = run_for(day.date)._asdict() | {"zone": str(day.zone)}
    with store.writing(day.attempt.learner.visitor) as db:
        return day._replace(attempt=attempts.advance(db, day.attempt, record))


def answer(store: Store, day: Day, move: str, bet: str) -> Day:
    run, learner = day.run.with_answer(move, bet), day.attempt.learner
    record = {**day.attempt.record, **run._asdict()}
    answered = day._replace(attempt=day.attempt._replace(record=record)).for_the_trainer
    with store.writing(learner.visitor) as db:
        attempt = attempts.advance(db, day.attempt, record, run.is_finished)
        remember(db, learner.player, answered)
    return day._replace(attempt=attempt)


def month(db: Db, learner: Learner, day: Day, asked: str = "") -> Month:
    """Give the scores of the month that is asked for, as in `2026-03`, or else of this day's."""
    begun = attempts.begun(db, learner.player)
    played = {_date_in(name).replace(day=1) for name in _attempts(begun) if begun[name]}
    months = sorted({*played, day.date.replace(day=1)})
    first = next((each for each in months if f"{each:%Y-%m}" == asked), day.date.replace(day=1))
    weeks = [
        [each if each.month == first.month else None for each in week]
        for week in Calendar().monthdatescalendar(first.year, first.month)
    ]
    names = [f"{_PREFIX}{each}" for week in weeks for each in week if each]
    records = attempts.finished_records(db, learner.player, names)
    return Month(
        first=first,
        weeks=weeks,
        scores={_date_in(name): run_in(record).score for name, record in records.items()},
        earlier=max((each for each in months if each < first), default=None),
        later=min((each for each in months if each > first), default=None),
    )


def _attempts(begun: Mapping[str, bool]) -> list[str]:
    return [name for name in begun if name.startswith(_PREFIX)]


def _date_in(name: str) -> date:
    return date.fromisoformat(name.removeprefix(_PREFIX))


def _zone_of(attempt: Attempt) -> tzinfo:
    return ZoneInfo(attempt.record.get("zone", "UTC"))


def _date_at(seconds: float, zone: tzinfo) -> date:
    return datetime.fromtimestamp(seconds, zone).date()


def _streak(db: Db, learner: Learner, done: Collection[date], today: date) -> int:
    """Count the days in a row. A streak is not broken until today has passed.

    A flight can skip a date. So two days are also in a row if the later one was played while it
    was still the next day where the earlier one was played.
    """

    def attempt(day: date) -> Attempt:
        return attempts.load(db, learner, f"{_PREFIX}{day}")

    days, later = 0, today
    for day in sorted(done, reverse=True):
        if later - day > ONE_DAY:
            played_at = attempt(later).updated_at if days else time.time()
            if _date_at(played_at, _zone_of(attempt(day))) - day > ONE_DAY:
                break
        days, later = days + 1, day
    return days
