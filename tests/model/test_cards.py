import subprocess
import sys
from random import Random

import pytest

from webapp.model.cards import CARDS, DECK, Card, Rank, Suit, is_face_card, winner_card
from webapp.model.deck import Deck, new_deck


def test_three_spellings():
    cards = [CARDS[code] for code in ("AS", "3D", "TC", "JH", "QH", "KH")]
    assert [str(card) for card in cards[:3]] == ["ace of spades", "3 of diamonds", "10 of clubs"]
    assert [card.emoji for card in cards[2:]] == ["10♣️", "🎃♥️", "👸♥️", "🤴♥️"]


def test_cards_sort_by_rank_and_are_equal_by_rank_and_suit():
    assert [card.rank for card in sorted(DECK)] == [rank for rank in range(1, 14) for _ in range(4)]
    assert Card(Rank.ACE, Suit.SPADE) == Card(1, 3) == CARDS["AS"] != CARDS["AH"]
    assert len(set(DECK)) == 52


def test_colours_points_and_special_cards():
    assert {card.suit for card in DECK if card.is_red} == {Suit.HEART, Suit.DIAMOND}
    assert {card.suit for card in DECK if card.is_black} == {Suit.SPADE, Suit.CLUB}
    assert [new_deck(ace).points(DECK) for ace in (1, 11)] == [340, 380]
    assert {card.code[0] for card in DECK if is_face_card(card)} == set("JQK")
    assert [card.code for card in DECK if winner_card(card)] == ["AS"]


@pytest.mark.parametrize(
    ("call", "number", "cause"),
    [
        *((Suit.translate, n, "1 to 4") for n in (0, 5, "1")),
        *((Rank.translate, n, "to 13") for n in (0, 14, 1.5)),
        (new_deck, 10, "1 or 11"),
    ],
)
def test_numbers_out_of_range_are_named(call, number, cause):
    with pytest.raises(ValueError, match=cause):
        call(number)


def test_draws_come_from_the_callers_generator_and_empty_the_deck():
    def draw_all(generator):
        deck, drawn = Deck(), []
        while deck:
            card, deck = deck.draw_card(generator)
            drawn.append(card)
        with pytest.raises(ValueError, match="empty"):
            deck.draw_card(generator)
        return drawn

    assert draw_all(Random(1)) == draw_all(Random(1)) != draw_all(Random(2))
    assert sorted(draw_all(Random(1))) == sorted(DECK)
    assert {Suit.random(Random(seed)) for seed in range(40)} == set(Suit)
    assert {Rank.random(Random(seed)) for seed in range(200)} == set(Rank)


def test_the_model_loads_with_the_standard_library_alone():
    modules = ("model.games", "model.ranking.camel_cards", "model.deck", "history.verify")
    code = "; ".join(f"import webapp.{module}" for module in modules)
    assert subprocess.run([sys.executable, "-S", "-c", code]).returncode == 0
