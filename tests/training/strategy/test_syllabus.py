from random import Random

import pytest

from webapp.coach.chart.rows import ROWS, UP_CARDS
from webapp.model.cards import CARDS
from webapp.model.games.blackjack.rules import Rules
from webapp.training.questions import Answered, ask
from webapp.training.strategy.syllabus import DECKS, syllabus

RULES = ["", "decks=1&soft17=hit&hole_card=none", "double=10-11&das=no&surrender=none"]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("rules", RULES)
def test_every_cell_is_asked_with_hands_for_which_the_charts_move_is_also_the_best(rules):
    facts, chance = syllabus(Rules.parse(rules)).values(), Random(1)
    main = [(fact.row, fact.up) for fact in facts if not fact.is_fallback]
    assert main == [(row, up) for row in ROWS for up in UP_CARDS]
    for fact in facts:
        question = ask(fact, chance)
        said = Answered(question, fact.answer, Rules.parse(rules)).verdict
        assert (said.row, said.up, said.chart, said.best) == (fact.row, fact.up, *[fact.answer] * 2)
        cards = [*question.hand, question.up_card]
        assert "decks=1" not in rules or len(set(cards)) == len(cards)


def test_longer_hands_ask_for_the_or_else_and_have_the_engines_values():
    fact = syllabus(Rules())["stand soft-18 4"]
    assert fact.is_fallback and {len(held.cards) for held in fact.hands} == {3, 4}
    question = ask(fact, Random(2))
    [held] = (
        h for h in fact.hands if sorted(h.cards) == sorted(CARDS[c].pips for c in question.hand)
    )
    assert held.values == pytest.approx(
        Answered(question, "hit", Rules()).verdict.values, abs=1e-12
    )


def test_the_chances_add_up_to_the_rounds_that_have_a_first_decision():
    from webapp.coach.chart.hands import hands_against
    from webapp.model.games.blackjack.rules import Rules

    hands = [held for up in UP_CARDS for held in hands_against(up, Rules())]
    one, both = 2 * 24 * 96 / (312 * 311), 2 * 23 * 95 / (310 * 309)
    no_blackjack = 1 - 2 * one + one * both
    assert sum(h.chance for h in hands if len(h.cards) == 2) == pytest.approx(no_blackjack)


@pytest.mark.parametrize("rules", RULES)
def test_no_deck_has_only_one_answer(rules):
    for has in DECKS.values():
        assert len({fact.answer for fact in syllabus(Rules.parse(rules)).values() if has(fact)}) > 1


@pytest.mark.parametrize(
    ("rules", "fact"),
    [
        ("dealer_22=pushes&free_bets=yes", "hit free-hard-17 9"),
        ("decks=1&charlie=5", "hit cards4-hard-13 6"),
        ("hit_split_aces=yes&charlie=6&free_bets=yes", "hit free-cards5-hard-17 10"),
    ],
)
def test_the_rows_of_free_hands_and_charlies_are_asked_too(rules, fact):
    facts, chance = syllabus(Rules.parse(rules)), Random(1)
    for each in (facts[fact], *chance.sample(list(facts.values()), 60)):
        said = Answered(ask(each, chance), each.answer, Rules.parse(rules)).verdict
        assert (said.row, said.chart, said.best) == (each.row, each.answer, each.answer)
