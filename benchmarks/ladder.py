"""Each of the duel's computers against the one below, through the real model."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

from webapp.coach.duel.levels import LEVELS
from webapp.coach.duel.review import review
from webapp.model import duel
from webapp.model.games import blackjack
from webapp.model.money import CHIP
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe

DUELS = 4000


def play_round(opening, players, seed):
    """`players` are in this round's order."""
    first = int(players[0].choice(opening))
    bets = first, int(players[1].choice(opening.after_bets(first)))
    seats = tuple(Seat("", chips=duel.BUY_IN, bet=bet * CHIP) for bet in bets)
    state, moves = blackjack.start(Record(seats, duel.RULES.text), Shoe(seed, duel.RULES.decks)), []
    while blackjack.legal_moves(state):
        moves.append(players[state.seat].choice(opening.at_the_table(state)))
        state = blackjack.apply(state, Move(moves[-1]))
    return duel.Deal(bets, tuple(blackjack.round_result(state).cards), tuple(moves))


def play(players, chance, length=duel.ROUNDS[0]):
    position, deals = duel.Position(length, 0), []
    for number in range(length):
        deals.append(
            play_round(position, players[:: -1 if number % 2 else 1], str(chance.random()))
        )
        position = duel.replayed(position, deals[-1]).then
    return review(duel.Duel(deals=tuple(deals)), length)


def meet(one, other, duels, chance):
    """For each duel, the first's result and what each gave away. They take turns in seat 1."""
    for count in range(duels):
        own, theirs = (2, 1) if count % 2 else (1, 2)
        played = play([other, one] if count % 2 else [one, other], chance)
        yield played.end if own == 1 else 1 - played.end, played.gave(own), played.gave(theirs)


def main():
    print(
        "| duel | won | won, with luck taken out | points given away by each |\n|---|---|---|---|"
    )
    for level in list(LEVELS)[1:]:
        one, other = LEVELS[level], LEVELS[level - 1]
        won, own, theirs = zip(*meet(one, other, DUELS, Random(level)), strict=True)
        by_skill = [0.5 + given - gave for gave, given in zip(own, theirs, strict=True)]
        shares = (f"{fmean(s):.1%} ± {stdev(s) / sqrt(DUELS):.1%}" for s in (won, by_skill))
        names = f"{one.name} against {other.name}".replace("Computer ", "")
        gave = f"{100 * fmean(own):.1f}, {100 * fmean(theirs):.1f}"
        print(f"| {names} | {' | '.join(shares)} | {gave} |", flush=True)


if __name__ == "__main__":
    main()
