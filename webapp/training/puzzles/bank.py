"""The puzzles that `scripts/make_puzzles.py` has made, and the choice of one for a rating.

The daily ten draws on them, and an import checks against them, so none may ever be changed.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Container
from functools import cache
from heapq import merge
from operator import attrgetter
from pathlib import Path
from random import Random

import msgspec

from webapp.training.puzzles.puzzle import KINDS, Puzzle
from webapp.training.questions import shuffled

FILE = Path(__file__).with_name("bank.json")
_RATING = attrgetter("rating")
NEAR = 100
# Between these ratings, the share of answers that are the chart's move falls from all to this.
ALL_BY_THE_CHART, FEWEST_BY_THE_CHART, LEAST_SHARE = 1100, 1900, 0.35


@cache
def puzzles() -> list[Puzzle]:
    """The easiest first."""
    return msgspec.json.decode(FILE.read_bytes(), type=list[Puzzle])


def rated_at(rating: int) -> list[Puzzle]:
    first, end = (bisect_left(puzzles(), r, key=_RATING) for r in (rating, rating + 1))
    return puzzles()[first:end]


@cache
def _shelves() -> dict[bool, dict[str, list[Puzzle]]]:
    shelves: dict[bool, dict[str, list[Puzzle]]] = {way: defaultdict(list) for way in (True, False)}
    for puzzle in puzzles():
        shelves[puzzle.is_by_the_chart][puzzle.theme].append(puzzle)
    return shelves


def pick(
    rating: float, chance: Random, avoided: Container[int], kinds: Collection[str] = ()
) -> Puzzle:
    """One near this rating. It uses `random` alone, which is the same in every Python."""
    way = (rating - ALL_BY_THE_CHART) / (FEWEST_BY_THE_CHART - ALL_BY_THE_CHART)
    is_by_the_chart = chance.random() < max(1 - way * (1 - LEAST_SHARE), LEAST_SHARE)
    shelves = _shelves()[is_by_the_chart or set(kinds) == {"chart"}]
    themes = [theme for theme in shelves if not kinds or KINDS[theme] in kinds]
    wanted = min(max(rating, puzzles()[0].rating), puzzles()[-1].rating - 2 * NEAR)
    wanted += NEAR * (chance.random() + chance.random() - 1)
    found = [
        _nearest(shelves[theme], wanted, avoided) for theme in shuffled(sorted(themes), chance)
    ]
    return min(filter(None, found), key=lambda puzzle: max(abs(puzzle.rating - wanted), NEAR))


def _nearest(shelf: list[Puzzle], rating: float, avoided: Container[int]) -> Puzzle | None:
    place = bisect_left(shelf, rating, key=_RATING)
    outwards = merge(shelf[place:], shelf[:place][::-1], key=lambda each: abs(each.rating - rating))
    return next((puzzle for puzzle in outwards if puzzle.key not in avoided), None)
