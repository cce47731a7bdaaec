import pytest

from webapp.model.errors import Unreadable
from webapp.model.reading.table_talk import read_hand, read_seen, read_up_card, split_off_up_card


def ranks(cards):
    return "".join(rank.code for rank, _ in cards)


@pytest.mark.parametrize(
    ("held", "spellings"),
    [
        ("88", ["two 8s", "TWO 8S", "pair of 8s", "a pair of eights", "8s", "8's", "88", "8-8"]),
        ("66", ["sixes", "pair 6", "two sixes"]),
        ("AA", ["aces", "Pocket aces", "2 aces", "AA", "a a"]),
        ("A7", ["A and 7", "a and 7", "an ace and a 7", "ace & seven", "a 7", "A,7."]),
        ("79", ["a 7 and a 9", "A 7 and a 9", "seven nine"]),
        ("K7", ["a king and 7"]),
        ("A43", ["A 4 and 3"]),
        ("28", ["2 8", "2 8S", "2h 8s", "two eight"]),
        ("T6", ["10 6s", "T 6s", "16 (10,6)", "X 6", "10, 6 (hard 16)"]),
        ("TT", ["X,X", "xx", "face card, face card"]),
        ("555A", ["three 5s and an ace"]),
    ],
)
def test_hands(held, spellings):
    assert {typed: ranks(read_hand(typed)) for typed in spellings} == dict.fromkeys(spellings, held)


@pytest.mark.parametrize(
    ("total", "spellings"),
    [
        ("soft 18", ["soft 18", "Soft18", "s18", "a soft eighteen", "18 soft", "8/18"]),
        ("hard 16", ["16", "hard 16", "H16", "sixteen", "１６"]),
        ("hard 11", ["11", "eleven"]),
        ("hard 21", ["21", "twenty-one"]),
        ("hard 7", ["7", "seven"]),
    ],
)
def test_totals(total, spellings):
    assert {str(read_hand(typed).name) for typed in spellings} == {total}


@pytest.mark.parametrize(
    ("typed", "hand", "up"),
    [
        ("16 vs 10", "16", "T"),
        ("16v10", "16", "T"),
        ("AAvA", "AA", "A"),
        ("five seven versus a 7", "five seven", "7"),
        ("twelve against the dealer's ace", "twelve", "A"),
        ("soft 18 vs. 11", "soft 18", "A"),
        ("9 V dealer 1", "9", "A"),
        ("player 16 dealer 10", "16", "T"),
        ("You: 16 Dealer: X", "16", "T"),
        ("16 vs a face card", "16", "T"),
    ],
)
def test_a_hand_against_an_up_card(typed, hand, up):
    held, shown = split_off_up_card(typed)
    assert (held.strip(), read_up_card(shown)[0].code) == (hand, up)


def test_cards_seen_may_be_counted():
    assert (
        ranks(read_seen("eight 10s, 5 5, 3 aces and 12 2s, Ks"))
        == "T" * 8 + "55AAA" + "2" * 12 + "K"
    )


@pytest.mark.parametrize(
    ("reader", "typed", "cause"),
    [
        (read_hand, "2 8s", "Write two 8s, or 2 8"),
        (read_seen, "8 10s", "Write eight 10s, or 8 10"),
        (read_seen, "aces", "not a card"),
        (read_seen, "999 aces", "more cards"),
        (read_hand, "soft 9", "No hand to play is soft 9"),
        (read_hand, "hard 25", "No hand to play"),
        (read_hand, "3", "No hand to play"),
        (read_hand, "15 (10, 6)", "are hard 16, and not hard 15"),
        (read_hand, "2 x 8", "could be three cards"),
        (read_seen, "3 x 5", "not a card"),
        (read_up_card, "A 7", "one card"),
    ],
)
def test_what_could_mean_two_things_or_none_is_refused(reader, typed, cause):
    with pytest.raises(Unreadable, match=cause):
        reader(typed)
