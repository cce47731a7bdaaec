"""Check what the lessons say against the chart, for every hand that they cover."""

import json
from itertools import combinations_with_replacement

import pytest

from tests.learner import Learner
from tests.web.training.test_lessons import choose, right_move
from webapp.coach.chart.cells import move_among
from webapp.coach.chart.rows import UP_CARDS
from webapp.model.games.blackjack.hand import count
from webapp.training.lessons.curriculum import LESSONS, RULES

HANDS = [hand for size in range(2, 7) for hand in combinations_with_replacement(range(1, 11), size)]
PARTS = {"move", "never", "hard", "soft", "pair", "against", "cards", "without"}
WEAK = {2, 3, 4, 5, 6}  # as the lesson on the dealer has it


def is_pair(hand):
    return hand == (hand[0],) * 2


def covers(claim, hand):
    if claim.get("cards") == ("more" if len(hand) == 2 else "two"):
        return False
    if is_pair(hand):
        return hand[0] in claim.get("pair", ())
    total, is_soft = count(hand)
    return total in claim.get("soft" if is_soft else "hard", ())


def exceptions_to(claim):
    hands = [hand for hand in HANDS if covers(claim, hand)]
    assert hands and set(claim) <= PARTS
    for hand in hands:
        moves = {"hit", "stand"} | ({"double", "surrender"} if len(hand) == 2 else set())
        moves = (moves | ({"split"} if is_pair(hand) else set())) - set(claim.get("without", ()))
        for up in claim.get("against", UP_CARDS):
            move = move_among(moves, hand, up, RULES)
            if move == claim.get("never") or move != claim.get("move", move):
                yield hand, up, move


@pytest.mark.parametrize("slug", ["hard", "doubling", "soft", "pairs", "surrender"])
def test_every_rule_of_play_is_the_charts(visitor, slug):
    page = visitor.open(f"/learn/{slug}")
    unstated = page.all(".rules li:not([data-claims])")
    assert [rule.b.text for rule in unstated] in ([], ["Never take insurance or even money."])
    for rule in page.all("[data-claims]"):
        claims = json.loads(rule["data-claims"])
        assert [list(exceptions_to(claim)) for claim in claims] == [[]] * len(claims), rule.text
        if "weak" in rule.text and "strong" not in rule.text:
            assert set(claims[0]["against"]) <= WEAK, rule.text


def test_a_false_rule_is_caught():
    always_stands = {"move": "stand", "soft": [18], "cards": "more"}
    assert ((1, 2, 5), 9, "hit") in exceptions_to(always_stands)


@pytest.mark.slow
def test_no_lesson_offers_a_move_before_it_is_explained(app):
    learner, first_offered = Learner(app), {}
    for slug in LESSONS:
        learner.open(f"/learn/{slug}")
        while not learner.page.has("#passed"):
            for move in learner.page.moves:
                first_offered.setdefault(move, slug)
            choose(learner, right_move(learner, slug))
    later = [first_offered[move] for move in ("double", "split", "surrender", "insure")]
    assert later == ["doubling", "pairs", "surrender", "surrender"]


def test_the_cost_of_insurance_is_that_of_the_cards_on_the_felt(app):
    learner = Learner(app)
    learner.open("/learn/surrender")
    assert "it loses 7.8% of what" in learner.play("next surrender next").text(".talk")


def test_a_lesson_says_where_the_players_rules_differ(visitor):
    assert not visitor.open("/learn/doubling").all("#other-rules, [data-changes]")
    visitor.sit_down("Ann", decks="2", soft17="hit", surrender="none")
    page = visitor.open("/learn/doubling")
    assert "2 decks, the dealer hits soft 17, no surrender." in page.text("#other-rules")
    assert [change.text.strip() for change in page.all("[data-changes] li")] == [
        "Hard 9 against 2: double, or else hit.",
        "Hard 11 against ace: double, or else hit.",
    ]
