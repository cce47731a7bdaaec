"""The price of every single change to a set of rules."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from webapp.coach.chart.cells import Chart, chart
from webapp.coach.chart.rows import UP_CARDS, Section, read_row
from webapp.model.errors import Refusal
from webapp.model.games.blackjack.rules import Rules

_NEW_DEALER = ("soft17", "decks")  # a change to these shares no work with the rules before it


class Change(NamedTuple):
    name: str
    value: str
    rules: Rules  # once it is made


class ChangedCells(NamedTuple):
    row: str
    ups: list[int]
    move: str
    was: str


class Priced(NamedTuple):
    change: Change
    effect: float  # what it adds to the house edge
    cells: list[ChangedCells]
    new_sections: list[Section]

    @property
    def cell_count(self) -> int:
        return sum(len(each.ups) for each in self.cells)


class Prices(NamedTuple):
    edge: float
    priced: list[Priced]  # the best for the player first
    waiting: int


def prices(rules: Rules, seconds: float) -> Prices:
    """Price the changes that are known, and work on the others for about this long."""
    before, changes = chart(rules), list(_changes(rules))
    deadline, priced = time.monotonic() + seconds, []
    for change in sorted(changes, key=lambda change: change.name in _NEW_DEALER):
        if time.monotonic() <= deadline or chart.is_free(change.rules):
            priced.append(_priced(change, before, chart(change.rules)))
    priced.sort(key=lambda each: each.effect)
    return Prices(before.edge, priced, len(changes) - len(priced))


def changed_cells(before: Chart, after: Chart) -> list[ChangedCells]:
    """List where two charts differ, in the rows that both have."""
    changes = defaultdict(list)
    for row in filter(after.cells.__contains__, before.cells):
        for up, old, new in zip(UP_CARDS, before.cells[row], after.cells[row], strict=True):
            if old.move != new.move:
                changes[row, new.move, old.move].append(up)
    return [ChangedCells(row, ups, move, was) for (row, move, was), ups in changes.items()]


def _changes(rules: Rules) -> Iterator[Change]:
    chosen = rules.main_fields
    for name in chosen:
        for value in Rules.OPTIONS[name]:
            with suppress(Refusal):  # some rules do not go together
                if value != chosen[name]:
                    yield Change(name, value, Rules.chosen(chosen | {name: value}))


def _priced(change: Change, before: Chart, after: Chart) -> Priced:
    had = {read_row(row).section for row in before.cells}
    has = dict.fromkeys(read_row(row).section for row in after.cells)
    new_sections = [section for section in has if section not in had]
    return Priced(change, after.edge - before.edge, changed_cells(before, after), new_sections)
