from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.model.strategies import any_rules
from webapp.model.cards import codes
from webapp.model.errors import IllegalMove, Refusal
from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules, shoe_is_spent
from webapp.model.games.blackjack.side_bets import ODDS
from webapp.model.notation import read_cards
from webapp.model.record import Move, Record, Seat, Standing
from webapp.model.shoe import Shoe

MOVES = {"hit", "stand", "double", "split", "surrender", "insure", "decline"}


def play(cards, moves="", rules="", bet=10, chips=1000):
    record = Record((Seat("Ann", chips=int(chips * 100), bet=bet * 100),), rules)
    state = blackjack.start(record, Shoe("seed", 6, stack=read_cards(cards)))
    for move in moves.split():
        state = blackjack.apply(state, Move(move))
    return state


STORIES = {
    "3:2 is exact": ("KD 5S AC 9H", "", "", "blackjack", 1050, "5S 9H"),
    "6:5 is exact": ("KD 5S AC 9H", "", "blackjack_pays=6:5", "blackjack", 840, "5S 9H"),
    "blackjacks push": ("KD QS AC AH", "", "", "push", 0, "QS AH"),
    "the peek ends the round": ("5D QS 6C AH", "", "", "lose", -700, "QS AH"),
    "no draw against a bust": ("9D 2S 7C 3H 8S", "hit", "", "bust", -700, "2S 3H"),
    "21 stands by itself": ("9D 9S 7C 9H 5S", "hit", "", "win", 700, "9S 9H"),
    "soft 17 stands": ("9D 2S 9C 4H AS 3D", "stand", "", "win", 700, "2S 4H AS"),
    "soft 17 hits": ("9D 2S 9C 4H AS 3D", "stand", "soft17=hit", "lose", -700, "2S 4H AS 3D"),
    "hard 17 with an ace": ("9D TS 8C 6H AS", "stand", "soft17=hit", "push", 0, "TS 6H AS"),
    "a double is one card": ("4D 9S 5C 8H 2S", "double", "", "lose", -1400, "9S 8H"),
    "split 21 is no blackjack": ("AD 9S AC 9H KS QS", "split", "", "win win", 1400, "9S 9H"),
    "split aces stay paired": ("AD 9S AC 9H AS AH", "split", "", "lose lose", -1400, "9S 9H"),
    "resplit aces": (
        *("AD 9S AC 9H AS 9D 8D 7D", "split split", "resplit_aces=yes"),
        *("win win push", 1400, "9S 9H"),
    ),
    "split hands in order": (
        *("7D 9S 7C 9H 4S TS 2D 9D", "split double hit stand", ""),
        *("win push", 1400, "9S 9H"),
    ),
    "surrender is half": ("9D KS 7C 2H", "surrender", "", "surrender", -350, "KS 2H"),
    "insurance wins": ("9D AS 7C KH", "insure", "", "lose", 0, "AS KH"),
    "insurance loses": ("TD AS QC 8H", "insure stand", "", "win", 350, "AS 8H"),
    "even money": ("AD AS QC 8H", "insure", "", "blackjack", 700, "AS 8H"),
    "no hole card takes a surrender": (
        *("9D KS 7C AH", "surrender", "hole_card=none"),
        *("lose", -700, "KS AH"),
    ),
    "no hole card takes every stake": (
        *("5D KS 5C 6H TS 9S AH", "split double stand", "hole_card=none"),
        *("lose lose", -2100, "KS AH"),
    ),
    "no hole card still pushes": ("AD KS QC AH", "", "hole_card=none", "push", 0, "KS AH"),
}


@pytest.mark.parametrize("story", STORIES)
def test_a_round_with_7_bet(story):
    cards, moves, rules, outcomes, net, dealer = STORIES[story]
    view = blackjack.view(play(cards, moves, rules, bet=7))
    [seat] = view["seats"]
    assert [hand["outcome"] for hand in seat["hands"]] == outcomes.split()
    assert (seat["net"], view["dealer"]["cards"]) == (net, dealer.split())


@pytest.mark.parametrize(
    ("cards", "moves", "rules", "chips", "legal"),
    [
        ("JD 5S KC 9H", "", "", 20, "hit stand double split surrender"),
        ("JD 5S KC 9H", "", "surrender=none", 19.5, "hit stand"),
        ("4D 5S 5C 9H", "", "double=9-11", 99, "hit stand double surrender"),
        ("4D 5S 5C 9H", "", "double=10-11", 99, "hit stand surrender"),
        ("AD 5S 9C 9H", "", "double=10-11", 99, "hit stand surrender"),
        ("2D 5S 3C 9H 4S", "hit", "", 99, "hit stand"),
        ("2D 5S 2C 9H 2S", "split", "das=no", 99, "hit stand split"),
        ("2D 5S 2C 9H 2S", "split", "split_hands=2", 99, "hit stand double"),
        ("AD 5S AC 9H AS", "split", "resplit_aces=yes", 99, "stand split"),
        ("AD 5S AC 9H AS 2S", "split", "resplit_aces=yes", 29, ""),
        ("9D AS 9C 9H", "", "", 15, "insure decline"),
        ("9D AS 9C 9H", "", "", 14.5, "hit stand surrender"),
        ("9D AS 9C 9H", "insure", "", 24, "hit stand surrender"),
    ],
)
def test_legal_moves_with_10_bet(cards, moves, rules, chips, legal):
    assert blackjack.legal_moves(play(cards, moves, rules, chips=chips)) == tuple(legal.split())


@pytest.mark.parametrize(("bet", "cause"), [(0, "sitting out"), (501, "limit"), (-1, "negative")])
def test_the_model_refuses_bad_bets_itself(bet, cause):
    with pytest.raises(Refusal, match=cause):
        play("", bet=bet)


def test_seven_seats_splitting_on_one_deck_outlast_the_shoe():
    seats = tuple(Seat(str(number)) for number in range(7))
    pairs = "2H 3H 4H 5H 6H 7H 8H 9H 2D 3D 4D 5D 6D 7D 8D 9D"
    shoe = Shoe("seed", 1, stack=read_cards(f"AH AD AS AC {pairs}"))
    state = blackjack.start(Record(seats, "decks=1", position=4), shoe)
    while legal := blackjack.legal_moves(state):
        assert min(blackjack.view(state)["unseen"]) >= 0
        state = blackjack.apply(state, Move("split" if "split" in legal else legal[0]))
    dealt = blackjack.round_result(state).cards
    assert len(dealt) > 48
    assert dealt == codes(shoe.deal(4, len(dealt)))


def test_when_a_shoe_is_spent():
    assert [shoe_is_spent(312, position, 1) for position in (233, 234)] == [False, True]
    assert [shoe_is_spent(52, position, 7) for position in (4, 5)] == [False, True]


def test_streaks_pass_over_pushes():
    standing = Standing()
    for result in ("win", "push", "blackjack", "bust", "push", "surrender", "lose"):
        standing = standing.after(result, 100, blackjacks=result == "blackjack")
    assert standing == Standing(2, 2, 3, 1, 700, -3, 2, 3, "BLPLL")


@settings(max_examples=400)
@given(
    any_rules,
    st.lists(st.tuples(st.integers(0, 500), st.integers(0, 200_000)), min_size=1, max_size=7),
    st.randoms(use_true_random=True),
)
def test_every_round_ends_deals_each_card_once_and_adds_up(rules, purses, generator):
    purses[0] = (purses[0][0] or 1, purses[0][1])
    seats = tuple(Seat("", chips=100 * bet + spare, bet=100 * bet) for bet, spare in purses)
    if "side_bet" in rules:
        wishes = (seat._replace(side=seat.bet and 100 * generator.randrange(101)) for seat in seats)
        seats = tuple(seat._replace(side=seat.next_side) for seat in wishes)
    shoe = Shoe(str(generator.random()), Rules.parse(rules).decks)
    position = generator.randrange(shoe.size * 3 // 4)
    state = blackjack.start(Record(seats, rules, position), shoe)
    for _ in range(600):
        if not (legal := blackjack.legal_moves(state)):
            break
        assert all(seat["chips"] >= 0 for seat in blackjack.view(state)["seats"])
        with pytest.raises(IllegalMove):
            blackjack.apply(state, Move(generator.choice(sorted(MOVES - set(legal)))))
        move = "split" if "split" in legal else generator.choice(legal)
        state = blackjack.apply(state, Move(move))
    view, (cards, results) = blackjack.view(state), blackjack.round_result(state)
    assert view["phase"] == "over"
    hands = [view["dealer"], *(hand for seat in view["seats"] for hand in seat["hands"])]
    shown = [card for hand in hands for card in hand["cards"]]
    assert Counter(shown) == Counter(cards) == Counter(codes(shoe.deal(position, len(shown))))
    pays = {"win": 10, "push": 0, "lose": -10, "bust": -10, "surrender": -5}
    pays["blackjack"] = 12 if "6:5" in rules else 10 if "1:1" in rules else 15
    for before, seat, result in zip(seats, view["seats"], results, strict=True):
        net = sum(hand["stake"] * pays[hand["outcome"]] for hand in seat["hands"]) / 10
        net += sum(hand.get("free", 0) for hand in seat["hands"] if hand["outcome"] == "win")
        if "obo" in rules and view["dealer"]["blackjack"]:
            net = max(net, -before.bet)
        net += before.side * ODDS.get(seat.get("side_line"), -1)
        net += seat["insurance"] * (2 if view["dealer"]["blackjack"] else -1)
        assert net == seat["net"] == result.net == seat["chips"] - before.chips
        assert seat["chips"] >= 0
