"""This module plays one seat on many shoes at once.

Tests compare it with the model round by round.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from webapp.coach.dealer import Floats, Ints
from webapp.coach.lab import Game
from webapp.coach.lab import lookups as table
from webapp.coach.lab.lookups import Lookups, Values, lookups
from webapp.coach.lab.shoes import ACE, Cards, Shoes, shuffled
from webapp.coach.lab.tally import COUNTS, Tally
from webapp.model.games.blackjack.rules import INSURANCE_PAYS, last_round_from, read_rules

CARDS_AT_ONCE = 3_200_000  # with fewer, NumPy's cost for each call shows


class Rounds(NamedTuple):
    """This holds the results of one round from each of these shoes."""

    shoes: Ints
    counts: Ints  # before the deal
    results: Floats  # in bets
    luck: Floats
    deals: tuple[Ints, Ints, Ints]  # the first card, the second and the up card


def batch(game: Game, seed: int) -> Tally:
    """Simulate one batch of about 400,000 rounds."""
    decks = read_rules(game.rules).decks
    pairs = CARDS_AT_ONCE // (2 * 52 * decks)
    cards = shuffled(decks, pairs, np.random.default_rng(seed))
    rounds, squares = np.zeros(len(COUNTS)), np.zeros(len(COUNTS))
    by_shoe = np.zeros((len(cards), len(COUNTS) + 1))
    for played in play(game, cards):
        places = played.counts.clip(COUNTS[0], COUNTS[-1]) - COUNTS[0]
        rounds += np.bincount(places, minlength=len(COUNTS))
        squares += np.bincount(places, played.results**2, len(COUNTS))
        by_shoe[played.shoes, places] += played.results - played.luck
        by_shoe[played.shoes, -1] += 1
    by_pair = by_shoe[:pairs] + by_shoe[pairs:]
    return Tally(rounds, by_pair.sum(axis=0)[:-1], squares, by_pair.T @ by_pair)


def play(game: Game, cards: Cards) -> Iterator[Rounds]:
    rules, shoes = lookups(read_rules(game.rules), game.indices), Shoes(cards)
    last = last_round_from(shoes.size, seats=1, penetration=game.penetration)
    while len(live := np.flatnonzero(shoes.position <= last)):
        shoes.luck[live] = 0
        counts = shoes.true_counts(live)
        dealt = _Round(rules, game.indices, shoes, live)
        results = dealt.play()
        yield Rounds(live, counts, results, shoes.luck[live], dealt.first_cards)


class _Round:
    """This plays one round on each live shoe.

    Its arrays have an entry for each, and `at` picks some.
    """

    def __init__(self, rules: Lookups, uses_indices: bool, shoes: Shoes, live: Ints) -> None:
        self._table, self._uses_indices, self._shoes, self._live = rules, uses_indices, shoes, live
        after, dealer_after, worths = rules.after, rules.dealer_after, rules.worths
        first = shoes.draw(live, np.tile(worths.first_card, (len(live), 1)))
        hand = after[table.EMPTY][first]
        self._up = shoes.draw(live, _rows(worths.up_card, hand))
        self._dealer = dealer_after[table.EMPTY][self._up]
        second = shoes.draw(live, _rows(worths.second_card, self._up, hand))
        hand, self.first_cards = after[hand, second], (first, second, self._up)
        self._hole = None
        if rules.rules.peeks:
            self._hole = shoes.draw(live, _rows(worths.hole_card, self._up, hand))
            self._dealer = dealer_after[self._dealer, self._hole]
        self._hands = np.zeros((rules.rules.split_hands, len(live)), np.intp)
        self._hands[0] = hand
        self._hand_count = np.ones(len(live), np.intp)

    def play(self) -> Floats:
        under_an_ace = np.flatnonzero(self._up == ACE)
        insured = under_an_ace[self._counts(under_an_ace) >= self._table.insures_from]
        tens = self._shoes.tens_shares(self._live[insured], self._face_down(insured))
        goes_on = ~self._table.dealer_blackjack[self._dealer]
        for number in range(len(self._hands)):
            self._play_hand(number, np.flatnonzero(goes_on & (self._hand_count > number)))
        self._play_dealer()
        results = np.zeros(len(self._live))
        for number, at in self._hands_among(np.arange(len(results))):
            results[at] += self._table.pays[self._dealer[at], self._hands[number, at]]
        if not self._table.rules.blackjack_takes_all:  # it takes only the first bet
            at = np.flatnonzero(self._table.dealer_blackjack[self._dealer])
            results[at] = np.maximum(self._table.pays[self._dealer[at], self._hands[0, at]], -1)
        has_blackjack = self._table.dealer_blackjack[self._dealer[insured]]
        results[insured] += np.where(has_blackjack, INSURANCE_PAYS, -1) / 2
        self._shoes.luck[self._live[insured]] += (has_blackjack - tens) * (INSURANCE_PAYS + 1) / 2
        return results

    def _face_down(self, at: Ints) -> Ints | None:
        return None if self._hole is None else self._hole[at]

    def _counts(self, at: Ints) -> Ints:
        if not self._uses_indices:
            return np.zeros(len(at), np.intp)
        return self._shoes.true_counts(self._live[at], self._face_down(at))

    def _play_hand(self, number: int, at: Ints) -> None:
        hands, worths = self._hands[number], self._table.worths

        def draw(at: Ints, worths: Values, after: Ints) -> None:
            hands[at] = after[hands[at], self._shoes.draw(self._live[at], worths)]

        while len(at):
            counts = self._counts(at).clip(table.COUNTS[0], table.COUNTS[-1]) - table.COUNTS[0]
            has_room = (self._hand_count[at] < len(self._hands)).astype(np.intp)
            moves = self._table.moves[counts, has_room, self._up[at], hands[at]]
            hands[at[moves == table.SURRENDER]] = table.SURRENDERED
            if len(doubling := at[moves == table.DOUBLE]):
                of_a_card = _rows(worths.double, self._dealer[doubling], hands[doubling])
                draw(doubling, of_a_card, self._table.after_double)
            splitting = at[moves == table.SPLIT]
            hands[splitting], new = self._table.after_split[hands[splitting]].T
            self._hands[self._hand_count[splitting], splitting] = new
            self._hand_count[splitting] += 1
            at = at[(moves == table.HIT) | (moves == table.SPLIT)]
            draw(
                at, _rows(worths.hit, self._up[at], self._dealer[at], hands[at]), self._table.after
            )

    def _play_dealer(self) -> None:
        at = np.arange(len(self._live))
        if self._hole is None:
            self._draw_for_dealer(at)
        is_contested = np.zeros(len(at), bool)
        for number, own in self._hands_among(at):
            is_contested[own] |= self._table.awaits_dealer[self._hands[number, own]]
        at = at[is_contested]
        while len(at := at[self._table.dealer_draws[self._dealer[at]]]):
            self._draw_for_dealer(at)

    def _draw_for_dealer(self, at: Ints) -> None:
        def worth_to(number: int, at: Ints) -> Values:
            return _rows(self._table.worths.dealer, self._dealer[at], self._hands[number, at])

        worths = worth_to(0, at)
        for number, own in self._hands_among(at, first=1):
            worths[own] += worth_to(number, at[own])
        cards = self._shoes.draw(self._live[at], worths)
        self._dealer[at] = self._table.dealer_after[self._dealer[at], cards]

    def _hands_among(self, at: Ints, first: int = 0) -> Iterator[tuple[int, Ints]]:
        """Yield each hand number, with the entries of `at` that have a hand of that number."""
        counts = self._hand_count[at]
        for number in range(first, counts.max()):
            yield number, np.flatnonzero(counts > number)


def _rows(worths: Values, *places: Ints) -> Values:
    """Give `worths[places]`, several times as fast as indexing does."""
    return worths.reshape(-1, 10).take(np.ravel_multi_index(places, worths.shape[:-1]), 0)
