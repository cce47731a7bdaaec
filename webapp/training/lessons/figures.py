"""The coach's figures that lessons quote. A card is its points, 1 to 10."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from webapp.coach.chart.cells import chart
from webapp.coach.chart.rows import UP_CARDS
from webapp.coach.engine.advice import Advice, advise, blackjack_chance
from webapp.coach.engine.spot import full_shoe, spot_from_cards, without
from webapp.history.stats import SPREAD_PER_BET
from webapp.model.cards import Rank
from webapp.model.games.blackjack.rules import Rules
from webapp.training.lessons.curriculum import RULES
from webapp.training.strategy.exam import ROUNDS_AN_HOUR
from webapp.training.strategy.syllabus import syllabus


class Session(NamedTuple):
    """What some hours of play come to, in bets."""

    rounds: int
    loss: float  # on average
    swing: float  # one standard deviation
    chance_ahead: float


def changed_cells(rules: Rules, rows: Sequence[str]) -> list[tuple[str, str, list[int]]]:
    """List where these rules' chart differs from the lessons': a row, its move, and up cards."""
    taught, own = (chart(each).cells for each in (RULES, rules))
    changes = defaultdict(list)
    for row in rows:
        for up, taught_cell, own_cell in zip(UP_CARDS, taught[row], own[row], strict=True):
            if own_cell.move != taught_cell.move:
                changes[row, own_cell.move].append(up)
    return [(row, move, ups) for (row, move), ups in changes.items()]


def worth(move: str, hand: list[int], up: int) -> float:
    return _advice(hand, up).values[move]


def bust_risk(hand: list[int], up: int) -> float:
    return _advice(hand, up).bust_risk


def dealer_busts(up: int) -> float:
    """Give the chance that the dealer busts from a full shoe, once a blackjack is ruled out."""
    spot = spot_from_cards([(Rank.TEN, None)] * 2, (Rank(up), None), (), RULES)
    shoe = without(full_shoe(spot.rules.decks), up)
    return advise(spot._replace(unseen=shoe, moves=("stand",))).dealer["bust"]


def ten_in_the_hole() -> float:
    return blackjack_chance(1, without(full_shoe(RULES.decks), 1))


def edge(rules: Rules = RULES) -> float:
    return chart(rules).edge


def cost_of_never(move: str) -> float:
    """Work out what it adds to the house edge to play the next best move in place of this one."""
    return sum(
        held.chance * (held.values[move] - sorted(held.values.values())[-2])
        for fact in syllabus(RULES).values()
        if fact.answer == move
        for held in fact.hands
    )


def session(hours: float, rules: Rules = RULES) -> Session:
    rounds = round(hours * ROUNDS_AN_HOUR)
    loss, swing = rounds * edge(rules), SPREAD_PER_BET * sqrt(rounds)
    return Session(rounds, loss, swing, NormalDist(loss, swing).cdf(0))


def _advice(hand: list[int], up: int) -> Advice:
    held = [(Rank(value), None) for value in hand]
    return advise(spot_from_cards(held, (Rank(up), None), (), RULES))
