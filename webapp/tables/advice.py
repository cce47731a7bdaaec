"""What the coach says at a live table. NumPy loads only when advice is wanted."""

from typing import NamedTuple

from webapp.coach.count import Count, count_in_round, hi_lo
from webapp.coach.verdict import Verdict
from webapp.history import grading
from webapp.store import Store, rounds
from webapp.tables.table import Table


class Coaching(NamedTuple):
    hint: Verdict | None  # on the decision now open
    verdict: Verdict | None  # on the move just made
    hi_lo: Count | None


def at_table(store: Store, table: Table, mode: str, counts: bool) -> Coaching:
    return Coaching(
        hint=_hint(table) if mode == "hints" else None,
        verdict=_last_verdict(store, table) if mode != "off" else None,
        hi_lo=_count(table) if counts else None,
    )


def _hint(table: Table) -> Verdict | None:
    from webapp.coach import judge

    return judge.hint(table.view, table.record.rules) if table.in_round and table.view else None


def _last_verdict(store: Store, table: Table) -> Verdict | None:
    if not table.has_dealt:  # a retry: the verdict on the move before could give the answer away
        return None
    if len(table.record.moves) > 1:
        from webapp.coach import judge

        before = table.game.view(table.states[-2])
        return judge.grade(before, table.record.rules, table.record.moves[-1].name)
    finished = table.finished
    if finished is None or len(finished.receipt["moves"]) == 1:
        return None
    if finished.verdict:
        return finished.verdict
    with store.reading() as db:  # it ended while the coach was off
        past = rounds.one(db, table.key.visitor, finished.id)
    return grading.verdicts_of(store, table.key.visitor, past)[-1] if past else None


def _count(table: Table) -> Count:
    if table.in_round and table.view:
        return count_in_round(table.view)
    return hi_lo(table.shoe.values_left(table.record.position))
