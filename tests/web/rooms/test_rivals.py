"""A lone player's match is against two computers, who are ranked like anyone."""

import json

import pytest

from tests.guest import Guest, play_round
from webapp.history.verify import verify

ONLY_ANN_WINS = "KH TS TD 9C QH 7S 7D TC "


@pytest.fixture
def ann(either_app):
    ann = Guest(either_app)
    ann.open("/friends")
    ann.press("[name=here]", **{"player-1": "Ann", "rounds": "5"})
    ann.address = ann.page.response.request.path
    return ann


def bets_on_show(guest):
    return guest.look().text("[data-computer] .amount b")


def test_they_bet_openly_and_go_for_the_lead_in_the_last_round(rig, ann):
    rig(ONLY_ANN_WINS * 5)
    assert "secret" not in ann.look().message
    for _ in range(4):
        assert bets_on_show(ann) == "25 100"
        play_round([ann])
    assert ann.look().values("data-chips", ".seat") == ["1040", "900", "600"]
    assert bets_on_show(ann) == "165 500"
    play_round([ann])
    assert (ann.look().values("data-winner"), bets_on_show(ann)) == (["1"], "")
    assert ann.do("rematch").values("data-chips", ".seat") == ["1000"] * 3


def test_a_computer_can_win(rig, ann):
    rig("TH TS TD 9C 7H QS QD TC " * 5)
    for _ in range(5):
        play_round([ann])
    assert ann.look().values("data-winner") == ["3"]


@pytest.mark.parametrize("bet", ["10", "500"])
def test_any_match_ends_and_its_rounds_verify(ann, bet):
    while not ann.look().has("[data-winner]"):
        chips = int(float(ann.page.values("data-chips", ".seat[data-mine]")[0]))
        play_round([ann], "hit", str(min(int(bet), chips)))
    export = ann.export()
    assert verify(json.dumps(export).encode()).checked == len(export["rounds"]) > 0
    assert "Against computers" in ann.open("/history").text("[data-round]")


def test_others_can_only_watch_and_the_player_can_leave_in_mid_round_and_return(rig, ann):
    rig(ONLY_ANN_WINS * 2)
    assert "sit" not in ann.invite().page.moves
    ann.do("bet", bet_1="50")
    ann.insist("leave")
    assert ann.do("sit", name="Ann").values("data-chips", ".seat") == ["1050", "975", "900"]
