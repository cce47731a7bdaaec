"""The ways to play, and what the lobby suggests next."""

import pytest

from tests.learner import Learner, perfectly


def names(page):
    return [name.get_text() for name in page.all("[data-seat] .name")]


def suggested(visitor):
    return [name.get_text() for name in visitor.open("/").all("#study b")]


def test_one_tap_seats_two_and_asks_their_names_at_the_table(visitor):
    visitor.open("/")
    page = visitor.play("hot-seat")
    assert (names(page), page.values("value", "#who input")) == (["Player 1", "Player 2"], ["", ""])
    page = visitor.press("#who button", name_1="Ann", name_2=" Bo ")
    assert (names(page), page.has("#who")) == (["Ann", "Bo"], False)


def test_names_may_be_left_out_and_deal_saves_those_that_were_typed(visitor):
    visitor.open("/")
    visitor.play("hot-seat")
    assert names(visitor.play("deal", name_2="Bo")) == ["Player 1", "Bo"]
    assert visitor.page.cards()


def test_two_of_one_name_are_refused_and_nothing_typed_is_lost(visitor):
    visitor.open("/")
    visitor.play("hot-seat")
    page = visitor.press("#who button", name_1="Ann", name_2="ann")
    assert "already at this table" in page.alert
    assert page.values("value", "[name^=name-]") == ["Ann", "ann"]


def test_a_second_tap_adds_nobody_and_named_players_are_not_asked_again(visitor):
    form = visitor.open("/").form("[value=hot-seat]")
    visitor.post(*form)
    assert len(names(visitor.post(*form))) == 2
    visitor.press("#who button", name_1="Ann", name_2="Bo")
    assert not visitor.post(*form).has("#who")


def test_it_leaves_practice_but_never_a_round_in_play(visitor, rig):
    rig("TH 9C 5S 8D")
    visitor.sit_down("Ann")
    visitor.sit_down("Ann", cards="AS KS")
    visitor.open("/")
    page = visitor.play("hot-seat")
    assert (names(page), page.has(".practice")) == (["Ann", "Player 2"], False)
    visitor.play("deal")
    visitor.open("/")
    page = visitor.play("alone")
    assert (len(names(page)), "A round is in play" in page.text(".note")) == (2, True)


def test_whoever_stands_up_for_a_lone_game_gets_their_chips_back_by_name(visitor, rig):
    rig("TH TD 9C TS 5D 8D")
    visitor.sit_down("Ann", "Bo")
    visitor.play_rounds(1)
    visitor.open("/")
    assert names(visitor.play("alone")) == ["Ann"]
    visitor.open("/")
    visitor.play("hot-seat")
    assert visitor.press("#who button", name_2="bo").values("data-chips") == ["1010", "990"]


@pytest.mark.parametrize(
    ("seated", "ranked", "length", "decks"),
    [
        (["Ann"], ["Ann", "Puppy"], "5 rounds left", "6 decks"),
        (["Ann", "Bo"], ["Ann", "Bo"], "5 rounds left", "6 decks"),
        (["Ann", "Bo", "Cy"], ["Ann", "Bo", "Cy"], "Round 1 of 10", "2 decks"),
    ],
)
def test_one_or_two_duel_and_more_play_a_match(visitor, seated, ranked, length, decks):
    visitor.sit_down(*seated, decks="2")
    form = visitor.open("/").form("[form=match]")
    page = visitor.post(*form)
    assert names(page) == ranked and length in page.text("#screen")
    assert decks in page.text(".small-print")
    assert visitor.post(*form).response.request.path == page.response.request.path


def test_what_to_do_next_follows_the_player(app, rig):
    rig("TH 9C TS 8D 5C")
    player = Learner(app)
    assert suggested(player) == ["Lessons", "Strategy chart", "Daily ten"]
    player.open("/blackjack")
    player.play("deal hit")
    assert suggested(player) == ["Practise my mistakes", "Your last session", "Daily ten"]
    counter = Learner(app)
    counter.sit("/train/test", perfectly)
    assert suggested(counter) == ["Night out", "Counting", "Bet lab"]
