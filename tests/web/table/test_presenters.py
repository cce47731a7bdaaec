"""Read a presenter's data, with no page in between."""

import pytest

from webapp.identity.preferences import PREFERENCES
from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules
from webapp.model.notation import read_cards
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe
from webapp.tables.table import occupants_of
from webapp.web.table.presenter import present
from webapp.web.table.scene import Scene

DEFAULTS = {name: values[0] for name, values in PREFERENCES.items()}


def screen(cards, moves="", names=("Ann",), chips=100_000, **changes):
    record = Record(tuple(Seat(name, chips=chips) for name in names))
    state = blackjack.start(record, Shoe("any seed", 6, stack=read_cards(cards)))
    for move in moves.split():
        state = blackjack.apply(state, Move(move))
    view = blackjack.view(state) | changes
    occupants = occupants_of(record.seats)
    scene = Scene(
        blackjack.INFO, Rules(), view, occupants, DEFAULTS, 0, None, None, moves=view["legal"]
    )
    return present(scene)


def seen(table):
    return " ".join(str(text) for text, style in table.status if style != "heard")


def test_a_lone_player_is_you_and_others_are_named():
    assert seen(screen("TH 9C TS 8D", "stand")).startswith("You win 10")
    both = seen(screen("TH 5C 9C TS 5D 8D", "stand stand", names=("Ann", "Bo")))
    assert "Ann</bdi> wins 10" in both
    assert "Bo</bdi> loses 10" in both


def test_a_name_stays_text_in_a_sentence():
    assert "&lt;b&gt;{amount}" in seen(screen("TH 5C 9C TS 5D 8D", names=("<b>{amount}", "Bo")))


def test_only_legal_moves_are_enabled_and_one_that_needs_chips_says_so():
    buttons = {button.move: button for button in screen("8H 6C 8S TD", chips=1500).buttons}
    assert [move for move in buttons if buttons[move].is_enabled] == ["hit", "stand", "surrender"]
    assert "10" in str(buttons["split"].note)


def test_split_hands_are_numbered_and_one_is_in_play():
    [seat] = screen("8H 6C 8S TD 3C", "split").seats
    assert [hand.cards for hand in seat.hands] == [("8H", "3C"), ("8S",)]
    assert ["in-play" in hand.classes for hand in seat.hands] == [True, False]
    assert (seat.stakes.piles, seat.stakes.total) == (2, 2000)


@pytest.mark.parametrize(("left", "label"), [(1, "1 card left"), (2, "2 cards left")])
def test_the_cards_left_are_counted_in_words(left, label):
    assert str(screen("TH 9C 5S 8D", left=left).felt.shoe.label) == label
