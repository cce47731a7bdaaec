"""Whatever the site shows in a language can be typed back in it."""

from decimal import Decimal

import pytest

from webapp.model.cards import DECK
from webapp.model.errors import Unreadable
from webapp.model.notation import read_card, read_cards
from webapp.model.reading.numbers import read_amount, read_count, read_hours
from webapp.model.reading.ramp_text import read_ramp
from webapp.model.reading.table_talk import Total, read_hand, read_up_card, split_off_up_card
from webapp.web.counting.ramp_form import spelled
from webapp.web.rendering import figures
from webapp.web.rendering.language import language
from webapp.words import LANGUAGE, LOCALES, _


@pytest.fixture(autouse=True)
def in_language(code):
    before = LANGUAGE.set(language(code))
    yield
    LANGUAGE.reset(before)


def amount(typed):
    return read_amount(typed, "5", ("money", "units", "per cent")).value


def ramp(typed):
    return read_ramp(typed, 1, ("units",), range(5))[0]


def situation(typed):
    hand, up = split_off_up_card(typed)
    return read_hand(hand), read_up_card(up)[0]


@pytest.mark.parametrize("code", LOCALES)
def test_what_is_shown_reads_back():
    for value in ("1000", "2.5", "1007.5", "10000", "1250000", "0.125", "-1500", "12.25"):
        assert amount(figures.number(Decimal(value))) == Decimal(value)
    assert amount(figures.percent(0.135, 1)) == Decimal("13.5")
    assert [read_count(figures.as_count(count, 1)) for count in (-1.5, 3)] == [-1.5, 3]
    assert [amount(spelled(bet)) for bet in (1.125, 2.5, 1000)] == [1.125, 2.5, 1000]
    assert [read_card(str(card)) for card in DECK] == list(DECK)
    assert read_cards("AS KS") == (DECK[26], DECK[38])
    for total in (Total(18, True), Total(16, False)):
        assert read_hand(str(total.name)) == total


@pytest.mark.parametrize("code", LOCALES)
def test_the_calculators_examples_work():
    *hands, whole = str(_("10 6, soft 18, two 8s, 16 vs 10")).replace("、", ", ").split(", ")
    assert list(map(read_hand, hands)) == list(map(read_hand, ("10 6", "soft 18", "8 8")))
    assert situation(whole) == (Total(16, False), 10)


@pytest.mark.parametrize(
    ("code", "read", "typed", "meant"),
    [
        ("de", amount, "1.000", 1000),
        ("de", amount, "1.000,50 €", 1000.5),
        ("de", amount, "2.5", 2.5),
        ("de", amount, "2 Einheiten", 2),
        ("de", read_hours, "2 Std. ", 2),
        ("de", read_hours, "2 Stunden und 30 Minuten", 2.5),
        ("de", ramp, "1,5 2,5", (1.5, 2.5)),
        ("de", ramp, "1,2,4", (1, 2, 4)),
        ("de", ramp, "1 bis 5", (1, 2, 3, 4, 5)),
        ("de", situation, "soft 18 gegen Ass", (Total(18, True), 1)),
        ("es", amount, "25 fichas", 25),
        ("es", read_count, "menos 2", -2),
        ("es", situation, "18 Blando contra rey", (Total(18, True), 13)),
        ("zh", amount, "１，０００", 1000),
        ("zh", amount, "２。５", 2.5),
        ("zh", amount, "1.5万元", 15_000),
        ("zh", read_count, "负２", -2),
        ("zh", read_hours, "2小时30分钟", 2.5),
        ("zh", ramp, "１、２、４", (1, 2, 4)),
        ("zh", situation, "软 １８对庄家黑桃Ａ", (Total(18, True), 1)),
    ],
)
def test_ordinary_spellings(read, typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("code", "read", "typed"),
    [
        ("de", amount, "1,000"),
        ("es", amount, "2,500"),
        ("zh", amount, "1.000"),
        ("de", ramp, "1,5"),
        ("de", ramp, "1,5, 2"),
    ],
)
def test_what_has_two_readings_is_refused(read, typed):
    with pytest.raises(Unreadable):
        read(typed)
