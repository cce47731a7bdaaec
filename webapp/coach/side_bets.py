"""Each side bet's exact odds from a full shoe, by counting every deal."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from webapp.model.cards import DECK
from webapp.model.choices import Choices
from webapp.model.games.blackjack.side_bets import (
    ODDS,
    PAY_TABLES,
    QUEENS,
    QUEENS_AND_BLACKJACK,
    line_dealt,
)

Values = tuple[int, ...]  # in rising order: of two cards, or with the up card of three


class Odds(NamedTuple):
    chances: dict[str, float]  # by line, highest first

    @property
    def wins(self) -> float:
        return sum(self.chances.values())

    @property
    def edge(self) -> float:
        """Give the house's edge, per unit bet."""
        return 1 - sum(chance * (ODDS[line] + 1) for line, chance in self.chances.items())


@cache
def odds(side_bet: str, decks: int) -> Odds:
    chances = dict.fromkeys(PAY_TABLES[side_bet], 0.0)
    for (line, _), chance in chances_by_values(side_bet, decks).items():
        chances[line] += chance
    return Odds(chances)


def side_edge(rules: Choices) -> float:
    """Give the house edge of a table's side bet, or 0 if it has none."""
    return odds(rules.side_bet, rules.decks).edge if rules.side_bet else 0.0


@cache
def chances_by_values(side_bet: str, decks: int) -> dict[tuple[str, Values], float]:
    """Give the chance of each winning line together with the values of the cards that make it."""
    chances: dict[tuple[str, Values], float] = defaultdict(float)
    for (line, values, copies), deals in _winning_deals(side_bet).items():
        ways = deals * prod(comb(decks, each) for each in copies)
        chances[line, values] += ways / comb(52 * decks, len(values))
    if queens := chances.get((QUEENS, (10, 10))):
        blackjack = 4 * decks * (16 * decks - 2) / comb(52 * decks - 2, 2)  # with two queens out
        chances[QUEENS_AND_BLACKJACK, (10, 10)] = queens * blackjack
        chances[QUEENS, (10, 10)] = queens * (1 - blackjack)
    return dict(chances)


@cache
def _winning_deals(side_bet: str) -> Counter[tuple[str, Values, tuple[int, ...]]]:
    """Count the sets of cards that win: by their line, their values and the copies of each card."""
    deals: Counter[tuple[str, Values, tuple[int, ...]]] = Counter()
    for cards in combinations_with_replacement(DECK, 3 if side_bet == "poker" else 2):
        if line := line_dealt(side_bet, cards[0], cards[1], cards[-1]):
            values = tuple(sorted(card.pips for card in cards))
            deals[line, values, tuple(sorted(Counter(cards).values()))] += 1
    return deals
