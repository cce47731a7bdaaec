"""The strategy chart at the size of a credit card, in millimetres."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

from webapp.coach.chart.rows import Section, read_row
from webapp.model.games.blackjack.rules import Rules
from webapp.web.coach.rules_presenter import chart_tables
from webapp.web.rendering.sentences import as_text
from webapp.web.table.games.blackjack_rules import all_rules
from webapp.words import _

WIDTH, HEIGHT, MARGIN = 54, 85.6, 2
TITLE_HEIGHT, TEXT_HEIGHT, TALLEST_ROW = 3.6, 2.1, 4.2
LETTERS_A_LINE = 56
KEY_LINES = 2
_PAIRS = {"T": _("10s"), "A": _("Aces")}


class Line(NamedTuple):
    """A row of moves, or with none, the heading of a kind of hand."""

    top: float
    label: str
    moves: Sequence[str] = ()


class Card(NamedTuple):
    section: Section
    lines: Sequence[Line]
    row_height: float
    text_top: float
    rules: Sequence[str]


def cards(rules: Rules, moves: Mapping[str, Sequence[str]]) -> list[Card]:
    """Make a card for each section of a chart. `moves` has each row's."""
    in_words = _in_lines(as_text(all_rules(rules)))
    return [
        _card(section, kinds, moves, in_words) for section, kinds in chart_tables(moves).items()
    ]


def _in_lines(text: str) -> list[str]:
    is_wide = any(east_asian_width(letter) == "W" for letter in text)
    return wrap(text, LETTERS_A_LINE // 2 if is_wide else LETTERS_A_LINE)


def _card(
    section: Section,
    kinds: Mapping[str, Sequence[str]],
    moves: Mapping[str, Sequence[str]],
    rules: Sequence[str],
) -> Card:
    rows: list[tuple[str, Sequence[str]]] = []
    for kind, names in kinds.items():
        rows.append((kind, ()))
        for own_moves, alike in groupby(names, moves.__getitem__):
            rows.append((_label(list(alike), names), own_moves))
    top = MARGIN + TITLE_HEIGHT
    room = HEIGHT - top - MARGIN - (KEY_LINES + len(rules)) * TEXT_HEIGHT
    height = round(min(room / len(rows), TALLEST_ROW), 2)
    lines = [Line(round(top + n * height, 2), *row) for n, row in enumerate(rows)]
    return Card(section, lines, height, round(top + len(rows) * height, 2), rules)


def _label(alike: Sequence[str], of_its_kind: Sequence[str]) -> str:
    """Name a run of rows, as in "13–16", "17+" or "2s–3s"."""
    section, kind, first = read_row(alike[0])
    last = read_row(alike[-1]).value
    if kind == "pair":
        first, last = (
            str(_PAIRS.get(value, _("%(rank)ss", rank=value))) for value in (first, last)
        )
    elif kind == "soft" and not section.cards:
        first, last = f"A,{int(first) - 11}", f"A,{int(last) - 11}"
    elif kind == "hard" and alike[-1] == of_its_kind[-1]:
        return f"{first}+"
    return first if first == last else f"{first}–{last}"
