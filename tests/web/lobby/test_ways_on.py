"""A newcomer is asked where they will play, and no page leads to a dead end."""

import pytest

from tests.couple import Couple

ASKING = ("/learn", "/train", "/train/test", "/strategy/card", "/trip")


@pytest.mark.parametrize("path", ASKING)
def test_where_they_will_play_is_asked_once_and_sets_the_rules_for_study(visitor, path):
    visitor.open(path)
    page = visitor.press("#venue [value=six-decks-6-5]")
    assert page.response.request.path == path
    for each in ASKING:
        assert not visitor.open(each).has("#venue")
        assert each == "/learn" or "Six decks, 6:5" in visitor.page.text()


def test_the_usual_rules_are_an_answer_too(visitor):
    visitor.open("/learn")
    assert not visitor.press("#venue [value=high-limit]").has("#venue")


def test_someone_who_has_chosen_rules_or_is_in_a_round_is_not_asked(visitor, rig):
    assert not visitor.open("/train/test", decks="2").has("#venue")
    form = visitor.open("/learn").form("#venue [value=no-hole-card]")
    rig("TH 6C 6S TD")
    visitor.open("/blackjack")
    visitor.play("deal")
    assert not visitor.open("/learn").has("#venue")
    assert "A round is in play" in visitor.post(*form).text()
    visitor.open("/blackjack")
    visitor.finish()
    assert visitor.open("/learn").has("#venue")
    visitor.sit_down("Ann", decks="2")
    assert not visitor.open("/learn").has("#venue")


@pytest.mark.parametrize("rules", [{"free_bets": "yes", "dealer_22": "pushes"}, {"charlie": "5"}])
def test_a_game_with_no_index_plays_has_a_lesson_a_lab_and_a_counters_table(visitor, rules):
    visitor.sit_down("Ann", **rules)
    lesson = visitor.open("/count/indices")
    assert lesson.has("#nearest-rules")
    assert visitor.open(lesson.one("main .primary")["href"]).has("[data-true-count]")
    lab = visitor.open("/lab")
    assert (lab.status, lab.alert, lab.text("#indices [selected]")) == (200, "", "No")
    assert visitor.open("/lab", indices="yes").status == 422
    visitor.open("/count")
    assert visitor.press("#counters-table").values("data-own-rules") == [""]


def test_set_up_leaves_practice_when_it_says_so(visitor):
    visitor.sit_down("Ann", cards="8H 6C")
    form = visitor.open("/blackjack/setup").form("[value=leave]")
    for __ in range(2):
        assert not visitor.post(*form).has(".practice")
    assert visitor.page.has("#player-1") and not visitor.open("/blackjack").has(".practice")


def test_poker_seats_the_computer_with_a_lone_visitor_and_a_pair_together(app):
    alone, two = Couple(app), Couple(app)
    alone.open("/high-low")
    assert alone.open("/poker").text(".seat .name") == "Player 1 Computer"
    two.sit_down("Ann", "Ben")
    assert two.open("/poker").text(".seat .name") == "Ann Ben"


def test_a_match_on_one_screen_offers_no_invitation_and_no_lock(app):
    page = Couple(app).match().page
    assert (
        not page.has("#invite, [value=lock]") and page.text("#hosting summary") == "Close the table"
    )
    assert "device" not in page.text()
