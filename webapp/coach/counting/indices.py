"""The counts at which a cell's move changes. See docs/counting.md.

Each is found as a true count, and for an unbalanced system then turned into a running count.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from math import floor, inf
from typing import NamedTuple

from webapp.coach.chart.cells import move_among
from webapp.coach.chart.rows import ROWS, UP_CARDS, row_of, total_row
from webapp.coach.counting.count import Count, average_shoe
from webapp.coach.counting.crossing import rise_through_zero
from webapp.coach.counting.depths import true_count_behind, working_count_at
from webapp.coach.counting.plays import HIGHEST, INSURANCE, LOWEST, Play
from webapp.coach.counting.systems import HI_LO, System
from webapp.coach.engine.advice import blackjack_chance, move_values
from webapp.coach.engine.dealer import Floats
from webapp.coach.engine.full_shoe import dealing, valued
from webapp.coach.engine.spot import Counts, full_shoe, spot_of, without
from webapp.model.games.blackjack.rules import INSURANCE_PAYS, Rules

SHARE_LEFT = 0.55  # of the shoe, at the average decision that the count changes
# These two are Hi-Lo's true counts. Other systems' are in proportion to the spread of their tags.
FAR_COUNT = 6  # rough values are a straight line through those here and at 0
SLACK = 2.5  # counts by which a rough index may be out
FAR_BEHIND = 0.25  # bets; no rough value is out by so much


class RoughValue(NamedTuple):
    """A straight line that gives a move's worth at any true count."""

    at_zero: float
    slope: float

    def at(self, true_count: float) -> float:
        return self.at_zero + self.slope * true_count


def index_move(
    moves: Collection[str],
    hand: tuple[int, ...],
    up: int,
    rules: Rules,
    system: System,
    count: float,
) -> tuple[str, Play | None]:
    """Give the move of a player who knows the indices, and any index play that decides it."""
    row = row_of(hand) if "split" in moves else total_row(hand)
    in_the_cell = plays_in(rules, system, row, up)
    plays = [play for play in in_the_cell if play.move in moves and play.instead in moves]
    move, settled_by = move_among(moves, hand, up, rules), None
    for _ in range(len(moves)):
        about_it = [play for play in plays if move in (play.move, play.instead)]
        against = [play for play in about_it if play.move_at(count) != move]
        if not against:
            nearest = min(about_it, key=lambda play: abs(play.exact - count), default=None)
            return move, settled_by or nearest
        settled_by = max(against, key=lambda play: play.at_stake(count))
        move = settled_by.move_at(count)
        plays.remove(settled_by)
    return move, settled_by


@lru_cache(maxsize=64)
def insurance(decks: int, system: System) -> Play | None:
    """Give the index for insurance, or None for a system that says too little about the tens."""

    def worth(true_count: float) -> float:
        tens = blackjack_chance(1, _unseen(decks, system, (), 1, true_count))
        return (INSURANCE_PAYS * tens - (1 - tens)) / 2

    slope = worth(1) - worth(0)
    if slope <= 0:
        return None
    play = Play(INSURANCE, 1, "insure", "decline", -worth(0) / slope, slope)
    return _to_learn(play, system, decks)


@lru_cache(maxsize=8192)
def plays_in(rules: Rules, system: System, row: str, up: int) -> tuple[Play, ...]:
    if row not in ROWS:
        return ()
    lines, found = _rough_lines(rules, system, row, up), []
    (lowest, highest), scale = _reach(system), _scale(system)
    for move, instead, rough in _crossings(lines):
        menu = {move, instead} | _rivals(row, {move, instead}, lines)
        is_near = lowest - SLACK * scale < rough < highest + SLACK * scale
        if is_near and _may_lead(move, menu, lines, (rough - scale, rough, rough + scale)):
            menu -= _far_behind(lines[move].at(rough), lines, rough)
            slope = lines[move].slope - lines[instead].slope
            play = _refined(Play(row, up, move, instead, rough, slope), menu, rules, system)
            found.append(play and _to_learn(play, system, rules.decks))
    return tuple(_true_to_a_fresh_shoe(play, rules) for play in found if play)


def _scale(system: System) -> float:
    """Give the true count that is as unusual for this system as 1 is for Hi-Lo."""
    return float((system.variance / HI_LO.variance) ** 0.5)


def _reach(system: System) -> tuple[float, float]:
    """Give the lowest and the highest true count at which a play is worth learning."""
    # At twice this count, the average shoe has run out of some value.
    utmost = 26 * system.variance / max(map(abs, system.tags))
    return max(LOWEST * system.level, -utmost), min(HIGHEST * system.level, utmost)


def _to_learn(play: Play, system: System, decks: int) -> Play | None:
    """Turn a play's true count into its working count, unless it is too far out to learn."""
    lowest, highest = _reach(system)
    if not lowest - 0.5 <= round(play.exact, 1) < highest + 0.5:
        return None
    index, slope = working_count_at(play.exact, system, decks), play.slope
    if not system.is_balanced:
        below, above = (true_count_behind(index + out, system, decks) for out in (-1, 1))
        slope *= abs(above - below) / 2
    return play._replace(exact=round(index, 1) + 0.0, slope=slope, system=system.key)


def _rough_lines(rules: Rules, system: System, row: str, up: int) -> dict[str, RoughValue]:
    def in_shoe(shoe: Counts | None) -> dict[str, float]:
        values = valued(rules, ROWS[row], False, shoe).values
        column = {move: own[:, UP_CARDS.index(up)] for move, own in values.items()}
        return _weighed(rules, row, up, column)

    full, far_count = full_shoe(rules.decks), FAR_COUNT * _scale(system)
    near, far = in_shoe(None), in_shoe(average_shoe(full, sum(full), far_count, system))
    allowed = (move for move in near if near[move] > -inf)
    return {move: RoughValue(near[move], (far[move] - near[move]) / far_count) for move in allowed}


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


def _may_lead(
    move: str, menu: set[str], lines: Mapping[str, RoughValue], counts: Collection[float]
) -> bool:
    return any(
        all(lines[move].at(count) >= lines[rival].at(count) - 0.03 for rival in menu)
        for count in counts
    )


def _far_behind(worth: float, lines: Mapping[str, RoughValue], count: float) -> set[str]:
    """Give the moves that are not worth valuing exactly, such as the slow split of two fives."""
    return {move for move, line in lines.items() if line.at(count) < worth - FAR_BEHIND}


def _refined(play: Play, menu: set[str], rules: Rules, system: System) -> Play | None:
    """Make an index exact. Return None if it is out of reach, or a third move beats both there."""
    values: dict[str, float] = {}

    def lead(count: float) -> float:
        values.update(values_at(rules, system, play.row, play.up, tuple(sorted(menu)), count))
        return values[play.move] - values[play.instead]

    lowest, highest = _reach(system)
    found = rise_through_zero(lead, play.exact, play.slope, lowest - 1, highest + 1)
    if found is None or max(values, key=values.__getitem__) not in (play.move, play.instead):
        return None
    return play._replace(exact=found.at, slope=found.slope)


def _true_to_a_fresh_shoe(play: Play, rules: Rules) -> Play:
    """Move the index to learn as little as keeps it from a wrong play off the top of a shoe.

    An index is for the average depth, and is rounded. Either can carry it past that shoe's count.
    """
    system, full = play.counted_by, full_shoe(rules.decks)
    values, column = valued(rules, ROWS[play.row], False, None).values, UP_CARDS.index(play.up)
    for place, hand in enumerate(ROWS[play.row]):
        by_chart = move_among((play.move, play.instead), hand, play.up, rules)
        counts = [Count(system, without(full, play.up, *hand)).working]
        # A running count is at its start mostly while the shoe is fresh. A true count is often 0.
        for count in counts if system.is_balanced else [*counts, system.start(rules.decks)]:
            by_index = play.move_at(count)
            is_a_departure = by_chart in (play.move, play.instead) and by_chart != by_index
            if is_a_departure and values[by_index][place, column] < values[by_chart][place, column]:
                play = play.learned_from(floor(count) + (by_chart == play.instead))
    return play


def values_at(
    rules: Rules, system: System, row: str, up: int, moves: tuple[str, ...], true_count: float
) -> dict[str, float]:
    """Average each move's value over a row's hands, each dealt from its own average shoe."""
    hands = ROWS[row]
    first = spot_of(hands[0], up, (), rules)._replace(moves=moves)
    spots = [
        first._replace(hand=hand, unseen=_unseen(rules.decks, system, hand, up, true_count))
        for hand in hands
    ]
    return _weighed(rules, row, up, move_values(spots))


def _weighed(rules: Rules, row: str, up: int, values: Mapping[str, Floats]) -> dict[str, float]:
    """Average each move's values, which are by hand, as often as the row's hands are dealt."""
    chances = dealing(full_shoe(rules.decks), ROWS[row])[0][:, UP_CARDS.index(up)]
    return {move: float(chances @ own / chances.sum()) for move, own in values.items()}


def _unseen(
    decks: int, system: System, hand: tuple[int, ...], up: int, true_count: float
) -> Counts:
    cards = without(full_shoe(decks), up, *hand)
    return average_shoe(cards, SHARE_LEFT * 52 * decks, true_count, system)
