"""Choosing a challenge's deals. No card is stacked: dull shoes are passed over."""

from collections.abc import Iterator
from itertools import islice

from webapp.challenges.challenge import BET, shoe_seed
from webapp.coach.chart.cells import chart_move, row_at
from webapp.coach.chart.rows import ORDINARY, read_row
from webapp.coach.engine.spot import spot_at_table
from webapp.coach.verdict import fact_name
from webapp.model.cards import DECK
from webapp.model.errors import Refusal
from webapp.model.games import blackjack
from webapp.model.games.blackjack.hand import Hand
from webapp.model.games.blackjack.rules import Rules
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe
from webapp.training.strategy.syllabus import DECKS, syllabus
from webapp.words import _

TRICKY, ANY = "tricky", "any"
# The trainer's other decks differ from one player to the next.
DEALS = (TRICKY, ANY, *(deck for deck in DECKS if deck not in ("weak", "indices")))
MOST_TRIES = 20_000
LONGEST_REST = 12  # rounds, before a cell of the chart may come again


def choose(seed: str, rules: Rules, deals: str, rounds: int) -> tuple[int, ...]:
    """The numbers of the shoes to deal from."""
    numbers = range(rounds) if deals == ANY else _worth_dealing(seed, rules, deals)
    if len(chosen := tuple(islice(numbers, rounds))) < rounds:
        raise Refusal(_("These rules have too few such hands. Choose other deals."))
    return chosen


def _worth_dealing(seed: str, rules: Rules, deals: str) -> Iterator[int]:
    wanted = {
        fact.name
        for fact in syllabus(rules).values()
        if read_row(fact.row).section == ORDINARY
        and not fact.is_fallback
        and (fact.is_tricky if deals == TRICKY else fact.level != "plain" and DECKS[deals](fact))
    }
    rest, dealt = min(len(wanted) // 2, LONGEST_REST), list[str]()
    facts: dict[tuple[int, ...], str] = {}  # by the opening's points
    for number in range(MOST_TRIES):
        shoe = Shoe(shoe_seed(seed, number), rules.decks)
        first, up, second, hole = (DECK[n % len(DECK)] for n in shoe.shuffled(range(shoe.size))[:4])
        if Hand((first, second)).is_blackjack or (rules.peeks and Hand((up, hole)).is_blackjack):
            continue
        if (opening := (up.pips, *sorted((first.pips, second.pips)))) not in facts:
            facts[opening] = _first_decision(shoe, rules)
        if facts[opening] in wanted and facts[opening] not in dealt[:rest]:
            dealt.insert(0, facts[opening])
            yield number


def _first_decision(shoe: Shoe, rules: Rules) -> str:
    state = blackjack.start(Record((Seat("", bet=BET),), rules.text), shoe)
    if state.phase == "insurance":
        state = blackjack.apply(state, Move("decline"))
    spot = spot_at_table(blackjack.view(state), rules)
    return fact_name(chart_move(spot), row_at(spot), spot.up)
