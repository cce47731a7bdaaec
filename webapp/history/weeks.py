"""Whether a player is getting better: what mistakes cost, week by week, and what to work on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache, partial
from typing import Any, NamedTuple

from webapp.history.skill import Skill
from webapp.history.stats import Habit, PlayerTotals
from webapp.store import Db, Store, grades, search, sessions

WEEKS = 12  # of those with play
FEWEST_TO_COMPARE = 40  # rounds


class Stretch(NamedTuple):
    rounds: int
    skill: Skill


class Trend(NamedTuple):
    weeks: dict[date, Stretch]  # by Monday, oldest first
    earlier: Stretch | None  # the halves of those weeks' rounds; too few are not halved
    later: Stretch
    habit: Habit | None  # the costliest of the later half

    @property
    def direction(self) -> int:
        """1 for better and −1 for worse, if chance does not explain it."""
        if self.earlier is None:
            return 0
        was, now = self.earlier.skill, self.later.skill
        return now.is_better_than(was) - was.is_better_than(now)


def trend(
    store: Store, visitor: str, who: PlayerTotals, standard: str, zone: tzinfo
) -> Trend | None:
    with store.reading() as db:
        if not (ids := dict(reversed(list(_weeks(db, visitor, who, zone))))):
            return None
        first, last = min(ids.values())[0], max(ids.values())[1]
        bets = cache(partial(grades.bets_between, db, who.player, who.game))
        rounds = sum(bets(*between)[0] for between in ids.values())
        half_way = grades.round_before(db, who.player, who.game, last + 1, rounds // 2)
        later = half_way.id + 1 if half_way and rounds >= FEWEST_TO_COMPARE else first
        starts = [later, *(start for start, __ in ids.values())]
        mistakes = grades.mistakes_from(db, who.player, standard, starts)

        def stretch(first: int, last: int) -> Stretch:
            (rounds, bet), own = (
                bets(first, last),
                [m for m in mistakes if first <= m.since <= last],
            )
            return Stretch(
                rounds, Skill(bet, sum(m.cost for m in own), sum(m.squares for m in own))
            )

        return Trend(
            weeks={monday: stretch(*between) for monday, between in ids.items()},
            earlier=stretch(first, later - 1) if later > first else None,
            later=stretch(later, last),
            habit=_costliest([each for each in mistakes if each.since >= later]),
        )


def _weeks(
    db: Db, visitor: str, who: PlayerTotals, zone: tzinfo
) -> Iterator[tuple[date, tuple[int, int]]]:
    """Newest first, each with its first and last round's id. Ids are in the order of time."""
    before = search.NO_LIMIT
    for __ in range(WEEKS):
        if not (latest := grades.round_before(db, who.player, who.game, before)):
            return
        day = datetime.fromtimestamp(latest.finished_at, zone).date()
        monday = day - timedelta(day.weekday())
        start = int(datetime.combine(monday, time(), zone).timestamp())
        earliest = sessions.earliest(db, visitor, start, latest.finished_at)
        before = min(earliest.round_id, latest.id) if earliest else latest.id
        yield monday, (before, latest.id)


def _costliest(mistakes: Sequence[Any]) -> Habit | None:
    by_habit = defaultdict(list)
    for each in mistakes:
        by_habit[each.habit].append(each)
    found = (
        Habit.stored(habit, sum(each.times for each in own), sum(each.cost for each in own))
        for habit, own in sorted(by_habit.items())
    )
    return max(found, key=lambda habit: habit.cost, default=None)
