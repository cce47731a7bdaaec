from itertools import product

import pytest

from webapp.model.errors import Refusal, Unreadable
from webapp.model.ranking.camel_cards import TYPES, hand_type, rank_hands, winnings
from webapp.model.reading.camel_text import read_list
from webapp.model.reading.text import decode

LIST = "QQJ23 7\n2AAAA 100\nJJJJJ 3\n33332 20\nT9T98 1\nA2345 50\n"


def read_bids(text):
    return read_list(text).bids


def totals(text):
    return [winnings(rank_hands(read_bids(text), jokers)) for jokers in (False, True)]


def test_winnings():
    # Plain: A2345 QQJ23 T9T98 2AAAA 33332 JJJJJ. With jokers, QQJ23 passes T9T98.
    assert totals(LIST) == [50 + 14 + 3 + 400 + 100 + 18, 50 + 2 + 21 + 400 + 100 + 18]


def test_a_joker_makes_the_best_type_and_loses_tie_breaks():
    for hand in map("".join, product("J234", repeat=5)):
        options = product(*("2345" if card == "J" else card for card in hand))
        assert hand_type(hand, jokers=True) == max(hand_type("".join(o)) for o in options)
    assert TYPES[hand_type("2233J", jokers=True)] == "full house"
    ranked = rank_hands(read_bids("22222 1\nJ2222 1"), jokers=True)
    assert [hand.hand for hand in ranked] == ["J2222", "22222"]


def test_identical_hands_keep_their_order():
    assert [hand.bid for hand in rank_hands(read_bids("23456 9\n23456 1\n23456 5"))] == [9, 1, 5]


@pytest.mark.parametrize(
    "saved",
    [
        *(LIST.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n")),
        LIST.encode("utf-8-sig"),
        *(LIST.replace(" ", gap).encode() for gap in ("\t", ",", "; ", "\xa0")),
        LIST.lower().encode(),
        LIST.replace("T", "10").encode(),
        f'sep=,\nMy list\n"Hand","Bid"\n{LIST},,\n'.encode(),
    ],
)
def test_saved_any_ordinary_way(saved):
    assert totals(decode(saved)) == totals(LIST)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "cp1251"])
def test_another_encoding_is_refused_with_the_remedy(encoding):
    with pytest.raises(Unreadable, match="save it as UTF-8"):
        decode(f"# Иван\n{LIST}".encode(encoding))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AAAAX 5\n23456 1", "Line 1: 'AAAAX' is not five cards"),
        ("AAAAA\n23456 1", "Line 1: 'AAAAA' has no bid"),
        ("23456 1\n\n23456,1,000", "Line 3: '23456,1,000' should be one hand"),
        ("hand,bid,rank\nAAAAA,,2\nKKKKK,10,1", "Line 2: 'AAAAA' has no bid"),
        ("hand\tbid\trank\nAAAAA\t\t2", "Line 2: 'AAAAA' has no bid"),
        ("hand,bid\nAAAAA,1,500", "Line 2: .* one hand and one bid"),
        ("AAAAA,,2", "Line 1: .* one hand and one bid"),
        ("rank,hand,bid\n1,AAAAA,1,500", "Line 2: .* the 3 columns"),
        ('hand,bid,note\nAAAAA,1,"open\nKKKKK,2,x', "Line 2: a quotation mark is never closed"),
        *((f"{first}\nKKKKK 10", "Line 1") for first in ("AAKQ", "aakq 5", "AAKQJJ 5", "XXXXX 5")),
        *((f"{first}\nKKKKK 10", "Line 1") for first in ("32T3 K 765", "Kkqq 765", "Kkqx2 7")),
        ("KKKKK 10\n#2 AAAAA 5", "Line 2"),
        ("1 AAAAA 5\nKKKKK 10", "Line 1"),
        ("KKKKK 10\nDay 7", "Line 2: 'Day' is not five cards"),
        *(
            (f"AAAAA {bid}", "the bid")
            for bid in ("1.000", "2.5", "2²", "1 22", "7.655E+02", "1e9")
        ),
        ("23456 -1", "the bid '-1'"),
        ("hand,bid", "no hands"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_bids(text)


def test_a_header_says_which_column_is_which():
    assert read_bids('Bid,Note,Hand\n23456,x,34567\n"1,050",y,KKKKK') == [
        ("34567", 23456),
        ("KKKKK", 1050),
    ]


@pytest.mark.parametrize(
    ("text", "amount", "skipped"),
    [
        ("hand;bid;note\nAAAAA;1 000;\nKKKKK;10;ok", 1000, ["hand;bid;note"]),
        ("Hands and bids\nAAAAA 1,500\nKKKKK 10", 1500, ["Hands and bids"]),
        ("Hands with bids\nAAAAA 1 500\nKKKKK 10", 1500, ["Hands with bids"]),
        ("Hands, bids\nAAAAA 1,500\nKKKKK 10", 1500, ["Hands, bids"]),
        ("Day 7 input\n```\nAAAAA 1 220\n# mine\nKKKKK 10\n```", 1220, None),
        ("2023 day 7\nAAAAA 7.65E+02 # best\nKKKKK 10\nTotal 775", 765, None),
        ("Day 7\nAAAAA;7,65E+02\nKKKKK;10,00\nSum;775", 765, ["Day 7", "Sum;775"]),
        ("\thand\tbid\n\tAAAAA\t1,000.00\n2\tKKKKK\t10\n\tTotal\t1010", 1000, None),
        ("| Hand | Bid |\n|---|--:|\n| AAAAA | $5 |\n| KKKKK | 10 |", 5, None),
        ('hand,note,bid\nAAAAA,"two\nlines, even",5\nKKKKK,,10', 5, None),
        ("Rank Hand Bid\n2 AAAAA 220\n1 KKKKK 10", 220, None),
    ],
)
def test_lists_as_they_are_really_written(text, amount, skipped):
    reading = read_list(text)
    assert reading.bids == [("AAAAA", amount), ("KKKKK", 10)]
    assert reading.skipped == (skipped or reading.skipped) != []


def test_20000_hands_is_the_limit():
    assert len(read_bids("23456 1\n" * 20_000)) == 20_000
    with pytest.raises(Refusal, match="at most 20,000"):
        read_bids("23456 1\n" * 20_001)
