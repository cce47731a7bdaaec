from itertools import product
from math import isfinite

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.coach.plain_solver import FREE, PAID, PlainSolver
from tests.model.strategies import any_rules
from webapp.coach.chart.cells import cell, chart, chart_move, house_edge
from webapp.coach.chart.rows import UP_CARDS, read_row
from webapp.coach.counting.count import Count
from webapp.coach.counting.systems import HI_LO
from webapp.coach.engine.advice import advise
from webapp.coach.engine.full_shoe import valued
from webapp.coach.engine.spot import NoAdvice, full_shoe, spot_from_cards, spot_of, without
from webapp.model.games.blackjack.rules import Rules
from webapp.model.notation import read_ranks


def spot(hand, up, rules="", seen="", is_free=False):
    cards = read_ranks(hand), *read_ranks(up), read_ranks(seen)
    return spot_from_cards(*cards, Rules.parse(rules), is_free)


def assert_matches_plain_solver(decision):
    solver = PlainSolver(decision.up, decision.rules)
    stakes = FREE if decision.is_free else PAID
    plain = solver.values(decision.moves, decision.hand, decision.unseen, stakes)
    assert advise(decision).values == pytest.approx(plain, abs=1e-11)


@settings(max_examples=150)
@given(
    any_rules,
    st.lists(st.sampled_from("A23456789T"), min_size=2, max_size=4, unique=True),
    st.sampled_from("AAT23456789T"),
    st.lists(st.integers(0, 3), min_size=10, max_size=10),
    st.booleans(),
)
def test_unsplit_hands_match_the_plain_solver_on_small_shoes(rules, hand, up, counts, is_free):
    counts[7] += 2
    counts[9] += 3
    decision = spot(" ".join(hand), up, rules, is_free=is_free and "free_bets" in rules)
    decision = decision._replace(unseen=tuple(counts))
    if decision.moves:
        assert_matches_plain_solver(decision)


@pytest.mark.parametrize(
    "rules",
    [
        f"split_hands={hands}&hole_card={hole}&{more}"
        for hands, hole in product("234", ("peek", "none"))
        for more in ("resplit_aces=yes&soft17=hit", "das=no", "double=10-11")
    ],
)
def test_splits_match_playing_out_every_hand(rules):
    for pair, up, unseen in (
        ("A A", "T", (4, 0, 0, 0, 1, 2, 0, 0, 3, 9)),
        ("8 8", "A", (1, 0, 1, 0, 0, 0, 0, 4, 3, 9)),
        ("8 8", "6", (0, 1, 1, 0, 0, 0, 0, 4, 0, 11)),
    ):
        assert_matches_plain_solver(spot(pair, up, rules)._replace(unseen=unseen))


@settings(max_examples=40)
@given(any_rules, st.sampled_from("A459T"), st.sampled_from("AT6"), st.booleans())
def test_splits_match_under_any_rules(rules, pair, up, is_free):
    unseen = [1, 1, 0, 0, 1, 1, 0, 0, 1, 10]
    unseen[read_ranks(pair)[0][0].pips - 1] += 2
    is_free = is_free and "free_bets" in rules and pair != "T"
    decision = spot(f"{pair} {pair}", up, rules, is_free=is_free)._replace(unseen=tuple(unseen))
    if decision.moves:
        assert_matches_plain_solver(decision)


@settings(max_examples=6)
@given(any_rules, st.randoms(use_true_random=True))
def test_each_cell_is_the_best_move_for_its_example(rules, chance):
    """The chart values all up cards at once, and a single decision only its own."""
    sign = Rules.parse(rules)
    for row, cells in chart(sign).cells.items():
        column = chance.randrange(len(UP_CARDS))
        up, (move, hand) = UP_CARDS[column], cells[column]
        unseen, is_free = without(full_shoe(sign.decks), up, *hand), read_row(row).section.is_free
        if min(unseen) >= 0:
            decision = spot_of(hand, up, unseen, sign, is_free)
            figures = valued(sign, (hand,), is_free, None)
            by_chart = {m: figures.values[m].item(column) for m in decision.moves}
            cases, values = figures.cases.item(column), advise(decision).values
            assert by_chart == pytest.approx({m: v * cases for m, v in values.items()}, abs=1e-11)
            assert chart_move(decision) == move.split("-")[0] == max(values, key=values.get)


def test_a_chart_has_rows_for_free_hands_and_for_hands_near_a_charlie():
    free, charlie = Rules.parse("free_bets=yes&dealer_22=pushes"), Rules.parse("charlie=5")
    assert [cell(free, row, 9).move for row in ("hard-17", "free-hard-17")] == ["stand", "hit"]
    rows = ("hard-15", "cards3-hard-15", "cards4-hard-15")
    assert [cell(charlie, row, 6).move for row in rows] == ["stand", "stand", "hit"]
    assert chart_move(spot("2 3 4 6", "6", "charlie=5")) == "hit"
    assert chart_move(spot("2 3 4 6", "6", "charlie=7")) == "stand"


def test_original_bets_only_has_the_chart_and_the_edge_of_a_peek():
    assert chart(Rules.parse("surrender=none&hole_card=obo")) == (
        chart(Rules.parse("surrender=none")).cells,
        pytest.approx(house_edge(Rules.parse("surrender=none"))),
    )


def test_a_full_shoe_matches_too():
    assert_matches_plain_solver(spot("6 5", "A", "decks=1"))


@pytest.mark.slow
@settings(max_examples=300)
@given(
    any_rules,
    st.sampled_from(["A A", "2 2", "8 8", "T T", "A 6", "T 6", "7 7 7"]),
    st.sampled_from("A26T"),
    st.lists(st.sampled_from([0, 0, 0, 0, 1, 2, 24]), min_size=10, max_size=10),
)
def test_a_bare_or_lopsided_shoe_is_refused_only_if_it_could_run_out_or_cannot_be(
    rules, hand, up, counts
):
    decision = spot(hand, up, rules)._replace(unseen=tuple(counts))
    try:
        values, dealer, risk = advise(decision)
    except NoAdvice:
        # No hand and no dealer can use 80 points between them, with the pair cards set aside.
        points = sum(value * copies for value, copies in enumerate(counts, 1))
        blackjack_cards = {"A": counts[9], "T": counts[0]}.get(up)
        assert points < 80 or (decision.rules.peeks and blackjack_cards == sum(counts))
    else:
        assert all(isfinite(value) and abs(value) <= 8.001 for value in values.values())
        assert sum(dealer.values()) == pytest.approx(1)
        assert -1e-9 <= risk <= 1 + 1e-9


def test_shoes_with_one_value_left():
    tens = (0,) * 9 + (20,)
    assert advise(spot("T T", "6")._replace(unseen=tens)).values["split"] == pytest.approx(4)
    with pytest.raises(NoAdvice, match="dealer blackjack"):
        advise(spot("T 6", "A")._replace(unseen=tens))
    with pytest.raises(NoAdvice, match="could run out"):
        advise(spot("T 6", "2")._replace(unseen=(2,) + (0,) * 9))


@pytest.mark.parametrize(
    ("seen", "cause"),
    [
        ("5 5 5 5", "5 5s"),
        ("Ah Ah", "2 copies of the ace"),
        ("T " * 16, "17 ten"),
        ("K " * 5, "kings"),
    ],
)
def test_an_impossible_shoe_is_named(seen, cause):
    with pytest.raises(NoAdvice, match=f"impossible: .*{cause}"):
        spot("5 9", "T", "decks=1", seen)


@pytest.mark.parametrize(
    ("rules", "percent"),
    [("", 0.330262), ("decks=1&surrender=none", -0.183073)],  # by Eric Farmer's analyser
)
def test_house_edge(rules, percent):
    assert 100 * house_edge(Rules.parse(rules)) == pytest.approx(percent, abs=1e-5)


def test_no_hole_card_changes_the_famous_cells_and_costs_about_a_tenth_of_a_point():
    peek, none = Rules.parse("surrender=none"), Rules.parse("surrender=none&hole_card=none")
    for row, up, usual in (("hard-11", 10, "double-else-hit"), ("pair-8", 10, "split")):
        assert (cell(peek, row, up).move, cell(none, row, up).move) == (usual, "hit")
    assert house_edge(none) - house_edge(peek) == pytest.approx(0.0011, abs=0.0002)


def test_the_soft_18_row():
    moves = [cell(Rules(), "soft-18", up).move for up in UP_CARDS]
    assert moves == ["stand", *["double-else-stand"] * 4, "stand", "stand", "hit", "hit", "hit"]


def test_the_chart_falls_back_to_a_legal_move():
    assert chart_move(spot("T 2 4", "T")) == "hit"
    assert chart_move(spot("A 3 4", "4")) == "stand"
    for pair, move in (("8 8", "stand"), ("2 2", "hit"), ("A A", "hit")):
        assert chart_move(spot(pair, "6")._replace(moves=("hit", "stand"))) == move


def test_hi_lo():
    count = Count(HI_LO, without(full_shoe(1), 2, 3, 4, 5, 6, 6, 7, 8, 9, 9, 9, 10, 1))
    assert (count.running, count.working) == (4, pytest.approx(4 / 0.75))
