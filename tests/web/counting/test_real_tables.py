"""The lab's other counts, players and hands, and the counts side by side."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from tests import jobs
from tests.web.counting.test_counting_table import prefer
from tests.web.counting.test_lab import by_hand, figures, finished  # noqa: F401
from webapp.coach.counting.systems import SYSTEMS


def work_out(visitor, **changes):
    """Press the form's button, and wait for the figures."""
    path, fields = visitor.page.form("#plan .primary", **changes)
    return settled(visitor, path, **fields)


def settled(visitor, path, **query):
    while visitor.open(path, **query).has("[data-working]"):
        jobs.finish(visitor, "simulate")
    return visitor.page


def follow(visitor, selector):
    address = urlsplit(visitor.page.values("href", selector)[0])
    return settled(visitor, address.path, **dict(parse_qsl(address.query)))


def test_sitting_out_below_zero_is_arithmetic_on_the_same_game(visitor):
    always = figures(finished(visitor, ramp="1 2 4 8"))
    page = visitor.open("/lab", ramp="0 1 2 4 8", ramp_from="−1", indices="no")
    assert not page.has("[data-working]") and figures(page)["win"] > always["win"] + 0.3
    assert page.text("[data-win] .ramp td").startswith("≤ −1 0 +1")
    by_pairs = visitor.open("/lab", ramp="-1: 0, 0: 1, 1: 2, 2: 4, 3: 8", indices="no")
    assert figures(by_pairs) == figures(page)


def test_a_second_hand_adds_to_the_swing_but_less_than_a_doubled_bet(visitor):
    one, two = (figures(finished(visitor, ramp="1", two_hands_from=at)) for at in ("", "-7"))
    assert two["sd"] / one["sd"] == pytest.approx((2 * 1.36) ** 0.5, abs=0.03)


def test_the_usual_ramp_follows_the_count_and_a_typed_one_stays(visitor):
    visitor.open("/lab", indices="no")
    page = work_out(visitor, system="ko")
    assert page.values("value", "#ramp_from") == ["-5"] and "starts at −20" in page.text()
    work_out(visitor, ramp="1 5")
    assert work_out(visitor, system="zen").values("value", "#ramp") == ["1 5"]


def test_the_best_ramp_can_be_tried_wherever_it_starts(visitor):
    page = finished(visitor, system="ko", ramp="1 8", ramp_from="3")
    best = page.text("#best .ramp td")
    assert best.startswith("≤ −") and follow(visitor, "#best a").text("[data-win] .ramp td") == best


def test_the_risk_on_a_trip_grows_with_its_hours_towards_that_of_a_lifetime(visitor):
    def risk(**trip):
        return float(finished(visitor, **trip).values("data-trip-ruin")[0])

    assert 0 < risk(hours="50") < risk(hours="500") < figures(visitor.page)["ruin"]
    assert risk(hours="50", cash="$100", unit="1") > risk(hours="50")
    win, sd = (figures(visitor.page)[name] for name in ("win", "sd"))
    assert float(visitor.page.values("data-score")[0]) == pytest.approx(
        100 * (win / sd) ** 2, abs=0.01
    )


def test_two_games_side_by_side(visitor):
    kept = finished(
        visitor, system="own", tags="-1 1 1 1 1 1 0.5 0 -0.5 -1", ramp="0 1 4", ramp_from="-1"
    )
    score = f"{float(kept.values('data-score')[0]):.1f}"
    assert "This game is kept" in follow(visitor, "#compare").text("#side-by-side")
    page = work_out(visitor, system="hi-lo", decks="2", others="2")
    rows = {
        row.th.text: [" ".join(td.text.split()) for td in row("td")]
        for row in page.all(".side-by-side tr")[1:]
    }
    assert rows["SCORE"][0].startswith(score) and rows["Others"] == ["None", "2"]
    assert rows["SCORE"][1].startswith(f"{float(page.values('data-score')[0]):.1f}")
    assert len(page.all("[data-win]")) == 1
    assert not follow(visitor, "#side-by-side a").has("#side-by-side")
    assert "cannot be read" in visitor.open("/lab", beside="decks=9").alert
    assert not work_out(visitor, indices="no").alert


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"others": "6"}, "Pick from 0"), ({"two_hands_from": "lots"}, "not a count"),
     ({"two_hands_from": "13"}, "−7 to +12"), ({"hours": "0"}, "A trip, in hours, is from"),
     ({"system": "own", "tags": "1"}, "ten tags"),
     ({"ramp": "1 2", "ramp_from": "12"}, "at most 1")],
)  # fmt: skip
def test_refusals_keep_what_was_typed(visitor, typed, cause):
    page = visitor.open("/lab", bankroll="777", **typed)
    assert cause in page.alert and page.values("value", "#bankroll") == ["777"]


def test_practising_brings_the_count_the_other_players_and_the_second_seat(visitor):
    finished(
        visitor, system="ko", ramp="1 5", ramp_from="-3", others="2", two_hands_from="1", unit="10"
    )
    page = visitor.press("#practise")
    assert page.values("value", "[name^=bet-]") == ["10", "0"]
    assert page.values("data-seat", "[data-computer]") == ["1", "2"]
    assert visitor.play_rounds(1).values("data-bet-correct") == ["yes"]
    saved = {"system": "ko", "ramp": "10 50", "ramp_from": "-3", "ramp_for": "ko"}
    assert visitor.session["preferences"] == saved | {"two_hands_from": "1"}


def test_the_counts_are_compared_in_one_job_and_one_is_chosen(visitor):
    prefer(visitor, system="own", tags="-1 0 0 0 1 0 0 0 0 0")
    page = visitor.open("/count/systems", decks="2", charlie="7")
    assert page.values("data-system") == [*SYSTEMS, "own"] and not page.has("[data-score]")
    assert all(0.3 < float(each) < 1 for each in page.values("data-betting"))
    assert len(jobs.waiting(visitor, "simulate")) == 1
    page = settled(visitor, "/count/systems", decks="2", charlie="7")
    *published, ace_five = map(float, page.values("data-score"))
    assert 0 < ace_five < min(published) and "no index plays" in page.text()
    score = page.values("data-score", "[data-system=zen]")
    assert "Seven short lessons in Zen" in visitor.press("[data-system=zen] button").text()
    assert (
        visitor.open("/count/systems", decks="2", charlie="7").values(
            "data-score", "[data-system=zen]"
        )
        == score
    )


def test_the_lab_goes_on_from_where_a_comparison_stopped(visitor):
    game = {"decks": "1", "charlie": "6"}
    settled(visitor, "/count/systems", **game)
    page = visitor.open("/lab", system="zen", **game)
    assert 50 <= int(page.one("[data-working] progress")["value"]) < 100 and page.has("[data-win]")
    assert not settled(visitor, "/lab", system="zen", **game).has("progress")


def test_no_count_mends_a_bad_game_or_a_continuous_shuffler(visitor):
    page = settled(visitor, "/count/systems", blackjack_pays="1:1", charlie="7", penetration="40")
    assert "No count beats this game" in page.text("#findings h2")
    page = visitor.open("/count/systems", penetration="0")
    assert "No count helps" in page.text("#findings h2") and not page.has("[data-working]")
    assert not jobs.waiting(visitor, "simulate")


def test_a_ramp_that_never_bets_risks_nothing(visitor):
    page = settled(visitor, "/lab", ramp="0 0 5", penetration="0", indices="no", decks="1")
    assert page.values("data-ruin") == page.values("data-trip-ruin") == ["0.000000"]
    assert "never bets" in page.text("h2") and "Certain" not in page.text()
