"""Which fact to ask next. The method is in docs/training.md."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from webapp.training.strategy.memory import Memories, is_being_learned, is_due
from webapp.training.strategy.syllabus import PLAIN_MOVES, Fact

REST = 3  # questions before any fact may come again
LONGEST_REST = 6  # for a miss
# These say how likely a fact is to be a gap before any answer, and how many answers that is worth.
FIRST_GUESS = {"bold": 0.3, "tricky": 0.15, "plain": 0.01}
WEIGHT_OF_GUESS = 12
WEIGHT_OF_STAKE = 0.15  # an exponent: what costs a hundred times as much counts double
FOILS = 0.3  # the least share of new facts whose answer is hit or stand, so that guessing fails


def next_fact(
    facts: Sequence[Fact],
    memories: Memories,
    asked: Sequence[str],
    now: int,
    chance: Random,
    weak_first: bool = False,
) -> Fact:
    """Choose the next fact. `asked` has the latest questions, oldest first."""
    if miss := _miss_to_repeat(facts, memories, asked, chance):
        return miss
    resting = set(asked[-LONGEST_REST:])
    rested = [fact for fact in facts if fact.name not in resting]
    seen = [fact for fact in rested if fact.name in memories]
    if due := [fact for fact in seen if is_due(memories[fact.name], now)]:
        return max(due, key=lambda fact: _worth(fact, chance))
    if weak_first and (weak := _weak(facts, memories, set(asked[-REST:]))):
        return min(weak, key=lambda fact: memories[fact.name].answered_at)
    if unseen := [fact for fact in rested if fact.name not in memories]:
        return _likeliest_gap(unseen, facts, memories, chance)
    return max(seen, key=lambda fact: _fading(fact, memories, now) * _worth(fact, chance))


def _miss_to_repeat(
    facts: Sequence[Fact], memories: Memories, asked: Sequence[str], chance: Random
) -> Fact | None:
    """Find the miss that has waited longest.

    An answer adds at most one, so none waits much longer.
    """
    last_asked = {name: place for place, name in enumerate(asked)}
    rested_by = len(asked) - chance.randint(REST, LONGEST_REST)
    waiting = [
        fact
        for fact in facts
        if last_asked.get(fact.name, rested_by) < rested_by
        and fact.name in memories
        and memories[fact.name].streak == 0
    ]
    return min(waiting, key=lambda fact: last_asked[fact.name], default=None)


def _weak(facts: Sequence[Fact], memories: Memories, resting: set[str]) -> list[Fact]:
    rested = (fact for fact in facts if fact.name in memories and fact.name not in resting)
    return [fact for fact in rested if is_being_learned(memories[fact.name])]


def _likeliest_gap(
    unseen: Sequence[Fact], facts: Sequence[Fact], memories: Memories, chance: Random
) -> Fact:
    """Choose the unseen fact most likely to be missed, by the misses among facts of its sort."""
    tried = [fact for fact in facts if fact.name in memories]
    tries = Counter(fact.sort for fact in tried)
    misses = Counter(fact.sort for fact in tried if memories[fact.name].was_missed)

    def promise(fact: Fact) -> float:
        sort = fact.sort
        guessed = FIRST_GUESS[fact.level] * WEIGHT_OF_GUESS
        return (misses[sort] + guessed) / (tries[sort] + WEIGHT_OF_GUESS) * _worth(fact, chance)

    foils = [fact for fact in unseen if fact.answer in PLAIN_MOVES]
    return max(foils if foils and chance.random() < FOILS else unseen, key=promise)


def _worth(fact: Fact, chance: Random) -> float:
    """Rate a fact by its stake, with some noise, so that neighbours do not come in a row."""
    return float(fact.stake**WEIGHT_OF_STAKE * (0.6 + chance.random()))


def _fading(fact: Fact, memories: Memories, now: int) -> float:
    """Rate how much of a fact's interval has passed, weighed by how easy it is to get wrong."""
    memory = memories[fact.name]
    passed = (now - memory.answered_at + 60) / max(memory.due_at - memory.answered_at, 1)
    return passed * FIRST_GUESS[fact.level]
