"""Play the smaller games at their tables."""

import io
import re
import time

import pytest

from tests.visitor import Visitor
from webapp.model.games import GAMES, classic
from webapp.model.games.set_cards import find_set, third
from webapp.model.record import Record, Seat
from webapp.model.shoe import Shoe


@pytest.mark.parametrize("game", GAMES)
def test_every_game_deals_at_once_and_reads_the_same_in_the_history(visitor, game):
    assert visitor.open(f"/{game}").text("#how p")
    page = visitor.play("deal")
    page = visitor.play("resign") if "resign" in page.moves else visitor.finish()
    [round_id] = visitor.rounds(game=game)
    past = visitor.open(f"/history/{round_id}")
    assert (past.cards(), past.values("data-outcome")) == (
        page.cards(),
        page.values("data-outcome"),
    )
    assert page.message.startswith(past.message)
    assert visitor.open(f"/history/{round_id}", move="0").status == 200
    assert len(visitor.csv_rows()) == len(page.all("[data-seat]"))


def test_classic_statuses_and_the_second_players_turn(visitor):
    visitor.sit_down("Ann", "Bo", game="classic", cards="KH QS 5D AS JC")
    assert visitor.play("deal").cards() == ""
    assert "10. Continue. Ann to play." in visitor.play("hit").message
    assert "25. Bust. Bo to play." in visitor.play("hit hit").message
    page = visitor.play("hit hit")
    assert page.message.endswith(
        "BlackJack. Ann loses: 25 is over 21. Bo wins with exactly 21. Bo did better. Play again?"
    )
    assert page.text(".spelling") == "🤴♥️ 👸♠️ 5♦️ A♠️ 🎃♣️"
    assert page.text(".tally") == "Won 0 · Tied 0 · Lost 1 Won 1 · Tied 0 · Lost 0"


def test_classic_ace_and_hidden_computer(visitor):
    visitor.sit_down("Ann", game="classic", cards="AS AH", ace="1")
    page = visitor.play("deal hit hit")
    assert (page.values("data-total"), page.text(".score")) == (["2"], "?")
    assert re.search(r"the computer's (1[4-9]|2[01]) beats 2", visitor.play("stand").message)


def test_classic_scores():
    states = [classic.start(Record((Seat("Ann"),)), Shoe(str(seed))) for seed in range(100)]
    assert {state.computer for state in states} == set(range(14, 22))
    pairs = [(21, 21), (18, 18), (18, 17), (18, 19), (22, 14)]
    assert [classic.outcome(*pair) for pair in pairs] == ["win", "push", "win", "lose", "bust"]


@pytest.mark.parametrize(
    ("cards", "message", "drew", "score"),
    [
        ("8H AS", "Player 1 wins with 8 of hearts.", "an 8 of hearts, player 2 drew an ace", "1–0"),
        (
            "6H JS",
            "Player 2 wins with jack of spades.",
            "a 6 of hearts, player 2 drew a jack",
            "0–1",
        ),
        ("3C 3S", "Round ends in a tie with 3 of clubs.", "a 3 of clubs, player 2 drew a 3", "0–0"),
    ],
)
def test_high_low(visitor, cards, message, drew, score):
    visitor.sit_down("Player 1", "Player 2", game="high-low", cards=cards)
    page = visitor.play("deal")
    assert (page.message, page.text(".score")) == (message, score)
    assert page.text(".log li") == f"Player 1 drew {drew} of spades. Started a new game of High Low"
    assert len(visitor.play("deal deal").all(".log li")) == 4
    assert "unseat" not in page.moves


@pytest.mark.parametrize(
    ("card", "message", "tally"),
    [
        ("7C", "Your card is 7 of clubs.", "0 in 1 draw"),
        ("AS", "Your card is ace of spades. You are the winner!", "1 in 1 draw"),
    ],
)
def test_ace_of_spades(visitor, card, message, tally):
    visitor.sit_down("Ann", game="ace-of-spades", cards=card)
    page = visitor.play("deal")
    assert (page.message, page.text(".tally")) == (message, f"{tally} · odds 1 in 52")


def test_poker_exchanges_in_turn_then_shows_down(visitor):
    visitor.sit_down("Ann", "Bo", game="poker", cards="5H 5S 5C 5D 9D QD 7S 8S 2C 3C KD 4H")
    visitor.play("deal")
    assert "not in Ann's hand" in visitor.play("draw", discard=["QD"]).alert
    assert "only once" in visitor.play("draw", discard=["2C", "2c"]).alert
    assert visitor.play("draw", discard=["9D", "2C"]).cards('[data-seat="1"]') == "5H 5C KD 7S 4H"
    page = visitor.play("draw")
    assert page.message.endswith("Both have a pair of fives; Ann's king beats Bo's queen.")
    assert page.cards(".counts") == "5H 5C KD 5S 5D QD"


def test_high_lows_score_and_log_are_of_these_two_at_this_table(visitor, rig):
    rig("KH 2S")
    visitor.sit_down("Ann", "Bo", game="high-low")
    page = visitor.play("deal " * 10)
    assert (page.text(".score"), len(page.all(".log li"))) == ("10–0", 9)
    assert page.text(".log li:last-child") == "2 earlier rounds are in the history."
    visitor.sit_down("Ann", "Bo", game="high-low", cards="2H KS")
    visitor.play("deal " * 25)
    assert visitor.play("leave").text(".score, .log") == page.text(".score, .log")
    assert visitor.sit_down("Ann", "Cy", game="high-low").text(".score, .log") == "0–0"


def test_practice_cards_go_on_into_the_next_round(visitor):
    visitor.sit_down("Ann", "Bo", game="high-low", cards="AS 2H KD KH 7C")
    dealt = [visitor.play("deal").cards() for _ in range(3)]
    assert (dealt[:2], dealt[2][:2]) == (["AS 2H", "KD KH"], "7C")


def test_trying_a_classic_hand_again_keeps_the_computers_score(visitor):
    for _ in range(6):
        visitor.open("/classic")
        first = visitor.play("deal hit stand")
        visitor.open(f"/history/{visitor.rounds()[0]}")
        visitor.press("main .primary")
        assert visitor.play("hit stand").message == first.message
        visitor.play("leave")


def test_a_lone_poker_player_meets_the_computer_whose_cards_stay_down(visitor):
    visitor.sit_down("Ann", game="poker", cards="AH KS AD KC 9C 2D 7S 4H 3C 8D 5H JC QD")
    page = visitor.play("deal")
    assert page.cards("[data-computer]") == " ".join(["back"] * 5)
    assert not re.search(
        r"\b(KS|KC|kings?)\b", page.text() + page.cards() + str(visitor.session["tables"])
    )
    assert page.values("data-category") == ["one pair"]
    assert visitor.open("/poker/setup").values("value", "#player-1, #player-2") == ["Ann", ""]
    visitor.open("/poker")
    page = visitor.play("draw")
    assert page.cards("[data-computer]") == "KS KC 5H JC QD"
    assert page.message.endswith("You have a pair of aces, which beats Computer's pair of kings.")
    [played] = visitor.export()["rounds"]
    assert played["moves"][-1] == {"move": "draw", "cards": ["2D", "4H", "8D"]}
    assert [seat.get("computer") for seat in played["seats"]] == [None, True]
    for move in "012":
        assert visitor.open(f"/history/{played['id']}", move=move).message
    assert visitor.press("main .primary").cards("[data-seat='1']") == "AH AD 9C 7S 3C"
    assert visitor.play("draw").cards() == page.cards()
    assert visitor.play("join").all("[data-computer]") == []


def test_the_computer_is_in_nobodys_statistics(either_app):
    visitor = Visitor(either_app)
    visitor.sit_down("Ann", game="poker")
    visitor.play_rounds(2)
    page = visitor.open("/stats")
    assert (page.values("data-player"), page.all(".rivalry")) == (["Ann"], [])


def test_discards_are_exported_as_codes(visitor):
    visitor.sit_down("Ann", "Bo", game="poker", cards="9D")
    visitor.play("deal")
    visitor.play("draw", discard="nine of diamonds")
    visitor.play("draw")
    assert visitor.export()["rounds"][0]["moves"][1]["cards"] == ["9D"]


def test_set_alone_has_a_clock_and_best_times_which_a_hint_forfeits(visitor, monkeypatch):
    def game_of(seconds, hinted=False):
        visitor.play("deal")
        now[0] += seconds
        assert visitor.open("/set").values("data-running") == [str(seconds)]
        while "deal" not in (page := visitor.page).moves:
            found = list(find_set(tuple(page.values("value", "[name=pick]"))))
            if hinted and "hint" in page.moves:
                hinted = not visitor.play("hint")
            visitor.play("claim" if found else "more", pick=found)
        return page

    now = [int(time.time())]
    monkeypatch.setattr(time, "time", lambda: now[0])
    visitor.open("/set")
    assert game_of(125).text(".clock, .status b") == "2:05 Your best time!"
    assert "best time" not in game_of(3725).message
    page = game_of(60, hinted=True)
    assert (page.text(".tally"), page.text(".clock")) == ("Best times: 2:05 · 1:02:05", "1:00")
    assert [played["seconds"] for played in visitor.export()["rounds"]] == [125, 3725, 60]


def test_equal_poker_hands_tie_whatever_their_suits_and_a_third_loses(visitor):
    cards = "AH AS 2C AD AC 3C 9H 9S 4C 7H 7S 5D 4H 4S 7D"
    visitor.sit_down("Ann", "Bo", "Cy", game="poker", cards=cards)
    page = visitor.play("deal draw draw draw")
    assert page.message.endswith("Ann and Bo split it: each has a pair of aces.")
    assert page.values("data-outcome") == ["push", "push", "lose"]


def test_equal_scores_at_set_tie(visitor):
    visitor.sit_down("Ann", "Bo", game="set")
    layout = visitor.play("deal").values("value", "[name=pick]")
    wrong = [*layout[:2], next(card for card in layout[2:] if card != third(*layout[:2]))]
    for seat in "12":
        visitor.play("claim", pick=wrong, seat=seat)
    page = visitor.play("resign")
    assert (page.message, page.values("data-outcome")) == (
        "Resigned. It is a tie at −1.",
        ["push"] * 2,
    )


def test_set_to_the_end(visitor):
    visitor.sit_down("Ann", "Bo", game="set")
    layout = visitor.play("deal").values("value", "[name=pick]")
    wrong = [*layout[:2], next(card for card in layout[2:] if card != third(*layout[:2]))]
    page = visitor.play("claim", pick=wrong)
    assert ("who claims" in page.alert, page.values("value", "[checked]")) == (True, wrong)
    assert "fails" in visitor.play("claim", pick=wrong, seat="1").message
    while "deal" not in (page := visitor.page).moves:
        found = list(find_set(tuple(page.values("value", "[name=pick]"))))
        visitor.play("claim" if found else "more", pick=found, seat="2")
    assert re.fullmatch(r"No set is left\. Bo wins, 2\d to −1\.", page.message)


def test_the_poker_judge(visitor):
    visitor.open("/poker/judge")
    page = visitor.press("textarea", hands="2h 3h 4h 5h 7s\r\n\r\nA♠ K♠ Q♠ J♠ 10♠ 2h\r\nAhKhQhJhTh")
    assert page.values("data-place") == ["3", "1", "1"]
    assert page.values("data-category") == ["high card", "royal flush", "royal flush"]
    page = visitor.press("textarea", hands="</textarea> 1X")
    assert ("Line 1" in page.alert, page.text("textarea")) == (True, "</textarea> 1X")


def test_camel_cards_typed_uploaded_or_dealt(visitor):
    text = "Hand,Bid\r\n2233j,10\r\n44456,1\r\n"
    visitor.open("/camel-cards")
    assert visitor.press("textarea", hands=text).values("data-winnings") == ["12", "21"]
    upload = (io.BytesIO(text.encode("utf-8-sig")), "hands.csv")
    assert visitor.press("textarea", hands="", file=upload).values("data-winnings") == ["12", "21"]
    picture = (io.BytesIO(b"\x89PNG\0\0"), "cat.png")
    assert "save it as UTF-8" in visitor.press("textarea", file=picture).alert
    assert "Skipped: Hand,Bid." in visitor.press("textarea", hands=text).text(".understood")
    page = visitor.play("deal")
    assert ("would replace" in page.alert, page.text("textarea")) == (True, " ".join(text.split()))
    for _ in range(2):  # a list that was dealt is replaced with no question
        assert len(visitor.play("deal").all("[data-rules=plain] code")) == 12
    assert "would replace" in visitor.play("deal", hands="AAAAA 1").alert


def test_the_judge_shows_names_the_board_and_each_sides_wins(visitor):
    visitor.open("/poker/judge")
    page = visitor.press("textarea", hands="# mine\nBoard: 2c 7d Ts\n<b>: Ah Kd\nBo: Qs Qd")
    assert page.message == "Bo has a pair of queens, which beats <b>'s ace high."
    assert "board: 2 of clubs, 7 of diamonds, 10 of spades. Skipped: # mine." in page.text()
    low, high = "AH KD 9C 5S 2H", "QS QD TH 4C 3D"
    page = visitor.press("textarea", hands=f"{low} {high}\n" * 3 + f"{high} {low}\n{low} {low}")
    assert page.message == "Of 5 duels, the first hand wins 1 and the second 3, with 1 tie."
