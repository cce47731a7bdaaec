"""Play the coach's strategy through the real model, to compare with the computed edge.

Every round is the first of a full shoe, as the computed edge assumes.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from math import sqrt
from random import Random

from webapp.coach.chart.cells import house_edge
from webapp.coach.engine.advice import advise
from webapp.coach.engine.spot import full_shoe, spot_at_table, without
from webapp.model.cards import DECK
from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules
from webapp.model.record import Move, Record, Seat

ROUNDS = 3_000_000
TABLES = ("", "decks=1&soft17=hit&blackjack_pays=6:5&resplit_aces=yes&hole_card=none")


class QuickShoe:
    """This shoe is shuffled only as far as it is dealt, since SHA-256 would be slow."""

    def __init__(self, decks, generator):
        self.cards, self.generator = list(DECK * decks), generator
        self.size, self.shuffled = len(self.cards), 0

    def values_left(self, position):
        return [0] * 10  # the moves are chosen for a full shoe

    def deal(self, start, count):
        for place in range(self.shuffled, start + count):
            other = self.generator.randrange(place, self.size)
            self.cards[place], self.cards[other] = self.cards[other], self.cards[place]
        self.shuffled = max(self.shuffled, start + count)
        return tuple(self.cards[start : start + count])


@cache
def best_move(spot, is_split):
    """Choose from the hand's own cards and the up card, as the edge assumes."""
    gone = (*spot.hand, spot.up, *((is_split,) if is_split else ()))
    values = advise(spot._replace(unseen=without(full_shoe(spot.rules.decks), *gone))).values
    return Move(max(values, key=values.get))


def play(rules, rounds=ROUNDS):
    record, shoe = Record((Seat("Ann"),), rules), QuickShoe(Rules.parse(rules).decks, Random(1))
    total = squares = 0.0
    for _ in range(rounds):
        shoe.shuffled = 0
        state = blackjack.start(record, shoe)
        while state.phase != "over":
            hand, move = state.boxes[0].hands[state.hand], Move("decline")
            if state.phase == "play":
                spot = spot_at_table(blackjack.view(state), state.rules)._replace(unseen=())
                move = best_move(spot, hand.from_split and hand.cards[0].pips)
            state = blackjack.apply(state, move)
        gain = blackjack.round_result(state).results[0].net / record.seats[0].bet
        total, squares = total + gain, squares + gain * gain
    return -total / rounds, sqrt(squares / rounds - (total / rounds) ** 2) / sqrt(rounds)


def main():
    with ProcessPoolExecutor(2) as pool:
        for rules, (played, error) in zip(TABLES, pool.map(play, TABLES), strict=True):
            computed = house_edge(Rules.parse(rules))
            gap = abs(played - computed) / error
            print(
                f"{rules or 'defaults'}: computed {computed:.3%}, played {played:.3%} ± {error:.3%}"
            )
            if gap > 3:
                sys.exit(f"They are {gap:.1f} standard errors apart.")


if __name__ == "__main__":
    main()
