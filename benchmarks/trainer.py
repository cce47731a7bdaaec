"""Count the questions needed to close a learner's gaps, beside random flash cards.

Each learner is wrong in some cells, and learns each on being corrected twice.
"""

from collections import Counter
from random import Random
from statistics import mean, quantiles

from webapp.model.games.blackjack.rules import Rules
from webapp.training.strategy.memory import after_answer
from webapp.training.strategy.schedule import next_fact
from webapp.training.strategy.syllabus import PLAIN_MOVES, syllabus

LEARNERS, GAPS, CORRECTIONS = 200, 15, 2
SECONDS_A_QUESTION = 5
FACTS = list(syllabus(Rules()).values())
CELLS = [fact for fact in FACTS if not fact.is_fallback]
BOLD = [fact for fact in CELLS if fact.answer not in PLAIN_MOVES]
GAPS_OF = {
    "15 doubles, splits and surrenders": lambda chance: chance.sample(BOLD, GAPS),
    "15 tricky cells, with any answer": lambda chance: chance.sample(
        [fact for fact in CELLS if fact.is_tricky], GAPS
    ),
    "every soft double": lambda _: [fact for fact in BOLD if fact.family == "soft"],
    "15 cells anywhere": lambda chance: chance.sample(CELLS, GAPS),
}


def trainer(memories, asked, now, chance):
    return next_fact(FACTS, memories, asked[-32:], now, chance)


def flash_cards(memories, asked, now, chance):
    return chance.choice(CELLS)


def questions_needed(choose, gaps, chance):
    to_go = Counter({fact.name: CORRECTIONS for fact in gaps})
    memories, asked = {}, []
    while +to_go:
        now = SECONDS_A_QUESTION * len(asked)
        name = choose(memories, asked, now, chance).name
        memories[name] = after_answer(memories.get(name), to_go[name] <= 0, now)
        to_go[name] -= 1
        asked.append(name)
    return len(asked)


def run(choose, gaps_of, learners=LEARNERS):
    chances = map(Random, range(learners))
    return [questions_needed(choose, gaps_of(chance), chance) for chance in chances]


def main():
    print(f"{'wrong in':36}{'trainer':>8}{'p95':>6}{'worst':>7}{'flash cards':>13}{'ratio':>7}")
    for name, gaps_of in GAPS_OF.items():
        ours, theirs = run(trainer, gaps_of), run(flash_cards, gaps_of)
        print(
            f"{name:36}{mean(ours):8.0f}{quantiles(ours, n=20)[-1]:6.0f}{max(ours):7}"
            f"{mean(theirs):13.0f}{mean(theirs) / mean(ours):7.1f}"
        )


if __name__ == "__main__":
    main()
