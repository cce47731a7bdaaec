"""This module gives what the coach says at a live table."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.coach.count import Count, count_at_the_bet, count_in_round
from webapp.coach.verdict import Verdict
from webapp.history import grading
from webapp.store import Store, rounds
from webapp.tables.table import Table


class BetVerdict(NamedTuple):
    seat: int
    is_right: bool
    wanted: int
    true_count: float


class Coaching(NamedTuple):
    hint: Verdict | None  # on the decision now open
    verdict: Verdict | None  # on the move just made
    hi_lo: Count | None
    bets: Sequence[BetVerdict] = ()  # of the round on the felt


def at_table(store: Store, table: Table, mode: str, counts: bool, has_ramp: bool) -> Coaching:
    return Coaching(
        hint=hint_now(table) if mode == "hints" else None,
        verdict=_last_verdict(store, table) if mode != "off" else None,
        hi_lo=count_now(table) if counts else None,
        bets=_bets(table) if has_ramp and mode != "off" and not table.is_retry else (),
    )


def hint_now(table: Table) -> Verdict | None:
    from webapp.coach import judge

    return judge.hint(table.view, table.record.rules) if table.in_round and table.view else None


def _last_verdict(store: Store, table: Table) -> Verdict | None:
    """Give the verdict on the last move that was not a computer's."""
    if not table.has_dealt:  # on a retry, the verdict on the move before could give the answer away
        return None
    seats = table.seats_shown
    for number in reversed(range(1, len(table.record.moves))):
        from webapp.coach import judge

        before = table.game.view(table.states[number - 1])
        if not seats[before["turn"] or 0].computer:
            return judge.grade(before, table.record.rules, table.record.moves[number].name)
    finished = table.finished
    if finished is None or len(finished.receipt["moves"]) == 1:
        return None
    if finished.verdict:
        return finished.verdict
    with store.reading() as db:  # it ended while the coach was off
        past = rounds.one(db, table.key.visitor, finished.id)
    verdicts = grading.verdicts_of(store, table.key.visitor, past) if past else []
    return next((said for said in reversed(verdicts) if not seats[said.seat].computer), None)


def count_now(table: Table) -> Count:
    if table.in_round and table.view:
        return count_in_round(table.view)
    return table.count_before_the_round


def _bets(table: Table) -> list[BetVerdict]:
    if table.view is None:
        return []
    return [
        BetVerdict(n, seat.right_bet == seat.bet, seat.right_bet, count_at_the_bet(table.view).true)
        for n, seat in enumerate(table.record.people)
        if seat.right_bet is not None
    ]
