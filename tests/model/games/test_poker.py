from collections import Counter
from itertools import combinations, pairwise, product
from random import Random

import pytest

from webapp.model.cards import DECK, codes
from webapp.model.errors import Refusal
from webapp.model.games import poker
from webapp.model.notation import read_cards
from webapp.model.poker_hands import best_hand, category_of, places, strength
from webapp.model.ranking.poker_draws import discards
from webapp.model.ranking.poker_showdown import showdown
from webapp.model.reading.poker_text import read_showdowns
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe
from webapp.web.table.games.poker_words import explain


def hands(*typed):
    return [best_hand(read_cards(cards)) for cards in typed]


@pytest.mark.slow
def test_all_2598960_hands():
    strengths = Counter(map(strength, combinations(DECK, 5)))
    categories = Counter()
    for value, count in strengths.items():
        categories[category_of(value)] += count
    assert len(strengths) == 7462
    assert categories == {
        "royal flush": 4,
        "straight flush": 36,
        "four of a kind": 624,
        "full house": 3744,
        "flush": 5108,
        "straight": 10_200,
        "three of a kind": 54_912,
        "two pair": 123_552,
        "one pair": 1_098_240,
        "high card": 1_302_540,
    }


def test_a_ladder_of_near_neighbours():
    ladder = hands(
        *("7H 5D 4S 3C 2H", "QH KD AS 2C 3H", "2H 2D 5S 4C 3H", "2H 2D 6S 4C 3H", "AH AD KS QC JH"),
        *("3H 3D 2S 2C AH", "4H 4D 2S 2C 3H", "4H 4D 3S 3C 2H", "2H 2D 2S 4C 3H", "AH 2D 3S 4C 5H"),
        *("6H 2D 3S 4C 5H", "AH KD QS JC TH", "7H 5H 4H 3H 2H", "2H 2D 2S AC AH", "3H 3D 3S 2C 2H"),
        *("2H 2D 2S 2C 3H", "2H 2D 2S 2C AH", "AH 2H 3H 4H 5H", "KH QH JH TH 9H", "AH KH QH JH TH"),
    )
    assert all(low.strength < high.strength for low, high in pairwise(ladder))


def test_a_longer_hand_is_its_first_best_five_in_the_order_that_breaks_ties():
    generator = Random(1)
    two_suits, five_ranks = DECK[:26], [card for card in DECK if card.rank <= 5]
    for deck, size, _ in product((DECK, two_suits, five_ranks), (6, 7), range(500)):
        held = generator.sample(deck, size)
        hand, five = best_hand(held), max(combinations(held, 5), key=strength)
        assert (hand.strength, set(hand.cards)) == (strength(five), set(five))
        assert (hand, hash(hand)) == (best_hand(five), hash(best_hand(five)))


def test_the_best_five_of_seven():
    [three_pairs, flush_not_straight] = hands("9H 9D 4S 4C 2H 2D KS", "5H 6H 7H 8H 9S KH 2D")
    assert codes(three_pairs.cards) == ["9H", "9D", "4S", "4C", "KS"]
    assert flush_not_straight.category == "flush"


@pytest.mark.parametrize(
    ("ann", "bo", "reason", "counting"),
    [
        (
            *("5H 5C KD 7S 2C", "5S 5D QD 8S 3C"),
            *("Both have a pair of fives; Ann's king beats Bo's queen.", 3),
        ),
        (
            *("6H 6C 9D 7S 2C", "AS 2D 3D 4S 5C"),
            *("Bo has a straight to the five, which beats Ann's pair of sixes.", 2),
        ),
        ("AH KC 9D 7S 2C", "AS KD 9H 7C 2D", "Ann and Bo split it: each has ace high.", 5),
    ],
)
def test_why_a_hand_won(ann, bo, reason, counting):
    assert str(explain(["Ann", "Bo"], hands(ann, bo))) == reason
    assert len(showdown(hands(ann, bo)).counting[0]) == counting


def test_ties_share_a_place():
    assert places(hands("2H 3H 4H 5H 7S", "AH AD 4H 5H 7S", "AS AC 4H 5H 7S")) == [3, 1, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2H 3H 4H 5H 7S\nAS as 2H 3H 4H", "Line 2: The ace of spades is in this hand twice"),
        ("2H 3H 4H 5H", "Line 1: A hand has 5 to 7 cards; this one has 4"),
        (" \n", "at least one hand"),
        ("2H 3H 4H 5H 7S\n" * 201, "up to 200 hands"),
    ],
    ids=["twice", "short", "empty", "many"],
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_showdowns(text)


@pytest.mark.parametrize(
    ("hand", "given_up"),
    [
        ("5H 6D 7S 8C 9H", ""),
        ("2H 2D 9S 9C 9H", ""),
        ("2H 2D 2S KC 9H", "KC 9H"),
        ("2H 2D 9S 9C KH", "KH"),
        ("2H 2D AS KC 9H", "AS KC 9H"),
        ("2H 5H 9H JH AS", "AS"),
        ("5H 6D 7S 8C KH", "KH"),
        ("JH QD KS AC 3H", "JH QD 3H"),
        ("2H 5D 7S 9C QH", "2H 5D 7S 9C"),
        ("2H 4D 7S 9C TH", "2H 4D 7S 9C"),
    ],
)
def test_the_computer_keeps_what_is_made_else_a_good_draw_else_its_high_cards(hand, given_up):
    assert discards(read_cards(hand)) == list(read_cards(given_up))


def test_alone_in_an_old_record_a_hand_is_still_a_tie():
    state = poker.apply(poker.start(Record((Seat("Ann"),)), Shoe("seed")), Move("draw"))
    assert [result.outcome for result in poker.round_result(state).results] == ["push"]
