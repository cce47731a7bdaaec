"""The planner for a night out, the betting systems and the pocket card."""

from xml.etree import ElementTree

import pytest

from tests.learner import Learner, perfectly
from webapp.coach.chart.rows import ROWS
from webapp.web.trip import playing

SHORT_PAY = "soft17=hit&blackjack_pays=6:5&surrender=none"
TWO_TABLES = {"table": SHORT_PAY, "bet": "15", "table-2": "decks=6", "bet-2": "50", "cash": "600"}


def row(page, title, table=1):
    lines = page.all(f".nights > section:nth-child({table}) tr")
    [line] = (line for line in lines if title in line.text)
    return [cell.text for cell in line.select("td")]


def test_it_says_first_which_table_is_cheapest_and_that_it_needs_more_cash(visitor):
    page = visitor.open("/trip", **TWO_TABLES)
    assert page.message.startswith("Table 2 is the cheapest: ")
    # 80 rounds at an edge of 0.358%, which the planner's sample knows to within 0.008 points.
    assert float(page.values("data-cost")[1]) == pytest.approx(14.3, abs=3 * 0.32)
    assert "But it needs more cash" in page.message
    assert row(page, "Cost an hour", table=2) == [f"{float(page.values('data-cost')[1]):.2f}"]
    assert "7 moves to learn" in page.text(".nights > section:first-child")
    assert "Your chart is right" in page.text(".nights > section + section")


def test_the_form_and_the_link_hold_the_whole_plan(app, visitor):
    visitor.sit_down("Ann", soft17="hit", blackjack_pays="6:5", surrender="none")
    visitor.open("/trip")
    fields = visitor.page.form("#plan .primary", cash="$1,000", hours="2 hours")[1]
    more = {"written-3": "6D S17 DAS LS", "bet-3": "25", "side_bet-3": "pairs", "side-3": "5"}
    page = visitor.open("/trip", **fields | more)
    assert page.text(".nights h2") == "Table 1: Six decks, 6:5, at 15 Table 3: High limit, at 25"
    assert float(page.values("data-cost")[1]) == pytest.approx(
        80 * (25 * 0.00358 + 5 * 0.0611), 0.02
    )
    strangers = Learner(app).open(page.values("data-copy")[0])
    assert strangers.values("data-broke") == page.values("data-broke")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hours": "49"}, "from 0.1 to 48"),
        ({"cash": "1e9"}, "not a number"),
        ({"cash": "2,000,000"}, "to 1,000,000"),
        ({"bet": "400"}, "more than your cash"),
        ({"bet": "-5"}, "A bet is from"),
        ({"max_bet": "10"}, "less than its minimum"),
        ({"side": "5"}, "Choose which side bet"),
        ({"bet-2": "5"}, "no rules"),
        ({"written-2": "6D"}, "minimum bet"),
        ({"written": "6D Spanish 21"}, "does not deal"),
    ],
)
def test_bad_input_is_named_and_kept(visitor, fields, cause):
    page = visitor.open("/trip", **fields)
    assert page.status >= 400 and cause in page.alert and not page.has("[data-broke]")
    assert page.form("#plan .primary")[1].items() >= fields.items()


@pytest.mark.parametrize("path", ["/trip", "/trip/systems"])
@pytest.mark.parametrize("fields", [{"decks": "7"}, {"betting": "luck"}, {"penetration": "5"}])
def test_a_bad_choice_in_the_address_is_named(visitor, path, fields):
    assert "is no choice for" in visitor.open(path, **fields).alert


def test_practising_a_table_opens_it_with_its_bets(visitor, rig):
    rig("TH 9C 6S 8D")
    visitor.open("/trip", **TWO_TABLES, side_bet="poker", side="5")
    form = visitor.page.form("[name=suffix]")
    for _ in range(2):
        page = visitor.post(*form)
        assert "6 to 5" in page.text(".terms") and page.values("value", ".bets input") == [
            "15",
            "5",
        ]
    visitor.play("deal")
    assert "round" in visitor.post(*form).alert


def test_the_drill_asks_just_the_cells_that_differ(app):
    learner, asked = Learner(app).under(soft17="hit", blackjack_pays="6:5", surrender="none"), set()
    learner.open(learner.open("/trip", **TWO_TABLES).one("details .button")["href"])
    assert "changes 7 answers" in learner.page.text(".talk")
    while learner.page.has("[data-question]"):
        asked.add(learner.cell)
        learner.play(learner.right)
    assert len(asked) == 7 and {("hard-11", "A"), ("hard-16", "T")} < asked


def test_a_change_is_drilled_with_hands_that_can_still_make_the_old_move(app):
    learner = Learner(app).under(hole_card="none")
    for _ in range(4):
        learner.open("/train", deck="weak", errors="changes", hole_card="none")
        while learner.page.has("[data-question]"):
            assert "double" in learner.page.moves, learner.cell
            learner.play(learner.right)


def test_the_cost_is_of_the_game_as_it_is_dealt(visitor):
    """Five million rounds of the lab give this table an edge of 0.31%. A fresh shoe's is 0.15%."""
    table = {"decks": "1", "soft17": "hit", "das": "no", "surrender": "none", "bet": "25"}
    [cost] = visitor.open("/trip", **table).values("data-cost")
    assert float(cost) == pytest.approx(80 * 25 * 0.0031, abs=0.5)
    assert "about even" in visitor.open("/trip", decks="1", bet="25").message


def test_a_side_bet_costs_only_as_much_as_the_cash_can_bet(visitor):
    plan = {"bet": "15", "cash": "20", "side_bet": "pairs", "hours": "0.1", "rounds_an_hour": "10"}
    large, all_in = (visitor.open("/trip", side=side, **plan) for side in ("1000", "5"))
    assert large.values("data-cost") == all_in.values("data-cost")


def test_a_first_plan_is_at_a_table_that_takes_its_bet(visitor):
    assert visitor.open("/trip").text(".nights h2") == "Table 1: Six decks, 3:2, at 15"
    assert "High limit" in visitor.open("/trip", bet="100").text(".nights h2")


@pytest.mark.slow
def test_the_learned_chart_is_that_of_a_passed_test(app):
    learner = Learner(app).under(soft17="hit", surrender="none")
    learner.sit("/train/test", perfectly)
    page = learner.open(learner.page.one("[data-ready] a[href^='/trip']")["href"])
    assert "Your chart is right" in page.text() and "the test that you passed" in page.text()


def test_measured_mistakes_stand_beside_the_chart_once_there_are_enough(visitor, monkeypatch):
    monkeypatch.setattr("webapp.history.recent_form.FEWEST_FOR_A_COST", 8)
    visitor.sit_down("Ann")
    visitor.play_rounds(7, "surrender")
    before = visitor.open("/trip")
    assert "As you play" not in before.text()
    visitor.open("/blackjack")
    visitor.play_rounds(1, "surrender")
    page = visitor.open("/trip")
    perfect, own = (float(cost) for cost in row(page, "Cost an hour"))
    assert own > 10 * perfect and "Ann's mistakes cost in the last 8 rounds" in page.text()
    assert page.values("data-broke") == before.values("data-broke")


def test_the_systems_agree_with_the_planner(visitor):
    page = visitor.open("/trip/systems", bet="10", cash="1000", hours="2")
    assert "same share" in page.message and len(page.all("polyline")) == 90
    planned = visitor.open("/trip", bet="10", cash="1000", hours="2", betting="martingale")
    assert row(page, "go broke", table=2) == row(planned, "go broke")
    assert row(page, "Lost in a night", table=2) == row(planned, "Lost in a night")
    assert float(planned.values("data-broke")[0]) == pytest.approx(0.4426, abs=0.01)


@pytest.mark.parametrize("path", ["/strategy", "/lab?indices=no&ramp=x"])
def test_other_pages_lead_here(visitor, path):
    assert visitor.open(path).has("main p a[href^='/trip']")


def lines_of(svg):
    groups = ElementTree.fromstring(svg).findall("{*}g/{*}g")
    return [[text.text.strip() for text in group.findall("{*}text")] for group in groups]


def test_the_pocket_card_is_the_chart_with_like_rows_merged(visitor):
    [address] = visitor.open("/strategy/card", soft17="hit").values("src", ".pocket-cards img")
    svg = visitor.client.get(address).text
    lines = {label: " ".join(moves) for label, *moves in lines_of(svg)}
    assert lines["13–14"] == "S S S S S H H H H H" and lines["17"] == "S S S S S S S S S Rs"
    assert {"5–8", "18+", "A,2–A,3", "2s–3s", "Aces"} < set(lines) and len(lines) < len(ROWS)
    assert 'width="54mm" height="85.6mm"' in svg and "Dealer hits soft 17" in svg


def test_a_chart_with_more_sections_has_a_card_for_each(visitor):
    addresses = visitor.open("/strategy/card", charlie="5").values("src", ".pocket-cards img")
    assert ["4 cards" in visitor.client.get(each).text for each in addresses] == [
        False,
        False,
        True,
    ]
    assert visitor.open("/strategy/card-2.svg").status == 404


def test_the_martingales_winning_nights_can_be_seen(visitor):
    page = visitor.open("/trip/systems")
    heights = page.values("height", "[data-betting=martingale] rect.gain")
    assert max(map(float, heights)) > 50
    assert f"It has {row(page, 'go broke', table=2)[0]} of the nights" in page.text()


@pytest.mark.parametrize(
    ("path", "parts", "figures"),
    [("/trip", 2, "[data-broke]"), ("/trip/systems", 3, "[data-betting]")],
)
def test_a_long_plan_shows_its_progress_and_then_its_figures(visitor, path, parts, figures):
    playing.outcome_of.cache_clear()
    page = visitor.open(path, **TWO_TABLES, hours="13")
    for done in range(1, parts):
        assert (
            page.text("[data-working] label")
            == f"Playing the nights: {done} of {parts} parts done."
        )
        assert not page.has(figures) and page.values("value", "#hours") == ["13"]
        page = visitor.open(page.values("href", "[data-working] a")[0])
    assert len(page.all(f"#findings {figures}")) == parts and not page.has("[data-working]")
