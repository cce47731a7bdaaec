"""The decisions that the chart leads to from a full shoe.

Of the hands that a split makes, it has only the free ones, which have rows of their own.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from webapp.coach.chart.cells import move_among
from webapp.coach.chart.rows import DEALS, UP_CARDS, row_of, section_of
from webapp.coach.engine.full_shoe import dealing, valued
from webapp.coach.engine.spot import Counts, full_shoe, without
from webapp.model.games.blackjack.hand import count
from webapp.model.games.blackjack.rules import Rules

MOST_CARDS = 4  # longer hands are under one decision in fifty
Chances = dict[tuple[int, ...], float]  # by hand, before the dealer peeks


class Held(NamedTuple):
    cards: tuple[int, ...]  # in an order in which they could arrive
    chance: float  # of this decision, in a round
    values: dict[str, float]
    move: str  # the chart's
    row: str


def hands_against(up: int, rules: Rules) -> Iterator[Held]:
    shoe = without(full_shoe(rules.decks), up)
    up_chance = (shoe[up - 1] + 1) / (sum(shoe) + 1)
    given_up = dealing(full_shoe(rules.decks), tuple(DEALS))[0][:, UP_CARDS.index(up)]
    deals = dict(zip(DEALS, (up_chance * given_up).tolist(), strict=True))
    free_pairs = {}
    for held in _decisions(deals, up, rules, is_free=False):
        yield held
        if held.move == "split" and rules.splits_free(held.cards[0]):
            free_pairs[held.cards] = deals[held.cards]
    yield from _decisions(_free_hands(free_pairs, shoe, rules), up, rules, is_free=True)


def _decisions(chances: Chances, up: int, rules: Rules, is_free: bool) -> Iterator[Held]:
    """Yield these hands, and then those that hitting by the chart turns them into."""
    shoe, column = without(full_shoe(rules.decks), up), UP_CARDS.index(up)
    most_cards = rules.charlie - 1 if rules.charlie else MOST_CARDS

    def decision(cards: tuple[int, ...], chance: float) -> Held:
        figures = valued(rules, (tuple(sorted(cards)),), is_free, None)
        cases = figures.cases.item(column)
        worths = {move: own.item(column) / cases for move, own in figures.values.items()}
        values = {move: worth for move, worth in worths.items() if worth > -inf}
        move = move_among(values, cards, up, rules, is_free)
        row = row_of(cards, section_of(cards, rules, is_free))
        return Held(cards, chance * cases, values, move, row)

    while chances:
        level = [decision(*each) for each in chances.items() if count(each[0])[0] < 21]
        yield from level
        to_hit = [held for held in level if held.move == "hit" and len(held.cards) < most_cards]
        chances = _after_a_card({held.cards: chances[held.cards] for held in to_hit}, shoe)


def _free_hands(pairs: Chances, shoe: Counts, rules: Rules) -> Chances:
    """Deal a second card to the free hand of each of these pairs, if it then has a choice."""
    cards = {pair[:1]: chance for pair, chance in pairs.items()}
    if not rules.hits_split_aces:
        cards.pop((1,), None)
    return _after_a_card(cards, shoe)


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
