from random import Random
from statistics import mean

import pytest

from benchmarks import trainer as simulated
from webapp.model.games.blackjack.rules import Rules
from webapp.store.training.memories import Memory
from webapp.training.strategy.memory import DAY, after_answer, is_being_learned, is_due
from webapp.training.strategy.schedule import next_fact
from webapp.training.strategy.syllabus import DECKS, PLAIN_MOVES, syllabus


def questions(deck, accuracy, count, seed=0):
    facts = list(filter(DECKS[deck], syllabus(Rules()).values()))
    chance, memories, asked, results = Random(seed), {}, [], []
    for now in range(count):
        name = next_fact(facts, memories, asked[-32:], now, chance).name
        results.append(chance.random() < accuracy)
        memories[name] = after_answer(memories.get(name), results[-1], now)
        asked.append(name)
    return asked, results


def test_fifteen_gaps_are_filled_in_about_two_hundred_questions():
    needed = simulated.run(simulated.trainer, next(iter(simulated.GAPS_OF.values())), learners=12)
    assert mean(needed) < 200 and max(needed) < 250


@pytest.mark.parametrize("deck", ["all", "surrender"])
@pytest.mark.parametrize("accuracy", [0, 0.3, 0.8])
def test_a_miss_returns_within_twelve_questions_but_not_at_once(deck, accuracy):
    asked, results = questions(deck, accuracy, 300)
    waits = [asked[n + 1 :].index(asked[n]) + 1 for n in range(280) if not results[n]]
    assert 4 <= min(waits) <= max(waits) <= 12


def test_what_is_known_waits_until_all_else_has_been_asked_and_answers_stay_mixed():
    asked, _ = questions("all", 1, len(syllabus(Rules())))
    assert set(asked) == set(syllabus(Rules()))
    plain = [name.split()[0] in PLAIN_MOVES for name in asked[:100]]
    assert 0.25 < mean(plain) < 0.6
    assert min(asked.index(f"hit hard-5 {up}") for up in range(1, 11)) > 150


def test_a_miss_comes_back_on_later_days_at_growing_intervals():
    memory = after_answer(after_answer(None, False, 0), True, 30)
    assert is_being_learned(memory) and not is_due(memory, 3 * 3600)
    days = []
    for _ in range(4):
        days.append(
            next(n for n in range(1, 400) if is_due(memory, memory.answered_at + n * DAY - 7200))
        )
        memory = after_answer(memory, True, memory.answered_at + days[-1] * DAY - 7200)
    assert days[0] == 1 and days == sorted(set(days))
    assert not is_being_learned(memory)


def test_what_was_right_at_first_sight_is_never_due_but_a_mistake_at_a_table_is():
    assert not is_due(after_answer(None, True, 0), 1000 * DAY)
    assert is_due(after_answer(Memory(0, True, None, None, 0, 0), True, 60), DAY)
