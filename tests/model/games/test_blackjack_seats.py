"""The rules that show only with several seats, or in a seat's result."""

import pytest

from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules
from webapp.model.notation import read_cards
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe

RICH = 1000


def play(cards, moves="", rules="", chips=(RICH,), bets=None):
    """Every seat bets 10, unless told otherwise."""
    purses = zip(chips, bets or [10] * len(chips), strict=True)
    seats = tuple(Seat("", chips=100 * has, bet=100 * bet) for has, bet in purses)
    state = blackjack.start(Record(seats, rules), Shoe("seed", 8, stack=read_cards(cards)))
    for move in moves.split():
        state = blackjack.apply(state, Move(move))
    return state


def results(state):
    return [(result.outcome, result.net / 100) for result in blackjack.round_result(state).results]


def test_insurance_goes_round_the_seats_that_play_and_can_afford_it_before_the_peek():
    table = {"chips": (RICH, 14, RICH, RICH), "bets": (10, 10, 0, 20)}
    cards = "TH 9H 8H AC TS 9S 8S KD"
    assert blackjack.view(play(cards, **table))["turn"] == 0
    waiting = blackjack.view(play(cards, "decline", **table))
    assert (waiting["turn"], waiting["legal"]) == (3, ["insure", "decline"])
    assert waiting["dealer"]["cards"] == ["AC", "back"]
    ended = play(cards, "decline insure", **table)
    assert results(ended) == [("lose", -10), ("lose", -10), (None, 0), ("push", 0)]


def test_after_insurance_play_starts_again_from_the_first_seat():
    state = play("TH 9H AC TS 9S 8D", "insure decline", chips=(RICH, RICH))
    assert (state.phase, state.seat) == ("play", 0)


@pytest.mark.parametrize(("second", "result"), [("KD", ("lose", -10)), ("8D", ("win", 15))])
def test_without_a_hole_card_insurance_is_settled_after_the_play(second, result):
    cards, rules = f"6H AC 5S 9H {second}", "hole_card=none"
    insured = blackjack.view(play(cards, "insure", rules))
    assert (insured["phase"], insured["dealer"]["cards"]) == ("play", ["AC"])
    assert results(play(cards, "insure double", rules)) == [result]


@pytest.mark.parametrize(
    ("moves", "dealer"),
    [("hit stand", "6C TD 8D"), ("hit surrender", "6C TD"), ("hit hit", "6C TD")],
)
def test_after_one_seat_busts_the_dealer_draws_only_for_a_hand_still_in(moves, dealer):
    state = play("TH TC 6C 6S 5S TD KH 8D", moves, chips=(RICH, RICH))
    assert blackjack.view(state)["dealer"]["cards"] == dealer.split()
    assert results(state)[0] == ("bust", -10)


@pytest.mark.parametrize("most", [2, 3, 4])
@pytest.mark.parametrize("pair", ["8", "A"])
def test_a_seat_splits_up_to_the_cap_and_each_seat_has_its_own(most, pair):
    cards = f"{pair}H 9H 6C {pair}S 9S TD " + f"{pair}D " * 6
    state = play(cards, rules=f"split_hands={most}&resplit_aces=yes", chips=(RICH, RICH))
    while state.seat == 0:
        move = "split" if "split" in blackjack.legal_moves(state) else "stand"
        state = blackjack.apply(state, Move(move))
    assert len(state.boxes[0].hands) == most
    assert "split" in blackjack.legal_moves(state)


@pytest.mark.parametrize(
    ("rule", "doubled"), [("10-11", "64 55 65 92"), ("9-11", "54 64 55 65 92")]
)
def test_a_range_for_doubling_means_those_hard_totals(rule, doubled):
    def may_double(hand):
        state = play(f"{hand[0]}H 6C {hand[1]}S TD", rules=f"double={rule}")
        return "double" in blackjack.legal_moves(state)

    hands = ["53", "54", "64", "55", "65", "92", "75", "A8", "A9", "AA"]
    assert list(filter(may_double, hands)) == doubled.split()


@pytest.mark.parametrize(
    ("cards", "moves", "result"),
    [
        ("8H 9C 8S TD 3C 9H TS", "split double stand", ("win", 10)),
        ("8H 9C 8S TD AC TS", "split stand stand", ("lose", -10)),
        ("TH 9C TS TD KC 8S", "split stand stand", ("push", 0)),
        ("8H 9C 8S TD 7C KH 6C KS", "split hit hit", ("lose", -20)),
        ("TH AC 9S 8D", "insure stand", ("lose", -5)),
        ("TH AC TS 8D", "insure stand", ("win", 5)),
        ("TH AC 9S KD", "insure", ("push", 0)),
        ("AH AC KS KD", "insure", ("win", 10)),
        ("AH AC KS 8D", "insure", ("blackjack", 10)),
    ],
)
def test_a_split_or_insured_seats_result_follows_its_net(cards, moves, result):
    assert results(play(cards, moves)) == [result]


@pytest.mark.parametrize(
    ("preset", "differences"),
    [
        ("high-limit", {}),
        ("two-decks", {"decks": 2, "hits_soft_17": True, "surrender": "none"}),
        (
            "no-hole-card",
            {
                "peeks": False,
                "blackjack_takes_all": True,
                "double_totals": (9, 10, 11),
                "split_hands": 2,
                "surrender": "none",
            },
        ),
        (
            "one-deck",
            {"decks": 1, "hits_soft_17": True, "double_after_split": False, "surrender": "none"},
        ),
    ],
)
def test_the_presets(preset, differences):
    rules = blackjack.INFO.set_up.presets[preset]
    for name in {*vars(Rules()), "decks"} - {"text", "changed"}:
        assert getattr(rules, name) == differences.get(name, getattr(Rules(), name))
    assert Rules.chosen(rules.fields) == rules
