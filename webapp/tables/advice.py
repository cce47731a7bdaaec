"""What the coach says at a live table."""

from typing import NamedTuple

from webapp.coach.count import Count, hi_lo
from webapp.history.grading import Verdict, of_round
from webapp.model.game import View
from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import read_rules
from webapp.model.games.blackjack.visible import unseen_counts
from webapp.store import Store
from webapp.tables.play import Table


class Coaching(NamedTuple):
    hint: Verdict | None = None  # on the decision now open
    verdict: Verdict | None = None  # on the move just made
    hi_lo: Count | None = None


def at_table(store: Store, table: Table, view: View | None, mode: str, counts: bool) -> Coaching:
    count = None
    if counts:
        in_play = view and table.in_round and view["unseen"]
        count = hi_lo(in_play or unseen_counts(table.shoe, table.record.position))
    if mode == "off" or view is None:
        return Coaching(hi_lo=count)
    if table.last_round:
        verdicts = of_round(store, table.key.visitor, table.last_round) if view["last"] else {}
        return Coaching(None, verdicts[max(verdicts)] if verdicts else None, count)
    from webapp.coach.verdict import hint, verdict

    rules, moves = read_rules(table.record.rules), table.record.moves
    before = blackjack.view(table.states()[-2]) if len(moves) > 1 else None
    return Coaching(
        hint(view, rules) if mode == "hints" else None,
        verdict(before, rules, moves[-1].name) if before else None,
        count,
    )
