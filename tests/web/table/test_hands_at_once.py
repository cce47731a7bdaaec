"""A player who plays two or three seats from one stack of chips."""

import json
from decimal import Decimal
from random import Random

import pytest

from tests.mover import Mover, without_ids
from tests.visitor import Visitor
from webapp.history import stats
from webapp.history.export_file import DoesNotHold
from webapp.history.verify import verify
from webapp.model.errors import Refusal
from webapp.model.games import blackjack
from webapp.model.record import Record, Seat
from webapp.model.shoe import Shoe


def hands(visitor, how_many, seat=1):
    return visitor.press(f"#hands-{seat}-{how_many}")


def standings(visitor):
    return {each.name: each.standing for each in stats.overview(visitor.store, visitor.id)[0]}


def test_two_hands_are_paid_to_one_stack_and_are_one_round(either_app, rig):
    rig("AH TD 9C KS 7D 9S")
    visitor = Visitor(either_app)
    visitor.open("/blackjack")
    assert hands(visitor, 2).values("value", "[name^=bet-]") == ["10", "10"]
    page = visitor.play("deal", bet_1="20", bet_2="10")
    assert page.chips == [970, 970] and page.message.startswith("Seat 2 to play.")
    page = visitor.play("stand")
    assert (page.values("data-net"), page.chips) == (["30", "-10"], [1020, 1020])
    assert page.message.endswith("In all, you win 20.")
    assert page.values("value", "[name^=bet-]") == ["20", "10"]
    [standing] = standings(visitor).values()
    assert (standing.rounds, standing.wins, standing.blackjacks, standing.net) == (1, 1, 1, 2000)
    assert len(visitor.rounds(result="blackjack")) == 1 and not visitor.rounds(result="lose")
    assert stats.overview(visitor.store, visitor.id)[1] == []  # nobody is their own rival
    rows = [(row["seat"], row["player_id"], row["net"]) for row in visitor.csv_rows()]
    assert rows == [("1", rows[0][1], "30"), ("2", rows[0][1], "-10")]


def test_a_big_win_is_the_players_and_not_one_seats(visitor):
    visitor.sit_down("Ann", hands_1="2", cards="TH TD 9C KS 7H 9D")
    visitor.play("deal", bet_1="200", bet_2="300")
    page = visitor.finish()
    assert page.message.endswith("In all, you lose 100.") and not page.has(".big-win")


def test_the_bets_together_may_not_pass_the_stack(visitor):
    visitor.sit_down("Ann", hands_1="3", side_bet="pairs")
    page = visitor.play("deal", bet_1="500", bet_2="400", bet_3="100", side_3="1")
    assert page.alert == "Together these seats bet 1,001, and they share 1,000 chips."
    assert page.values("name", "[aria-invalid]") == ["bet-3"]
    assert page.values("value", "[name^=bet-]") == ["500", "400", "100"] and not visitor.rounds()


def test_what_one_seat_stakes_the_other_lacks(visitor):
    visitor.sit_down("Ann", hands_1="2", cards="5H 8D 6C 6S 8H TD 2C")
    assert {"double"} <= visitor.play("deal", bet_1="300", bet_2="300").moves
    page = visitor.play("double")
    assert page.chips == [100, 100] and not {"double", "split"} & page.moves
    assert "needs 300 chips" in page.text()


def test_insurance_is_offered_only_while_the_stack_can_pay(visitor):
    visitor.sit_down("Ann", hands_1="2", cards="TH TD AC 9S 9H 7D")
    visitor.play("deal", bet_1="400", bet_2="400")
    assert "stand" in visitor.play("insure").moves and visitor.page.chips == [0, 0]


def test_after_a_loss_the_next_bets_fit_and_one_rebuy_serves(visitor):
    visitor.sit_down("Ann", hands_1="2", cards="TH TD TC 7S 7H KD " * 2)
    visitor.play("deal", bet_1="300", bet_2="300")
    assert visitor.finish().values("value", "[name^=bet-]") == ["300", "100"]
    page = visitor.play_rounds(1)
    assert page.chips == [0, 0] and len(page.all("[value=rebuy]")) == 1
    page = visitor.play("rebuy")
    assert (page.chips, page.values("value", "[name^=bet-]")) == ([1000] * 2, ["10"] * 2)


def test_seats_are_numbered_along_the_felt_and_what_was_typed_follows_them(visitor):
    visitor.sit_down("Ann", "Bo", computers="6")
    page = visitor.press("#hands-1-3", bet_1="11", bet_2="22")
    assert page.text(".name") == "Ann Ann Ann Bo Computer 1 Computer 2 Computer 3"
    assert page.values("value", "[name^=bet-]") == ["11", "10", "10", "22"]
    assert visitor.play("rename", name_4="Cy").text(".name").startswith("Ann Ann Ann Cy")
    assert "Cy is already" in visitor.play("rename", name_1="cy").alert
    visitor.open("/blackjack")
    assert visitor.press("[value=unseat][formaction$='seat=1']").text(".name").startswith("Cy Comp")


def test_a_table_has_seven_seats(visitor):
    page = visitor.sit_down("Ann", "Bo", "Cy", hands_1="3", hands_2="3", hands_3="2")
    assert page.alert == "That needs 8 seats, and the table has 7."
    page = visitor.sit_down("Ann", "Bo", "Cy", hands_1="3", hands_2="3")
    assert page.has("#hands-4-3") and not page.has("#hands-7-2") and "join" not in page.moves
    _, fields = page.form("#hands-1-1")
    assert "needs 8 seats" in visitor.post("/blackjack?seat=7&hands=2", fields).alert
    assert "Pick from 1, 2, 3" in visitor.post("/blackjack?seat=1&hands=4", fields).alert
    assert "All 7 seats" in visitor.post("/blackjack", fields | {"move": "join"}).alert


def test_only_blackjack_has_extra_seats_and_only_between_rounds(visitor, rig):
    _, fields = visitor.open("/classic").form("[value=deal]")
    assert "one seat" in visitor.post("/classic?hands=2", fields | {"move": "hands"}).alert
    rig("TH 9C 7S 9D")
    visitor.open("/blackjack")
    _, fields = visitor.play("deal").form("#do-stand")
    assert (
        "round is in play" in visitor.post("/blackjack?hands=2", fields | {"move": "hands"}).alert
    )


def test_a_round_is_tried_again_with_its_seats(visitor, rig):
    rig("TH TD 9C 6S 7H 9D")
    visitor.sit_down("Ann", hands_1="2", computers="0")
    cards = visitor.play("deal").cards()
    visitor.finish()
    visitor.open(f"/history/{visitor.rounds()[0]}")
    assert "Seat 2" in visitor.page.text()
    page = visitor.press("form[method=post] button")
    assert page.has(".practice") and page.cards() == cards
    assert len(visitor.finish().all("[name^=bet-]")) == 2 and not visitor.page.has(
        "[data-computer]"
    )


def test_the_ramp_judges_each_seat_that_bets_and_the_round_once(visitor):
    visitor.open("/preferences")
    visitor.press("main .primary", ramp="10")
    visitor.sit_down("Ann", hands_1="2")
    assert visitor.play_rounds(1, bet_2="0").values("data-bet-correct") == ["yes"]
    assert visitor.play_rounds(1, bet_2="25").values("data-bet-correct") == ["yes", "no"]
    assert "ramp 1 of 2" in visitor.open("/stats").text("#counting dt, #counting dd")


def test_two_hands_swing_less_than_one_of_twice_the_bet(make_app):
    def band(**bets):
        visitor = Visitor(make_app())
        visitor.sit_down("Ann", hands_1="2")
        visitor.play_rounds(1, **bets)
        [totals] = stats.overview(visitor.store, visitor.id)[0]
        return stats.study(visitor.store, totals, 1, "chart", False).luck[-1].variance

    assert band(bet_2="10") / band(bet_1="20", bet_2="0") == pytest.approx((1 + 0.36) / 2)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("seed", range(4))
def test_random_play_never_overdraws_verifies_and_imports(make_app, tmp_path, seed):
    chance, visitor = Random(seed), Mover(make_app())
    visitor.sit_down("Ann", "Bo", decks="2", side_bet="pairs", computers="1", resplit_aces="yes")
    for _ in range(45):
        if "rebuy" in visitor.page.moves:
            visitor.play("rebuy")
        if chance.random() < 0.3:
            visitor.press("#" + chance.choice(visitor.page.values("id", "[value=hands]")))
        fields = visitor.page.values("name", "[name^=bet-]")
        bets = {name: chance.choice(("0", "5", "150", "333")) for name in fields}
        if visitor.play("deal", **bets, **{"side-1": chance.choice(("", "3"))}).alert:
            visitor.open("/blackjack")
            visitor.play("deal")
        while "deal" not in visitor.page.moves:
            assert min(visitor.page.chips) >= 0
            dearer = visitor.page.moves & {"insure", "split", "double"}
            visitor.play(chance.choice(sorted(dearer | visitor.page.moves & {"stand", "decline"})))
    export = visitor.export()
    assert sum("extra" in seat for each in export["rounds"] for seat in each["seats"]) > 10
    for name, standing in standings(visitor).items():
        nets = (Decimal(row["net"]) for row in visitor.csv_rows() if row["player"] == name)
        assert standing.net == 100 * sum(nets)
    elsewhere = Mover(make_app(f"sqlite:///{tmp_path}/elsewhere"))
    elsewhere.bring(visitor.file())
    assert without_ids(elsewhere.export()) == without_ids(export)
    assert standings(elsewhere) == standings(visitor)


@pytest.mark.parametrize(
    ("seat", "change", "cause"),
    [(1, {"chips": 200_000}, "one player's"), (1, {"player": 99}, "one player's"),
     (1, {"extra": False}, "starts with 1,000"), (0, {"extra": True}, "first seat")],
)  # fmt: skip
def test_verify_holds_the_seats_to_one_stack(visitor, rig, seat, change, cause):
    rig("TH TD 9C KS KH 9D")
    visitor.sit_down("Ann", hands_1="2")
    visitor.play_rounds(1)
    export = visitor.export()
    verify(json.dumps(export).encode())
    export["rounds"][0]["seats"][seat] |= change
    with pytest.raises(DoesNotHold, match=cause):
        verify(json.dumps(export).encode())


def test_the_model_itself_refuses_bets_beyond_the_stack_and_a_fourth_seat():
    first = Seat("Ann", chips=3000, bet=1000)
    extra = first._replace(is_extra=True)
    assert blackjack.start(Record((first, extra, extra)), Shoe("seed", 6)).boxes[0].spare == 0
    with pytest.raises(Refusal, match="Together"):
        blackjack.start(Record((first, extra._replace(bet=2100))), Shoe("seed", 6))
    with pytest.raises(Refusal, match="Up to 3"):
        blackjack.start(Record((first, *[extra._replace(bet=100)] * 3)), Shoe("seed", 6))
