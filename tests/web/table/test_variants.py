"""The less common rules and the side bets work at a table, with friends and in the history."""

import json
from decimal import Decimal
from random import Random

import pytest

from tests.guest import Guest, play_out
from tests.model.strategies import allowed
from webapp.history.verify import verify
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import Rules

FREE = {"free_bets": "yes", "dealer_22": "pushes"}


def verified(visitor):
    return verify(json.dumps(visitor.export()).encode())


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "said"),
    [
        (
            {"charlie": "5"},
            "2H KC 2S KD 3C 4D 2D",
            "hit hit hit",
            "You win 10: 5 cards make a Charlie.",
        ),
        (FREE, "KH 6C 9S KD 6D", "stand", "You push: the dealer has 22."),
        (
            {"hole_card": "obo"},
            "7H KC 4S 8D AS",
            "double",
            "You lose 10: the dealer has blackjack, which takes only the first bet.",
        ),
        (
            {"hole_card": "none", "surrender": "early"},
            "9H KC 7S AS",
            "surrender",
            "You surrender and lose 5, half the bet.",
        ),
    ],
)
def test_the_result_says_why(visitor, rules, cards, moves, said):
    visitor.sit_down("Ann", cards=cards, **rules)
    page = visitor.play(f"deal {moves}")
    assert page.message.endswith(said) and not page.has("[data-dealer] .bust")


def test_a_free_bet_is_a_token_and_the_coach_knows_it(visitor):
    visitor.sit_down("Ann", cards="9H KC 9S KD 8C 7D KH", coach="hints", **FREE)
    page = visitor.play("deal")
    assert "Free split" in page.text("#do-split") and "22 pushes" in page.text(".terms")
    page = visitor.play("split stand")
    assert (page.values("data-free"), page.chips) == (["10"], [990])
    assert "On a free hand a bust costs nothing" in page.text(".side")
    assert "One hand lost 10, one lost for free." in visitor.play("hit").text(".net")


def test_a_side_bet_from_the_felt_to_the_statistics(either_app, rig):
    ann = Guest(either_app)
    rig("8H KC 8D KD 5C KS 9C 9D")
    ann.sit_down("Ann", side_bet="pairs")
    assert "25 to 1" in ann.page.text("#pay-table")
    page = ann.play("deal", side_1="5")
    assert (page.chips, page.text(".net")) == ([985], "12 to 1 Pair of one colour")
    page = ann.play("stand")
    assert (page.values("data-net"), page.text(".moment")) == (["50"], "Side bet +60")
    assert page.values("value", "#side-1") == ["5"]
    assert ann.play("deal stand").message.endswith("side bet loses 5. In all, you lose 15.")
    stats = ann.open("/stats")
    assert stats.text("#side-bets td") == "10 +55 −0.61"
    assert "Net −20.00" in stats.text("#skill")
    assert [(row["net"], row["side_net"]) for row in ann.csv_rows()] == [
        ("50", "60"),
        ("-15", "-5"),
    ]
    export = ann.export()
    export["rounds"][0]["seats"][0]["side"] = 600
    with pytest.raises(Refusal, match="playing it again"):
        verify(json.dumps(export).encode())


@pytest.mark.parametrize(
    ("side", "cause"),
    [("101", "limit"), ("2.5", "whole chips"), ("x", "not a bet"), ("-1", "whole")],
)
def test_a_bad_side_bet_is_refused_and_kept(visitor, side, cause):
    visitor.sit_down("Ann", side_bet="poker")
    page = visitor.play("deal", bet_1="25", side_1=side)
    assert cause in page.alert and page.values("value", ".bets input") == ["25", side]


def test_a_side_bet_follows_its_player_and_ends_with_its_rule(visitor):
    visitor.sit_down("Ann", "Bo", side_bet="twenty")
    assert visitor.play("shuffle", side_2="7").values("value", ".side-spot input") == ["", "7"]
    visitor.play_rounds(1, bet_1="0", side_1="5")
    assert [seat.get("side") for seat in visitor.export()["rounds"][0]["seats"]] == [None, 700]
    visitor.sit_down("Ann", "Bo", side_bet="none")
    assert visitor.play("deal", side_2="7").alert == "This table has no side bet."
    assert not visitor.play_rounds(1).has(".side-spot")


def test_a_friends_side_bet_is_secret_until_the_deal(app):
    ann = Guest(app).host("Ann", side_bet="pairs", penetration="0")
    bo = ann.invite("Bo")
    ann.do("start")
    ann.play("bet", side_1="37")
    assert not bo.look().has("[data-seat='1'] .side-spot")
    assert "cannot bet for seat 1" in bo.insist("bet", side_1="1").alert
    shoe = bo.look().values("data-commitment")
    bo.play("bet")
    play_out([ann, bo])
    assert bo.export()["rounds"][0]["seats"][0]["side"] == 3700
    assert shoe[0] != bo.look().values("data-commitment")[0]
    assert verified(ann).checked == 1


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("seed", range(24))
def test_random_rules_play_replay_and_verify(visitor, seed):
    chance = Random(seed)
    rules = allowed({name: chance.choice(values) for name, values in INFO.rules.OPTIONS.items()})
    more = {"computers": "1", "penetration": chance.choice(("0", "40", "90")), "coach": "hints"}
    visitor.sit_down("Ann", "Bo", standard="index", **Rules.parse(rules).fields, **more)
    for _ in range(6):
        page = visitor.play("deal", **({"side_1": "3"} if "side_bet" in rules else {}))
        while "deal" not in page.moves:
            keen = [
                move for move in ("split", "hit", "hit", "double", "stand") if move in page.moves
            ]
            page = visitor.play("split" if "split" in keen else chance.choice(keen or ["decline"]))
    ann_has = page.chips[0]
    pages = [visitor.open(path) for path in ("/stats", "/mistakes", "/train", "/train/progress")]
    pages += [visitor.open(f"/history/{number}") for number in visitor.rounds()]
    assert {page.status for page in pages} == {200}
    assert ann_has == 1000 + sum(Decimal(r["net"]) for r in visitor.csv_rows() if r["seat"] == "1")
    report = verified(visitor)
    assert report.checked + report.not_yet_checkable == 6


def test_rules_can_be_pasted_at_set_up_and_for_friends(app, visitor):
    page = visitor.sit_down("Ann", side_bet="pairs", pasted="2D H17 DAS 60%")
    assert "2 decks" in page.text("#how") and page.has(".side-spot")
    assert visitor.open("/blackjack/setup").values("value", "#penetration [selected]") == ["60"]
    page = visitor.sit_down("Ann", pasted="2D H71")
    assert "h71" in page.alert and page.values("value", "[open] #pasted") == ["2D H71"]
    assert "deals 40 to 90." in visitor.sit_down("Ann", pasted="6D 95%").alert
    assert "No hole card" in Guest(app).host("Ann", pasted="8D ENHC").do("start").text("#how")


def test_a_preset_keeps_the_side_bet_and_the_common_table_costs_two_per_cent(visitor):
    visitor.open("/blackjack/setup")
    page = visitor.press("[value='six-decks-6-5']", side_bet="poker")
    assert page.text("[aria-pressed=true]") == "Six decks, 6:5 Edge 1.98%"
    assert page.values("value", "#side_bet [selected]") == ["poker"]


@pytest.mark.parametrize(
    ("names", "hands", "said"),
    [
        (("Ann", "Bo"), "1", "Ann wins 115: hand −10, side bet +125."),
        (("Ann",), "2", "Seat 1 wins 115: hand −10, side bet +125."),
    ],
)
def test_a_seat_beside_another_is_said_to_win_what_its_chips_did(visitor, names, hands, said):
    visitor.sit_down(*names, hands_1=hands, side_bet="pairs", cards="9H TC TD 9H TS 9D")
    page = visitor.play("deal stand stand", side_1="5")
    assert said in page.message and "loses" not in page.message
    assert page.values("data-result-sound") == ["grand"]
    assert said in visitor.open("/history").text(".result-line")


def test_an_insured_seat_beside_another_breaks_even(visitor):
    visitor.sit_down("Ann", "Bo", cards="TH TC AD 9H 9S KD")
    page = visitor.play("deal insure decline")
    assert "Ann breaks even: hand −10, insurance +10. Bo loses 10" in page.message


def test_a_past_round_is_not_called_a_win_for_its_side_bet(visitor):
    visitor.sit_down("Ann", side_bet="pairs", cards="9H TD 9H 9D")
    page = visitor.play("deal stand", side_1="5")
    assert page.text("a[href^='/history/'] > span").startswith("18 against 19")


@pytest.mark.parametrize(
    ("cards", "side", "said"),
    [
        ("TH TH TH TC TD 7H 7H 7H KC 9D", "", "One seat wins."),
        ("TH TH TH TC TD KH KH KH 7C 9D", "", "Three seats win."),
        ("TH TH TH TC TD KH 7H 7H 7C 9D", "50", "No seat comes out ahead."),
        ("TH TH TH TC TD 7H 7H 7H 7C 9D", "", "Nobody wins."),
    ],
)
def test_a_crowded_tables_summary_counts_every_seat_on_show(visitor, cards, side, said):
    visitor.sit_down("Ann", hands_1="3", computers="1", side_bet="pairs", cards=cards)
    assert said in visitor.play("deal stand stand stand", side_1=side).message
