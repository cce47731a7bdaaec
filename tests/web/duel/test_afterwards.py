import json

import pytest

from tests.duellist import BOTH_WIN, Duellist
from webapp.coach.duel import values
from webapp.history.export_file import DoesNotHold
from webapp.history.verify import verify
from webapp.model.duel import Position


@pytest.fixture
def ann(either_app):
    return Duellist(either_app)


def a_blunder_in_the_last_round(ann, rig):
    """Ben is 20 ahead, and answers a bet of 50 with 10."""
    rig(BOTH_WIN)
    ann.duel(other="Ben").round(10, 30)
    for __ in range(3):
        ann.round(10, 10)
    return ann.round(50, 10)


def test_the_review_names_the_worst_bet_and_opens_it_in_the_study(ann, rig):
    page = a_blunder_in_the_last_round(ann, rig)
    assert page.values("data-winner") == ["1"] and 2 <= len(page.all("#key-decisions li")) <= 3
    [worst] = [li for li in page.all("#key-decisions li") if "against a bet of 50" in li.text]
    assert " ".join(worst.p.text.split()) == (
        "Blunder Ben bet 10. Betting 50 would have made 56% into 73%. Suppose that both win their "
        "bets. Then 50 ends the round ahead, and 10 does not."
    )
    study = ann.open(worst.a["href"])
    assert "played" in study.text("[data-bet='10']") and "best" in study.text("[data-bet='50']")


def test_the_result_is_the_start_plus_luck_and_decisions(ann, rig):
    page = a_blunder_in_the_last_round(ann, rig)
    rows = [
        [float(td.text.replace("−", "-")) for td in tr("td")] for tr in page.all("#accounts tr")
    ]
    start, luck, own, others, end = rows[1:]
    assert start[0] == round(100 * values.firsts_chance(Position(5, 0)), 1) and end == [100, 0]
    for seat in (0, 1):
        assert start[seat] + luck[seat] + own[seat] + others[seat] == pytest.approx(
            end[seat], abs=0.2
        )
    assert own == [-round(points, 1) for points in ann.gave.values()] and ann.gave[2] > 16
    assert len(page.all("#every-decision li")) == 20


def test_every_decision_opens_in_the_study_with_the_same_cost(app, rig):
    ann = Duellist(app).duel(other="Ben")
    for cards, moves in (
        ("8H 9C 6S 8D 9D TD 2C 5H TS 3S 9H KD QC", "split hit stand stand split stand stand"),
        ("6H TC AS 5D 6D 7C 9H", "insure insure double surrender"),
        ("TH AC AS 6D KD 7C 2H", "decline insure surrender"),
        ("AH 5C 9S AD 6D TC 2H 3H 4S", "split hit stand"),
        ("TH AC AS 6D KD KC", "insure decline"),
    ):
        rig(cards)
        page = ann.round(100, 70, moves)
    made = page.all("#every-decision li")
    assert len(made) == 29
    gave = {1: 0, 2: 0}
    for decision in made:
        rows = ann.open(decision.a["href"]).all("tr[data-chance]")
        [played] = [float(row["data-chance"]) for row in rows if "played" in row.text]
        gave[int(decision["class"][0][-1])] += (
            max(float(row["data-chance"]) for row in rows) - played
        )
    ann.look()
    assert {seat: 100 * cost for seat, cost in gave.items()} == pytest.approx(ann.gave, abs=0.05)


def test_a_duel_is_kept_counts_in_the_rivalry_and_its_rematch_swaps_seats(ann, rig):
    gave = a_blunder_in_the_last_round(ann, rig) and ann.gave
    ann.play("close")
    [token] = ann.open("/matches").values("data-match")
    assert "Duel" in ann.page.text("[data-match]")
    assert len(ann.open(f"/matches/{token}").values("data-round")) == 5 and ann.gave == gave
    lines = ann.rivalry()
    assert lines["matches-won"] == ["1", "0"] and "given-away" not in lines
    assert lines["duel-points"] == [f"{points / 5:.1f}" for points in gave.values()]
    assert ann.open("/").values("data-rivalry") == ["1 0"]
    assert ann.press("#rematch").text("#score") == "5 rounds left Level Ben is first"


def test_a_players_record_against_each_computer_is_kept(ann, rig):
    rig(BOTH_WIN)
    page = ann.duel(level="2").to_the_end(bet=100)
    assert "you have won 1 of 1" in page.text("#rung")
    has_mark = ann.gave[1] < ann.gave[2]
    assert has_mark and "less than Mule" in page.text("#rung")
    assert "Bull" in ann.press("#next-level").text("[data-computer]")
    ann.duel(level="2").to_the_end(bet=10)
    assert ann.gave[1] > ann.gave[2] and not ann.page.has("#next-level, #rung .outplayed")
    ann.rename("Ann", "Anna")
    page = ann.open("/duel", **{"player-1": "anna"})
    assert "Won 1 of 2" in page.text("[data-level='2']") and page.values("data-outplayed") == ["1"]
    assert "Won" not in ann.open("/duel", **{"player-1": "Ben"}).text(".ladder")


def test_the_lobby_offers_the_first_computer_that_is_unbeaten(ann, rig):
    rig(BOTH_WIN)
    ann.sit_down("Ann")
    assert ann.duel(level="1").to_the_end(bet=100).values("data-winner") == ["1"]
    assert "Mule" in ann.open("/").text("[form=match]")


def test_duels_verify_and_move_whole_to_another_history(ann):
    ann.duel(level="4").to_the_end()
    ben = ann.by_invitation()
    ann.to_the_end(ben)
    gave, exported = ann.gave, ann.export()
    assert [played["duel"] for played in exported["rounds"]] == [5, 4, 3, 2, 1] * 2
    assert verify(json.dumps(exported).encode()).checked == 10
    moved = Duellist(ann.app)
    moved.bring(json.dumps(exported).encode())
    newest = moved.open("/matches").values("data-match")
    assert gave in [moved.open(f"/matches/{token}") and moved.gave for token in newest]
    assert "of 1" in moved.open("/duel", **{"player-1": "Ann"}).text("[data-level='4']")
    assert not moved.rounds(mistake="yes") and len(moved.rounds()) == 10


@pytest.mark.parametrize(
    "change",
    [
        lambda file: file["rounds"][0].update(duel=11),
        lambda file: file["rounds"][0].pop("duel"),
        lambda file: file["rounds"][0]["seats"][1].update(chips=250_001),
    ],
)
def test_verify_refuses_a_round_that_no_duel_has(app, change):
    ann = Duellist(app)
    ann.duel(level="2").to_the_end()
    change(exported := ann.export())
    with pytest.raises(DoesNotHold, match=r"duel's terms|starts with 2,500"):
        verify(json.dumps(exported).encode())


@pytest.mark.parametrize(
    "change",
    [
        lambda duel: duel["deals"][0].update(bets=[20, 10]),
        lambda duel: duel["deals"][0].update(bets=[15, 10]),
        lambda duel: duel["deals"][0]["moves"].pop(),
        lambda duel: duel["deals"][0]["cards"].append("XX"),
        lambda duel: duel["deals"].append(duel["deals"][0]),
        lambda duel: duel.update(deals=[]),
        lambda duel: duel.update(level=6),
    ],
)
def test_an_import_refuses_a_duel_that_was_not_played_so(app, change):
    ann = Duellist(app)
    ann.duel(other="Ben").to_the_end()
    change((exported := ann.export())["matches"][0]["duel"])
    moved = Duellist(app)
    assert "match" in moved.send(json.dumps(exported).encode()).alert
    assert not moved.rounds()
