"""Every puzzle is fair, by the same engines that the calculator and the study use."""

import hashlib
from collections import Counter
from random import Random

import pytest

from webapp.coach.chart.cells import move_among
from webapp.coach.duel import values
from webapp.coach.engine.advice import advise
from webapp.model.games.blackjack.rules import USUAL_RULES
from webapp.training.puzzles import bank
from webapp.training.puzzles.puzzle import AS_GOOD, KINDS, MARGINS


def test_the_bank_never_changes():
    assert hashlib.sha256(bank.FILE.read_text().encode()).hexdigest().startswith("631cd66bd1ca766a")


@pytest.mark.sampled(every=10)
@pytest.mark.parametrize("part", range(20))
def test_the_right_answers_are_the_best_and_are_ahead_by_the_margin(part):
    for puzzle in bank.puzzles()[part::20]:
        is_duel = puzzle.kind == "duel"
        worth = values.chances(puzzle.position) if is_duel else advise(puzzle.spot).values
        near = max(worth.values()) - AS_GOOD * is_duel
        assert set(puzzle.answers) == {each for each in worth if worth[each] >= near}
        best_wrong = max(worth[each] for each in worth if each not in puzzle.answers)
        assert min(map(worth.get, puzzle.answers)) - best_wrong >= MARGINS[puzzle.kind]
        assert set(puzzle.choices) == set(worth)
        if puzzle.hand and not is_duel:
            spot = puzzle.spot
            assert puzzle.usual == move_among(spot.moves, spot.hand, spot.up, USUAL_RULES)


def test_no_puzzle_shows_a_card_twice():
    for puzzle in bank.puzzles():
        cards = [*puzzle.hand, *puzzle.up.split(), *puzzle.seen]
        assert len(set(cards)) == len(cards)


@pytest.mark.parametrize("rating", [1750, 2000, 2400])
def test_in_every_kind_the_charts_move_is_often_right_and_beyond_the_chart_often_wrong(rating):
    chance = Random(rating)
    asked = [bank.pick(rating, chance, ()) for __ in range(2000)]
    for kind in ("rule", "cards", "duel"):
        ways = Counter(p.is_by_the_chart for p in asked if p.kind == kind and p.hand)
        assert 0.15 < ways[True] / ways.total() < 0.9, (kind, ways)


@pytest.mark.parametrize("rating", range(500, 2101, 200))
def test_a_puzzle_is_near_the_rating_that_it_is_picked_for(rating):
    chance = Random(rating)
    assert max(abs(bank.pick(rating, chance, ()).rating - rating) for __ in range(200)) <= 220


def test_every_theme_is_asked():
    chance = Random(1)
    asked = {bank.pick(chance.uniform(500, 2200), chance, ()).theme for __ in range(500)}
    assert asked == set(KINDS)
