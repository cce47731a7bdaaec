"""Every index play of one system under one set of rules, ranked by what it gains."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from webapp.coach.chart.hands import Held, hands_against
from webapp.coach.chart.rows import ROWS, UP_CARDS
from webapp.coach.counting.depths import count_chances, working_count_at
from webapp.coach.counting.indices import index_move, insurance, plays_in
from webapp.coach.counting.plays import Play, require_countable
from webapp.coach.counting.ramp import usual_ramp
from webapp.coach.counting.systems import System
from webapp.coach.engine.spot import full_shoe
from webapp.coach.once import Once
from webapp.model.games.blackjack.rules import Rules
from webapp.words import _

TOP = 20


class Ranked(NamedTuple):
    play: Play
    by_chart: str  # which of its two moves the chart makes
    gain: float  # in units a round, on the usual ramp
    hands: Sequence[Held]  # those that meet it


def index_table(rules: Rules, system: System) -> list[Ranked]:
    return _index_tables((rules, system))


def _index_table(asked: tuple[Rules, System]) -> list[Ranked]:
    rules, system = asked
    require_countable(rules, instead=_("Choose other rules."))
    ace_chance = full_shoe(rules.decks)[0] / (52 * rules.decks)
    table = []
    if insuring := insurance(rules.decks, system):
        table += [Ranked(insuring, "decline", ace_chance * _gain(insuring, "decline", rules), ())]
    for up in UP_CARDS:
        by_row = defaultdict(list)
        for held in hands_against(up, rules):
            by_row[held.row].append(held)
        plays = (play for row in ROWS for play in plays_in(rules, system, row, up))
        table += [_ranked(play, by_row[play.row], rules) for play in plays]
    return sorted(table, key=lambda ranked: -ranked.gain)


def _ranked(play: Play, in_row: Sequence[Held], rules: Rules) -> Ranked:
    system = play.counted_by

    def meets_it(held: Held) -> bool:
        return [play.instead, play.move] == [
            index_move(held.values, held.cards, play.up, rules, system, count)[0]
            for count in (play.from_count - 1, play.from_count)
        ]

    # In one row, hands of one length have the same moves.
    examples = {len(held.cards): held for held in in_row}
    lengths = {length for length, example in examples.items() if meets_it(example)}
    hands = [held for held in in_row if len(held.cards) in lengths]
    usual = (held.move for held in hands if held.move in (play.move, play.instead))
    by_chart = next(
        usual, play.move if play.exact < working_count_at(0, system, rules.decks) else play.instead
    )
    chance = sum(held.chance for held in hands)
    return Ranked(play, by_chart, chance * _gain(play, by_chart, rules), hands)


def _gain(play: Play, by_chart: str, rules: Rules) -> float:
    """Work out what the play gains, on average, each time that its hand is met."""
    sign, system = 1 if by_chart == play.instead else -1, play.counted_by
    ramp = usual_ramp(system, rules.decks)
    rounded_off = 0.5 if system.is_balanced else (1 - system.step) / 2  # on average
    return sum(
        chance * ramp.at(count) * sign * (count + rounded_off - play.exact) * play.slope
        for count, chance in count_chances(system, rules.decks).items()
        if play.move_at(count) != by_chart
    )


_index_tables = Once(_index_table, size=24)
