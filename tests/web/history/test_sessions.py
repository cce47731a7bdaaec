"""The history groups its rounds into sessions, and sums each one up."""

import pytest

from tests.guest import Guest, play_round
from tests.visitor import Visitor
from webapp.history import sessions

WIN, LOSS = "TH 9C TS 8D ", "TH 9C 7S TD "
BREAK = sessions.LONGEST_BREAK


@pytest.fixture
def visitor(either_app):
    visitor = Visitor(either_app)
    visitor.open("/")
    return visitor


def rounds_by_session(page):
    return [len(session.select("[data-round]")) for session in page.all("[data-session]")]


def test_only_a_break_of_over_half_an_hour_ends_a_session(visitor, clock):
    visitor.open("/high-low")
    for seconds in (0, BREAK, 2 * BREAK, 3 * BREAK + 1, 3 * BREAK + 2):
        clock(seconds)
        visitor.play("deal")
    assert rounds_by_session(visitor.open("/history")) == [2, 3]


def test_a_summary_has_each_players_net_and_accuracy_and_the_best_and_worst_round(visitor, rig):
    rig("TH TD 9C TS 7D TC  TH TD 9C 7S TS TC 5D")
    visitor.sit_down("Ann", "Bo")
    visitor.play("deal stand stand", bet_1="50", bet_2="20")
    visitor.play("deal hit stand", bet_1="10", bet_2="5")
    page = visitor.open(visitor.page.values("href", "#leave-the-table")[0])
    assert page.text("[data-player=Ann]") == "Ann +40 50%"
    assert page.text("[data-player=Bo]") == "Bo −15 100%"
    assert page.text(".moments") == "Best round Ann +50 Worst round Bo −20"
    assert page.values("points") == [
        "0.0,71.4 50.0,0.0 100.0,14.3",
        "0.0,71.4 50.0,100.0 100.0,92.9",
    ]
    history = visitor.open("/history")
    assert history.text(".summary") == page.text(".summary")
    assert history.values("data-round", ".has-mistake") == history.values("data-round")[:1]


def test_a_session_that_spans_two_pages_has_one_summary(visitor, rig, clock):
    rig(WIN * 25)
    visitor.open("/blackjack")
    for number in range(25):
        clock(number * 600)
        visitor.play("deal stand")
    first = visitor.open("/history")
    second = visitor.open(first.values("href", "[rel=next]")[0])
    assert (rounds_by_session(first), rounds_by_session(second)) == ([20], [5])
    assert first.values("data-session") == second.values("data-session")
    assert first.text(".when, .summary") == second.text(".when, .summary")
    assert ("25 rounds" in first.text(".when"), "+250" in first.text(".who")) == (True, True)


def test_a_filtered_list_keeps_rounds_of_one_session_together(visitor, rig, clock):
    rig(LOSS + WIN * 2 + LOSS * 2)
    visitor.open("/blackjack")
    for seconds in (0, BREAK, 2 * BREAK, 3 * BREAK, 5 * BREAK):
        clock(seconds)
        visitor.play("deal stand")
    page = visitor.open("/history", result="lose")
    assert (rounds_by_session(page), page.has(".summary")) == ([1, 2], False)
    assert "4 rounds" in visitor.open(page.values("href", ".when a")[1]).text(".when")


def test_practice_is_listed_but_not_counted(visitor):
    visitor.sit_down("Ann", cards=WIN)
    visitor.play("deal stand")
    page = visitor.open("/history")
    assert (rounds_by_session(page), page.has(".summary")) == ([1], False)
    assert "nothing to count" in visitor.open("/history/session").text()


def test_a_very_long_session_says_which_rounds_it_counts(visitor, rig, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_ROUNDS", 2)
    rig(LOSS + WIN * 2)
    visitor.open("/blackjack")
    visitor.play_rounds(3)
    page = visitor.open("/history")
    assert ("its last 2 rounds" in page.text(".when"), "+20" in page.text(".who")) == (True, True)


def test_merged_histories_share_a_session_and_strangers_do_not(visitor, either_app, rig):
    rig(WIN)
    phone, stranger = Visitor(either_app), Visitor(either_app)
    for each, name in ((visitor, "Ann"), (stranger, "Zed"), (phone, "Bo")):
        each.sit_down(name)
        each.play("deal stand")
    page = phone.join(visitor.code()).open("/history")
    assert (rounds_by_session(page), page.values("data-player")) == ([2], ["Ann", "Bo"])


def test_friends_are_named(either_app):
    ann = Guest(either_app).host("Ann")
    bo = ann.invite("Bo")
    ann.do("start")
    play_round([ann, bo])
    assert "With Bo" in ann.open("/history").text(".when")


def test_with_no_rounds_there_is_no_session(visitor):
    assert "No rounds yet" in visitor.open("/history/session").text()
