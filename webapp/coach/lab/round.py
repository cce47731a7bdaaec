"""One round on each of many shoes.

Its arrays have an entry for each of those shoes, and `at` picks some of them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.coach.engine.dealer import Floats, Ints
from webapp.coach.lab import lookups as table
from webapp.coach.lab.lookups import Lookups, Strategy, Values
from webapp.coach.lab.shoes import ACE, EVERYWHERE, Places, Shoes
from webapp.model.games.blackjack.rules import INSURANCE_PAYS


class Seat(NamedTuple):
    at: Places  # where it plays this round
    strategy: Strategy
    is_own: bool  # only the counter's own seats have results and luck


class _Box:
    """A box holds a seat's hands. Where the seat does not play, it has none."""

    def __init__(self, seat: Seat, shoes: int, most_hands: int) -> None:
        self.at, self.strategy, self.is_own = seat
        self.hands = np.full((most_hands, shoes), table.NO_HAND)
        self.held = np.zeros(shoes, np.int8)
        self.hands[0, self.at], self.held[self.at] = table.EMPTY, 1

    def sum_of(self, figures: NDArray[Any], at: Places, rows: Ints) -> NDArray[Any]:
        """Add up its hands' figures. `rows` says where those start for each shoe in `at`."""
        total: NDArray[Any] = figures.take(rows + self.hands[0][at], 0)
        if len(split := np.flatnonzero(self.held[at] > 1)):
            later = self.hands[1:].take(split if isinstance(at, slice) else at[split], 1)
            total[split] += figures.take(rows[split] + later, 0).sum(axis=0, dtype=total.dtype)
        return total


class Round:
    def __init__(self, lookups: Lookups, shoes: Shoes, seats: Sequence[Seat]) -> None:
        self._table, self._shoes, self._kinds = lookups, shoes, len(lookups.hands)
        self._boxes = [_Box(seat, len(shoes), lookups.rules.split_hands) for seat in seats]
        self._own = [box for box in self._boxes if box.is_own]
        worths, self._bands = lookups.worths, shoes.bands()
        self._up_rows = np.zeros(len(shoes), np.intp)  # where each up card's hands start in a table
        firsts = {box: self._draw(box, box.at, worths.first_card) for box in self._boxes}
        self._up = shoes.draw(EVERYWHERE, self._to_the_counter(worths.up_card, self._up_rows))
        self._up_rows = self._up * self._kinds
        self._dealer = lookups.dealer_after[table.EMPTY_DEALER].take(self._up)
        seconds = {box: self._draw(box, box.at, worths.second_card) for box in self._boxes}
        self.first_cards = firsts[self._own[0]], seconds[self._own[0]], self._up
        self._hole = None
        if lookups.rules.peeks:
            self._hole = shoes.draw(EVERYWHERE, self._to_the_counter(worths.peek, self._up_rows))
            self._dealer = lookups.dealer_after.take(self._dealer * 10 + self._hole)

    def play(self) -> Floats:
        """Play the round out, and give what the counter wins, in bets."""
        insured, tens = self._insurance()
        goes_on = ~self._table.dealer_blackjack.take(self._dealer)
        for box in self._boxes:
            at = np.flatnonzero(goes_on & (box.held > 0))
            for number in range(len(box.hands)):
                self._play_hand(box, number, at)
                at = at[box.held[at] > number + 1]
        self._play_dealer(goes_on)
        results: Floats = np.sum([self._paid(box) for box in self._own], axis=0)
        has_blackjack = self._table.dealer_blackjack[self._dealer[insured]]
        staked = sum(box.held[insured] > 0 for box in self._own) / 2
        results[insured] += np.where(has_blackjack, INSURANCE_PAYS, -1) * staked
        self._shoes.luck[insured] += (has_blackjack - tens) * (INSURANCE_PAYS + 1) * staked
        return results

    def _insurance(self) -> tuple[Ints, Floats]:
        """Find where the counter insures, and the chance there that it pays."""
        under_an_ace = np.flatnonzero(self._up == ACE)
        counts = self._shoes.counts(under_an_ace, self._hole)
        insured = under_an_ace[counts >= self._own[0].strategy.insures_from]
        return insured, self._shoes.tens_shares(insured, self._hole)

    def _paid(self, box: _Box) -> Floats:
        pays = self._table.pays
        paid = box.sum_of(pays.ravel(), EVERYWHERE, self._dealer * self._kinds)
        if not self._table.rules.blackjack_takes_all:  # it takes only the first bet
            at = np.flatnonzero(self._table.dealer_blackjack.take(self._dealer))
            paid[at] = np.maximum(pays[self._dealer[at], box.hands[0, at]], -1)
        return paid

    def _moves(self, box: _Box, number: int, at: Ints) -> NDArray[np.int8]:
        counts, moves, goes_by_count, _ = box.strategy
        is_full = box.held[at] == len(box.hands)
        spots = self._up_rows[at] + box.hands[number][at]
        spots[is_full] += moves[0, 0].size
        if len(counted := np.flatnonzero(goes_by_count.take(spots))):
            working = self._shoes.counts(at[counted], self._hole).clip(counts[0], counts[-1])
            spots[counted] += (working - counts[0]) * moves[0].size
        chosen: NDArray[np.int8] = moves.take(spots)
        return chosen

    def _play_hand(self, box: _Box, number: int, at: Ints) -> None:
        hands = box.hands[number]
        while len(at):
            moves = self._moves(box, number, at)
            acting = np.flatnonzero(moves != table.STAND)
            at, moves = at[acting], moves[acting]
            if len(splitting := at[moves == table.SPLIT]):
                box.hands[box.held[splitting], splitting] = self._table.split_off[hands[splitting]]
                box.held[splitting] += 1
            hands[at] = self._table.after_move.take(hands[at] * len(table.MOVES) + moves)
            at = at[moves != table.SURRENDER]
            self._draw(box, at, self._table.worths.drawn, number)

    def _draw(self, box: _Box, at: Places, worths: Values, number: int = 0) -> Ints:
        """Deal a card to one of a box's hands. `worths` goes by up card and hand."""
        hands, of_a_card = box.hands[number][at], None
        if box.is_own:
            of_a_card = worths.take(self._band_rows(worths, at) + self._up_rows[at] + hands, 0)
        cards = self._shoes.draw(at, of_a_card)
        box.hands[number][at] = self._table.after.take(hands * 10 + cards)
        return cards

    def _play_dealer(self, goes_on: NDArray[np.bool_]) -> None:
        if self._hole is None:
            self._draw_for_dealer(EVERYWHERE)
        else:
            self._turn_over(self._hole, np.flatnonzero(goes_on & ~self._shoes.is_dry))
        is_contested, anywhere = np.zeros_like(goes_on), np.zeros_like(self._up)
        for box in self._boxes:
            is_contested |= box.sum_of(self._table.awaits_dealer, EVERYWHERE, anywhere)
        at = np.flatnonzero(is_contested)
        while len(at := at[np.flatnonzero(self._table.dealer_draws.take(self._dealer[at]))]):
            self._draw_for_dealer(at)

    def _turn_over(self, hole: Ints, at: Ints) -> None:
        """Only now is there luck in which card it is: any unseen one that makes no blackjack."""
        among = self._shoes.unseen(at, hole) * self._table.passes_the_peek.take(self._up[at], 0)
        showing = self._table.dealer_after[table.EMPTY_DEALER].take(self._up[at])
        worths = self._to_the_counter(self._table.worths.dealer, showing * self._kinds, at)
        self._shoes.add_luck(at, hole[at], among, worths)

    def _draw_for_dealer(self, at: Places) -> None:
        dealer = self._dealer[at]
        of_a_card = self._to_the_counter(self._table.worths.dealer, dealer * self._kinds, at)
        cards = self._shoes.draw(at, of_a_card)
        self._dealer[at] = self._table.dealer_after.take(dealer * 10 + cards)

    def _to_the_counter(self, worths: Values, rows: Ints, at: Places = EVERYWHERE) -> Values:
        """Add up what a card of the dealer's is worth to each of the counter's hands."""
        rows = rows + self._band_rows(worths, at)
        first, *others = (box.sum_of(worths, at, rows) for box in self._own)
        return sum(others, first)

    def _band_rows(self, worths: Values, at: Places) -> Ints:
        return self._bands[at] * (len(worths) // len(table.BANDS))
