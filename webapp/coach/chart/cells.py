"""The strategy chart and the house edge, for a full shoe."""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from webapp.coach.chart.rows import (
    ROWS,
    UP_CARDS,
    Cards,
    Section,
    read_row,
    row_of,
    rows_under,
    section_of,
    total_row,
)
from webapp.coach.engine.dealer import places
from webapp.coach.engine.full_shoe import dealing, valued
from webapp.coach.engine.spot import Counts, Spot, full_shoe
from webapp.coach.once import Once
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import Rules

_OFF_THE_CHART = {
    "hard-4": (2, 2),
    "hard-20": (10, 10),
    "hard-21": (10, 6, 5),
    "soft-12": (1, 1),
    "soft-21": (1, 6, 4),
}
_FALLBACKS = {"double": ("hit", "stand"), "surrender": ("hit", "stand", "split")}


class Cell(NamedTuple):
    move: str  # as in `double-else-hit`
    example: Cards  # the row's likeliest hand of those for which the move is best


class Chart(NamedTuple):
    cells: dict[str, list[Cell]]  # by row, in the order of UP_CARDS
    edge: float  # the house's, per unit bet


def cell(rules: Rules, row: str, up: int) -> Cell:
    return _cells(rules, row)[UP_CARDS.index(up)]


@lru_cache(maxsize=1024)
def _cells(rules: Rules, row: str) -> list[Cell]:
    hands = rows_under(rules)[row]
    chances, _, by_move = valued(rules, hands, read_row(row).section.is_free, None)
    moves, values = list(by_move), np.array(list(by_move.values()))
    # A hand that needs the up card itself cannot be dealt, but its row must still have a move.
    weights = np.maximum(chances, 1e-30)
    ranking = np.argsort(-(weights * values).sum(axis=1), axis=0, kind="stable")
    agrees = values.max(axis=0) == values[ranking[0], :, range(len(UP_CARDS))].T
    examples = (weights * (agrees | ~agrees.any(axis=0))).argmax(axis=0)
    return [
        Cell(_cell_move([moves[place] for place in ranked]), hands[example])
        for ranked, example in zip(ranking.T.tolist(), examples.tolist(), strict=True)
    ]


def _cell_move(best_first: list[str]) -> str:
    best = best_first[0]
    if best not in _FALLBACKS:
        return best
    return f"{best}-else-{next(move for move in best_first if move in _FALLBACKS[best])}"


def typical_hand(rules: Rules, total: int, is_soft: bool, up: int, is_free: bool) -> Cards:
    """Choose a hand that has this total, and for which the chart's move is the best one."""
    row = f"{'soft' if is_soft else 'hard'}-{total}"
    if row not in ROWS:
        return _OFF_THE_CHART[row]
    return cell(rules, Section(is_free).prefix + row, up).example


def row_at(spot: Spot) -> str:
    return row_of(spot.hand, section_of(spot.hand, spot.rules, spot.is_free))


def chart_move(spot: Spot) -> str:
    """Give the move that a player who follows the chart would make here."""
    return move_among(spot.moves, spot.hand, spot.up, spot.rules, spot.is_free)


def move_among(
    moves: Container[str], hand: tuple[int, ...], up: int, rules: Rules, is_free: bool = False
) -> str:
    section, rows = section_of(hand, rules, is_free), rows_under(rules)
    for row in (row_of(hand, section), total_row(hand, section)):
        if row in rows:
            for move in cell(rules, row, up).move.split("-else-"):
                if move in moves:
                    return move
    return "hit" if "hit" in moves and count(hand)[0] <= 12 else "stand"


def house_edge(rules: Rules, shoe: Counts | None = None) -> float:
    """Work out the house edge over every opening deal, with perfect play and no insurance."""
    cards = shoe or full_shoe(rules.decks)
    chances, blackjack = dealing(cards, ((1, 10),))
    gains = (chances * (1 - blackjack)).sum(axis=0) * float(rules.blackjack_pays)
    for hands in ROWS.values():
        chances, cases, values = valued(rules, hands, False, shoe)
        gains += (chances * (np.max(list(values.values()), axis=0) - (1 - cases))).sum(axis=0)
    return -float(gains @ np.array(cards)[places(UP_CARDS)] / sum(cards))


def _chart(rules: Rules) -> Chart:
    return Chart({row: _cells(rules, row) for row in rows_under(rules)}, house_edge(rules))


chart = Once(_chart, size=256)
