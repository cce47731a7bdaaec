"""These tests compare the simulator with the model, and its stated error with its real one."""

from itertools import product
from math import floor
from statistics import mean, stdev

import numpy as np
import pytest

from tests.model import strategies
from webapp.coach.count import count_in_round, hi_lo
from webapp.coach.indices import index_move, insurance
from webapp.coach.judge import by_the_chart
from webapp.coach.lab import Game, simulator
from webapp.coach.lab.projection import Projection, best_ramp, by_count, projection
from webapp.coach.lab.shoes import SPARE
from webapp.coach.lab.tally import Worth
from webapp.coach.plays import is_countable
from webapp.coach.spot import spot_at_table
from webapp.model.cards import Card, Rank, Suit
from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import INFO, read_rules
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe

ONE_CHANGE = [rules for rules in strategies.ONE_CHANGE if is_countable(read_rules(rules))]
BY_MORE_THAN_THE_TOTAL = [
    "soft17=hit&resplit_aces=yes&dealer_22=pushes&free_bets=yes",
    "decks=2&hit_split_aces=yes&hole_card=obo&charlie=5&dealer_22=pushes&free_bets=yes",
    "decks=4&das=no&hole_card=none&charlie=6&free_bets=yes",
    "decks=3&charlie=7",
]
MIXED = [
    "decks=3&resplit_aces=yes&hit_split_aces=yes&surrender=early-ten&hole_card=obo&dealer_22=pushes",
    "decks=1&soft17=hit&resplit_aces=yes&hole_card=none",
    "decks=2&blackjack_pays=6:5&double=10-11&das=no&split_hands=3&resplit_aces=yes&surrender=none",
]


def shoes_for(decks, wanted):
    """Make shoes: shuffled, with pairs bunched for resplits, and with low cards last to run dry."""
    shoes = []
    for number in range(wanted):
        shoe = Shoe(f"seed {number}", decks)
        cards = list(shoe.cards)
        if number % 3 == 1:
            for start in range(0, len(cards), 40):
                cards[start : start + 40] = sorted(
                    cards[start : start + 40], key=lambda c: c.pips % 5
                )
        if number % 3 == 2:
            cards[-24:] = sorted(cards[-24:], key=lambda card: -card.pips)
        shoes.append(Shoe(shoe.seed, decks, stack=tuple(cards)))
    return shoes


def models_move(view, game):
    if not game.indices:
        return by_the_chart(view, game.rules)
    rules, count = read_rules(game.rules), count_in_round(view).true
    if view["phase"] == "insurance":
        return insurance(rules.decks).move_at(count)
    spot = spot_at_table(view, rules)
    return index_move(spot.moves, spot.hand, spot.up, rules, count)[0]


def by_the_model(game, shoe, seen):
    record = Record((Seat("Ann", bet=100),), game.rules, penetration=game.penetration)
    while not INFO.has_spent(record, shoe.size):
        state = blackjack.start(record, shoe)
        while blackjack.legal_moves(state):
            seen.add(move := models_move(blackjack.view(state), game))
            state = blackjack.apply(state, Move(move))
        seen.add(len(state.boxes[0].hands))
        count = floor(hi_lo(shoe.values_left(record.position)).true)
        yield count, blackjack.round_result(state).results[0].net
        record = record._replace(position=state.next_card)
    seen.add("dry" if record.position > shoe.size else "")


def compare(game, shoes):
    cards = [[card.pips - 1 for card in shoe.deal(0, shoe.size + SPARE)] for shoe in shoes]
    simulated, seen = [[] for _ in shoes], set()
    for rounds in simulator.play(game, np.array(cards, np.uint8)):
        for shoe, count, result in zip(*rounds[:3], strict=True):
            simulated[shoe].append((count, round(100 * result)))
    assert simulated == [list(by_the_model(game, shoe, seen)) for shoe in shoes]
    return seen


def games(rule_sets, indices):
    return [Game(rules, (75, 83, 65, 90)[n % 4], indices) for n, rules in enumerate(rule_sets)]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    "game",
    [
        *games(["", *MIXED], True),
        *games(["", *MIXED, *BY_MORE_THAN_THE_TOTAL], False),
        *(
            pytest.param(game, marks=pytest.mark.slow)
            for indices in (False, True)
            for game in games(ONE_CHANGE, indices)
        ),
    ],
    ids=str,
)
def test_it_plays_the_same_rounds_as_the_model(game):
    rules = read_rules(game.rules)
    seen = compare(game, shoes_for(rules.decks, 270 // rules.decks))
    assert {
        "hit",
        "stand",
        "double",
        "split",
        "decline",
        min(rules.split_hands, 2 * rules.decks),
    } <= seen
    assert ("insure" in seen, "surrender" in seen) == (game.indices, rules.surrender != "none")


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("rules", ["", "&hole_card=none"])
@pytest.mark.parametrize("indices", [False, True])
def test_a_shoe_that_runs_dry_goes_on_as_the_models_does(rules, indices):
    low = [Card(Rank(pips), suit) for pips in (2, 3, 1, 4) for suit in Suit]
    shoes = []
    for number in range(150):
        cards = sorted(Shoe(str(number)).cards, key=lambda card: card in low)
        shoes.append(Shoe(str(number), stack=tuple(cards)))
    assert "dry" in compare(Game(f"decks=1{rules}", 83, indices), shoes)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(simulator, "CARDS_AT_ONCE", 100_000)


@pytest.mark.slow
@pytest.mark.parametrize("game", [Game("", 75, False), Game("decks=1", 65, True)], ids=str)
def test_the_stated_error_is_the_spread_across_seeds(small_batches, game):
    tallies = [simulator.batch(game, seed) for seed in range(100)]
    for ramp in ([1], [1, 2, 4, 6, 8], [0, 0, 1]):
        worths = [tally.worth(ramp) for tally in tallies]
        stated = mean(worth.error**2 for worth in worths) ** 0.5
        assert 0.8 < stdev(worth.win for worth in worths) / stated < 1.2


def test_the_luck_that_is_taken_out_averages_to_nothing_at_high_and_low_counts():
    cards = simulator.shuffled(1, 40_000, np.random.default_rng(1))[:40_000]
    played = list(simulator.play(Game("decks=1", 83, True), cards))
    counts, luck = (np.concatenate([rounds[part] for rounds in played]) for part in (1, 3))
    for own in (luck[counts >= 4], luck[counts <= -4], luck):
        assert abs(own.mean()) < 3.5 * own.std() / len(own) ** 0.5 < 0.02


@pytest.fixture(scope="module")
def tally():
    first, *others = (simulator.batch(Game("", 75, False), seed) for seed in range(3))
    return first.plus(others[0]).plus(others[1])


def test_a_flat_bet_loses_the_house_edge_and_the_edge_rises_with_the_count(tally):
    flat, counts = tally.worth([1]), by_count(tally)
    assert flat.win == pytest.approx(-0.0035, abs=0.0003)
    assert flat.sd == pytest.approx(1.14, abs=0.01)
    assert flat.as_good_as > 25e6
    assert sum(line.share for line in counts) == pytest.approx(1)
    assert [line.edge for line in counts] == sorted(line.edge for line in counts)


def test_ruin_bankroll_and_n0():
    winning, losing = (Projection((1,), Worth(win, 0.0001, 2.0, 1)) for win in (0.01, -0.01))
    assert winning.ruin(400) == pytest.approx(0.135335, abs=1e-6)
    assert winning.ruin(winning.bankroll_for(0.05)) == pytest.approx(0.05)
    assert (winning.n0, winning.swing(100), losing.ruin(1e9)) == (40_000, 20, 1)


@pytest.mark.parametrize("lowest", [0, 1])
def test_no_other_ramp_is_better_than_the_best(tally, lowest):
    best = best_ramp(tally, 6, own=(lowest, 1))
    others = (projection(tally, (lowest, *rest)) for rest in product(range(lowest, 7), repeat=4))
    assert best.n0 <= 1.01 * min(other.n0 for other in others if any(other.ramp))
    assert (best.ramp[0], max(best.ramp)) == (lowest, 6)
