import pytest

from webapp.model.errors import Unreadable
from webapp.model.reading.numbers import read_amount, read_count, read_hours, read_tags
from webapp.model.reading.ramp_text import check_ramp, read_ramp

EITHER = ("money", "units")


def amount(typed):
    return read_amount(typed, "1", (*EITHER, "per cent"))


def ramp(typed):
    bets, start = read_ramp(typed, 10, ("money", "units"), range(5))
    check_ramp(bets, 13, 100)
    assert start == 0
    return bets


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        ("", ["10000", "10k", "10\u00a0000", "１００００", "10'000", "10.000,00", "+10,000"]),
        ("money", ["$10,000", " 10 000 € ", "10.000 €", "10000 USD", "EUR 10k", "US$10,000.00"]),
        ("money", ["10000 zł", "10.000,-", "€ 10.000,–", "10 000 Kč", "kr. 10000", "R$ 10k"]),
        ("units", ["10,000.00 units", "10000u", "10k U"]),
    ],
)
def test_ten_thousand(kind, spellings):
    assert {typed: amount(typed) for typed in spellings} == dict.fromkeys(spellings, (10_000, kind))


def test_parts_signs_and_per_cents():
    typed = ("2,5", ".5", "5 %", "0,125", "−$5", "1.000.000")
    assert [amount(each).value for each in typed] == [2.5, 0.5, 5, 0.125, -5, 1_000_000]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("lots", "not a number"), ("10.000", "two ways"), ("1,000,5", "two ways"), ("$5u", "not a"),
     ("1e9", "not a number"), ("nan", "not a number"), ("$", "not a number"), ("9" * 300, "200")],
)  # fmt: skip
def test_a_bad_amount(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        amount(typed)


def test_an_amount_of_another_kind_is_refused():
    with pytest.raises(Unreadable, match="is in money"):
        read_amount("$5", "5", ("per cent",))


@pytest.mark.parametrize(
    "typed",
    ["1 2 4 8", "1-2-4-8", "1, 2, 4, 8", "1,2,4,8", "1 – 2 – 4 – 8", "1/2/4/8", "1:2:4:8",
     "[1, 2, 4, 8]", "{1, 2, 4, 8}", "1\t2\t4\t8\r\n", "1x 2x 4x 8x", "1 2 4 8 units",
     "1u 2u 4u 8u", "１，２，４，８", "1+2+4+8", "1, 2, 4 and 8.", "1 → 2 → 4 → 8",
     "$10 $20 $40 $80", "$10-20-40-80", "10 € 20 € 40 € 80 €", "€ 10, € 20, € 40, € 80",
     "10 20 40 80 dollars", "1u $20 4u $80", "0: 1, 1: 2, 2: 4, 3: 8", "0:1,1:2,2:4,3:8",
     "+1 $20 +2 $40 +3 $80", "0 1 +1 2 +2 4 +3 8", "TC+1: 2u; TC+2: 4u; TC+3: 8u",
     "TC 1 = 2, TC 2 = 4, TC 3+ = 8", "≤0: 1\n+1: 2\n+2: 4\n≥3: 8", "-1: 1, +1: 2, +2: 4, +3: 8",
     '{"0": 1, "1": 2, "2": 4, "3": 8}', "1 - $20, 2 - $40, 3 - $80", "1-2, 2-4, 3-8",
     "1\t2\r\n2\t4\r\n3\t8\r\n", "0\t1 1\t2 2\t4 3\t8", "1 $20 2 $40 3 $80", "1\n2\n4\n8",
     "2u at +1, 4u at +2, 8u at +3", "20 € at TC 1; 40 € at TC 2; 80 € at TC 3 or more"],
)  # fmt: skip
def test_one_ramp(typed):
    assert ramp(typed) == (1, 2, 4, 8)


@pytest.mark.parametrize(
    ("typed", "bets"),
    [
        ("1-12", (1, 3, 6, 9, 12)),
        ("$10 to $80", (1, 2, 4, 6, 8)),
        ("$5 to $25", (0.5, 1, 1.5, 2, 2.5)),
        ("TC 1 or less: $20, TC 2: $40", (2, 2, 4)),
        ("≤2: 0, 3: 4", (0, 0, 0, 4)),
        ("1u at +2, 2u at +3", (1, 1, 1, 2)),
        ("8 4 2 1", (8, 4, 2, 1)),
        ("1 12", (1, 12)),
        ("1 1,5 2", (1, 1.5, 2)),
        ("$500 $1,000", (50, 100)),
        ("TC+1: 2u", (1, 2)),
        ("0: 0, +3: 5", (0, 0, 0, 5)),
    ],
)
def test_spreads_commas_and_gaps(typed, bets):
    assert ramp(typed) == bets


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1 -2", "below zero"), ("-1 2", "below zero"), ("0 0", "above zero"), ("1 two", "'two'"),
     ("1 " * 14, "at most 13"), ("1 101", "up to 100"), ("1,1,000", "comma"), ("-", "not clear"),
     ("25, 2× 100", "cannot play 2"), ("25, 2x100", "cannot play 2"), ("1, 1,5, 2", "Commas may"),
     ("1:12", "not clear"), ("1: 2, 1: 4", "not clear"), ("+1 2 4 8", "not clear"),
     ("12-1", "lowest bet"), ("1u 2 $40", "say which"), ("1 2 $4 8", "say which"),
     ("1 25 2 50 3 100", "not clear"), ("1,25 2,50", "Commas may"), ("1 2, 2 4", "not clear"),
     (".5 1 2", "not clear"), ("1: 2, 3 or less: 4", "not clear"), ("TC 1-2: $20", "not clear")],
)  # fmt: skip
def test_a_bad_ramp(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        ramp(typed)


@pytest.mark.parametrize(
    ("typed", "counts", "read"),
    [
        ("-1: 0, 0: 1, +2: 4", range(5), ((0, 1, 1, 4), -1)),
        ("−3: 0; −2: 0; −1: 1", range(5), ((0, 1), -2)),
        ("0 1 2", range(-1, 5), ((0, 1, 2), -1)),
        ("+1: 4", range(-2, 5), ((1, 1, 1, 4), -2)),
        ("1-8", range(9), ((1, 1, 2, 3, 4, 5, 6, 7, 8), 0)),
    ],
)
def test_a_ramp_may_begin_below_zero(typed, counts, read):
    assert read_ramp(typed, 10, (), counts) == read


def test_hours():
    for typed in ("2.5", "2,5 h", "2h30", "2 h 30 min", "2:30", "150 min", "2½", "2 1/2 Hours"):
        assert read_hours(typed) == 2.5
    assert [read_hours(typed) for typed in ("4", "½ hour", "90m", "1h05")] == [4, 0.5, 1.5, 65 / 60]
    for typed in ("", "h", "2h90", "2.5h30", "2:3", "2 30", "-2", "$2", "21/2"):
        with pytest.raises(Unreadable, match="not a time"):
            read_hours(typed)


def test_counts():
    assert [read_count(t) for t in ("+3", " −2 ", "minus 4", "±0", "－１")] == [3, -2, -4, 0, -1]
    assert {read_count(t) for t in ("2.5", "+2,5", "2½", "2 ½", "2 1/2")} == {2.5}
    assert {read_count(t) for t in ("-.5", "−½", "-1/2", "-0.5")} == {-0.5}
    for typed in ("", "2.4", "--1", "1000", "21/2", "-", "1 2"):
        with pytest.raises(Unreadable, match="Type one such as"):
            read_count(typed)


@pytest.mark.parametrize(
    "typed",
    ["-1 0.5 1 1 1.5 1 0.5 0 -0.5 -1", "−1, +½, +1, +1, +1½, +1, +½, 0, −½, −1",
     "-1,.5,1,1,1.5,1,.5,0,-.5,-1", "[-1; 0,5; 1; 1; 1,5; 1; 0,5; 0; -0,5; -1]",
     "-1\t0.5\t1\t1\t1.5\t1\t0.5\t0\t-0.5\t-1\r\n", "- 1 1/2 1 1 1.50 1.0 0.5 0 - 0.5 -1",
     "| -1 | 0.5 | 1 | 1 | 1.5 | 1 | 0.5 | 0 | -0.5 | -1 |"],
)  # fmt: skip
def test_tags(typed):
    assert read_tags(typed) == [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1]
