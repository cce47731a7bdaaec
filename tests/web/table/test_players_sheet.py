"""Whatever the Players sheet shows is what plays."""

import pytest

LOSES = "TH TC 8S 9D "


def names(page):
    return page.text(".seat .name")


@pytest.mark.parametrize("moves", ["join deal", "rename deal", "deal"])
def test_any_of_its_buttons_saves_both_a_new_player_and_a_new_name(visitor, moves):
    visitor.open("/blackjack")
    first, *rest = moves.split()
    visitor.play(first, name_1="Ann", bet_1="25", **{"new-name": "Bo"})
    assert names(visitor.play(" ".join(rest))) == "Ann Bo"
    visitor.finish()
    [played] = visitor.export()["rounds"]
    assert [(seat["name"], seat["bet"]) for seat in played["seats"]] == [
        ("Ann", 2500),
        ("Bo", 1000),
    ]


def test_a_refused_name_deals_nothing_and_a_refused_bet_loses_no_name(visitor):
    visitor.sit_down("Ann", "Bo")
    page = visitor.play("deal", name_2="ann", bet_1="25")
    assert page.values("name", "[aria-invalid]") == ["name-2"] and "deal" in page.moves
    page = visitor.play("deal", name_2="Cy", bet_2="lots")
    assert (names(page), page.values("name", "[aria-invalid]")) == ("Ann Cy", ["bet-2"])
    assert page.values("value", "[name^=bet-]") == ["25", "lots"]


def test_a_newcomer_who_brings_a_new_shoe_is_not_dealt_from_it_unseen(visitor, rig):
    rig("TH TS TC TD 9H 9S 9C 9D")  # eight cards, which leaves too few for seven seats
    visitor.sit_down(*"ABCDEF", decks="1")
    visitor.play_rounds(1, bet_4="0", bet_5="0", bet_6="0")
    before = visitor.page.values("data-commitment")
    page = visitor.play("deal", **{"new-name": "G"})
    assert page.values("data-commitment") != before and page.has(".shuffled")
    assert (names(page)[-1], page.cards("[data-dealer]")) == ("G", "")


def test_players_from_blackjack_sit_down_at_high_low_by_their_names(visitor):
    visitor.sit_down("Ann", "Bo")
    assert names(visitor.open("/high-low")) == "Ann Bo"
    visitor.sit_down("Cy", "Di", game="high-low")
    page = visitor.play("rename", name_1="Ann", name_2="bo")
    assert (page.alert, names(page)) == ("", "Ann Bo")


def test_players_keep_their_own_chips_when_names_change_places(visitor, rig):
    rig(LOSES)
    visitor.sit_down("Ann", "Bo")
    visitor.play_rounds(1, bet_1="100", bet_2="0")
    assert visitor.play("rename", name_1="Bo", name_2="Ann").chips == [1000, 900]
    page = visitor.play("join", name_2="Cy", **{"new-name": "Ann"})
    assert (names(page), page.chips) == ("Bo Cy Ann", [1000, 1000, 900])
    assert names(visitor.play("rename", name_3="ANN")) == "Bo Cy ANN"


def test_same_player_and_a_fresh_start_hold_beside_practice_cards(visitor, rig):
    rig("TH TS TC 8S 8H 9D")
    visitor.sit_down("Ann", "Bo")
    visitor.play_rounds(1, bet_1="100")
    page = visitor.sit_down("Anna", "Bo", rename_1="yes", afresh_2="yes", cards="AS")
    assert (names(page), page.text(".practice")) == ("Anna Bo", "Practice")
    page = visitor.play("leave")
    assert (names(page), page.chips) == ("Anna Bo", [900, 1000])
