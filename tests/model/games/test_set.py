from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from webapp.model.errors import IllegalMove
from webapp.model.games import set_game
from webapp.model.games.set_cards import SET_CARDS, find_set, flaw, third
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe


def start(seed="seed", seats=1):
    return set_game.start(Record((Seat("Ann"),) * seats), Shoe(seed))


def wrong_claim(state):
    return next(three for three in combinations(state.layout, 3) if flaw(*three))


def test_there_are_81_cards_and_1080_sets():
    sets = [three for three in combinations(SET_CARDS, 3) if not flaw(*three)]
    assert (len(set(SET_CARDS)), len(sets)) == (81, 1080)
    assert all(third(a, b) == c for a, b, c in sets)


def test_a_set_scores_and_is_replaced_in_place():
    before = start(seats=2)
    found = find_set(before.layout)
    after = set_game.apply(before, Move("claim", found, 1))
    assert after.scores == [0, 1]
    changed = [pair for pair in zip(before.layout, after.layout, strict=True) if len(set(pair)) > 1]
    assert {old for old, _ in changed} == set(found)
    assert tuple(new for _, new in changed) == before.deck[12:15]


def test_a_wrong_claim_costs_a_point_and_names_the_feature():
    assert flaw("1 red solid box", "2 red half box", "3 red half box") == [
        "shading",
        "half",
        "solid",
    ]
    after = set_game.apply(start(), Move("claim", wrong_claim(start())))
    assert (after.scores, after.layout) == ([-1], start().layout)


def test_claims_that_are_not_even_wrong():
    state = start(seats=2)
    a, b, c = find_set(state.layout)
    for move, cause in (
        (Move("claim", (a, a, b), 0), "three different"),
        (Move("claim", (a, b, state.deck[-1]), 0), "not on the table"),
        (Move("claim", (a, b, c)), "who claims"),
        (Move("more"), "not allowed"),
    ):
        with pytest.raises(IllegalMove, match=cause):
            set_game.apply(state, move)


def test_the_layout_can_reach_21_cards_and_shrinks_again():
    generator, free = Random(1), ()
    while len(free) < 18:
        free = ()
        for card in generator.sample(SET_CARDS, 81):
            free += () if find_set((*free, card)) else (card,)
    deck = free + tuple(card for card in SET_CARDS if card not in free)
    state = replace(start(), deck=deck, layout=deck[:12])
    while "more" in set_game.legal_moves(state):
        state = set_game.apply(state, Move("more"))
    assert len(state.layout) == 21
    state = set_game.apply(state, Move("claim", find_set(state.layout)))
    assert (len(state.layout), state.dealt) == (18, 21)


@pytest.mark.parametrize("seed", range(20))
def test_a_game_ends_only_with_an_empty_deck_and_no_set(seed):
    state, taken = start(str(seed)), ()
    while legal := set_game.legal_moves(state):
        if "more" in legal:
            state = set_game.apply(state, Move("more"))
            continue
        state = set_game.apply(state, Move("hint"))
        found = find_set(state.layout)
        assert state.hint in found
        state, taken = set_game.apply(state, Move("claim", found)), taken + found
    assert sorted(taken + state.layout) == sorted(SET_CARDS)
    assert all(flaw(*three) for three in combinations(state.layout, 3))
    assert set_game.round_result(state).results[0].outcome == "win"


def test_endless_wrong_claims_end_the_game():
    state = start()
    for _ in range(set_game.MOST_MISSES):
        state = set_game.apply(state, Move("claim", wrong_claim(state)))
    assert set_game.legal_moves(state) == ()
