"""Every study page goes by the player's own rules, unless its address has others."""

import pytest

from tests.model.strategies import ONE_CHANGE
from webapp.model.games.blackjack.rules import Rules
from webapp.web.table.games.blackjack_rules import in_short

DOWNTOWN = {"decks": "2", "soft17": "hit", "surrender": "none"}
PAGES = ["/strategy", "/calculator", "/train", "/train/progress", "/train/test", "/indices", "/lab"]


@pytest.fixture(autouse=True)
def no_simulations(no_worker):
    """The lab is only asked."""


@pytest.mark.parametrize("path", PAGES)
def test_it_names_them_and_offers_any_others_for_the_table(visitor, path):
    visitor.sit_down("Ann", **DOWNTOWN)
    page = visitor.open(path)
    assert "Your table's rules: Two decks" in page.text(".rules-named")
    assert not page.has("#use-rules")
    assert "Not your table's rules: High limit" in visitor.open(path, decks="6").text(
        ".rules-named"
    )
    page = visitor.press("#use-rules")
    assert (page.text(".small-print")[:7], page.text(".name")) == ("6 decks", "Ann")


def test_the_chart_and_the_calculator_are_the_tables_and_their_links_keep_other_rules(visitor):
    visitor.sit_down("Ann", **DOWNTOWN)
    cell = '[data-row="hard-16"][data-up="T"]'
    assert visitor.open("/strategy").values("data-move", cell) == ["hit"]
    assert "surrender" not in visitor.open("/calculator", hand="T 6", up="T").values("data-move")
    link = visitor.open("/strategy", decks="6").one(f"{cell} a")["href"]
    assert "surrender" in visitor.open(link).values("data-move")


def test_rules_are_not_changed_in_mid_round(visitor, rig):
    rig("TH 9C 7S 8D")
    visitor.open("/blackjack")
    visitor.play("deal")
    visitor.open("/strategy", decks="1")
    assert "round is in play" in visitor.press("#use-rules").alert
    assert visitor.open("/blackjack").cards("[data-seat]") == "TH 7S"


def test_no_two_sets_of_rules_have_the_same_short_name():
    changes = ["", *ONE_CHANGE]
    assert len({str(in_short(Rules.parse(rules))) for rules in changes}) == len(set(changes))
