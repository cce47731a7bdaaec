import re
from math import exp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import jobs
from tests.visitor import Visitor
from webapp.coach.lab import simulator, tally
from webapp.training.counting import lab
from webapp.web.counting.lab_form import DEFAULTS

PLAN = {"ramp": "1 2 4 8", "indices": "no", "bankroll": "400"}


@pytest.fixture(autouse=True)
def by_hand(monkeypatch, no_worker):
    """The test does the lab's work, and less of it is wanted."""
    monkeypatch.setattr(simulator, "CARDS_AT_ONCE", 200_000)
    monkeypatch.setattr(tally, "FEWEST_ROUNDS", 200_000)
    monkeypatch.setattr(tally, "WANTED_ROUNDS", 1)


def figures(page):
    return {name: float(page.values(f"data-{name}")[0]) for name in ("win", "error", "sd", "ruin")}


def finished(visitor, **fields):
    visitor.open("/lab", **PLAN | fields)
    jobs.finish(visitor, "simulate")
    return visitor.open("/lab", **PLAN | fields)


def test_figures_come_early_are_refined_across_a_restart_and_kept_for_all(database_url, make_app):
    visitor = Visitor(make_app(database_url))
    assert visitor.open("/lab", **PLAN).one("[data-working]") and not visitor.page.has("[data-win]")
    jobs.take_a_turn(visitor)
    first = figures(visitor.open("/lab", **PLAN))
    assert 0 < int(visitor.page.one("[data-working] progress")["value"]) < 100
    visitor.going_to(make_app(database_url))
    assert figures(visitor.open("/lab", **PLAN)) == first
    last = figures(finished(visitor))
    assert last["error"] < first["error"] / 2 and not visitor.page.has("[data-working]")
    assert last["ruin"] == pytest.approx(exp(-2 * last["win"] * 4 / last["sd"] ** 2), abs=1e-5)
    other = Visitor(visitor.app).open("/lab", ramp="1", indices="no")
    assert not other.has("[data-working]") and "losing ramp" in other.text("h2")
    assert (figures(other)["ruin"], figures(other)["win"] < 0) == (1, True)


def test_the_bankroll_for_a_risk_is_a_whole_number_of_units(visitor):
    said = finished(visitor, ramp="0 1 10 50", unit="500").text(".findings")
    found = re.search(r"risk ?([\d,]+) With ([\d,]+) units \(([\d,]+)\)", said)
    headline, units, money = (int(figure.replace(",", "")) for figure in found.groups())
    assert headline == money == 500 * units


def test_the_queue_is_bounded_and_a_newcomer_gets_first_figures_first(make_app, monkeypatch):
    monkeypatch.setattr(lab, "LONGEST_QUEUE", 2)
    visitor = Visitor(make_app())
    visitor.open("/lab", **PLAN)
    jobs.take_a_turn(visitor)
    visitor.open("/lab", **PLAN, penetration="50")
    page = visitor.open("/lab", **PLAN, penetration="65")
    assert "2 games waiting" in page.alert and page.values("value", "#ramp") == ["1 2 4 8"]
    jobs.take_a_turn(visitor)
    assert visitor.open("/lab", **PLAN, penetration="50").one("[data-win]")


def test_new_games_are_rate_limited_and_known_ones_are_not(make_app):
    visitor = Visitor(make_app(rates={"lab": "1/minute"}), REMOTE_ADDR="192.0.2.1")
    statuses = [visitor.open("/lab", decks=decks).status for decks in "1121"]
    assert statuses == [200, 200, 429, 200]


def test_ordinary_spellings_give_the_same_figures(visitor):
    clean = figures(finished(visitor, bankroll="1000"))
    for fields in (
        {"ramp": "1-2-4-8", "bankroll": "$1,000"},
        {"ramp": "1, 2, 4, 8, 8", "bankroll": "1k", "unit": "25", "indices": " No"},
        {"bankroll": "$25,000", "unit": "$25", "risk": "2%", "spread": ""},
    ):
        assert figures(visitor.open("/lab", **PLAN | fields)) == clean


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("ramp", "1 <b", "'b' has no meaning"),
        ("ramp", "0", "above zero"),
        ("bankroll", "-400", "A bankroll is from 1"),
        ("bankroll", "0", "A bankroll is from 1"),
        ("risk", "100", "to 99"),
        ("rounds_an_hour", "fast", "not a number"),
        ("spread", "5000", "top bet"),
    ],
)
def test_a_bad_field_is_named_and_kept(visitor, field, typed, cause):
    page = visitor.open("/lab", **PLAN | {field: typed, "soft17": "hit"})
    assert page.status == 422 and cause in page.text(f"#problem-{field}")
    assert (page.one(f"#{field}")["value"], page.text("#soft17 [selected]")) == (typed, "Hits")


@pytest.mark.parametrize("ramp", ["0 0 0 0 0 0 0 0 0 0 0 0 1", "1000", "0.01", "8 4 2 1"])
def test_odd_ramps_have_a_page(visitor, ramp):
    assert finished(visitor, ramp=ramp, decks="8", penetration="50").one("[data-win]")


def test_the_suggested_ramp_can_be_tried_and_beats_a_poor_one(visitor):
    poor = figures(finished(visitor, ramp="1 1 1 1 1 1 8"))
    better = figures(visitor.open(visitor.page.one("#best a")["href"]))
    assert better["win"] / better["sd"] > poor["win"] / poor["sd"]
    assert not visitor.page.has("#best a")


def test_practise_this_opens_that_table_unless_a_round_is_in_play(visitor, rig):
    rig("TH 9C 9S 8D")
    visitor.sit_down("Ann", computers="1")
    visitor.sit_down("Bo", cards="AS")
    finished(visitor, decks="2", penetration="65", unit="100", indices="yes")
    form = visitor.page.form("#practise")
    assert "2 decks" in visitor.post(*form).text(".small-print")
    assert visitor.post(*form).text(".name") == "Ann"
    assert visitor.session["preferences"] == {"ramp": "62 124 248 496", "standard": "index"}
    assert (
        visitor.open("/lab").text("#penetration [selected], #decks [selected]") == "65% is dealt 2"
    )
    rig("TH 9C 9S 8D")
    visitor.open("/blackjack")
    visitor.play("shuffle deal")
    assert "round is in play" in visitor.post(form[0], form[1] | {"decks": "1"}).alert


@pytest.mark.slow
@settings(max_examples=80)
@given(
    st.sampled_from([*DEFAULTS, "spread", "penetration"]),
    st.text("0123456789 ,.-$k٣²e", max_size=14) | st.text(st.characters(codec="utf-8"), max_size=9),
)
def test_any_text_is_answered_or_refused(visitor, field, text):
    page = finished(visitor, **{field: text})
    assert page.one("[data-win]") if page.status == 200 else (page.status == 422 and page.alert)


@pytest.mark.parametrize("ramp", ["0.5 1 2 4", "0.1 0.1 1 4.4", "0 0.5 3", "2 4 8", "0.25"])
def test_the_best_ramp_is_never_worse_than_the_typed_one(visitor, ramp):
    own = figures(finished(visitor, ramp=ramp, unit="20", bankroll="$10,000"))
    link = visitor.page.one("#best a")
    best = figures(visitor.open(link["href"])) if link else own
    assert best["win"] / best["sd"] >= own["win"] / own["sd"]
    assert own["win"] < 2 * own["error"] or link or "that you typed" in visitor.page.text("#best")


def test_practise_this_asks_before_it_changes_a_unit_or_replaces_a_ramp(visitor):
    assert not finished(visitor, unit="10").one(".asking-first")
    visitor.press("#practise")
    said = finished(visitor, ramp="1 2 4 12", unit="50").text(".asking-first")
    assert "a unit is 41 chips, not 50" in said and "will be 41 82 164 492" in said
    assert "replaces the one you saved, 10 20 40 80" in said
    assert visitor.page.has(".asking-first #practise")


@pytest.mark.parametrize(("ramp", "first_bet"), [("2 4", "50"), ("0 1 4", "0")])
def test_the_table_opens_at_a_bet_that_it_takes_and_marks_right(visitor, ramp, first_bet):
    visitor.open("/blackjack")
    visitor.play_rounds(2)
    finished(visitor, ramp=ramp, unit="25")
    assert visitor.press("#practise").values("value", "#bet-1") == [first_bet]
    assert visitor.play("deal").values("data-bet-correct") == ["yes"]


def test_one_caller_cannot_fill_the_queue_for_others(make_app):
    app = make_app()
    eager, housemate = (Visitor(app, REMOTE_ADDR="192.0.2.1") for _ in range(2))
    for visitor in (eager, housemate):
        visitor.open("/high-low")
    pages = [eager.open("/lab", decks=d, indices=i) for d in "1248" for i in ("no", "yes")]
    assert [page.status for page in pages] == [200] * 4 + [422] * 4
    assert "You have 4 games waiting" in eager.page.alert
    assert housemate.open("/lab", **PLAN).status == 200
    jobs.take_a_turn(eager)
    assert housemate.open("/lab", **PLAN).one("[data-win]")


def test_a_job_that_raises_fails_alone_and_can_be_asked_for_again(
    database_url, make_app, monkeypatch, clock, caplog
):
    def fails_for_one_deck(game, seed):
        if game.rules.decks == 1:
            raise MemoryError
        return batch(game, seed)

    clock(0)
    visitor, batch = Visitor(make_app(database_url)), simulator.batch
    monkeypatch.setattr("webapp.training.counting.lab.batch", fails_for_one_deck)
    visitor.open("/lab", decks="1")
    assert finished(visitor).one("[data-win]") and "MemoryError" in caplog.text
    assert "failed on this game" in visitor.open("/lab", decks="1").alert
    clock(lab.RETRY_SECONDS)
    assert visitor.open("/lab", decks="1").one("[data-working]")


def cells(page):
    return " ".join(page.values("value", ".ramp-cells input")).strip()


def test_the_ramp_is_a_table_that_its_line_fills_in(visitor):
    assert cells(visitor.open("/lab")) == "1 2 4 6 8"

    def ask(**changes):
        path, fields = visitor.page.form("#plan .primary", **changes)
        return visitor.open(path, **fields)

    assert cells(ask(ramp="1-12")) == "1 3 6 9 12"
    page = ask(ramp_1="", ramp_2="$45", ramp_3="11.25 €", ramp_6="20u")
    assert cells(page) == page.one("#ramp")["value"] == "1 1 4.5 1.1250 12 12 20"
    assert cells(ask()) == "1 1 4.5 1.1250 12 12 20"
    assert "both changed" in ask(ramp="1 2", ramp_0="3").alert and cells(visitor.page)[0] == "3"
    assert ask(ramp="", ramp_2="lots").values("name", "[aria-invalid]") == ["ramp-2"]


def test_the_saved_ramp_has_the_same_table(visitor):
    def save(**changes):
        visitor.open("/preferences")
        return visitor.press("main .primary", **changes)

    assert cells(save(ramp="$10 to $80")) == "10 20 40 60 80"
    assert cells(save(ramp_0="0", pace="slow")) == "0 20 40 60 80"
    assert "is in units" in save(ramp="1u 2u").alert
    assert cells(save(**{f"ramp_{count}": "" for count in range(5)})) == ""


@pytest.mark.parametrize(("typed", "chips"), [("$25", "25"), ("1 000", "1000"), ("2.5", None)])
def test_the_script_is_told_what_a_typed_bet_is(visitor, typed, chips):
    answer = visitor.client.get("/bet", query_string={"typed": typed})
    assert (answer.text if answer.status_code == 200 else None) == chips
