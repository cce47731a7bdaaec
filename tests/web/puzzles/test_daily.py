import time
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.learner import Learner, perfectly
from webapp.training.puzzles import daily

HOUR = 3600
NOON = int(datetime(2031, 3, 30, 12, tzinfo=UTC).timestamp())


@pytest.fixture
def at(monkeypatch):
    """Give a function that sets the time, in hours from noon UTC on 30 March 2031."""

    def set_to(hours):
        monkeypatch.setattr(time, "time", lambda: NOON + hours * HOUR)

    set_to(0)
    return set_to


@pytest.fixture
def learner(app, at):
    return Learner(app)


def test_a_days_ten_are_the_same_in_every_release():
    puzzles = daily.run_for(date(2031, 3, 30)).puzzles
    assert ", ".join(" ".join([*p.hand, p.up, *map(str, p.score)]).strip() for p in puzzles) == (
        "QS TD 5D, AC 2C 3D 3S 3C, 2C 3H AD AC 6C, AD 3C 4D, AS 4S 2S, "
        "KC KS 8C 15 30 40, 5S 2S 8S 9C, 3S 4D 6D 3H, 5H 6C 9C, 85 40"
    )


def test_every_day_has_ten_of_its_own_which_climb_through_every_kind():
    days = [daily.run_for(date(2031, 1, 1) + timedelta(days=n)).puzzles for n in range(100)]
    assert len({frozenset(puzzle.key for puzzle in day) for day in days}) == 100
    for day in days:
        ratings = [puzzle.rating for puzzle in day]
        assert len({puzzle.key for puzzle in day}) == 10
        assert {puzzle.kind for puzzle in day} == {"chart", "rule", "cards", "duel"}
        assert ratings == sorted(ratings) and ratings[2] < 1100 and ratings[-1] > 1800
        assert all(puzzle.kind == "chart" for puzzle in day[:3])


def test_the_chart_alone_seldom_gets_all_ten():
    days = [daily.run_for(date(2031, 1, 1) + timedelta(days=n)).puzzles for n in range(365)]
    assert sum(all(puzzle.is_by_the_chart for puzzle in day) for day in days) < 365 / 20


def test_they_follow_the_players_day_and_not_the_site_or_the_tables_rules(learner, make_app, at):
    elsewhere = Learner(make_app(secret_key="another key that is long enough"))
    elsewhere.sit_down("Ann", decks="1", surrender="none")
    in_auckland = elsewhere.sit("/daily", perfectly, tz=" auckland")
    assert "31 March 2031" in elsewhere.page.text("#streak")
    assert learner.sit("/daily", perfectly) != in_auckland
    at(24)
    assert learner.sit("/daily", perfectly) == in_auckland


def test_one_attempt_a_review_and_a_result_that_spoils_nothing(learner):
    start = learner.open("/daily").form("[value=start]")
    learner.sit("/daily", lambda learner, n: learner.wrong if n in (2, 10) else learner.right)
    for page in (learner.page, learner.post(*start), learner.open("/daily")):
        assert (page.values("data-score"), page.moves) == (["8"], set())
    assert page.values("data-copy") == [
        "Upcard daily ten, 30 March 2031: 8/10\n✓✗✓✓✓✓✓✓✓✗\nhttp://localhost/daily"
    ]
    assert [review.select_one(".grade").text for review in page.all(".reviewed")][:2] == [
        "Right",
        "Wrong",
    ]
    assert "You got 8 right" in learner.open("/").text("#study")


def test_a_streak_counts_days_in_a_row_whatever_the_score(learner, at):
    for hours in (0, 24):
        at(hours)
        learner.sit("/daily", lambda learner, number: learner.wrong)
    at(48)
    assert "2 days" in learner.open("/daily").text("#streak")
    at(72)
    assert learner.open("/daily").text("#streak") == ""
    learner.sit("/daily", perfectly)
    assert "streak is 1 day." in learner.page.text("#streak")


def test_an_attempt_that_midnight_falls_in_is_finished_as_its_own_day(learner, at):
    def slowly(learner, number):
        at(11.9 + number / 50)
        return learner.right

    at(11.9)
    learner.sit("/daily", slowly)
    assert "30 March" in learner.page.text("#streak")
    assert learner.open(learner.page.one("main .primary")["href"]).moves == {"start"}


def test_an_unknown_zone_is_named_and_kept(learner):
    learner.open("/daily")
    page = learner.play("start", tz="Atlantis")
    assert "'Atlantis' is not a time zone" in page.alert and page.one("#tz")["value"] == "Atlantis"
    assert learner.play("start", tz="new york").one("[data-question]")


def in_zone(learner, zone):
    learner.client.set_cookie("upcard_zone", zone)
    return learner


@pytest.mark.parametrize(
    ("zone", "hours_later", "date"),
    [("Europe/Paris", 14, "31 March"), ("Australia/Sydney", 27, "1 April")],
)
def test_flying_east_loses_no_day_and_no_streak(learner, at, zone, hours_later, date):
    at(4)  # the morning of the 30th in Los Angeles
    in_zone(learner, "America/Los_Angeles").sit("/daily", perfectly)
    at(4 + hours_later)
    assert "Ten puzzles, from easy to hard" in in_zone(learner, zone).open("/").text("#study")
    learner.sit("/daily", perfectly)
    assert f"{date} 2031. Your streak is 2 days." in learner.page.text("#streak")


def test_a_day_that_was_really_missed_breaks_the_streak_in_any_zone(learner, at):
    in_zone(learner, "America/Los_Angeles").sit("/daily", perfectly)
    at(48)
    in_zone(learner, "Australia/Sydney").sit("/daily", perfectly)
    assert "streak is 1 day." in learner.page.text("#streak")


def test_without_the_script_a_finished_day_takes_another_zone(learner, at):
    learner.sit("/daily", perfectly)
    assert learner.page.has("form:not([method]) #tz")
    assert learner.open("/daily", tz="Auckland").moves == {"start"}


@pytest.mark.parametrize("guess", ["Etc/Unknown", "Mars/Olympus", "../etc"])
def test_a_browsers_bad_guess_blocks_nothing(learner, guess):
    assert in_zone(learner, guess).open("/history").values("value", "[name=tz]") == ["UTC"]
    learner.open("/daily")
    assert learner.play("start").one("[data-question]")
    assert learner.open("/daily", tz="Etc/Unknown").status == 200


def test_the_drill_of_an_unfinished_day_gives_no_verdict_away(learner):
    learner.open("/daily")
    learner.play("start")
    learner.play(learner.wrong)
    page = learner.open("/train", deck="weak", errors="2031-03-30")
    assert "no mistakes to practise" in page.text(".talk")


def test_the_calendar_has_each_past_score_and_leads_to_its_review(learner, at):
    assert not learner.open("/daily").has("#calendar")
    learner.sit("/daily", perfectly)
    at(48)
    learner.sit("/daily", lambda learner, number: learner.wrong if number < 3 else learner.right)
    april = learner.page
    assert (april.values("data-day"), april.text("[data-day] b")) == (["2031-04-01"], "8 right")
    [to_march] = april.values("href", "#calendar .button")
    march = learner.open(to_march.partition("#")[0])
    assert march.values("data-day") == ["2031-03-30"]
    assert learner.open(march.values("href", "[data-day]")[0]).values("data-score") == ["10"]
    assert learner.open("/daily", month="0000-99").values("data-day") == ["2031-04-01"]


def test_the_copied_result_ends_with_the_sites_address(learner):
    learner.sit("/daily", perfectly)
    assert learner.page.values("data-copy")[0].endswith("✓\nhttp://localhost/daily")
