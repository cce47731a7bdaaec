import pytest

from webapp.model.errors import Unreadable
from webapp.model.figures import read_amount, read_count, read_ramp


@pytest.mark.parametrize(
    "typed",
    [
        "10000",
        "$10,000",
        " 10 000 € ",
        "10k",
        "10\u00a0000",
        "１００００",
        "10'000",
        "10,000.00 units",
    ],
)
def test_ten_thousand(typed):
    assert read_amount(typed, "1") == 10_000


def test_parts_and_per_cents():
    assert [read_amount(t, "1") for t in ("2,5", ".5", "5 %", "0,125")] == [2.5, 0.5, 5, 0.125]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("-5", "below zero"), ("−$5", "below zero"), ("lots", "not a number"), ("10.000", "two ways"),
     ("1e9", "not a number"), ("nan", "not a number"), ("$", "not a number"), ("9" * 300, "200")],
)  # fmt: skip
def test_a_bad_amount(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        read_amount(typed, "1")


@pytest.mark.parametrize(
    "typed",
    ["1 2 4 8", "1-2-4-8", "1, 2, 4, 8", "1,2,4,8", "1 – 2 – 4 – 8", "1/2/4/8", "$1 $2 $4 $8",
     "[1, 2, 4, 8]", "1\t2\t4\t8\r\n", "1x 2x 4x 8x", "1 2 4 8 units",
     "１，２，４，８", "1+2+4+8", "1, 2, 4 and 8."],
)  # fmt: skip
def test_one_ramp(typed):
    assert read_ramp(typed, 13, 100) == (1, 2, 4, 8)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1 -2", "below zero"), ("-1 2", "below zero"), ("0 0", "above zero"), ("1 two", "'two'"),
     ("1 " * 14, "at most 13"), ("1 101", "up to 100"), ("1 1,000", "comma"), ("-", "above zero")],
)  # fmt: skip
def test_a_bad_ramp(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        read_ramp(typed, 13, 100)


def test_counts():
    assert [read_count(t) for t in ("+3", " −2 ", "minus 4", "±0", "－１")] == [3, -2, -4, 0, -1]
    for typed in ("", "2.5", "--1", "1000"):
        with pytest.raises(Unreadable, match="Type one such as"):
            read_count(typed)
