"""Import true files, as players would."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.guest import play_round
from tests.mover import Mover, without_ids
from tests.pin_release import bets_on_ramp
from tests.store.rows import row_counts
from tests.visitor import Visitor
from webapp.history import grading
from webapp.history.verify import verify
from webapp.store import players

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").glob("release-*"))
HOUR = 3600


def standings(visitor):
    with visitor.store.reading() as db:
        rows = players.all_standings(db, visitor.id)
        rivals = [*players.all_rivalries(db, visitor.id), *players.all_meetings(db, visitor.id)]
    totals = {(row["name"], row["game"]): (row["chips"], row["standing"]) for row in rows}
    return totals, sorted(map(tuple, rivals))


def names(visitor):
    return [player["name"] for player in visitor.export()["players"]]


def times(visitor):
    return [played["finished_at"] for played in visitor.export()["rounds"]]


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_file_of_any_release_goes_in_whole_and_only_once(release, phone):
    file = (release / "history.json").read_bytes()
    then = json.loads(file)
    assert f"{len(then['rounds'])} rounds imported" in phone.bring(file).text()
    now = phone.export()
    assert without_ids(now) == without_ids(then)
    assert all(shoe in now["shoes"] for shoe in then["shoes"] if shoe["seed"])
    assert verify(phone.file()) == verify(file)
    for played in now["rounds"]:
        for move in range(len(played["moves"])):
            assert phone.open(f"/history/{played['id']}", move=move).message
    for path in ("/", "/history", "/stats", "/mistakes", "/fairness", "/blackjack", "/poker"):
        assert phone.open(path).status == 200
    grading.catch_up(phone.store, phone.id, 60)
    before = row_counts(phone.store)
    assert "all are here already" in phone.send(file).text()
    assert "No new rounds" in phone.confirm().text()
    assert row_counts(phone.store) | {"jobs": 0} == before | {"jobs": 0}  # grading goes on


def test_the_players_sit_down_again_with_their_chips_rules_and_figures(laptop, phone):
    laptop.sit_down("Ann", "Bo", decks="2", side_bet="pairs", computers="1")
    laptop.play_rounds(9, "hit", side_1="3")
    laptop.sit_down("Ann", "Bo", game="poker")
    laptop.play_rounds(2)
    laptop.open("/set")
    laptop.play("deal hint resign")
    phone.open("/blackjack")
    assert "Ann and Bo" in phone.send(laptop.file()).text() and phone.open("/history")
    assert not phone.page.values("data-round")
    phone.open("/history/import")
    phone.confirm()
    assert standings(phone) == standings(laptop)
    here, there = phone.open("/blackjack"), laptop.open("/blackjack")
    assert here.chips[:2] == there.chips[:2] and here.has("#side-1")
    assert here.values("data-commitment") != there.values("data-commitment")
    for visitor in (phone, laptop):
        grading.catch_up(visitor.store, visitor.id, 60)
    assert phone.open("/stats").text() == laptop.open("/stats").text()
    assert phone.open("/mistakes").text() == laptop.open("/mistakes").text()
    phone.blackjack(2)
    verify(phone.file())


def test_a_live_shoe_says_why_it_cannot_be_checked_until_a_later_file_has_its_seed(laptop, phone):
    laptop.blackjack(4)
    phone.bring(laptop.file())
    assert "cannot be checked" in phone.open("/fairness").text()
    last = [visitor.rounds()[0] for visitor in (laptop, phone)]
    again = [
        visitor.post(*visitor.open(f"/history/{id_}").form(f"[action^='/history/{id_}'] button"))
        for visitor, id_ in zip((laptop, phone), last, strict=True)
    ]
    assert again[0].cards() == again[1].cards() != ""
    stacks = [visitor.export()["shoes"][0]["stack"] for visitor in (laptop, phone)]
    assert stacks[0] == stacks[1]
    for visitor in (laptop, phone):
        visitor.open("/blackjack")
        visitor.play("leave")
    laptop.play_rounds(2)
    laptop.play("shuffle")
    assert "2 new" in phone.send(laptop.file()).text()
    phone.confirm()
    assert "cannot be checked" not in phone.open("/fairness").text()
    assert (verify(phone.file()).checked, names(phone)) == (6, ["Player 1"])
    assert standings(phone) == standings(laptop)
    assert phone.open("/blackjack").chips == laptop.open("/blackjack").chips


def test_rounds_fall_into_the_order_played_and_old_addresses_lead_on(laptop, phone, clock):
    for hour, visitor in enumerate((phone, laptop, phone, laptop, phone)):
        clock(30 * HOUR * (hour - 5))
        visitor.blackjack(2)
    cards = {id_: phone.open(f"/history/{id_}").cards() for id_ in phone.rounds()}
    on_the_felt = phone.open("/blackjack").cards()
    assert "is also a player here" in phone.send(laptop.file()).text()
    assert "Player 1 of the file is Player 1 (2) here" in phone.confirm().text()
    assert times(phone) == sorted(times(phone)) and len(times(phone)) == 10
    assert {id_: phone.open(f"/history/{id_}").cards() for id_ in cards} == cards
    assert phone.open("/blackjack").cards() == on_the_felt
    titles = [phone.open(f"/history/{id_}").text("h1") for id_ in phone.rounds()]
    assert titles == [f"Round {number}" for number in range(10, 0, -1)]
    assert len(phone.open("/history").all("[data-session]")) == 5
    day = times(laptop)[0][:10]
    assert len(phone.rounds(**{"from": day, "to": day})) == 2
    assert Visitor(phone.app).open(f"/history/{next(iter(cards))}").status == 404
    verify(phone.file())
    phone.open("/history/delete")
    phone.press(".danger")
    assert not any(count for name, count in row_counts(phone.store).items() if name != "edges")


def test_a_player_who_plays_on_at_both_sites_becomes_two(laptop, phone):
    laptop.sit_down("Ann")
    laptop.play_rounds(3, bet_1="37")
    phone.bring(laptop.file())
    own = phone.blackjack(2).chips
    for _ in range(2):
        theirs = laptop.blackjack(2).chips
        phone.bring(laptop.file())
    totals, _ = standings(phone)
    assert [totals[name, "blackjack"][0] for name in ("Ann", "Ann (2)")] == [
        100 * own[0],
        100 * theirs[0],
    ]
    assert len(phone.export()["rounds"]) == 9 and names(phone) == ["Ann", "Ann (2)"]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("seed", range(6))
def test_any_play_and_any_imports_between_three_sites_end_with_each_round_once(
    seed, laptop, phone, make_app, clock
):
    chance, played = Random(seed), 0
    movers = [laptop, phone, Mover(phone.app)]
    for turn in range(14):
        clock(turn * chance.choice((0, 1, HOUR)) if seed % 2 else 0)
        here, there = chance.sample(movers, 2)
        game = chance.choice(("blackjack", "blackjack", "blackjack", "high-low", None, None))
        if game is None:
            here.bring(there.file())
            continue
        seated = chance.sample(("Ann", "Bo", "Ann (2)"), 2)
        here.sit_down(*seated, game=game, **({"afresh-1": "on"} if chance.random() < 0.3 else {}))
        for _ in range(chance.randint(1, 2)):
            while "rebuy" in here.page.moves:
                here.play("rebuy")
            most = [min(int(chips), 500) for chips in here.page.chips] or [1, 1]
            here.play_rounds(1, "hit", bet_1=most[0], bet_2=chance.choice((0, 7 % (most[1] + 1))))
            played += 1
    for here, there in ((0, 1), (0, 2), (1, 0), (2, 1), (0, 2)):
        movers[here].bring(movers[there].file())
    assert [len(mover.export()["rounds"]) for mover in movers] == [played] * 3


def test_a_friends_file_adds_their_seat_to_rounds_that_both_played(app, phone):
    ann = Mover(app).host("Ann")
    bo, cy = ann.invite("Bo"), ann.invite("Cy")
    ann.do("start")
    play_round([ann, bo, cy])
    di = ann.invite("Di")
    for _ in range(3):
        play_round([ann, bo, cy, di])
    for guest in (di, ann, bo, di):
        phone.bring(guest.client.get("/history.json").data)
    mine = [[seat["mine"] for seat in played["seats"]] for played in phone.export()["rounds"]]
    assert mine == [[True, True, False]] + [[True, True, False, True]] * 3
    assert standings(phone)[0].items() >= standings(ann)[0].items()


def test_a_live_shoe_of_a_room_here_gets_its_seed_only_from_the_room(app):
    ann, other = Mover(app).host("Ann"), Mover(app)
    ann.do("start")
    play_round([ann])
    other.bring(ann.file())
    other.address = ann.address
    other.do("sit", name="Bo")
    play_round([ann, other])
    assert [shoe["seed"] for shoe in other.export()["shoes"]] == [None]
    ann.do("shuffle")
    assert verify(other.file()).checked == 2


def test_training_bests_preferences_and_checks_come_along(laptop, phone):
    laptop.sit("/daily", lambda _, number: laptop.wrong if number == 4 else laptop.right)
    laptop.open("/learn/pairs")
    laptop.play("next")
    laptop.under(soft17="hit").open("/train/test")
    laptop.play("start hit stand")
    laptop.open("/count/countdown")
    laptop.play("start")
    for _ in range(2):
        laptop.open("/count/countdown/drill")
        laptop.press("[name=move][value='0']")
    laptop.open("/preferences")
    laptop.press("main .primary", ramp="10 20 40", deck="four-colour", checks="on")
    laptop.open("/blackjack")
    while not laptop.play_rounds(1).has("#running"):
        pass
    laptop.play("check", running="1")
    grading.catch_up(laptop.store, laptop.id, 60)
    assert "progress in training" in phone.bring(laptop.file()).text()
    assert phone.mastery() == laptop.mastery() != {}
    for path in ("/daily", "/learn/pairs", "/train/test", "/count"):
        assert phone.open(path).text() == laptop.open(path).text()
    assert phone.session["preferences"] == laptop.session["preferences"]
    assert bets_on_ramp(phone) == bets_on_ramp(laptop) != []
    assert len(phone.export()["checks"]) == len(laptop.export()["checks"])
    assert "training" not in laptop.export(game="blackjack")


def test_the_preferences_of_one_who_has_played_here_stay(laptop, phone):
    laptop.open("/preferences")
    laptop.press("main .primary", deck="four-colour")
    laptop.blackjack(1)
    phone.blackjack(1)
    assert "those that you have here stay" in phone.send(laptop.file()).text()
    phone.confirm()
    assert "deck" not in phone.session.get("preferences", {})


def test_a_rename_after_the_last_round_comes_along_and_names_stay_text(laptop, phone):
    name = "<b>=1+1</b>'"
    laptop.blackjack(1)
    laptop.play("rename", name_1=name)
    assert names(laptop) == [name]
    assert name in phone.send(laptop.file()).text()
    phone.confirm()
    assert names(phone) == [name] and name in phone.open("/blackjack").text()


@pytest.mark.parametrize(
    "saved_again",
    [
        lambda data: json.dumps(data, indent=2, sort_keys=True).replace("\n", "\r\n").encode(),
        lambda data: json.dumps(data, ensure_ascii=False).encode("utf-8-sig"),
        lambda data: json.dumps(json.loads(json.dumps(data), parse_int=float)).encode(),
        lambda data: (
            json.dumps(data).replace("\\u00eb", "e\\u0308").replace('Z"', '+00:00"').encode()
        ),
    ],
)
def test_a_file_that_an_editor_saved_again_reads_the_same(laptop, app, saved_again):
    laptop.sit_down("Zoë")
    laptop.play_rounds(2)
    other = Mover(app)
    other.bring(saved_again(laptop.export()))
    assert without_ids(other.export()) == without_ids(laptop.export())
    assert "all are here already" in other.send(laptop.file()).text()


def test_a_key_from_another_site_points_to_the_import(laptop, phone):
    page = phone.redeem(laptop.code("recovery"))
    assert "belongs to the one site" in page.alert and page.has("form a[href='/history/import']")


def test_a_tables_hands_and_penetration_come_along_and_those_here_stay(laptop, phone, app):
    def set_up(visitor):
        page = visitor.open("/blackjack/setup")
        return page.values("value", "#hands-1 [selected], #penetration [selected]")

    laptop.sit_down("Ann", penetration="60", **{"hands-1": "2"})
    laptop.play_rounds(1)
    phone.bring(laptop.file())
    assert set_up(phone) == ["2", "60"]
    for chosen, shown in (({"hands-1": "3"}, ["3", "75"]), ({"penetration": "50"}, ["1", "50"])):
        other = Mover(app)
        other.sit_down("Player 1", **chosen)
        other.bring(laptop.file())
        assert set_up(other) == shown
