"""This module lists the decisions that the chart leads to from a full shoe, before any split."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from webapp.coach.chart import DEALS, move_among, opening
from webapp.coach.engine import blackjack_chance
from webapp.coach.spot import Counts, full_shoe, without
from webapp.coach.tree import Hands, best_play, payoffs
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import Rules

MOST_CARDS = 4  # longer hands are under one decision in fifty
Chances = dict[tuple[int, ...], float]  # by hand, before the dealer peeks


class Held(NamedTuple):
    cards: tuple[int, ...]  # in an order in which they could arrive
    chance: float  # of this decision, in a round
    values: dict[str, float]
    move: str  # the chart's


def hands_against(up: int, rules: Rules) -> Iterator[Held]:
    shoe = without(full_shoe(rules.decks), up)
    hands = Hands(())
    paid = payoffs(hands, shoe, up, rules)
    hit = best_play(hands, paid)[0]

    def valued(cards: tuple[int, ...], chance: float) -> Held:
        node = 0
        for card in cards:
            node = hands.after[card - 1, node]
        scaled = {"hit": float(hit[node]), "stand": float(paid.stand[node])}
        if len(cards) == 2:
            scaled = opening(rules, up, (cards[0], cards[1])).values
        cases = 1 - blackjack_chance(up, without(shoe, *cards)) if rules.peeks else 1.0
        values = {move: value / cases for move, value in scaled.items()}
        return Held(cards, chance * cases, values, move_among(values, cards, up, rules))

    up_chance = (shoe[up - 1] + 1) / (sum(shoe) + 1)
    chances: Chances = {hand: up_chance * opening(rules, up, hand).chance for hand in DEALS}
    while chances:
        level = [valued(cards, chance) for cards, chance in chances.items() if count(cards)[0] < 21]
        yield from level
        to_hit = [held for held in level if held.move == "hit" and len(held.cards) < MOST_CARDS]
        chances = _after_a_card({held.cards: chances[held.cards] for held in to_hit}, shoe)


def _after_a_card(chances: Chances, shoe: Counts) -> Chances:
    """Deal one more card to each hand. The same cards in another order count as one hand."""
    orders: dict[tuple[int, ...], tuple[int, ...]] = {}
    after: Chances = defaultdict(float)
    for cards, chance in chances.items():
        left = without(shoe, *cards)
        for value, copies in enumerate(left, 1):
            if copies:
                drawn = (*cards, value)
                after[orders.setdefault(tuple(sorted(drawn)), drawn)] += chance * copies / sum(left)
    return after
