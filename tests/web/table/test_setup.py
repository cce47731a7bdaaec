import json
import re

import pytest

from tests.visitor import Visitor
from webapp.history.verify import verify
from webapp.model.games import GAMES


@pytest.fixture
def ann(visitor, rig):
    """Give a player who has lost 100 of her chips, at a table of two decks."""
    rig("TH TC 8S 9D")
    visitor.sit_down("Ann", decks="2")
    visitor.play_rounds(1, bet_1="100")
    visitor.open("/blackjack/setup")
    return visitor


def save(visitor, **fields):
    return visitor.press("main .primary", **fields)


def test_another_name_is_another_player_and_the_first_can_sit_down_again(ann):
    assert save(ann, player_1="Anna").chips == [1000]
    assert ann.open("/blackjack/setup").text("[name=sit]") == "Seat Ann · 900 chips"
    page = ann.press("[name=sit]", player_1="Anna B")
    assert (page.response.request.method, page.all("[name=sit]")) == ("GET", [])
    assert (save(ann).text(".name"), ann.page.chips) == ("Anna B Ann", [1000, 900])


def test_the_offer_to_rename_keeps_chips_and_history(ann):
    assert "Same player: rename Ann" in ann.page.text()
    page = save(ann, player_1="Anna", rename_1="yes", player_2="Ann")
    assert (page.text(".name"), page.chips) == ("Anna Ann", [900, 1000])
    assert len(ann.rounds(player="Anna")) == 1


def test_a_refused_rename_is_said_beside_its_field_and_keeps_the_tick(ann):
    ann.sit_down("Bo", game="classic")
    ann.open("/blackjack/setup")
    page = save(ann, player_1="Bo", rename_1="yes")
    assert "another player here" in page.text("#problem-player-1")
    assert page.values("name", "[checked]") == ["rename-1"]


@pytest.mark.parametrize(("cards", "amount"), [("TH TC 8S 9D", 10), ("TH TC KS 9D", -10)])
def test_a_fresh_start_keeps_the_history_and_the_exports_add_up(either_app, rig, cards, amount):
    rig(f"{cards} {cards}")
    visitor = Visitor(either_app)
    visitor.sit_down("Ann")
    visitor.play_rounds(1)
    form = visitor.open("/blackjack/setup").form("main .primary", afresh_1="yes")
    for _ in range(2):  # a double click
        assert (visitor.post(*form).chips, visitor.page.alert) == ([1000], "")
    [chips] = visitor.play_rounds(1).chips
    assert "Fresh start: Ann went from" in visitor.open("/history").text()
    rows = visitor.csv_rows()
    assert [int(row["rebuy"]) for row in rows] == [0, amount, 0]
    assert 1000 + sum(int(row["net"]) + int(row["rebuy"]) for row in rows) == chips
    export = visitor.export()
    assert verify(json.dumps(export).encode()).not_yet_checkable == 2
    export["rebuys"][0]["amount"] += 100
    with pytest.raises(ValueError, match="a fresh start leads to 1,000"):
        verify(json.dumps(export).encode())


@pytest.mark.parametrize("game", ["blackjack", "high-low"])
def test_saving_at_a_practice_table_keeps_its_cards_and_spares_the_real_one(visitor, game):
    real = visitor.sit_down("Ann", "Bo", game=game).text(".table")
    visitor.sit_down("Cy", "Di", game=game, cards="as, 9h")
    visitor.play_rounds(1)
    assert visitor.open(f"/{game}/setup").values("value", "#cards") == ["AS 9H"]
    save(visitor, player_2="Ed", decks="2")
    assert visitor.play("deal").cards("[data-seat='1']").startswith("AS")
    visitor.finish()
    visitor.open(f"/{game}/setup")
    assert save(visitor, cards="").text(".practice, .name") == "Practice Cy Ed"
    assert visitor.play("leave").text(".table") == real


def test_a_preset_has_an_address_that_back_can_return_to(ann):
    page = ann.press("[value=no-hole-card]", cards="AS KS")
    assert (page.response.request.method, page.values("value", "#cards")) == ("GET", ["AS KS"])
    assert "csrf" not in page.response.request.url


@pytest.mark.parametrize("game", [slug for slug in GAMES if GAMES[slug].INFO.set_up.practice])
def test_it_says_in_which_order_practice_cards_are_dealt(visitor, game):
    assert re.match(r"The order: \w.*seat", visitor.open(f"/{game}/setup").text("#order"))


def test_presets_show_the_edge_that_their_charts_do_and_every_rule_is_explained(visitor):
    page = visitor.open("/blackjack/setup")
    [edge] = visitor.open("/strategy", decks="2", soft17="hit", surrender="none").values(
        "data-edge"
    )
    assert page.text("[value=two-decks]") == f"Two decks Edge {float(edge):.2f}%"
    assert len(page.all("select:not([name^=hands-])")) == len(page.all("select + .meaning")) == 17


def test_a_preference_lives_in_preferences_alone(visitor):
    on_set_up = visitor.open("/blackjack/setup").values("name", "select")
    assert not set(on_set_up) & set(visitor.open("/preferences").values("name", "select"))
    assert visitor.sit_down("Ann", coach="off").values("data-coach") == ["off"]
    visitor.open("/blackjack/setup")
    assert visitor.press("[name=player-1]", coach="hints").values("data-coach") == ["off"]


@pytest.mark.parametrize("game", list(GAMES)[1:])
def test_a_player_named_at_blackjack_has_that_name_at_every_game(visitor, game):
    visitor.open("/blackjack")
    visitor.play("rename", name_1="Ann")
    assert visitor.open(f"/{game}/setup").values("value", "#player-1") == ["Ann"]


def test_naming_a_seat_in_set_up_keeps_its_tally_at_other_games(visitor):
    visitor.open("/classic")
    tally = visitor.play("deal stand").text(".plate")
    visitor.sit_down("Ann")
    assert visitor.open("/classic").text(".plate") == tally.replace("Player 1", "Ann")


def test_a_name_for_practice_or_a_second_player_leaves_the_unnamed_seat_alone(visitor):
    visitor.sit_down("Ann", cards="TH")
    assert visitor.play("leave").text(".name") == "Player 1"
    assert visitor.sit_down("Bo", "Player 1").text(".name") == "Bo Player 1"
