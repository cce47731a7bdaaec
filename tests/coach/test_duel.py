"""The duel's solution, against itself a round later and against the real model."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from benchmarks import ladder
from webapp.coach.duel import odds, table, values
from webapp.coach.duel.levels import LEVELS
from webapp.coach.duel.review import judge, mattered_most
from webapp.coach.duel.round import Round
from webapp.model import duel
from webapp.model.cards import DECK
from webapp.model.duel import BETS, SECOND, Position
from webapp.model.games import blackjack
from webapp.model.money import CHIP
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe

PERFECT = LEVELS[5]


def is_near(samples, expected):
    return abs(fmean(samples) - expected) <= 4 * stdev(samples) / sqrt(len(samples)) + 1e-4


def test_the_table_is_small_enough_to_ship():
    assert table.FILE.stat().st_size < 2_000_000


@pytest.mark.parametrize("rounds", range(1, 11))
def test_entries_follow_from_the_round_after(rounds):
    first, second = Random(rounds).choices(BETS, k=2)
    again = Round(table.after(rounds), first // 10, second // 10).before_the_deal()
    stored = [
        table.by_bets(rounds, lead)[BETS.index(first), BETS.index(second)] for lead in table.LEADS
    ]
    assert np.abs(again - stored).max() < values.TIE


@pytest.mark.parametrize("rounds", range(1, 11))
def test_a_larger_lead_is_never_worse_and_the_largest_is_as_good_as_won(rounds):
    chances = [values.firsts_chance(Position(rounds, lead)) for lead in range(-1600, 1605, 5)]
    assert np.diff(chances).min() > -values.TIE
    assert chances[0] < 0.0002 and chances[-1] > 0.9998


def test_a_bets_chance_is_the_average_over_every_deal_at_the_table():
    opening, total = Position(2, 25, (40, 70)), 0.0
    dealt = list(zip(odds.OPENINGS, odds.OPENING_ODDS, strict=True))
    for up, up_odds in zip(odds.PIPS, odds.ODDS, strict=True):
        for (first, a), (second, b) in ((one, other) for one in dealt for other in dealt):
            total += up_odds * a * b * chance_once_dealt(opening, up, first, second)
    assert total == pytest.approx(table.by_bets(2, 25)[3, 6], abs=1e-4)


def chance_once_dealt(opening, up, first, second):
    position = opening._replace(up=up, hands=((first,), (second,)), is_insuring=up == 1)
    if up == 1:
        return values.firsts_chance(position)
    has = [sorted(cards) == [1, 10] for cards in (first, second)]

    def after(*wins):
        lead = opening.lead + wins[0] * opening.bets[0] - wins[1] * opening.bets[1]
        return 1 - values.firsts_chance(Position(opening.rounds - 1, -int(lead)))

    goes_on = after(1.5, 1.5) if all(has) else values.firsts_chance(position._replace(turn=has[0]))
    return goes_on if up < 10 else goes_on * 12 / 13 + after(has[0] - 1, has[1] - 1) / 13


def test_eighteen_against_a_seven_must_double():
    position = Position(1, 45, (60, 100), SECOND, 7, (((10, 10),), ((10, 8),)))
    found = values.chances(position)
    assert found["stand"] == 0 and found["double"] == pytest.approx(0.2, abs=0.015)
    assert (values.best_choice(position), values.usual_move(position)) == ("double", "stand")


@pytest.mark.parametrize(
    ("opening", "cards", "moves"),
    [
        (Position(1, 20, (50, 60)), "TH 9C 7S 6H 9D", ""),
        (Position(1, -30, (40, 20)), "8H TC 6S 8D 7C", "split"),
        (Position(2, 35, (70, 100)), "6H 7C 5S 5D 7D", "double"),
        (Position(1, 10, (100, 80)), "TH 9C AS QD 2C", ""),
        (Position(1, 45, (30, 100)), "TH 9C AS 6D 9D", "insure"),
        (Position(1, 60, (50, 100)), "TH 4C 9S 6D 4D", "surrender split"),
    ],
)
def test_positions_played_out_in_the_real_model_give_their_chances(opening, cards, moves):
    """Every further card falls at a full shoe's odds. The hole card is among them."""
    chance, results, stated = Random(cards), [], []
    shown = tuple(next(card for card in DECK if card.code == code) for code in cards.split())
    seats = tuple(Seat("", chips=duel.BUY_IN, bet=bet * CHIP) for bet in opening.bets)
    for __ in range(1500):
        shoe = Shoe("", 6, stack=(*shown, *chance.choices(DECK, k=40)))
        state = blackjack.start(Record(seats, duel.RULES.text), shoe)
        for move in moves.split():
            state = blackjack.apply(state, Move(move))
        stated.append(values.firsts_chance(opening.at_the_table(state)))
        while blackjack.legal_moves(state):
            position = opening.at_the_table(state)
            assert set(values.chances(position)) == set(blackjack.legal_moves(state))
            state = blackjack.apply(state, Move(PERFECT.choice(position)))
        first, second = (each.net // CHIP for each in blackjack.round_result(state).results)
        then = Position(opening.rounds - 1, second - first - opening.lead)
        results.append(1 - values.firsts_chance(then) - stated[-1])
    assert is_near(results, 0)


def test_seeded_duels_through_the_real_model_find_the_stated_chances():
    chance = Random(1)
    reviews = [ladder.play([PERFECT, PERFECT], chance) for __ in range(500)]
    assert is_near([each.end for each in reviews], reviews[0].start)
    assert not any(each.gave(1) or each.gave(2) for each in reviews)
    by_quarter = {}
    for each in reviews:
        last_bet = next(j for j in each.decisions if j.decision.position.rounds == 1)
        by_quarter.setdefault(round(4 * last_bet.chance), []).append(each.end - last_bet.chance)
    assert len(by_quarter) == 5 and all(is_near(each, 0) for each in by_quarter.values())


@pytest.mark.parametrize("level", range(2, 6))
def test_each_level_gives_away_less_than_the_one_below(level):
    met = list(ladder.meet(LEVELS[level], LEVELS[level - 1], 200, Random(level)))
    margins = [given - gave for __, gave, given in met]
    assert fmean(margins) > 2 * stdev(margins) / sqrt(len(margins))
    assert is_near([won - 0.5 - given + gave for won, gave, given in met], 0)


def test_what_mattered_most_cost_or_gained_the_most():
    def bet(lead, amount):
        return judge(duel.Decision(Position(1, lead).after_bets(50), str(amount)))

    found, blunder, slip, moot = bet(-20, 50), bet(-20, 100), bet(-20, 60), bet(-900, 10)
    assert mattered_most([moot, found, slip, blunder], 2) == [found, blunder]
    assert mattered_most([moot, found, slip], 3) == [found, slip]
