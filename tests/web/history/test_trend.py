from datetime import UTC, datetime

import pytest

from tests.visitor import Visitor
from webapp.history import weeks

WEEK = 7 * 24 * 3600
SUNDAY_NIGHT = datetime(2031, 1, 5, 23, 30, tzinfo=UTC).timestamp()
STANDS_ON_11, STANDS_ON_12, STANDS_ON_20 = "5H 9C 6S TD", "TH 9C 2S TD", "KH 9C QS TD"


@pytest.fixture
def play(either_app, rig, monkeypatch):
    def rounds(week, cards, times=1):
        monkeypatch.setattr("time.time", lambda: SUNDAY_NIGHT + week * WEEK)
        for __ in range(times):
            rig(cards)
            rounds.visitor.open("/blackjack")
            rounds.visitor.play("deal stand shuffle")
        return rounds.visitor.open("/stats")

    rounds.visitor = Visitor(either_app)
    monkeypatch.setattr(weeks, "FEWEST_TO_COMPARE", 12)
    return rounds


def test_weeks_begin_on_the_players_own_monday_and_only_the_latest_show(play, monkeypatch):
    play(0, STANDS_ON_11)
    page = play(2, STANDS_ON_20, 2)
    assert page.values("data-week") == ["2030-12-30", "2031-01-13"]
    assert page.text("[data-week]:last-child .unseen").endswith("0.0%, in 2 rounds.")
    assert "too early" in page.text("#trend")
    play.visitor.client.set_cookie("upcard_zone", "Asia/Tokyo")
    assert play.visitor.open("/stats").values("data-week") == ["2031-01-06", "2031-01-20"]
    monkeypatch.setattr(weeks, "WEEKS", 1)
    assert play.visitor.open("/stats").values("data-week") == ["2031-01-20"]


@pytest.mark.parametrize(
    ("before", "after", "answer", "habit"),
    [
        (STANDS_ON_11, STANDS_ON_20, "Yes.", ""),
        (STANDS_ON_20, STANDS_ON_11, "No. ", "11"),
        (STANDS_ON_11, STANDS_ON_11, "No clear change", "11"),
        (STANDS_ON_20, STANDS_ON_20, "You have made no mistakes", ""),
    ],
)
def test_it_answers_first(play, before, after, answer, habit):
    play(0, before, 6)
    page = play(1, after, 6)
    assert page.text("#trend").startswith(answer)
    assert habit in page.text("#work-on b") and page.has("#work-on") == bool(habit)
    assert not page.has("details[open] .figures, section > .figures")


def test_the_habit_is_a_recent_one_and_the_picture_agrees_with_the_totals(play):
    play(0, STANDS_ON_11, 6)
    page = play(0, STANDS_ON_12, 6)
    assert "12" in page.text("#work-on b") and "11" in page.text(".habits li:first-child")
    tiles = {tile.dt.text.strip(): tile.dd.text.strip() for tile in page.all(".figures div")}
    assert page.text("[data-week] b") == f"{float(tiles['Chips lost to them']) / 120:.1%}"
