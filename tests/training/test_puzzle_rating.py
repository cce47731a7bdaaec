from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from benchmarks.solvers import chart_player, exact_player, guesser, of_strength, results
from webapp.training.puzzles import rated


def after_forty(solver, people=30):
    return [results(solver, 40, Random(seed))[-1].rating for seed in range(people)]


def test_a_guesser_a_chart_player_and_an_exact_player_end_at_least_300_apart():
    ends = [mean(after_forty(solver)) for solver in (guesser, chart_player, exact_player)]
    assert all(higher - lower >= 300 for lower, higher in pairwise(ends))


@pytest.mark.parametrize("strength", [700, 1200, 1700])
def test_forty_puzzles_find_a_solvers_strength(strength):
    assert mean(abs(rating - strength) for rating in after_forty(of_strength(strength))) < 80


@pytest.mark.parametrize("solver", [guesser, chart_player, exact_player])
def test_nothing_like_a_puzzle_comes_again_soon(solver):
    keys = [result.key for result in results(solver, 300, Random(1))]
    assert all(key not in keys[max(n - rated.REST, 0) : n] for n, key in enumerate(keys))


def test_only_the_latest_results_are_kept():
    assert len(results(exact_player, 320, Random(1))) == rated.RESULTS_KEPT
