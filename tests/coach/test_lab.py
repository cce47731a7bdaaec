"""Compare the simulator with the model, and its stated error with its real one."""

from itertools import product
from math import floor
from statistics import mean, stdev

import numpy as np
import pytest

from tests.model import strategies
from webapp.coach.counting.count import Count, count_in_round
from webapp.coach.counting.indices import index_move, insurance
from webapp.coach.counting.plays import is_countable
from webapp.coach.counting.ramp import Ramp, usual_ramp
from webapp.coach.counting.systems import SYSTEMS, own_system
from webapp.coach.engine.spot import spot_at_table
from webapp.coach.judge import by_the_chart
from webapp.coach.lab import Game, simulator, stored_game
from webapp.coach.lab.projection import Projection, best_ramp, by_count, projection
from webapp.coach.lab.shoes import SPARE
from webapp.coach.lab.tally import Worth
from webapp.model.cards import Card, Rank, Suit
from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import INFO, Rules
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe

ONE_CHANGE = [rules for rules in strategies.ONE_CHANGE if is_countable(Rules.parse(rules))]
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
    if not game.indices or view["turn"] < game.others:
        return by_the_chart(view, game.rules)
    rules, count = game.rules, count_in_round(view, game.system).working
    if view["phase"] == "insurance":
        return insurance(rules.decks, game.system).move_at(count)
    spot = spot_at_table(view, rules)
    return index_move(spot.moves, spot.hand, spot.up, rules, game.system, count)[0]


def by_the_model(game, shoe, seen):
    record = Record(
        (Seat("Ann", bet=100),) * game.seats, game.rules.text, penetration=game.penetration
    )
    while not INFO.has_spent(record, shoe.size):
        count = floor(Count(game.system, shoe.values_left(record.position)).working)
        dealt_in = record._replace(seats=record.seats[: game.others + game.hands_at(count)])
        state = blackjack.start(dealt_in, shoe)
        while blackjack.legal_moves(state):
            seen.add(move := models_move(blackjack.view(state), game))
            state = blackjack.apply(state, Move(move))
        seen.add(len(state.boxes[game.others].hands))
        results = blackjack.round_result(state).results[game.others :]
        seen.add(f"{len(results)} seats")
        yield count, sum(result.net for result in results)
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
    return [
        Game(Rules.parse(rules), (75, 83, 65, 90)[n % 4], indices)
        for n, rules in enumerate(rule_sets)
    ]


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
    rules = game.rules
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


ODD_TAGS = own_system([-1.5, 1, 1, 2, 2, 1, 1, 0.5, -1, -1])  # a deck counts to +8
AT_A_REAL_TABLE = [
    Game(Rules(), 75, True, SYSTEMS["ko"], others=2, two_hands_from=-4),
    Game(Rules.parse("decks=2&soft17=hit"), 65, True, SYSTEMS["zen"], others=1),
    Game(Rules.parse("decks=2&hole_card=obo"), 83, True, SYSTEMS["halves"], two_hands_from=1),
    Game(
        Rules.parse("decks=4&hole_card=none&surrender=early"), 90, True, SYSTEMS["hi-opt-2"], 5, 0
    ),
    Game(Rules.parse("decks=1"), 90, True, SYSTEMS["omega-2"], others=3, two_hands_from=-2),
    Game(
        Rules.parse("decks=3&charlie=5&free_bets=yes&dealer_22=pushes"),
        75,
        False,
        SYSTEMS["hi-opt-1"],
        4,
        2,
    ),
    Game(Rules.parse("decks=2"), 75, True, ODD_TAGS, others=1, two_hands_from=0),
]


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("game", AT_A_REAL_TABLE, ids=lambda game: game.key)
def test_it_plays_as_the_model_with_any_count_other_players_and_two_hands(game):
    seen = compare(game, shoes_for(game.rules.decks, 180 // game.rules.decks))
    assert {"double", "split", "1 seats"} <= seen
    assert ("2 seats" in seen, "insure" in seen) == (game.two_hands_from is not None, game.indices)
    assert stored_game(game.key) == game


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("rules", ["", "&hole_card=none"])
@pytest.mark.parametrize("indices", [False, True])
def test_a_shoe_that_runs_dry_goes_on_as_the_models_does(rules, indices):
    low = [Card(Rank(pips), suit) for pips in (2, 3, 1, 4) for suit in Suit]
    shoes = []
    for number in range(150):
        cards = sorted(Shoe(str(number)).cards, key=lambda card: card in low)
        shoes.append(Shoe(str(number), stack=tuple(cards)))
    assert "dry" in compare(Game(Rules.parse(f"decks=1{rules}"), 83, indices), shoes)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(simulator, "CARDS_AT_ONCE", 100_000)


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [Game(Rules(), 75, False), Game(Rules.parse("decks=1"), 65, True), *AT_A_REAL_TABLE[:4]],
    ids=lambda game: game.key,
)
def test_the_stated_error_is_the_spread_across_seeds(small_batches, game):
    tallies = [simulator.batch(game, seed) for seed in range(400)]
    for ramp in (Ramp([1]), usual_ramp(game.system, game.rules.decks), Ramp([0, 0, 1])):
        worths = [tally.worth(ramp) for tally in tallies]
        stated = mean(worth.error**2 for worth in worths) ** 0.5
        assert 0.87 < stdev(worth.win for worth in worths) / stated < 1.13


@pytest.mark.parametrize(
    "game",
    [
        Game(Rules.parse("decks=1"), 83, True),
        Game(Rules.parse("decks=1"), 83, True, SYSTEMS["zen"], 1, -6),
    ],
    ids=lambda game: game.key,
)
def test_the_luck_that_is_taken_out_averages_to_nothing_at_high_and_low_counts(game):
    cards = simulator.shuffled(1, 40_000, np.random.default_rng(1))[:40_000]
    played = list(simulator.play(game, cards))
    counts, luck = (np.concatenate([rounds[part] for rounds in played]) for part in (1, 3))
    for own in (luck[counts >= 4], luck[counts <= -4], luck):
        assert abs(own.mean()) < 3.5 * own.std() / len(own) ** 0.5 < 0.02 * game.seats


@pytest.fixture(scope="module")
def tally():
    first, *others = (simulator.batch(Game(Rules(), 75, False), seed) for seed in range(3))
    return first.plus(others[0]).plus(others[1])


def test_a_flat_bet_loses_the_house_edge_and_the_edge_rises_with_the_count(tally):
    flat, counts = tally.worth(Ramp([1])), by_count(tally)
    assert flat.win == pytest.approx(-0.0035, abs=0.0003)
    assert flat.sd == pytest.approx(1.14, abs=0.01)
    assert flat.as_good_as > 25e6
    assert sum(line.share for line in counts) == pytest.approx(1)
    assert [line.edge for line in counts] == sorted(line.edge for line in counts)


def test_ruin_bankroll_and_n0():
    winning, losing = (Projection(Ramp([1]), Worth(win, 0.0001, 2.0, 1)) for win in (0.01, -0.01))
    assert winning.ruin(400) == pytest.approx(0.135335, abs=1e-6)
    assert winning.ruin(winning.bankroll_for(0.05)) == pytest.approx(0.05)
    assert (winning.n0, winning.swing(100), losing.ruin(1e9)) == (40_000, 20, 1)
    # SCORE is what 100 rounds win when a bankroll of 10,000 is bet for that same risk.
    assert (winning.score, losing.score) == (pytest.approx(100 * 0.01 * 10_000 / 400), 0)


@pytest.mark.parametrize("win", [0.02, 0, -0.02])
def test_the_risk_on_a_trip_is_that_of_a_random_walk(win):
    plan = Projection(Ramp([1]), Worth(win, 0, 2.5, 1))
    walks = np.random.default_rng(1).normal(win, 2.5, (6000, 1600)).cumsum(axis=1)
    assert plan.ruin_within(120, 1600) == pytest.approx((walks.min(1) <= -120).mean(), abs=0.02)
    assert plan.ruin_within(120, 1e12) == pytest.approx(plan.ruin(120), abs=1e-3)
    assert plan.ruin_within(1e12, 1) == 0


@pytest.mark.parametrize("lowest", [0, 1])
def test_no_other_ramp_is_better_than_the_best(tally, lowest):
    best = best_ramp(tally, 6, own=Ramp((lowest, 1)))
    ramps = (Ramp((lowest, *rest)) for rest in product(range(lowest, 7), repeat=4))
    assert best.n0 <= 1.01 * min(projection(tally, ramp).n0 for ramp in ramps if any(ramp.bets))
    assert (best.ramp.bets[0], max(best.ramp.bets)) == (lowest, 6)


@pytest.mark.parametrize("start", [-9, -1, 0, 2, 9])
def test_a_ramp_over_some_counts_has_its_bet_at_each(start):
    ramp, counts = Ramp((0, 1, 2, 5), start), range(-3, 4)
    assert ramp.over(counts) == tuple(map(ramp.at, counts))


def test_a_shuffle_has_whole_decks_and_every_card_as_often_in_every_place():
    cards = simulator.shuffled(2, 20_000, np.random.default_rng(1))[:, :-SPARE]
    assert (np.sort(cards) == np.repeat(range(10), [8] * 9 + [32])).all()
    for value, share in ((0, 1 / 13), (9, 4 / 13)):
        assert (cards == value).mean(axis=0) == pytest.approx(np.full(104, share), abs=0.01)


def test_index_plays_leave_little_more_luck_in_than_the_chart_does(tally):
    """They would if a card's worth knew the hole card, or only a neutral shoe."""
    ramp, by_index = Ramp([1, 2, 4, 6, 8]), simulator.batch(Game(Rules(), 75, True), 0)
    assert all(each.worth(ramp).as_good_as > 110 * each.played for each in (tally, by_index))
