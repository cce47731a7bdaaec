"""A table, played on many shoes at once.

Tests compare it with the model round by round.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from webapp.coach.counting.ramp import ramp_counts
from webapp.coach.engine.dealer import Floats, Ints
from webapp.coach.lab import Game
from webapp.coach.lab.lookups import lookups, with_indices
from webapp.coach.lab.round import Round, Seat
from webapp.coach.lab.shoes import EVERYWHERE, Cards, Shoes, shuffled
from webapp.coach.lab.tally import Tally
from webapp.model.games.blackjack.rules import last_round_from

CARDS_AT_ONCE = 3_200_000  # with fewer, NumPy's cost for each call shows


class Rounds(NamedTuple):
    """The results of one round from each of these shoes."""

    shoes: Ints
    counts: Ints  # before the deal
    results: Floats  # in bets
    luck: Floats
    deals: tuple[Ints, Ints, Ints]  # the counter's first card and second, and the up card


def batch(game: Game, seed: int) -> Tally:
    """Simulate one batch, of about 400,000 rounds. A fuller table has fewer in a shoe."""
    decks, counts = game.rules.decks, ramp_counts(game.system)
    pairs = CARDS_AT_ONCE * (game.seats + 1) // 2 // (2 * 52 * decks)
    cards = shuffled(decks, pairs, np.random.default_rng(seed))
    rounds, squares = np.zeros(len(counts)), np.zeros(len(counts))
    by_pair = np.zeros((pairs, len(counts) + 1))
    for played in play(game, cards):
        places = played.counts.clip(counts[0], counts[-1]) - counts[0]
        rounds += np.bincount(places, minlength=len(counts))
        squares += np.bincount(places, played.results**2, len(counts))
        row_starts = played.shoes % pairs * by_pair.shape[1]
        np.add.at(by_pair.ravel(), row_starts + places, played.results - played.luck)
        np.add.at(by_pair.ravel(), row_starts + len(counts), 1.0)
    return Tally(game, rounds, by_pair.sum(axis=0)[:-1], squares, by_pair.T @ by_pair)


def play(game: Game, cards: Cards) -> Iterator[Rounds]:
    rules, shoes = game.rules, Shoes(cards, game.system)
    table = lookups(rules)
    strategy = with_indices(rules, game.system) if game.indices else table.chart
    last = last_round_from(shoes.size, game.seats, game.penetration)
    while shoes.begin_round(last):
        counts = shoes.counts(EVERYWHERE)
        seats = [Seat(EVERYWHERE, table.chart, is_own=False) for _ in range(game.others)]
        seats.append(Seat(EVERYWHERE, strategy, is_own=True))
        if game.two_hands_from is not None:
            seats.append(Seat(np.flatnonzero(counts >= game.two_hands_from), strategy, is_own=True))
        dealt = Round(table, shoes, seats)
        results = dealt.play()
        yield Rounds(shoes.numbers, counts, results, shoes.luck, dealt.first_cards)
