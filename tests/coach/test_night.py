"""Compare a night's chances with exact sums over every way that it can go."""

from collections import defaultdict
from random import Random

import numpy as np
import pytest

from webapp.coach import judge
from webapp.coach.night import SYSTEMS, Night, walk
from webapp.coach.night.results import results
from webapp.coach.side_bets import odds
from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe

NIGHT = Night(Rules(), 75, bet=10, side=0, cash=65, rounds=9, betting="flat", max_bet=35)


def next_bet(night, asked, wins, result):
    """Give the next bet that a system asks for, and the wins in a row."""
    if night.betting == "flat" or result == 0:
        return asked, wins
    if night.betting == "martingale":
        return (min(2 * asked, night.max_bet) if result < 0 else night.bet), 0
    return (2 * asked, wins + 1) if result > 0 and wins < 2 else (night.bet, 0)


def exactly(night):
    """Give the chance of each amount of cash at the end."""
    ends = list(zip(*(part.tolist() for part in results(*night[:2], night.mistakes)), strict=True))
    states = {(night.cash, night.bet, 0): 1.0}
    for _ in range(night.rounds):
        after = defaultdict(float)
        for (cash, asked, wins), chance in states.items():
            stake = min(asked, night.max_bet, cash)
            for share, main, side in ends if cash >= night.bet else [(1, 0, 0)]:
                gain = stake * main / 10 + side * min(night.side, cash - stake)
                if chance * share > 1e-8:
                    after[round(cash + gain, 6), *next_bet(night, asked, wins, main)] += (
                        chance * share
                    )
        states = after
    return [(cash, chance) for (cash, *_), chance in states.items()]


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    "night",
    [
        *(NIGHT._replace(betting=name) for name in SYSTEMS),
        NIGHT._replace(rules=Rules.parse("side_bet=pairs"), side=5, rounds=5),
        NIGHT._replace(bet=0.7, cash=2.1, mistakes=0.05),
    ],
    ids=str,
)
def test_the_chances_are_those_of_every_way_that_a_night_can_go(night):
    outcome, endings = walk.play(night), exactly(night)
    assert outcome.broke == pytest.approx(sum(p for c, p in endings if c < night.bet), abs=0.009)
    assert outcome.ahead == pytest.approx(sum(p for c, p in endings if c > night.cash), abs=0.009)
    assert outcome.paths[:, -1] == pytest.approx(outcome.endings[: walk.PATHS])


def test_the_cash_that_lasts_is_the_least_that_does():
    night = NIGHT._replace(rounds=320)
    cash = walk.cash_that_lasts(night)
    more, less = (walk.play(night._replace(cash=cash + extra)).broke for extra in (10, -20))
    assert more < 0.05 < less


@pytest.mark.parametrize("betting", SYSTEMS)
def test_every_system_loses_the_same_share_of_what_it_bets(betting):
    outcome = walk.play(NIGHT._replace(cash=300, rounds=160, betting=betting, mistakes=0.1))
    assert -outcome.endings.mean() / outcome.total_bet == pytest.approx(0.1035, abs=0.003)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("side_bet", ["pairs", "poker", "twenty"])
def test_a_side_bet_has_its_exact_edge(side_bet):
    chances, _, side = results(Rules().but(side_bet=side_bet), 75, 0.0)
    assert -chances @ side == pytest.approx(odds(side_bet, 6).edge, abs=0.003)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["decks=8", "charlie=5", "dealer_22=pushes&free_bets=yes"])
def test_with_a_continuous_shuffler_a_round_is_worth_the_edge_of_a_full_shoe(rules):
    chances, main, _ = results(Rules.parse(rules), 0, 0.0)
    assert -chances @ main / 10 == pytest.approx(judge.edge(Rules.parse(rules)), abs=0.0008)


@pytest.mark.slow
def test_a_side_bet_goes_with_its_hand_as_it_does_in_the_model():
    """A twenty mostly wins its hand too, which widens a night's swings."""
    rules, chance, both = Rules.parse("decks=1&side_bet=twenty"), Random(1), []
    for _ in range(6000):
        record = Record((Seat("", side=100),), rules.text)
        state = blackjack.start(record, Shoe(str(chance.random()), 1))
        while blackjack.legal_moves(state):
            state = blackjack.apply(state, Move(judge.by_the_chart(blackjack.view(state), rules)))
        [result] = blackjack.round_result(state).results
        both.append(result.side_net > 0 and result.net > result.side_net)
    chances, main, side = results(rules, 75, 0.0)
    assert chances[(main > 0) & (side > 0)].sum() == pytest.approx(np.mean(both), abs=0.012)
