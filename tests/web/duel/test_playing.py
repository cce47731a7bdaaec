import pytest

from tests.duellist import BOTH_WIN, FIRST_WINS, SECOND_WINS, Duellist
from webapp.coach.duel import values
from webapp.model.duel import Position

# The first has 20 against a 7, and the second 18, which draws a 3. The dealer has 20.
ONLY_A_DOUBLE = "TH TC 7S KH 8C 3D 3C KS"


@pytest.fixture
def ann(app):
    return Duellist(app)


def test_bets_are_open_and_in_turn_and_the_first_alternates(ann, rig):
    rig(FIRST_WINS)
    page = ann.duel(other="Ben").page
    assert page.chips == [2500, 2500] and page.values("name", "[name^=bet-]") == ["bet-1"]
    assert page.text("#score") == "5 rounds left Level Ann is first"
    page = ann.bet(40)
    assert "40" in page.text("[data-seat='1'] .amount") and ann.bettor == "bet-2"
    assert "Your bet, Ben." in page.text(".banner")
    assert ann.bet(20).values("data-seat", "[aria-current]") == ["1"]
    page = ann.play("stand stand")
    assert page.text("#score") == "4 rounds left Ann leads by 60 Ben is first"
    assert ann.bettor == "bet-2" and "Bets second" in page.text("[data-seat='1']")
    assert ann.bet(100, 10).values("data-seat", "[aria-current]") == ["2"]
    assert ann.play("stand stand").text("#score") == "3 rounds left Ben leads by 50 Ann is first"


def test_the_chances_are_the_solutions_after_every_bet_and_move(ann, rig):
    rig("TH TC 9S 2H 7C TD 5S")
    opening = Position(5, 0)
    dealt = opening._replace(bets=(40, 100), up=9, hands=(((10, 2),), ((10, 7),)))
    ann.duel(other="Ben")
    for act, position in (
        (lambda: None, opening),
        (lambda: ann.bet(40), opening.after_bets(40)),
        (lambda: ann.bet(100), dealt),
        (lambda: ann.play("hit"), dealt._replace(hands=(((10, 2, 5),), ((10, 7),)))),
    ):
        act()
        first = values.firsts_chance(position)
        assert ann.chances == pytest.approx({1: first, 2: 1 - first})
    ann.play("stand stand")
    assert ann.chances[2] == pytest.approx(values.firsts_chance(Position(4, -60)))


def test_the_bar_can_be_turned_off_and_no_hint_ever_shows(ann, rig):
    rig(BOTH_WIN)
    ann.sit_down(coach="hints", count="yes")
    page = ann.duel(other="Ben").bet(10, 10)
    assert page.has("#chance-bar") and not page.has("[data-ev], .hint, .count, [data-move]")
    assert not ann.press("#chances").has("#chance-bar, [data-chance]")
    assert ann.press("#chances").has("#chance-bar")
    assert not ann.press("#coach-off").has("[data-correct], [data-mark]")


@pytest.mark.parametrize("typed", ["55", "0", "", "110", "5", "-10", "ten chips?", "10.5"])
def test_a_bad_bet_is_refused_and_kept(ann, typed):
    page = ann.duel(level="2").bet(typed)
    assert page.response.status_code == 422 and page.values("value", "[name=bet-1]") == [typed]
    assert any(cause in page.alert for cause in ("in tens", "not a bet", "whole chips"))
    assert ann.bettor == "bet-1"


@pytest.mark.parametrize("typed", [" 60 ", "６０", "$60", "60.00"])
def test_a_bet_may_be_typed_in_the_usual_ways(ann, typed):
    assert "60" in ann.duel(other="Ben").bet(typed).text("[data-seat='1'] .amount")


def test_a_second_tap_does_not_bet_for_the_other(ann):
    sent = ann.duel(other="Ben").page.form("#do-deal", bet_1="30")
    ann.post(*sent)
    ann.post(*sent)
    assert ann.bettor == "bet-2"


def test_the_last_round_says_what_each_bet_would_do(ann, rig):
    rig(BOTH_WIN)
    ann.duel(other="Ben").round(40, 10)
    for __ in range(3):
        assert not ann.page.has("#stakes")
        ann.round(10, 10)
    assert ann.page.text("#stakes [data-for-bet='80']") == (
        "Bet 80 If you both win, you are at least 10 ahead. "
        "If you both lose, you are at worst 40 behind."
    )
    assert ann.bet(60).text("#stakes [data-for-bet='100']") == (
        "Bet 100 If you both win, you are 10 ahead. If you both lose, you are 70 behind."
    )
    assert "you are level" in ann.page.text("#stakes [data-for-bet='90']")


def test_the_only_double_that_can_win_is_right_and_no_mistake_anywhere(ann, rig):
    rig(BOTH_WIN)
    ann.duel(other="Ben").round(60, 10)
    for __ in range(3):
        ann.round(10, 10)
    rig(ONLY_A_DOUBLE)
    page = ann.round(60, 100, "stand double")
    assert page.values("data-winner") == ["2"]
    said = page.text("#key-decisions")
    assert "Best Ben doubled." in said and "Standing never wins." in said
    assert "Doubling was right" in page.text("#review-2")
    newest = ann.rounds()[0]
    assert not ann.rounds(mistake="yes")
    replay = ann.open(f"/history/{newest}")
    assert "Doubling was right" in replay.text() and "Try this hand" not in replay.text()
    assert not ann.open("/mistakes").has("[data-mistake], .round")
    for name in ("Ann", "Ben"):
        assert not ann.open("/stats", player=name).has("[data-week], .habits")
    exported = ann.export()
    assert not exported["training"]["memories"] and not exported["learners"]


def test_two_phones_take_turns_and_others_watch(ann, rig):
    rig(SECOND_WINS)
    assert "start" not in ann.duel(clock="0").page.moves
    ben = ann.invite("Ben")
    watcher = ann.invite()
    assert "sit" not in watcher.page.moves
    ann.do("start")
    assert "bet" not in ben.look().moves and "Ann's turn" in ben.insist("bet", bet_2="10").alert
    ann.bet(70)
    assert "70" in watcher.look().text("[data-seat='1'] .amount") and "bet" not in ann.page.moves
    assert "Ben's turn" in ann.insist("bet", bet_1="10").alert
    assert not ben.look().has("[data-correct]") and ann.look().has("[data-mark]")
    assert len(watcher.look().values("data-chance")) == 2


def test_the_clock_makes_the_smallest_bet_and_starts_again_for_the_other(ann, clock, rig):
    rig(BOTH_WIN)
    clock(0)
    ben = ann.by_invitation(clock="30")
    clock(31)
    page = ben.look()
    assert "smallest bet for Ann" in page.text(".notices") and "bet" in page.moves
    assert float(page.values("data-seconds-left")[0]) == 30
    assert "absent player" in ann.look().text("#review-1")
    ann.to_the_end(ben)
    assert ann.export()["matches"][0]["duel"]["deals"][0]["forced"] == [0]


@pytest.mark.parametrize("in_mid_round", [False, True])
def test_whoever_leaves_loses_even_when_ahead(ann, rig, in_mid_round):
    rig(FIRST_WINS)
    ben = ann.by_invitation()
    ann.bet(100)
    ben.bet(100)
    ann.do("stand")
    if not in_mid_round:
        ben.do("stand")
    ann.do("leave")
    if in_mid_round:
        ben.do("stand")
    page = ben.look()
    assert page.values("data-winner") == ["2"] and "Ben wins the duel" in page.text("#winner")
    assert "rematch" not in page.moves and "Ann" in page.text("#accounts")
    assert ben.chances[2] == 1
    assert ann.rivalry()["matches-won"] == ["0", "1"]


def test_leaving_before_any_card_frees_the_seat(ann):
    ben = ann.by_invitation()
    ann.bet(50)
    ben.do("leave")
    assert ann.look().has(".waiting-room") and not ann.open("/matches").has("[data-match]")
    ann.invite("Cy")
    assert ann.do("start").text("#score").endswith("Ann is first") and ann.bettor == "bet-1"


@pytest.mark.parametrize("level", "12345")
@pytest.mark.parametrize("rounds", [5, 10])
def test_a_duel_with_each_computer_ends_and_a_rematch_swaps_the_seats(ann, level, rounds):
    page = ann.duel(level=level, rounds=str(rounds)).to_the_end()
    assert page.values("data-seat", "[data-computer]") == ["2"]
    assert ann.gave[1] > 0 and (level < "5" or ann.gave[2] == 0)
    page = ann.play("rematch")
    assert page.values("data-seat", "[data-computer]") == ["1"] and ann.bettor == "bet-2"
    assert page.has("[data-seat='1'] .amount") and page.chips == [2500, 2500]
    assert len(ann.rounds()) == rounds


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"player_1": "", "level": "1"}, "Type your name"),
        ({"player_1": "", "player_2": "Ben"}, "Type your name"),
        ({"player_2": "ann"}, "already"),
        ({"player_2": "Ben", "level": "3"}, "Clear this name"),
        ({"player_2": "Ben", "player_3": "Cy"}, "two seats"),
        ({"level": "6"}, "Pick from 1, 2, 3, 4, 5"),
        ({"rounds": "20"}, "Pick from 5, 10"),
    ],
)
def test_a_bad_opening_says_why_and_keeps_the_names(ann, fields, cause):
    ann.open("/duel")
    page = ann.play("open", **{"player_1": "Ann"} | fields)
    assert page.response.status_code == 422 and cause in page.alert
    assert page.values("value", "[name=player-2]") == [fields.get("player_2", "")]


def test_the_lobby_starts_each_kind_of_duel_in_one_tap(ann):
    ann.open("/")
    assert "Puppy" in ann.press("[form=match]").text("[data-computer]")
    ann.open("/")
    assert "A duel of 5 rounds" in ann.press("#invite").text(".waiting-room")
    ann.sit_down("Ann", "Ben")
    ann.open("/")
    assert ann.press("[form=match]").text("#score") == "5 rounds left Level Ann is first"
