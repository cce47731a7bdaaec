"""The readers of typed cards, bets and names."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.model.cards import DECK, codes
from webapp.model.errors import Refusal, Unreadable
from webapp.model.money import decimal, read_bet
from webapp.model.notation import read_card, read_cards, read_ranks
from webapp.model.reading.camel_text import read_list
from webapp.model.reading.names import name_key, read_name
from webapp.model.reading.poker_text import read_showdowns
from webapp.model.reading.table_talk import read_hand, read_seen, read_up_card
from webapp.model.reading.text import decode, plain
from webapp.web.rendering.figures import signed, spoken


@pytest.mark.parametrize(
    "typed",
    [
        *("AS TH", "as th", "As 10h", "A♠ 10♥", "♠A ♥10", "A♤ T♡", "A♠️ 10♥️", "🂡🂺", "AsTh"),
        *("♠A♥T", "A♠10❤️", "Ace of Spades, ten of hearts", "ace-of-spades 10 of hearts"),
        *("[AS, TH]", "('AS'; \"TH\")", "AS-TH", "AS\tTH", "\ufeffAS\xa0TH\r\n\r\n", "AS\n\nTH"),
        *("A ♠ 10 ♥", "ＡＳ\u3000ＴＨ", "A s 10 h", "SA H10", "saht", "AS and TH."),
    ],
)
def test_every_way_to_type_two_cards(typed):
    assert codes(read_cards(typed)) == ["AS", "TH"]


def test_every_card_reads_back_from_each_spelling():
    for card in DECK:
        assert {read_card(text) for text in (card.code, str(card), card.emoji)} == {card}


def test_the_unicode_knight_is_no_card():
    assert codes(read_cards("🂫🂭🂮")) == ["JS", "QS", "KS"]
    with pytest.raises(Unreadable, match="🂬"):
        read_cards("🂬")


@pytest.mark.parametrize("word", ["1X", "1H", "11S", "A", "ASK", "♠A♥", "ace of cups", "joker"])
def test_anything_else_is_refused_with_its_line_and_word(word):
    with pytest.raises(Unreadable) as refusal:
        read_cards(f"AS\r\n\r\nKD {word}")
    assert str(refusal.value) == f"Line 3: '{word}' is not a card. Try AS, 10h or Q♦."


def test_suits_may_be_left_out_where_they_do_not_matter():
    assert read_ranks("T+6, aa 10h king") == [
        *((10, None), (6, None), (1, None), (1, None), (10, 1), (13, None))
    ]
    with pytest.raises(Unreadable, match="'16'"):
        read_ranks("16")


@pytest.mark.parametrize(
    "typed",
    ["25", " 25 ", "25.0", "$25", "25,00", "25 €", "+25", "025", "２５", "25 chips", "£ 25."],
)
def test_ways_to_bet_25(typed):
    assert read_bet(typed) == 2500


@pytest.mark.parametrize(
    "typed", ["abc", "NaN", "inf", "1e2", "2.5", "1.000", "$", "2 5", "9" * 99, "2²", "①", "2½"]
)
def test_bets_that_are_not_guessed_at(typed):
    with pytest.raises(Unreadable, match="hole chips"):
        read_bet(typed)


def test_blank_negative_and_grouped_bets():
    assert [read_bet(typed) for typed in (" ", "-5", "−$5", "1,000")] == [0, -500, -500, 100_000]


def test_amounts_are_written_exactly():
    assert [decimal(n) for n in (0, -250, 840, 100_000, -5)] == [
        "0",
        "-2.5",
        "8.4",
        "1000",
        "-0.05",
    ]
    assert (spoken(100_750), signed(1000), signed(-50)) == ("1,007.5", "+10", "−0.5")


def test_names():
    assert read_name("\ufeff  Zoe\u0308\xa0 Li\u202e ") == "Zoë Li"
    assert read_name("\u200b\u200d ") == ""
    assert read_name("कि" * 20) == "कि" * 20
    assert name_key("ZOË") == name_key("ｚｏë") != name_key("Zoe")
    for typed, cause in (("x" * 21, "at most 20"), ("a\0b", "control")):
        with pytest.raises(Unreadable, match=cause):
            read_name(typed)


@given(st.text() | st.text("AKQJT0123456789shdc♠♥ of,.-$\n"))
def test_readers_answer_or_refuse_whatever_is_typed(text):
    for reader in (
        read_cards,
        read_ranks,
        read_bet,
        read_name,
        read_showdowns,
        read_hand,
        read_seen,
        read_up_card,
    ):
        with suppress(Refusal):
            assert reader(text) == reader(f" {text} ")


@given(st.text('AK2 5,;"\t\n|#.e') | st.text())
def test_a_list_is_read_or_refused_under_any_heading(text):
    for heading in ("", "hand,bid\n", "x;bid;hand\n", "Hand Bid\n"):
        with suppress(Refusal):
            assert all(len(hand) == 5 for hand, _ in read_list(heading + text).bids)


def test_no_sign_that_is_not_a_digit_becomes_one():
    signs = [sign for sign in map(chr, range(0x20000)) if not sign.isdecimal()]
    assert [sign for sign in signs if any(map(str.isdecimal, plain(sign)))] == []


@given(st.binary())
def test_any_file_is_text_or_refused(data):
    with suppress(Unreadable):
        assert "\0" not in decode(data)


def test_no_character_is_made_into_a_long_text():
    assert max(len(plain(chr(number))) for number in range(0x20000)) <= 4
    assert plain(" ﷺ Ａ２ ") == "ﷺ A2"
