"""The chance of each result of a round, for a player who follows the chart."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product
from typing import NamedTuple

import numpy as np

from webapp.coach.engine.dealer import Floats, Ints
from webapp.coach.engine.spot import full_shoe
from webapp.coach.lab import Game
from webapp.coach.lab.shoes import SPARE, shuffled
from webapp.coach.lab.simulator import CARDS_AT_ONCE, Rounds, play
from webapp.coach.once import Once
from webapp.coach.side_bets import Values, chances_by_values
from webapp.model.games.blackjack.rules import CONTINUOUS_SHUFFLE, Rules
from webapp.model.games.blackjack.side_bets import ODDS

TENTHS = 10  # every result is a whole number of tenths of a bet
RESULTS = np.arange(-8 * TENTHS, 8 * TENTHS + 1)  # four doubled hands are the most at stake
FEWEST_ROUNDS = 350_000
ABOUT_EVEN = 0.0005  # a smaller edge could be the sample's error, either way
_ONE_ROUND = 13  # cards; rounds that start this far apart in a shoe hardly overlap


class Sample(NamedTuple):
    by_deal: Floats  # first card by second card by up card by result: the chance of all four
    mean: float  # in bets, with most luck taken out


class Results(NamedTuple):
    """The ways in which a round can end."""

    chances: Floats
    main: Ints  # in tenths of the bet
    side: Ints  # in side bets


def results(rules: Rules, penetration: int, mistakes: float) -> Results:
    """Give a round's results, with the house edge raised by what `mistakes` cost."""
    by_deal, mean = _sample_of(rules, penetration)
    lines = _lines_by_deal(rules.side_bet, rules.decks)
    chances = np.array([np.tensordot(given_deal, by_deal, 3) for given_deal in lines.values()])
    side, main = np.meshgrid(list(lines), RESULTS, indexing="ij")
    can_happen = chances > 0
    chances, main, side = chances[can_happen], main[can_happen], side[can_happen]
    return Results(_tilted(chances, main / TENTHS, mean - mistakes), main, side)


def edge_as_dealt(rules: Rules, penetration: int) -> float:
    """Give the house edge against the chart, with what the cut card adds to a full shoe's."""
    return -_sample_of(rules, penetration).mean


def _sample_of(rules: Rules, penetration: int) -> Sample:
    return sample(Game(rules.main, penetration, indices=False))


def _sample(game: Game) -> Sample:
    """Play many rounds. Each deal is then weighed by its exact chance, to take that luck out."""
    counts, luck = np.zeros((10, 10, 10, len(RESULTS))), 0.0
    for rounds in _rounds(game):
        places = np.rint(rounds.results * TENTHS).astype(np.intp) - RESULTS[0]
        np.add.at(counts, (*rounds.deals, places), 1)
        luck += rounds.luck.sum()
    mean = (counts.sum(axis=(0, 1, 2)) @ RESULTS / TENTHS - luck) / counts.sum()
    given_deal = counts / np.maximum(counts.sum(axis=3, keepdims=True), 1)
    return Sample(given_deal * _deal_chances(game.rules.decks)[..., None], float(mean))


sample = Once(_sample, size=16)


def _rounds(game: Game) -> Iterator[Rounds]:
    decks, played = game.rules.decks, 0
    size, enough = 52 * decks, FEWEST_ROUNDS * max(4 - decks, 1)  # a small shoe has more luck left
    # A continuous shuffler deals one round from a shoe, so each is used again from many places.
    starts = range(0, size, _ONE_ROUND) if game.penetration == CONTINUOUS_SHUFFLE else (0,)
    for seed in count(1):
        cards = shuffled(decks, CARDS_AT_ONCE // (2 * size), np.random.default_rng(seed))
        for start in starts:
            cut = np.hstack([np.roll(cards[:, :size], start, axis=1), cards[:, -SPARE:]])
            for rounds in play(game, cut):
                played += len(rounds.results)
                yield rounds
            if played >= enough:
                return


def _deal_chances(decks: int) -> Floats:
    """Give the chance of each first card, second card and up card."""
    shoe, same, size = np.array(full_shoe(decks)), np.eye(10), 52 * decks
    second, third = shoe - same, shoe - same[:, None] - same
    ways: Floats = shoe[:, None, None] * second[..., None] * third
    return ways / (size * (size - 1) * (size - 2))


@lru_cache(maxsize=32)
def _lines_by_deal(side_bet: str | None, decks: int) -> dict[int, Floats]:
    """Give the chance of each payment of a side bet, given the values of the first three cards.

    Given those, the suits and ranks that decide it have no bearing on how the hand ends.
    """
    winning = chances_by_values(side_bet, decks) if side_bet else {}
    of_values: dict[Values, Floats] = {values: np.zeros((10, 10, 10)) for _, values in winning}
    for deal in product(range(10), repeat=3):
        for cards in (deal[:2], deal):
            if (values := tuple(sorted(card + 1 for card in cards))) in of_values:
                of_values[values][deal] = 1
    lines = {ODDS[line]: np.zeros((10, 10, 10)) for line, _ in winning}
    dealt = _deal_chances(decks)
    for (line, values), chance in winning.items():
        deals = of_values[values]
        lines[ODDS[line]] += deals * chance / np.vdot(deals, dealt)
    return lines | {-1: np.ones((10, 10, 10)) - sum(lines.values())}


def _tilted(chances: Floats, values: Floats, mean: float) -> Floats:
    """Change the chances as little as will give this mean, by Newton's method."""
    for _ in range(8):
        chances = chances / chances.sum()
        gaps = values - chances @ values
        chances = chances * np.exp(gaps * (mean - chances @ values) / (chances @ gaps**2))
    tilted: Floats = chances / chances.sum()
    return tilted
