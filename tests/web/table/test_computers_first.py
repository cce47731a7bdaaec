import pytest

from tests.mover import Mover
from webapp.history.verify import verify

# Two computers, then Ann, then the dealer's 7. The second computer hits its 12.
CARDS = "TH 5S 9C 7D 8S 7H 6D TS 5C 4D"
FIRST = {"computers": "2", "computers_act": "before"}


def test_computers_can_play_first_and_seats_are_numbered_in_the_order_of_play(visitor, rig):
    rig(CARDS)
    page = visitor.sit_down("Ann", **FIRST)
    assert page.values("data-seat", "[data-computer]") == ["1", "2"]
    assert page.values("name", "[name^=bet-]") == ["bet-3"]
    page = visitor.play("deal", bet_3="25")
    assert page.values("data-seat", "[aria-current]") == ["3"]
    assert page.cards("[data-seat='2']") == "5S 7H 5C" and not page.has("[data-correct]")
    assert "Computer 2 has 5 of spades" in page.message and "Your move" in page.message
    page = visitor.play("hit stand")
    assert "You win 25" in page.message and page.chips[-1] == 1025
    assert page.values("data-correct") == ["yes"]
    assert "You win 25" in visitor.open("/history").text(".result-line")
    assert visitor.open("/blackjack/setup").text("#computers_act [selected]").startswith("Before")


def test_such_a_round_verifies_moves_and_can_be_tried_again(app):
    laptop, phone = Mover(app), Mover(app)
    laptop.sit_down("Ann", "Bo", hands_2="2", side_bet="pairs", **FIRST)
    chips = laptop.play_rounds(8, "split", bet_3="15", bet_5="7", side_4="2").chips
    assert verify(laptop.file()).checked + verify(laptop.file()).not_yet_checkable == 8
    phone.bring(laptop.file())
    assert phone.open("/blackjack").values("data-seat", "[data-computer]") == ["1", "2"]
    assert phone.page.chips[2:] == chips[2:]
    for round_id in laptop.rounds():
        for move in range(4):
            assert laptop.open(f"/history/{round_id}", move=move).message
    laptop.open(f"/history/{round_id}")
    assert laptop.press("main .primary").values("data-seat", "[data-computer]") == ["1", "2"]


def test_a_newcomer_who_takes_a_computers_seat_gets_nobodys_bet(visitor):
    visitor.sit_down("Ann", computers="6", computers_act="before")
    page = visitor.play("deal", bet_7="55", **{"new-name": "Bo"})
    assert "deal" in page.moves and page.values("value", "[name^=bet-]") == ["55", "10"]
    assert page.values("name", "[name^=bet-]") == ["bet-6", "bet-7"]
    assert visitor.press("[value=unseat]").text(".seat:not([data-computer]) .name") == "Bo"


def test_the_computers_play_on_while_the_player_sits_out(visitor):
    visitor.sit_down("Ann", **FIRST)
    assert "Only the computers played" in visitor.play("deal", bet_3="0").message


@pytest.mark.parametrize(("others", "two_hands_from", "seats"), [(0, "", "p"), (3, "2", "cccpp")])
def test_the_lab_seats_the_table_that_it_priced(visitor, others, two_hands_from, seats):
    visitor.sit_down("Ann", "Bo", hands_1="3", computers="2", side_bet="pairs")
    fields = {"others": others, "two_hands_from": two_hands_from, "indices": "no", "decks": "2"}
    token = visitor.page.values("value", "[name=csrf_token]")[0]
    page = visitor.post("/lab", fields | {"csrf_token": token, "ramp": "1 2 4", "unit": "10"})
    seated = "".join("c" if seat.has_attr("data-computer") else "p" for seat in page.all(".seat"))
    assert seated == seats and "Bo" not in page.text(".seats")
    assert page.values("data-own-rules") == ["decks=2"]
