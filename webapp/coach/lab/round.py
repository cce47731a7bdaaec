"""One round on each of many shoes.

Its arrays have an entry for each of those shoes, and `at` picks some of them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from webapp.coach.engine.dealer import Floats, Ints
from webapp.coach.lab import lookups as table
from webapp.coach.lab.lookups import Lookups, Strategy, Values
from webapp.coach.lab.shoes import ACE, Shoes
from webapp.model.games.blackjack.rules import INSURANCE_PAYS


class Seat(NamedTuple):
    at: Ints  # where it plays this round
    strategy: Strategy
    is_own: bool  # only the counter's own seats have results and luck


class _Box:
    """A box holds a seat's hands. Where the seat does not play, it has none."""

    def __init__(self, seat: Seat, shoes: int, most_hands: int) -> None:
        self.at, self.strategy, self.is_own = seat
        self.hands = np.zeros((most_hands, shoes), np.intp)
        self.held = np.zeros(shoes, np.intp)
        self.held[self.at] = 1

    def hands_among(self, at: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Yield for each hand in turn the places in `at` that have such a hand, and those hands."""
        held = self.held[at]
        for number in range(held.max(initial=0)):
            places = np.flatnonzero(held > number)
            yield places, self.hands[number][at[places]]


class Round:
    def __init__(self, lookups: Lookups, shoes: Shoes, live: Ints, seats: Sequence[Seat]) -> None:
        self._table, self._shoes, self._live = lookups, shoes, live
        self._everywhere = np.arange(len(live))
        self._boxes = [_Box(seat, len(live), lookups.rules.split_hands) for seat in seats]
        self._own = [box for box in self._boxes if box.is_own]
        worths, dealer_after = lookups.worths, lookups.dealer_after
        firsts = {box: self._draw(box, box.at, worths.first_card) for box in self._boxes}
        self._up = shoes.draw(live, self._worth_to_the_counter(self._everywhere, worths.up_card))
        self._dealer = dealer_after[table.EMPTY][self._up]
        seconds = {box: self._draw(box, box.at, worths.second_card, self._up) for box in firsts}
        self.first_cards = firsts[self._own[0]], seconds[self._own[0]], self._up
        self._hole = None
        if lookups.rules.peeks:
            of_a_card = self._worth_to_the_counter(self._everywhere, worths.hole_card, self._up)
            self._hole = shoes.draw(live, of_a_card)
            self._dealer = dealer_after[self._dealer, self._hole]

    def play(self) -> Floats:
        """Play the round out, and give what the counter wins, in bets."""
        insured, tens = self._insurance()
        goes_on = ~self._table.dealer_blackjack[self._dealer]
        for box in self._boxes:
            for number in range(len(box.hands)):
                self._play_hand(box, number, np.flatnonzero(goes_on & (box.held > number)))
        self._play_dealer()
        results = np.zeros(len(self._live))
        for box in self._own:
            results += self._paid(box)
        has_blackjack = self._table.dealer_blackjack[self._dealer[insured]]
        staked = sum(box.held[insured] > 0 for box in self._own) / 2
        results[insured] += np.where(has_blackjack, INSURANCE_PAYS, -1) * staked
        luck = (has_blackjack - tens) * (INSURANCE_PAYS + 1) * staked
        self._shoes.luck[self._live[insured]] += luck
        return results

    def _insurance(self) -> tuple[Ints, Floats]:
        """Find where the counter insures, and the chance there that it pays."""
        under_an_ace = np.flatnonzero(self._up == ACE)
        insured = under_an_ace[self._counts(under_an_ace) >= self._own[0].strategy.insures_from]
        return insured, self._shoes.tens_shares(self._live[insured], self._face_down(insured))

    def _paid(self, box: _Box) -> Floats:
        paid, pays = np.zeros(len(self._live)), self._table.pays
        for at, hands in box.hands_among(self._everywhere):
            paid[at] += pays[self._dealer[at], hands]
        if not self._table.rules.blackjack_takes_all:  # it takes only the first bet
            at = box.at[self._table.dealer_blackjack[self._dealer[box.at]]]
            paid[at] = np.maximum(pays[self._dealer[at], box.hands[0, at]], -1)
        return paid

    def _face_down(self, at: Ints) -> Ints | None:
        return None if self._hole is None else self._hole[at]

    def _counts(self, at: Ints) -> Ints:
        return self._shoes.counts(self._live[at], self._face_down(at))

    def _moves(self, box: _Box, hands: Ints, at: Ints) -> Ints:
        counts, moves, _ = box.strategy
        has_room = (box.held[at] < len(box.hands)).astype(np.intp)
        place = self._counts(at).clip(counts[0], counts[-1]) - counts[0] if counts[1:] else 0
        chosen: Ints = moves[place, has_room, self._up[at], hands[at]]
        return chosen

    def _play_hand(self, box: _Box, number: int, at: Ints) -> None:
        hands, worths = box.hands[number], self._table.worths
        while len(at):
            moves = self._moves(box, hands, at)
            hands[at[moves == table.SURRENDER]] = table.SURRENDERED
            if len(doubling := at[moves == table.DOUBLE]):
                self._draw(box, doubling, worths.double, self._dealer, number=number, doubles=True)
            splitting = at[moves == table.SPLIT]
            hands[splitting], new = self._table.after_split[hands[splitting]].T
            box.hands[box.held[splitting], splitting] = new
            box.held[splitting] += 1
            at = at[(moves == table.HIT) | (moves == table.SPLIT)]
            self._draw(box, at, worths.hit, self._up, self._dealer, number=number)

    def _draw(
        self, box: _Box, at: Ints, worths: Values, *by: Ints, number: int = 0, doubles: bool = False
    ) -> Ints:
        """Deal a card to one of a box's hands. `worths` goes by those arrays, and then the hand."""
        hands = box.hands[number][at]
        of_a_card = _rows(worths, *(each[at] for each in by), hands) if box.is_own else None
        cards = self._shoes.draw(self._live[at], of_a_card)
        after = self._table.after_double if doubles else self._table.after
        box.hands[number][at] = after[hands, cards]
        return cards

    def _play_dealer(self) -> None:
        if self._hole is None:
            self._draw_for_dealer(self._everywhere)
        is_contested = np.zeros(len(self._live), bool)
        for box in self._boxes:
            for at, hands in box.hands_among(self._everywhere):
                is_contested[at] |= self._table.awaits_dealer[hands]
        at = np.flatnonzero(is_contested)
        while len(at := at[self._table.dealer_draws[self._dealer[at]]]):
            self._draw_for_dealer(at)

    def _draw_for_dealer(self, at: Ints) -> None:
        of_a_card = self._worth_to_the_counter(at, self._table.worths.dealer, self._dealer)
        cards = self._shoes.draw(self._live[at], of_a_card)
        self._dealer[at] = self._table.dealer_after[self._dealer[at], cards]

    def _worth_to_the_counter(self, at: Ints, worths: Values, *by: Ints) -> Values:
        """Add up what a card of the dealer's is worth to each of the counter's hands."""
        given = [each[at] for each in by]
        (_, first_hands), *later = (hand for box in self._own for hand in box.hands_among(at))
        total = _rows(worths, *given, first_hands)
        for places, hands in later:
            total[places] += _rows(worths, *(each[places] for each in given), hands)
        return total


def _rows(worths: Values, *places: Ints) -> Values:
    """Give `worths[places]`, several times as fast as indexing does."""
    return worths.reshape(-1, 10).take(np.ravel_multi_index(places, worths.shape[:-1]), 0)
