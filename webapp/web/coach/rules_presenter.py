"""What depends on the rules: the presets, and a chart's tables."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from webapp.coach import judge
from webapp.coach.chart.cells import chart
from webapp.coach.chart.rows import Section, read_row
from webapp.model.games.blackjack.rules import PRESETS, Rules
from webapp.web.http.rates import TryLater
from webapp.web.table.games.blackjack_rules import PRESET_TITLES
from webapp.words import Message


class Preset(NamedTuple):
    name: str  # as a form posts it
    title: Message
    rules: Rules
    edge: float | None


def presets() -> list[Preset]:
    # Rules with the same shoe and dealer share most of their work, if they come together.
    edges = {rules: _edge(rules) for rules in sorted(PRESETS.values(), key=_shoe_and_dealer)}
    named = PRESETS.items()
    return [Preset(name, PRESET_TITLES[name], rules, edges[rules]) for name, rules in named]


def _shoe_and_dealer(rules: Rules) -> tuple[bool, int]:
    return rules.hits_soft_17, rules.decks


def _edge(rules: Rules) -> float | None:
    """Give a preset's house edge, unless the coach is too busy, which must not stop a page."""
    with suppress(TryLater):
        return judge.edge(rules)
    return None


def chart_tables(rows: Iterable[str]) -> dict[Section, dict[str, list[str]]]:
    """Group a chart's rows by their section, and then by their kind."""
    tables: dict[Section, dict[str, list[str]]] = {}
    for name in rows:
        section, kind, _ = read_row(name)
        tables.setdefault(section, {}).setdefault(kind, []).append(name)
    return tables


def chart_cells(rules: Rules, rows: Iterable[str]) -> dict[str, list[str]]:
    """Give the moves of these rows of the chart, one for each up card."""
    cells = chart(rules).cells
    return {row: [cell.move for cell in cells[row]] for row in rows}
