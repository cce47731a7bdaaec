"""The trainer's `indices` deck: each side of a top index play, near its index."""

from collections.abc import Sequence

from webapp.coach.chart.hands import Held, hands_against
from webapp.coach.counting.index_table import TOP, Ranked, index_table
from webapp.coach.counting.indices import index_move
from webapp.coach.counting.plays import INSURANCE, Play
from webapp.coach.counting.systems import System
from webapp.coach.once import Once
from webapp.coach.verdict import index_fact_name
from webapp.model.games.blackjack.rules import Rules
from webapp.training.strategy.syllabus import Fact, Syllabus

DECK = "indices"
NEAR = (-1.5, -1, -0.5, 0, 0.5, 1, 1.5)  # true counts to ask at, beside the index to learn
NEAR_RUNNING = range(-3, 4)


def _index_facts(asked: tuple[Rules, System]) -> Syllabus:
    rules, system = asked
    facts = (
        _fact(ranked, answer, rules)
        for ranked in index_table(rules, system)[:TOP]
        for answer in (ranked.play.move, ranked.play.instead)
    )
    return {fact.name: fact for fact in facts if fact.counts}


def _fact(ranked: Ranked, answer: str, rules: Rules) -> Fact:
    play, hands = ranked.play, ranked.hands
    if play.row == INSURANCE:
        hands = [held for held in hands_against(1, rules) if len(held.cards) == 2]
    offsets = NEAR if play.counted_by.is_balanced else NEAR_RUNNING
    near = (play.from_count + offset for offset in offsets)
    return Fact(
        name=index_fact_name(answer, play),
        row=play.row,
        up=play.up,
        answer=answer,
        family=DECK,
        is_fallback=False,
        is_tricky=True,
        margin=0.0,
        hands=hands,
        chance=sum(held.chance for held in hands),
        losses={},
        stake=ranked.gain,
        play=play,
        counts=[count for count in near if _is_clear(play, answer, hands, count, rules)],
    )


def _is_clear(play: Play, answer: str, hands: Sequence[Held], count: float, rules: Rules) -> bool:
    """Say whether a count has one right answer.

    It has if the exact and the learned index agree, and no other play of the cell comes first.
    """
    if play.move_at(count) != answer or (count >= play.exact) != (answer == play.move):
        return False
    system = play.counted_by
    moves = (
        index_move(held.values, held.cards, play.up, rules, system, count)[0] for held in hands
    )
    return play.row == INSURANCE or all(move == answer for move in moves)


index_facts = Once(_index_facts, size=24)
