"""Playing a plan's nights. A long plan takes several requests, and its page shows how far it is."""

from collections.abc import Iterable
from typing import NamedTuple

from webapp.coach.night import Night, walk
from webapp.coach.once import Once
from webapp.web.http.slow_work import stop_if_abandoned

ROUNDS_AT_ONCE = 2000  # enough for three tables of four hours, each with and without mistakes


class Unfinished(NamedTuple):
    done: int
    wanted: int


outcome_of = Once(walk.play, size=48, is_slow=False)  # each takes a third of a megabyte
lasting_cash = Once(walk.cash_that_lasts, size=48, is_slow=False)


def play_some(nights: Iterable[Night], with_cash: bool) -> Unfinished | None:
    """Play at least one of the nights that are not yet known."""
    wanted, rounds = list(dict.fromkeys(nights)), 0
    for done, night in enumerate(wanted):
        if not outcome_of.is_free(night):
            if rounds and rounds + night.rounds > ROUNDS_AT_ONCE:
                return Unfinished(done, len(wanted))
            stop_if_abandoned()
            outcome_of(night)
            if with_cash:
                lasting_cash(night)
            rounds += night.rounds
    return None
