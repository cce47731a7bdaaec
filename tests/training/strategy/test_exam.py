from random import Random

import pytest

from webapp.model.games.blackjack.rules import Rules
from webapp.training.lessons import figures
from webapp.training.questions import Quiz
from webapp.training.strategy import exam
from webapp.training.strategy.syllabus import syllabus

MOST_RULES = "decks=1&soft17=hit&hole_card=none"  # of all the rules that change the chart


def sit(is_wrong, rules="", seed=0, instead=None):
    quiz, chance = Quiz(Rules.parse(rules), ()), Random(seed)
    for number in range(exam.LENGTH):
        quiz = exam.with_next_question(quiz, chance)
        fact = syllabus(Rules.parse(rules))[quiz.question.fact]
        wrong = instead(fact) if instead else "stand" if fact.answer == "hit" else "hit"
        quiz = quiz.with_answer(wrong if is_wrong(fact, number) else fact.answer)
    return exam.outcome(quiz)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("rules", ["", MOST_RULES])
def test_a_perfect_player_passes_and_one_who_lacks_any_rule_fails(rules):
    assert len(exam.rules_of(Rules.parse(rules))) + exam.MISSES_ALLOWED <= exam.LENGTH
    assert sit(lambda *_: False, rules) == (True, [])
    for seed, rule in enumerate(exam.rules_of(Rules.parse(rules))):
        outcome = sit(lambda fact, _, rule=rule: exam.rule_of(fact) == rule, rules, seed)
        assert not outcome.is_ready, rule
        assert [error.is_whole_rule for error in outcome.errors] == [True]


def test_two_slips_pass_and_three_do_not():
    two = sit(lambda _, number: number in (3, 30))
    assert (two.is_ready, [error.is_whole_rule for error in two.errors]) == (True, [False, False])
    assert not sit(lambda _, number: number in (3, 20, 30)).is_ready


def test_a_missing_rule_is_priced_at_what_it_costs_over_the_whole_chart():
    outcome = sit(lambda fact, _: fact.answer == "surrender", instead=lambda _: "hit")
    per_round = sum(error.cost for error in outcome.errors) / exam.ROUNDS_AN_HOUR
    assert per_round == pytest.approx(
        figures.edge(Rules.parse("surrender=none")) - figures.edge(), rel=0.02
    )
