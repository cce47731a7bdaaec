"""This module finds the true counts at which a cell's move changes. See docs/counting.md."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from math import inf
from typing import NamedTuple

from webapp.coach.chart import move_among
from webapp.coach.count import average_shoe
from webapp.coach.dealer import Floats
from webapp.coach.engine import blackjack_chance, move_values
from webapp.coach.full_shoe import dealing, valued
from webapp.coach.plays import HIGHEST, INSURANCE, LOWEST, Play
from webapp.coach.rows import ROWS, UP_CARDS, row_of, total_row
from webapp.coach.spot import Counts, full_shoe, spot_of, without
from webapp.model.games.blackjack.rules import INSURANCE_PAYS, Rules

SHARE_LEFT = 0.55  # of the shoe, at the average decision that the count changes
FAR_COUNT = 6  # rough values are a straight line through those here and at 0
SLACK = 2.5  # counts by which a rough index may be out
TOLERANCE = 0.15  # a step that is smaller leaves an error that does not show in one decimal
MOST_STEPS = 4


class RoughValue(NamedTuple):
    """A rough value is a straight line that gives a move's worth at any true count."""

    at_zero: float
    slope: float

    def at(self, true_count: float) -> float:
        return self.at_zero + self.slope * true_count


def index_move(
    moves: Collection[str], hand: tuple[int, ...], up: int, rules: Rules, true_count: float
) -> tuple[str, Play | None]:
    """Give the move of a player who knows the indices, and any index play that decides it."""
    row = row_of(hand) if "split" in moves else total_row(hand)
    plays = [
        play for play in plays_in(rules, row, up) if play.move in moves and play.instead in moves
    ]
    move, settled_by = move_among(moves, hand, up, rules), None
    for _ in range(len(moves)):
        about_it = [play for play in plays if move in (play.move, play.instead)]
        against = [play for play in about_it if play.move_at(true_count) != move]
        if not against:
            nearest = min(about_it, key=lambda play: abs(play.exact - true_count), default=None)
            return move, settled_by or nearest
        settled_by = max(against, key=lambda play: play.at_stake(true_count))
        move = settled_by.move_at(true_count)
        plays.remove(settled_by)
    return move, settled_by


@lru_cache(maxsize=8)
def insurance(decks: int) -> Play:
    def worth(true_count: float) -> float:
        tens = blackjack_chance(1, _unseen(decks, (), 1, true_count))
        return (INSURANCE_PAYS * tens - (1 - tens)) / 2

    slope = worth(1) - worth(0)
    return Play(INSURANCE, 1, "insure", "decline", round(-worth(0) / slope, 1), slope)


@lru_cache(maxsize=8192)
def plays_in(rules: Rules, row: str, up: int) -> tuple[Play, ...]:
    if row not in ROWS:
        return ()
    lines, found = _rough_lines(rules, row, up), []
    for move, instead, rough in _crossings(lines):
        menu = {move, instead} | _rivals(row, {move, instead}, lines)
        if LOWEST - SLACK < rough < HIGHEST + SLACK and _may_lead(move, menu, lines, rough):
            slope = lines[move].slope - lines[instead].slope
            play = _refined(Play(row, up, move, instead, rough, slope), menu, rules)
            found += [play] if play and LOWEST <= play.from_count <= HIGHEST else []
    return tuple(found)


def _rough_lines(rules: Rules, row: str, up: int) -> dict[str, RoughValue]:
    def at(true_count: int) -> dict[str, float]:
        values = valued(rules, ROWS[row], False, true_count).values
        column = {move: own[:, UP_CARDS.index(up)] for move, own in values.items()}
        return _weighed(rules, row, up, column)

    near, far = at(0), at(FAR_COUNT)
    allowed = (move for move in near if near[move] > -inf)
    return {move: RoughValue(near[move], (far[move] - near[move]) / FAR_COUNT) for move in allowed}


def _crossings(lines: Mapping[str, RoughValue]) -> Iterator[tuple[str, str, float]]:
    """Yield each two moves, the one that gains with the count first, and where they are equal."""
    for instead, move in combinations(sorted(lines, key=lambda move: lines[move].slope), 2):
        if closing := lines[move].slope - lines[instead].slope:
            yield move, instead, (lines[instead].at_zero - lines[move].at_zero) / closing


def _rivals(row: str, pair: set[str], moves: Collection[str]) -> set[str]:
    """Give the moves that are always on offer beside these two.

    A longer hand can only hit or stand.
    """
    if pair == {"hit", "stand"} and not row.startswith("pair"):
        return set()
    return set(moves) - {"surrender"}


def _may_lead(move: str, menu: set[str], lines: Mapping[str, RoughValue], rough: float) -> bool:
    return any(
        all(lines[move].at(count) >= lines[rival].at(count) - 0.03 for rival in menu)
        for count in (rough - 1, rough, rough + 1)
    )


def _refined(play: Play, menu: set[str], rules: Rules) -> Play | None:
    """Make an index exact by the secant method. Return None if a third move beats both there."""
    count, slope, before = min(max(play.exact, LOWEST - 1), HIGHEST + 1), play.slope, None
    for _ in range(MOST_STEPS):
        values = values_at(rules, play.row, play.up, tuple(sorted(menu)), count)
        lead = values[play.move] - values[play.instead]
        if before:
            slope = (lead - before[1]) / (count - before[0])
        if slope <= 0:
            return None
        index = count - lead / slope
        if abs(index - count) < TOLERANCE or not LOWEST - 2 < index < HIGHEST + 2:
            break
        count, before = index, (count, lead)
    if max(values, key=values.__getitem__) not in (play.move, play.instead):
        return None
    return play._replace(exact=round(index, 1) + 0.0, slope=slope)


def values_at(
    rules: Rules, row: str, up: int, moves: tuple[str, ...], true_count: float
) -> dict[str, float]:
    """Average each move's value over a row's hands, each dealt from its own average shoe."""
    spots = (
        spot_of(hand, up, _unseen(rules.decks, hand, up, true_count), rules) for hand in ROWS[row]
    )
    return _weighed(rules, row, up, move_values([spot._replace(moves=moves) for spot in spots]))


def _weighed(rules: Rules, row: str, up: int, values: Mapping[str, Floats]) -> dict[str, float]:
    """Average each move's values, which are by hand, as often as the row's hands are dealt."""
    chances = dealing(rules.decks, 0, ROWS[row])[0][:, UP_CARDS.index(up)]
    return {move: float(chances @ own / chances.sum()) for move, own in values.items()}


def _unseen(decks: int, hand: tuple[int, ...], up: int, true_count: float) -> Counts:
    return average_shoe(without(full_shoe(decks), up, *hand), SHARE_LEFT * 52 * decks, true_count)
