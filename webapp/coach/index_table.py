"""This module ranks every index play under one set of rules by what it gains."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

from webapp.coach.chart_hands import Held, hands_against
from webapp.coach.count import HI_LO, USUAL_RAMP, on_ramp
from webapp.coach.indices import index_move, insurance, plays_in
from webapp.coach.once import Once
from webapp.coach.plays import Play, require_countable
from webapp.coach.rows import ROWS, UP_CARDS
from webapp.coach.spot import full_shoe
from webapp.model.games.blackjack.rules import Rules

TOP = 20
COUNTS = range(-20, 21)
DEPTHS = range(2, 75, 5)  # per cent of the shoe that is dealt


class Ranked(NamedTuple):
    play: Play
    by_chart: str  # which of its two moves the chart makes
    gain: float  # in units a round, on the usual ramp
    hands: Sequence[Held]  # those that meet it


def _index_table(rules: Rules) -> list[Ranked]:
    require_countable(rules, instead="Choose other rules.")
    ace_chance = full_shoe(rules.decks)[0] / (52 * rules.decks)
    insuring = insurance(rules.decks)
    table = [Ranked(insuring, "decline", ace_chance * _gain(insuring, "decline", rules), ())]
    for up in UP_CARDS:
        by_row = defaultdict(list)
        for held in hands_against(up, rules):
            by_row[held.row].append(held)
        table += [
            _ranked(play, by_row[row], rules) for row in ROWS for play in plays_in(rules, row, up)
        ]
    return sorted(table, key=lambda ranked: -ranked.gain)


def _ranked(play: Play, in_row: Sequence[Held], rules: Rules) -> Ranked:
    def moves_about_the_index(held: Held) -> list[str]:
        counts = (play.from_count - 1, play.from_count)
        return [index_move(held.values, held.cards, play.up, rules, count)[0] for count in counts]

    hands = [held for held in in_row if moves_about_the_index(held) == [play.instead, play.move]]
    usual = (held.move for held in hands if held.move in (play.move, play.instead))
    by_chart = next(usual, play.move if play.exact < 0 else play.instead)
    chance = sum(held.chance for held in hands)
    return Ranked(play, by_chart, chance * _gain(play, by_chart, rules), hands)


def _gain(play: Play, by_chart: str, rules: Rules) -> float:
    """Work out what the play gains, on average, each time that its hand is met."""
    sign = 1 if by_chart == play.instead else -1
    return sum(
        chance * on_ramp(USUAL_RAMP, count) * sign * (count + 0.5 - play.exact) * play.slope
        for count, chance in _count_chances(rules.decks).items()
        if play.move_at(count) != by_chart
    )


@lru_cache(maxsize=8)
def _count_chances(decks: int) -> dict[int, float]:
    """Give the chance of each true count. At any one depth in a shoe, it is about normal."""
    size = 52 * decks
    variance = sum(c * tag**2 for c, tag in zip(full_shoe(decks), HI_LO, strict=True)) / size
    spreads = [
        NormalDist(0, 52 * (variance * depth / (100 - depth) / size) ** 0.5) for depth in DEPTHS
    ]
    return {
        count: sum(spread.cdf(count + 1) - spread.cdf(count) for spread in spreads) / len(spreads)
        for count in COUNTS
    }


index_table = Once(_index_table, size=24)
