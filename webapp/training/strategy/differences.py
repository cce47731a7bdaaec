"""Where a table's chart differs from the one that a player has learned."""

from typing import NamedTuple

from webapp.coach.chart.cells import chart
from webapp.coach.chart.rule_changes import ChangedCells, changed_cells
from webapp.coach.verdict import fact_name
from webapp.model.games.blackjack.rules import Rules
from webapp.store import Store
from webapp.store.training.attempts import Learner
from webapp.training.questions import quiz_in
from webapp.training.strategy import exam


class Learned(NamedTuple):
    rules: Rules
    is_from_the_test: bool


class Differences(NamedTuple):
    cells: list[ChangedCells]
    has_new_rows: bool

    @property
    def facts(self) -> list[str]:
        """Name the new answer of each cell: its first move, unless only the second differs."""
        facts = []
        for row, ups, move, was in self.cells:
            moves = move.split("-else-")
            answer = moves[-1] if was.startswith(moves[0]) else moves[0]
            facts += [fact_name(answer, row, up) for up in ups]
        return facts


def learned(store: Store, learner: Learner, own_rules: Rules) -> Learned:
    """Give the rules of the latest test if it was passed, or else those of the player's table."""
    attempt = exam.latest(store, learner)
    if exam.status(attempt) == "passed":
        return Learned(quiz_in(attempt.record).rules, True)
    return Learned(own_rules, False)


def differences(learned_rules: Rules, rules: Rules) -> Differences:
    known, wanted = chart(learned_rules), chart(rules)
    return Differences(changed_cells(known, wanted), bool(wanted.cells.keys() - known.cells.keys()))
