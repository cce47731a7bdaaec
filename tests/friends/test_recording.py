"""A round with friends goes into each player's history."""

import json

import pytest

from tests.guest import Guest, play_out, play_round
from tests.mover import Mover
from tests.programs import wait_until
from tests.store.rows import row_counts
from webapp.history.export_file import DoesNotHold
from webapp.history.verify import verify
from webapp.store.engine import batches
from webapp.store.identity import folding
from webapp.web.devices import merges

ANN_WINS = "KH TS 9C QH 6S TD "  # and Bo's stand on 16 is a mistake


def verified(guest):
    return verify(guest.client.get("/history.json").data)


@pytest.fixture
def pair(either_app):
    ann = Guest(either_app).host("Ann")
    bo = ann.invite("Bo")
    ann.do("start")
    return ann, bo


def test_each_history_has_its_own_grades_and_head_to_head_and_private_chips_stay(pair, rig):
    ann, bo = pair
    rig(ANN_WINS * 2)
    play_round(pair)
    play_round(pair, bet="25")
    assert (len(ann.rounds(mistake=1)), len(bo.rounds(mistake=1))) == (0, 2)
    assert ann.open("/history").text(".grade") == "" and ann.open("/mistakes").all(".round") == []
    assert ann.open("/stats").text(".rivalry") == "Ann 2–0 Bo, with 0 tied"
    assert "2 of 2" in ann.page.text("#skill") and "+35" in ann.page.text("[data-shared]")
    assert bo.open("/stats").text(".rivalry") == "Bo 0–2 Ann, with 0 tied"
    page = ann.sit_down("Ann")
    assert (page.chips, page.text(".swing")) == ([1000], "±0")
    assert [(row["shared"], row["mine"]) for row in bo.csv_rows()[:2]] == [
        ("yes", "no"),
        ("yes", "yes"),
    ]
    bo.open("/mistakes")
    assert bo.press("#practise").cards("[aria-current]") == "TS 6S"
    assert bo.finish().values("data-net") == ["25", "-25"]


def test_exports_verify_with_private_play_late_joiners_leavers_and_rebuys(pair):
    ann, bo = pair
    ann.sit_down("Ann")
    ann.play_rounds(2)
    play_round(pair)
    cy = ann.invite("Cy")
    play_round([ann, bo, cy], prefer="hit")
    bo.do("leave")
    while "rebuy" not in cy.look().moves:
        ann.do("bet", bet_1="0")
        chips = int(cy.look().values("data-chips", "[data-mine]")[0].split(".")[0])
        cy.play("bet", bet_3=min(500, chips))
        play_out([ann, cy], prefer="hit")
    cy.play("rebuy")
    play_round([ann, cy])
    ann.open("/blackjack")
    ann.play_rounds(1)
    assert verified(bo).checked + verified(bo).not_yet_checkable == 2
    ann.do("close")
    assert [verified(guest).not_yet_checkable for guest in (ann, bo, cy)] == [3, 0, 0]
    export = cy.export()
    [seat] = (seat for seat in export["rounds"][1]["seats"] if seat["mine"])
    seat["chips"] += 100
    with pytest.raises(DoesNotHold, match="the rounds before leave"):
        verify(json.dumps(export).encode())


def test_deleting_one_history_stands_it_up_and_changes_no_other(database_url, make_app):
    def delete_everything(guest):
        guest.open("/history/delete")
        guest.press(".danger")

    ann = Guest(make_app(database_url)).host("Ann", game="poker")
    bo = ann.invite("Bo")
    ann.do("start")
    play_round([ann, bo])
    ann.do("deal")
    before = bo.export()["rounds"]
    delete_everything(ann)
    assert bo.export()["rounds"] == before and "close" in bo.do("draw").moves
    assert (verified(bo).other_games_checked, row_counts(bo.store)["rounds"]) == (2, 2)
    delete_everything(bo)
    assert not any(row_counts(bo.store).values())


@pytest.mark.parametrize("ending", ["left open", "both left", "closed", "idle"])
def test_a_match_goes_with_the_last_of_its_histories(make_app, tmp_path, clock, ending, no_worker):
    ann = Guest(make_app()).host("Annabel", rounds="5")
    bo = ann.invite("Bonifacio")
    ann.do("start")
    for _ in range(5):
        play_round([ann, bo])
    if ending == "both left":
        bo.insist("leave"), ann.insist("leave")
    elif ending == "closed":
        ann.insist("close")
    elif ending == "idle":
        clock(25 * 3600)
    statuses = []
    for guest in (ann, bo):
        statuses.append(bo.look().status)
        guest.open("/history/delete")
        guest.press(".danger")
    assert statuses == [410 if ending in ("closed", "idle") else 200] * 2
    assert ann.invite().page.status == 404
    ann.store.close()
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("upcard.sqlite3*"))
    assert stored and b"Annabel" not in stored and b"Bonifacio" not in stored


@pytest.mark.parametrize("game", ["blackjack", "poker"])
def test_friends_in_a_round_that_is_tried_again_do_not_become_players(make_app, tmp_path, game):
    ann = Mover(make_app()).host("Ann", game=game)
    friends = [ann.invite("Bo"), ann.invite("Cy")] if game == "blackjack" else [ann.invite("Bo")]
    ann.do("start")
    play_round([ann, *friends], bet="500")
    ann.open(f"/history/{ann.rounds()[0]}")
    assert "Bo" in ann.press("main form[method=post] button").text(".felt")
    ann.finish("hit" if game == "blackjack" else "draw")
    rebuys = 0
    for _ in range(6):
        while ann.page.has("[value^=rebuy]"):
            ann.press("[value^=rebuy]")
            rebuys += 1
        ann.play_rounds(1, "hit" if game == "blackjack" else "draw")
    assert rebuys or game == "poker"
    assert "Bo" not in ann.open(f"/{game}/setup").values("value", "input")
    assert [player["name"] for player in ann.export()["players"]] == ["Ann"]
    elsewhere = Mover(make_app(f"sqlite:///{tmp_path}/elsewhere"))
    elsewhere.bring(ann.file())
    assert len(elsewhere.rounds()) == len(ann.rounds()) == 8
    assert [player["name"] for player in elsewhere.export()["players"]] == ["Ann"]


def test_a_linked_device_takes_over_the_seat_and_unlinking_frees_it(pair):
    ann, bo = pair
    phone = Guest(ann.app).join(bo.code())
    phone.address = ann.address
    assert phone.open("/").values("href", "#rooms a") == [ann.address] and phone.seats == []
    assert "move-here" not in ann.look().moves
    phone.do("move-here")
    assert (phone.seats, bo.seats) == (["2"], [])
    play_round([ann, phone])
    assert len(bo.rounds()) == 1
    bo.open("/devices")
    bo.play("unlink")
    assert ann.look().values("data-seat") == ["1"] and phone.seats == []


def test_two_copies_of_a_round_fold_into_one_when_histories_merge(pair):
    ann, bo = pair
    for _ in range(3):
        play_round(pair, prefer="hit")
        bo.open("/high-low")
        bo.play_rounds(1)
    costs = sorted(guest.open("/mistakes").text(".round p + p").split(".") for guest in pair)
    mistakes = [len(guest.rounds(mistake=1)) for guest in pair]
    bo.join(ann.code())
    assert [len(ann.rounds(player=name, mistake=1)) for name in ("Ann", "Bo")] == mistakes
    each = [ann.open("/mistakes", player=name).text(".round p + p") for name in ("Ann", "Bo")]
    assert sorted(text.split(".") for text in each) == costs
    play_round(pair)
    titles = ann.open("/history").text(".round-row > a")
    assert [int(word) for word in titles.split() if word.isdigit()] == [7, 6, 5, 4, 3, 2, 1]
    assert len(ann.open("/fairness").all("[data-commitment]")) == 1
    assert verified(bo).not_yet_checkable == 4


def numbers(guest):
    return [int(word) for word in guest.open("/history").text(".round-row > a").split()[2::3]]


@pytest.mark.slow
def test_folding_goes_on_after_a_kill_at_any_batch_and_through_another_merge(
    database_url, make_app, monkeypatch, no_worker
):
    monkeypatch.setattr(merges, "FOLDING_SECONDS", 0)  # one step a request
    monkeypatch.setattr(batches, "STEP_SECONDS", 0)  # of one batch
    monkeypatch.setattr(folding, "BATCH_SECONDS", 0)  # of one round
    ann = Guest(make_app(database_url)).host("Ann")
    guests = [ann, bo := ann.invite("Bo"), cy := ann.invite("Cy")]
    ann.do("start")
    for _ in range(4):
        play_round(guests)
        for guest in guests:
            guest.open("/high-low")
            guest.play_rounds(1)
    bo.join(ann.code())
    assert bo.open("/history").one("[data-working]")
    assert bo.client.get("/history.json").status_code == 429
    ann.join(cy.code())
    while cy.going_to(make_app(database_url)).open("/history").one("[data-working]"):
        cy.store.close()
    assert numbers(cy) == list(range(16, 0, -1))
    shared = [played for played in cy.export()["rounds"] if "shared" in played]
    assert [[seat["mine"] for seat in played["seats"]] for played in shared] == [[True] * 3] * 4
    assert verified(cy).not_yet_checkable == 4 and len(cy.export()["shoes"]) == 1


def test_a_job_finishes_a_merge(pair, monkeypatch):
    monkeypatch.setattr(batches, "STEP_SECONDS", 0)
    monkeypatch.setattr(merges, "FOLDING_SECONDS", 0)
    monkeypatch.setattr(folding, "BATCH_SECONDS", 0)
    ann, bo = pair
    for _ in range(3):
        play_round(pair)
    bo.join(ann.code())

    def is_folded():
        with ann.store.reading() as db:
            return not folding.is_under_way(db, ann.id)

    wait_until(is_folded)
    assert numbers(ann) == [3, 2, 1]


def test_stats_list_only_the_friends_met_most(pair, monkeypatch):
    monkeypatch.setattr("webapp.web.history.stats_views.MOST_RIVALRIES", 1)
    ann, bo = pair
    play_round(pair)
    play_round([ann, bo, ann.invite("Al")])
    page = ann.open("/stats")
    assert ("Bo" in page.text(".rivalry"), "Al" in page.text(".rivalry")) == (True, False)
    assert "met most often, of 2." in page.text()
