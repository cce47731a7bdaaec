"""The less common rules, and the side bets."""

import pytest

from webapp.coach.side_bets import odds
from webapp.model.errors import Refusal
from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules, shoe_is_spent
from webapp.model.notation import read_cards
from webapp.model.record import Move, Record, Seat
from webapp.model.shoe import Shoe

OBO, FREE, CHARLIE = "hole_card=obo", "dealer_22=pushes&free_bets=yes", "charlie=5"


def play(rules, cards, moves="", chips=1000, side=0, bet=10):
    seat = Seat("", chips=100 * chips, bet=100 * bet, side=100 * side)
    state = blackjack.start(Record((seat,), rules), Shoe("seed", 8, stack=read_cards(cards)))
    for move in moves.split():
        state = blackjack.apply(state, Move(move))
    return blackjack.view(state)


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "outcomes", "net"),
    [
        ("blackjack_pays=1:1", "AS 9C KS 9D", "", "blackjack", 10),
        (OBO, "7H KC 4S 8D AS", "double", "lose", -10),
        (OBO, "9H KC 9S 5D KH 2C 4C AS", "split hit double", "bust push", -10),
        (OBO, "9H KC 7S AS", "surrender", "lose", -10),
        (OBO, "AH KC KS AS", "", "push", 0),
        (f"surrender=early&{OBO}", "9H AC 7S KS", "insure surrender", "surrender", 5),
        ("surrender=early-ten&hole_card=none", "9H KC 7S AS", "surrender", "surrender", -5),
        (
            "hit_split_aces=yes",
            "AH 5C AS KD 6C 4D 3H 3S 3D",
            "split double hit stand",
            "win lose",
            10,
        ),
        (CHARLIE, "2H KC 2S KD 3C 4D 2D", "hit hit hit", "win", 10),
        (CHARLIE, "2H KC 2S KD 3C 6D KH", "hit hit hit", "bust", -10),
        (
            f"{CHARLIE}&dealer_22=pushes",
            "2H 6C 2S KD 2C 3D 3H 4C 9S 6D",
            "split hit hit hit stand",
            "win push",
            10,
        ),
        (f"hole_card=none&{CHARLIE}", "2H KC 2S 3C 4D 2D AS", "hit hit hit", "lose", -10),
        (FREE, "KH 6C 9S KD 6D", "stand", "push", 0),
        (FREE, "KH 6C 9S KD 7D", "stand", "win", 10),
        (FREE, "5H 9C 4S 9D KD", "double", "win", 20),
        (FREE, "5H 9C 4S 9D 3D", "double", "lose", -10),
        (FREE, "AH 9C 5S 9D AD", "double", "lose", -20),
        (FREE, "9H KC 9S KD 8C 7H KS", "split stand hit", "lose bust", -10),
        (FREE, "KH 9C KS KD 8C 7H", "split stand stand", "lose lose", -20),
        (FREE, "9H 8C 9S KD 8C 2H 9D", "split stand double", "lose win", 10),
    ],
)
def test_a_round(rules, cards, moves, outcomes, net):
    [seat] = play(rules, cards, moves)["seats"]
    assert (" ".join(hand["outcome"] for hand in seat["hands"]), seat["net"]) == (
        outcomes,
        100 * net,
    )


def test_the_dealer_does_not_draw_for_a_charlie():
    assert play(CHARLIE, "2H 5C 2S KD 3C 4D 2D", "hit hit hit")["dealer"]["cards"] == ["5C", "KD"]


@pytest.mark.parametrize(
    ("cards", "moves"),
    [("5H 9C 5S 9D", "double split"), ("8H 9C 8S 9D", "split"), ("KH 9C KS 9D", "")],
)
def test_a_free_bet_needs_no_chips(cards, moves):
    assert play(FREE, cards, chips=10)["legal"] == ["hit", "stand", *moves.split(), "surrender"]


def test_early_surrender_needs_no_hole_card_and_may_leave_out_the_ace():
    with pytest.raises(Refusal, match="needs a dealer with no hole card"):
        Rules.chosen({"surrender": "early"})
    against_ace = play("surrender=early-ten&hole_card=none", "9H AC 7S", "decline")
    assert against_ace["legal"] == ["hit", "stand", "double"]


def test_a_continuous_shuffler_deals_one_round_from_each_shoe():
    assert [shoe_is_spent(312, position, 7, 0) for position in (0, 4)] == [False, True]


@pytest.mark.parametrize(
    ("side_bet", "cards", "pays"),
    [
        ("pairs", "4S 9C 4S 9D", 25),
        ("pairs", "4S 9C 4C 9D", 12),
        ("pairs", "4S 9C 4H 9D", 6),
        ("pairs", "KS 9C QS 9D", -1),
        ("poker", "9C 9C 9C 9D", 100),
        ("poker", "7C 9C 8C 9D", 40),
        ("poker", "9H 9C 9C 9D", 30),
        ("poker", "AH 3C 2C 9D", 10),
        ("poker", "AH QC KC 9D", 10),
        ("poker", "AH KC 2C 9D", -1),
        ("poker", "9C 9C 2C 9D", 5),
        ("twenty", "QH KC QH AD", 1000),
        ("twenty", "QH KC QH 9D", 125),
        ("twenty", "QD 9C QD 9D", 19),
        ("twenty", "AS 9C 9S 9D", 9),
        ("twenty", "KS 9C TD 9D", 4),
        ("twenty", "KS 9C 9S 9D", -1),
    ],
)
def test_a_side_bet_pays_its_highest_line_and_leaves_the_hand_alone(side_bet, cards, pays):
    rules = f"side_bet={side_bet}"
    moves = "stand" if play(rules, cards)["legal"] else ""
    [plain], [seat] = (play(rules, cards, moves, side=side)["seats"] for side in (0, 3))
    assert (seat["hands"], seat["net"] - plain["net"]) == (plain["hands"], 300 * pays)


def test_a_side_bet_shows_at_once_but_gives_no_hole_card_away_and_is_paid_at_the_end():
    [seat] = play("side_bet=twenty", "QH AC QH KD", side=5)["seats"]
    assert (seat["side_line"], seat["chips"]) == ("queens-of-hearts", 98_500)


@pytest.mark.parametrize(
    ("rules", "stakes", "cause"),
    [
        ("", {"side": 5}, "has no side bet"),
        ("side_bet=pairs", {"side": 101}, "limit for a side bet is 100"),
        ("side_bet=pairs", {"side": 5, "chips": 14}, "more than this seat's 14"),
        ("side_bet=pairs", {"side": 5, "bet": 0}, "needs a bet beside it"),
    ],
)
def test_a_side_bet_is_refused(rules, stakes, cause):
    with pytest.raises(Refusal, match=cause):
        play(rules, "", **stakes)


def test_the_odds_of_side_bets_match_sums_done_by_hand():
    assert odds("pairs", 6).edge == pytest.approx(1 - (5 * 26 + 6 * 13 + 12 * 7) / 311)
    one_deck = [0, 48 / 22_100, 52 / 22_100, 720 / 22_100, 1096 / 22_100]
    assert list(odds("poker", 1).chances.values()) == pytest.approx(one_deck)
    assert odds("twenty", 6).edge == pytest.approx(0.2471, abs=5e-5)  # as Shackleford published
