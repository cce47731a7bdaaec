"""Cover /rules, /side-bets, and the less common rules on the study pages."""

import pytest

from tests.learner import Learner, perfectly
from webapp.coach.chart.cells import chart

FREE = {"free_bets": "yes", "dealer_22": "pushes"}


def finished(visitor, path, **rules):
    while visitor.open(path, **rules).has("[data-working]"):
        pass
    return visitor.page


def edge(visitor, **rules):
    return float(visitor.open("/strategy", **rules).values("data-edge")[0])


def test_every_single_change_is_priced_ranked_and_shown_as_it_comes(visitor, monkeypatch):
    chart.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr("webapp.web.coach.rules_views.SECONDS_A_PAGE", -1)
        edge(visitor, das="no")
        page = visitor.open("/rules")
        assert (page.values("data-change"), "23 more" in page.text("[data-working]")) == (
            ["das=no"],
            True,
        )
    page = finished(visitor, "/rules")
    effects = dict(
        zip(page.values("data-change"), map(float, page.values("data-effect")), strict=True)
    )
    assert (len(effects), list(effects.values())) == (24, sorted(effects.values()))
    assert effects["das=no"] == pytest.approx(edge(visitor, das="no") - edge(visitor), abs=2e-4)
    assert "A pair of 4s against 5 and 6: hit. Before: split." in page.text(
        "[data-change='das=no']"
    )
    assert "A hand of 4 cards gets rows" in page.text("[data-change='charlie=5']")


@pytest.mark.slow
def test_changes_that_do_not_go_together_are_left_out(visitor):
    changes = finished(visitor, "/rules", surrender="early", hole_card="obo").values("data-change")
    assert {"hole_card=none", "surrender=late"} < set(changes) and "hole_card=peek" not in changes


def test_side_bets_go_by_the_decks_of_ones_own_table(visitor):
    visitor.sit_down("Ann", decks="8", side_bet="pairs")
    assert visitor.open("/side-bets").values("data-edge", "[data-side=pairs]") == ["4.0964"]
    assert "never" in visitor.open("/side-bets", decks="1").text("[data-side=pairs]")


def test_the_study_pages_leave_the_side_bet_alone(visitor):
    visitor.sit_down("Ann", side_bet="pairs")
    assert visitor.open("/strategy", decks="6").values("data-own") == ["yes"]
    visitor.open("/strategy", decks="2")
    assert visitor.press("#use-rules").has(".side-spot")


@pytest.mark.parametrize("path", ["/strategy", "/calculator", "/train/test", "/train/progress"])
def test_pasted_rules_become_the_address(visitor, path):
    page = visitor.open(path, pasted="2D H17 DAS", charlie="5")
    assert "Two decks" in page.text(".rules-named")
    page = visitor.open(path, pasted="Spanish 21", decks="2")
    assert page.status >= 400 and "does not deal Spanish 21" in page.alert
    assert page.form("#pasted") == (path, {"decks": "2", "pasted": "Spanish 21"})


def test_a_free_hands_cell_leads_to_the_calculator_which_agrees(visitor):
    cell = visitor.open("/strategy", **FREE).one("[data-row=free-hard-17][data-up='9']")
    page = visitor.open(cell.a["href"])
    assert cell["data-move"] == page.values("data-move")[0] == "hit"
    assert "22" in page.text(".bars th").split()
    assert "no free bets" in visitor.open("/calculator", hand="9 8", up="9", free="yes").alert


def test_the_calculator_knows_a_charlie(visitor):
    page = visitor.open("/calculator", hand="2 2 3 3 4", up="9", charlie="5")
    assert (page.values("data-ev"), "is a Charlie" in page.text("h2")) == (["1.000000000"], True)


@pytest.mark.parametrize("path", ["/indices", "/lab?indices=yes", "/train?deck=indices"])
@pytest.mark.parametrize("rules", [FREE, {"charlie": "6"}])
def test_counting_pages_never_answer_for_another_game(visitor, path, rules):
    visitor.sit_down("Ann", **rules)
    page = visitor.open(path)
    assert "those of another game would be wrong" in page.alert
    assert not page.has("[data-index], [data-win], [data-question]")


def test_indices_follow_early_surrender(visitor):
    page = visitor.open("/indices", surrender="early-ten", hole_card="none")
    ups = set(page.values("data-up", "[data-move=surrender]"))
    assert "T" in ups and "A" not in ups


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [FREE, FREE | {"charlie": "5", "surrender": "early", "hole_card": "obo"}]
)
def test_the_test_asks_the_new_rows_and_the_chart_passes_it(app, rules):
    learner, rows = Learner(app).under(**rules), set()
    learner.sit("/train/test", lambda *asked: rows.add(learner.cell[0]) or perfectly(*asked))
    assert learner.page.values("data-ready") == ["yes"]
    assert any(row.startswith("free-") for row in rows)
    assert any("cards4" in row for row in rows) == ("charlie" in rules)
