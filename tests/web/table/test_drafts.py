"""Type in one field and press another button, with and without the script."""

import pytest

from tests.visitor import Visitor

TYPED = {"bet_2": "75", "bet_3": "abc", "cut": "my & cut", "name_3": "Cyrus"}


@pytest.fixture(params=[{}, {"HTTP_X_UPCARD_PAGE": "1"}], ids=["redirected", "direct"])
def visitor(request, app):
    return Visitor(app, **request.param)


def fields(page):
    found = page.all("input[form=moves]")
    return {field["name"]: field["value"] for field in found}


@pytest.mark.parametrize(
    "button",
    ["[value=join]", "#do-shuffle", "#coach-hints", "#count", "#sound-switch"],
)
def test_bets_the_cut_and_names_outlast_another_button(visitor, button):
    visitor.sit_down("Ann", "Bo", "Cy")
    page = visitor.press(button, **TYPED)
    assert page.alert == ""
    typed = {name.replace("_", "-"): text for name, text in TYPED.items()}
    assert fields(page).items() >= typed.items()


def test_they_follow_their_players_when_another_stands_up(visitor):
    visitor.sit_down("Ann", "Bo", "Cy")
    now = fields(visitor.press(".seat-1 [value=unseat]", bet_1="99", **TYPED))
    assert [now[name] for name in ("bet-1", "bet-2", "name-2")] == ["75", "abc", "Cyrus"]


def test_a_bet_outlasts_a_neighbours_rebuy(visitor):
    visitor.sit_down("Ann", "Bo", cards="TH TC 8S 9D " * 2)
    visitor.play_rounds(2, bet_1="0", bet_2="500")
    now = fields(visitor.play("rebuy", bet_1="35"))
    assert (now["bet-1"], now["bet-2"], visitor.page.chips) == ("35", "10", [1000, 1000])


def test_one_rename_saves_every_name_typed_or_none(visitor):
    visitor.sit_down("Ann", "Bo", "Cy")
    page = visitor.play("rename", name_1="Anna", name_2="cy")
    assert (page.values("name", "[aria-invalid]"), fields(page)["name-1"]) == (["name-2"], "Anna")
    assert page.text(".name") == "Ann Bo Cy"
    page = visitor.play("rename", name_2="Bob", **{"new-name": "Di"})
    assert (page.text(".name"), fields(page)["new-name"]) == ("Anna Bob Cy Di", "")


def test_enter_does_what_was_typed(visitor):
    visitor.sit_down("Ann", cards="2H 3H 9C 4H 5H")
    assert visitor.press("[name=entered]", **{"new-name": "Bo"}).text(".name") == "Ann Bo"
    assert visitor.press("[name=entered]", name_2="Bob").text(".name") == "Ann Bob"
    assert visitor.press("[name=entered]", bet_2="25").chips == [990, 975]


def test_enter_at_a_poker_practice_table_draws(visitor):
    visitor.sit_down("Ann", "Bo", game="poker", cards="AS")
    assert visitor.play("deal").one("#moves button")["name"] == "entered"
    page = visitor.press("[name=entered]", discard="AS")
    assert (page.text(".practice"), "AS" in page.cards()) == ("Practice", False)


def test_a_hint_at_set_keeps_the_picks(visitor):
    visitor.open("/set")
    while "hint" not in visitor.play("more" if "more" in visitor.page.moves else "deal").moves:
        pass
    picks = visitor.page.values("value", "[name=pick]")[:2]
    assert visitor.play("hint", pick=picks).values("value", "[checked]") == picks
