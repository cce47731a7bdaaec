"""Compare the index plays with the engine, and with published figures."""

from itertools import chain, pairwise, product
from types import SimpleNamespace

import pytest

from webapp.coach.chart.cells import chart_move
from webapp.coach.chart.rows import ROWS, UP_CARDS
from webapp.coach.counting.count import Count, average_shoe
from webapp.coach.counting.crossing import rise_through_zero
from webapp.coach.counting.index_table import index_table
from webapp.coach.counting.indices import index_move, insurance, plays_in, values_at
from webapp.coach.counting.ramp import Ramp, fits_ramp
from webapp.coach.counting.systems import HI_LO, SYSTEMS
from webapp.coach.engine.advice import advise, move_values
from webapp.coach.engine.full_shoe import valued
from webapp.coach.engine.spot import Spot, full_shoe, spot_of, without
from webapp.model.games.blackjack.rules import Rules

RULES = Rules()
ALL = ("hit", "stand", "double", "surrender")


@pytest.mark.parametrize("name", ["hi-lo", "zen", "halves"])
def test_an_average_shoe_has_the_size_and_the_count_asked_for(name):
    shoe = average_shoe(without(full_shoe(2), 10, 6, 5), 60, 3.5, SYSTEMS[name])
    assert (sum(shoe), Count(SYSTEMS[name], shoe).working) == pytest.approx((60, 3.5))


@pytest.mark.parametrize(
    ("row", "up", "move", "published"),
    [
        ("hard-16", 10, "stand", 0),
        ("hard-15", 10, "stand", 4),
        ("hard-12", 3, "stand", 2),
        ("hard-13", 2, "stand", -1),
        ("hard-14", 10, "surrender", 3),
        ("hard-9", 7, "double", 3),
        ("pair-T", 5, "split", 5),
    ],
)
def test_the_index_to_learn_is_the_published_one(row, up, move, published):
    [play] = [play for play in plays_in(RULES, HI_LO, row, up) if play.move == move]
    assert play.from_count == published


def test_a_part_of_a_card_is_worth_something_between_none_and_one():
    def hit(deuces):
        unseen = (2, deuces, 2, 2, 2, 2, 2, 2, 2, 10)
        return move_values([Spot((2, 10), 9, unseen, RULES, ("hit", "stand"), 1, False)])["hit"][0]

    assert hit(0.5) == pytest.approx((hit(0) + hit(1)) / 2, abs=0.002)


def test_insurance_comes_sooner_with_fewer_decks():
    assert [insurance(decks, HI_LO).exact for decks in (1, 2, 6)] == [1.4, 2.4, 3.0]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("rules", "name"),
    [("", "hi-lo"), ("decks=1&soft17=hit&das=no", "hi-lo"), ("decks=2&hole_card=none", "hi-lo"),
     ("decks=8", "zen"), ("soft17=hit", "halves"), ("decks=2", "hi-opt-2"),
     ("", "hi-opt-1"), ("decks=1&das=no", "hi-opt-1")],
)  # fmt: skip
def test_each_play_changes_within_a_tenth_of_its_index(rules, name):
    sign, system = Rules.parse(rules), SYSTEMS[name]
    for place, (play, *_) in enumerate(index_table(sign, system)):
        is_sampled = not rules or place % 3 == 0 or play.row in ("pair-2", "pair-3")  # those bend
        if is_sampled and play.row != "insurance":
            below, above = (
                values_at(sign, system, play.row, play.up, ("hit", *play[2:4]), play.exact + offset)
                for offset in (-0.08, 0.08)
            )
            assert below[play.move] < below[play.instead], play
            assert above[play.move] > above[play.instead], play


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("rules", ["", "decks=1&soft17=hit", "decks=2"])
@pytest.mark.parametrize("name", SYSTEMS)
def test_off_the_top_a_count_leaves_the_chart_only_for_a_better_move(rules, name):
    sign, system = Rules.parse(rules), SYSTEMS[name]
    for hand, up in product(chain(*ROWS.values()), UP_CARDS):
        spot = spot_of(hand, up, without(full_shoe(sign.decks), up, *hand), sign)
        counts = [Count(system, spot.unseen).working]
        for count in counts + [system.start(sign.decks)] * (not system.is_balanced):
            move, by_chart = (
                index_move(spot.moves, hand, up, sign, system, count)[0],
                chart_move(spot),
            )
            if move != by_chart:
                assert advise(spot).values[move] > advise(spot).values[by_chart], (hand, up, count)


@pytest.mark.parametrize(
    ("function", "root"),
    [
        (lambda x: x - 3, 3),
        (lambda x: max(x / 100, x - 2) + 0.01, -1),
        (lambda x: (x + 1) * (x - 4) if x > 0 else -4, 4),  # it falls before it rises
        (lambda x: x - 30, None),
        (lambda x: 1, None),
    ],
)
def test_a_crossing_is_found_wherever_the_line_bends(function, root):
    found = rise_through_zero(function, guess=0.5, slope=5, lowest=-7, highest=11)
    assert (found and round(found.at, 2)) == root


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["", "decks=1&soft17=hit", "decks=2&das=no&hole_card=none"])
def test_no_change_of_move_is_left_out(rules):
    sign, missed = Rules.parse(rules), []
    for row in ROWS:
        for up in UP_CARDS:
            moves = tuple(valued(sign, ROWS[row], False, None).values)
            values = {
                count: values_at(sign, HI_LO, row, up, moves, count) for count in range(-6, 11, 2)
            }
            menus = [set(moves), set(moves) - {"surrender"}]
            listed = {(play.instead, play.move) for play in plays_in(sign, HI_LO, row, up)}
            reachable = listed | {(a, d) for a, b in listed for c, d in listed if b == c}
            for menu in menus + [{"hit", "stand"}] * ("pair" not in row):
                best = [max(menu, key=own.get) for own in values.values()]
                missed += [
                    (row, up, a, b) for a, b in pairwise(best) if a != b and (a, b) not in reachable
                ]
    assert missed == []


@pytest.mark.parametrize(
    ("moves", "hand", "up", "count", "move"),
    [
        (ALL, (2, 10), 3, 1.9, "hit"),
        (ALL, (2, 10), 3, 2.0, "stand"),
        (ALL, (3, 10), 2, -1.0, "stand"),
        (ALL, (3, 10), 2, -1.1, "hit"),
        (ALL, (6, 10), 10, 3, "surrender"),
        (ALL, (6, 10), 10, -4, "hit"),
        (ALL[:2], (2, 4, 10), 10, 0, "stand"),
        (ALL[:2], (2, 4, 10), 10, -0.2, "hit"),
        (ALL[:2], (2, 3, 4), 2, 5, "hit"),
        ((*ALL, "split"), (10, 10), 6, 4, "split"),
        (ALL, (10, 10), 6, 9, "stand"),
        ((*ALL, "split"), (8, 8), 10, 9, "surrender"),
        (("hit", "stand", "split"), (8, 8), 10, 9, "stand"),
    ],
)
def test_the_move_at_a_count(moves, hand, up, count, move):
    assert index_move(moves, hand, up, RULES, HI_LO, count)[0] == move


def test_the_top_plays_are_the_famous_ones():
    top = [
        (line.play.row, line.play.up) for line in index_table(Rules.parse("surrender=none"), HI_LO)
    ]
    assert top[:2] == [("insurance", 1), ("hard-16", 10)]
    assert {("hard-15", 10), ("pair-T", 5), ("pair-T", 6), ("hard-12", 3)} < set(top[:10])


def test_a_bet_fits_its_ramp_by_eye_and_as_far_as_the_chips_go():
    def fits(bet, working, system=HI_LO, **limit):
        return fits_ramp(
            bet, Ramp((0, 2000, 4000)), SimpleNamespace(system=system, working=working), **limit
        )

    assert [fits(2000, count) for count in (0.5, 0.8, 2.2, 2.3)] == [0, 1, 1, 0]
    assert [fits(2000, count, SYSTEMS["zen"]) for count in (0.4, 0.5, 2.4, 2.5)] == [0, 1, 1, 0]
    assert [fits(2000, count, SYSTEMS["ko"]) for count in (0, 1, 2)] == [0, 1, 0]
    assert fits(100, -3) and fits(0, -3)
    assert fits(3000, 9, most=3000) and not fits(3000, 9)
