import hmac
import json
import re
from hashlib import sha256
from itertools import pairwise
from random import Random

import pytest

from benchmarks.harness import Player, Server
from tests.entrant import Entrant
from tests.programs import wait_until
from webapp.challenges import deals, playing
from webapp.challenges.challenge import Hand, Play, shoe_seed
from webapp.history.export_file import DoesNotHold
from webapp.history.verify import verify
from webapp.model.games.blackjack.rules import Rules
from webapp.model.money import BUY_IN
from webapp.model.shoe import Shoe
from webapp.store import challenges, players
from webapp.store.challenges import DAY
from webapp.store.engine import site_info
from webapp.store.training.attempts import Learner
from webapp.store.upkeep.sweep import sweep
from webapp.training.strategy import trainer
from webapp.training.strategy.syllabus import DECKS, syllabus


@pytest.fixture
def teacher(either_app):
    return Entrant(either_app).challenge()


def drilled(device):
    with device.store.reading() as db:
        [player] = players.of_visitor(db, device.id)
    return trainer.latest(device.store, Learner(device.id, player.id), "weak").errors


def test_everyone_gets_the_same_hands_whatever_they_do(teacher):
    ann, bo = teacher.invite("Ann"), teacher.invite("Bo")
    assert ann.page.moves == {"deal"} and not ann.page.cards()
    openings = ann.hands(10, "hit")
    assert bo.hands(10) == openings and len(set(openings)) == 10
    assert ann.page.has("#finished") and not ann.page.moves
    assert {played["seats"][0]["bet"] for played in ann.export()["rounds"]} == {1000}
    assert Entrant(ann.app).challenge().enter("Ann").hands(10) != openings


@pytest.mark.parametrize("kind", [kind for kind in deals.DEALS if kind != "any"])
@pytest.mark.parametrize(
    "rules", ["", "decks=1&hole_card=none&surrender=none", "free_bets=yes&charlie=5"]
)
@pytest.mark.sampled(every=2)
def test_chosen_deals_are_of_their_kind_and_vary(kind, rules):
    rules = Rules.parse(rules)
    numbers = deals.choose("a seed", rules, kind, 30)
    names = [
        deals._first_decision(Shoe(shoe_seed("a seed", n), rules.decks), rules) for n in numbers
    ]
    facts = [syllabus(rules)[name] for name in names]
    assert all(
        f.is_tricky if kind == "tricky" else DECKS[kind](f) and f.level != "plain" for f in facts
    )
    assert len(set(names)) >= 5 and all(a != b for a, b in pairwise(names))


def test_the_board_goes_by_value_given_away_and_then_by_chips(teacher):
    lines = teacher.chart_lines
    careless, slow = teacher.invite("Abe"), teacher.invite("Cy")
    careless.hands(10)
    slow.hands(3)
    for name in ("Zed", "Yan"):
        teacher.invite(name).by_the_chart(lines)
    assert teacher.board == ["Yan", "Zed", "Abe", "Cy"]
    assert teacher.page.values("data-entrant", "[data-chips]") == ["Yan", "Zed", "Abe"]
    rows = teacher.results
    assert [row["place"] for row in rows] == ["1", "1", "3", ""]
    assert [rows[0]["given_away"], rows[3]["given_away"], rows[3]["rounds"]] == ["0", "", "3"]
    nets = [played["seats"][0]["net"] for played in careless.export()["rounds"]]
    assert float(rows[2]["chips"]) == 1000 + sum(nets) / 100
    careless.open("/stats")
    assert f"{float(rows[2]['given_away']):.2f}" in careless.page.text("#all-rounds dl")


def test_nothing_ahead_shows_in_any_page_cookie_or_export(teacher):
    ann, bo = teacher.invite("Ann"), teacher.invite("Bo")
    ann.hands(10)
    review = ann.look().one("[data-own] a")["href"]
    bo.hands(4)
    assert not bo.page.has("[data-correct], [data-ev], .verdict, [data-mark]")
    with teacher.store.reading() as db:
        terms = json.loads(challenges.one(db, teacher.address[3:]).terms)
    secrets = [terms["seed"], *(shoe_seed(terms["seed"], n) for n in terms["numbers"])]
    own_review = f"{bo.page.response.request.path}/review"
    for device in (bo, teacher.invite()):
        for path in (review, own_review, "/hands", "/hands/5", "", review.removesuffix("/review")):
            page = device.open(path if path.startswith("/c/") else teacher.address + path)
            assert not page.cards() and not page.has(".verdict, [data-times], .grid")
            assert not any(secret in page.html for secret in secrets)
    seen = json.dumps([bo.export(), bo.session, bo.results])
    assert not bo.rounds() and not any(secret in seen for secret in secrets)
    drill = {
        "errors": "challenge",
        "code": teacher.address[3:],
        "entrant": own_review.split("/")[3],
    }
    bo.open("/train", deck="weak", **drill)
    assert not drilled(bo)


def test_several_take_turns_on_one_phone_and_see_nothing_until_all_have_finished(teacher):
    teacher.enter("Ann").hands(5)
    teacher.enter("Bo").hands(10, "hit")
    assert not teacher.look().has("#see-the-hands") and not teacher.rounds()
    assert "everyone on this device" in teacher.open(f"{teacher.address}/hands").text(".note")
    assert "Hand 5 of 10" in teacher.enter("ann").page.text("#progress")
    teacher.hands(5)
    assert len(teacher.rounds(player="Ann")) == len(teacher.rounds(player="Bo")) == 10
    file = teacher.file()
    assert verify(file).checked == 20
    moved = Entrant(teacher.app)
    for __ in range(2):
        moved.bring(file)
        assert len(moved.rounds(player="Bo")) == 10
    assert verify(moved.file()).checked == 20 and "Challenge" in moved.open("/history").text(
        ".rounds"
    )


def test_an_entrant_sees_each_hand_beside_the_others_and_drills_their_mistakes(teacher):
    lines = teacher.chart_lines
    teacher.invite("Bo").by_the_chart(lines)
    ann = teacher.invite("Ann")
    openings = ann.hands(10)
    page = ann.review("Ann")
    right = sum(line[-1:] == ["stand"] and len(set(line) - {"decline"}) == 1 for line in lines)
    assert f"{right} of 10 hands played right" in page.text("#result") and right < 10
    assert "Place 2 of 2" in page.text("#result")
    for hand in page.all(".challenge-hands > li"):
        assert sum(int(each["data-times"]) for each in hand.select("[data-times]")) == 2
    [copied] = page.values("data-copy")
    assert copied.count("🟩") == right and copied.endswith(teacher.address)
    assert not re.search("(?i)hit|stand|double|split", copied.rpartition("\n")[0])
    ups = {"T" if up[0] in "JQK" else up[0] for *__, up in openings}
    assert ann.open(page.one("#drill")["href"]).values("data-up")[0] in ups
    assert len(drilled(ann)) == 10 - right


def test_the_opener_sees_the_grid_what_most_got_wrong_and_each_line(teacher):
    lines = teacher.chart_lines
    teacher.invite("Dee").by_the_chart(lines)
    pupils = [teacher.invite(name) for name in ("Ann", "Bo", "Cy")]
    for pupil in pupils:
        pupil.hands(10)
    page = teacher.open(f"{teacher.address}/hands")
    assert "3 of 4 stood here." in page.text(".challenge-hands li")
    assert [len(row("td")) for row in page.all(".grid tr[id]")] == [10] * 4
    assert not page.all(".grid tr[id]")[0].select(".wrong")
    replay = teacher.open(page.one(".grid .wrong a")["href"])
    assert "Standing cost" in replay.text(".verdict") and replay.values("data-times", ".right") == [
        "1"
    ]
    assert "back" not in teacher.open(replay.one("#frame-next")["href"]).cards()
    assert not pupils[0].open(f"{teacher.address}/hands").has(".grid")
    assert teacher.open(f"{teacher.address}/hands/1", line="fly").status == 422


def test_names_stay_text_on_the_board_and_in_the_file(teacher):
    for name in ("=1+1", "<b>Al</b>", "a;=2"):
        teacher.invite(name)
    assert sorted(teacher.board) == ["<b>Al</b>", "=1+1", "a;=2"]
    assert sorted(row["name"] for row in teacher.results) == ["'<b>Al</b>", "'=1+1", "a;'=2"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "Type your name"), ("ＡＮＮ ", "entered already"), ("x" * 21, "at most 20")],
)
def test_a_bad_name_is_refused_and_kept(teacher, name, cause):
    teacher.invite("Ann")
    page = teacher.invite().do("enter", name=name)
    assert page.status == 422 and cause in page.alert and page.values("value", "#name") == [name]


def test_a_second_tap_or_an_old_tab_changes_nothing(teacher):
    ann = teacher.invite("Ann")
    deal = ann.page.form("#do-deal")
    cards = ann.post(*deal).cards()
    assert ann.post(*deal).cards() == cards and "moved on" in ann.page.text(".note")
    for move in ("deal", "rebuy", "shuffle"):
        assert ann.post(deal[0], deal[1] | {"step": ann.page.step, "move": move}).status == 422
    assert ann.press("#sound-switch").cards() == cards
    assert teacher.invite().open(deal[0]).has("#name")
    teacher.open("/challenge")
    opening = teacher.page.form("[value=open]")
    assert len({teacher.post(*opening).response.request.path for __ in range(2)}) == 1


def test_the_opener_removes_an_entrant_and_nobody_else_can(teacher):
    ann, bo = teacher.invite("Ann"), teacher.invite("Bo")
    ann.hands(2)
    address, fields = teacher.look().form("#removing [value=remove]")
    theirs = bo.look().form("[value=enter]")[1] | {"move": "remove"}
    for move in ("remove", "close"):
        assert "Only whoever opened" in bo.post(address, theirs | {"move": move}).alert
    teacher.post(address, fields)
    assert teacher.board == ["Bo"] and "out of this challenge" in ann.play("deal").text(".note")
    assert "out of this challenge" in ann.do("enter", name="Ann").alert
    assert wait_until(lambda: len(ann.rounds()) == 2)
    assert bo.do("remove").values("data-entrant") == []


def test_closing_shows_the_seed_that_dealt_it_and_keeps_unfinished_rounds(teacher):
    ann = teacher.invite("Ann")
    openings = ann.hands(3)
    ann.play("deal")
    [sealed] = teacher.look().values("data-commitment")
    assert not teacher.page.has("[data-seed]")
    [seed] = teacher.play("close").values("data-seed")
    assert sha256(seed.encode()).hexdigest() == sealed
    for number, opening in zip(teacher.page.text("#numbers").split(), openings, strict=False):
        first, up, second = Shoe(
            hmac.new(seed.encode(), number.encode(), sha256).hexdigest(), 6
        ).deal(0, 3)
        assert (first.code, second.code, up.code) == opening
    assert "closed" in ann.press(".move:not([disabled])").text(".note")
    assert "enter" not in teacher.invite().look().moves
    assert wait_until(lambda: len(ann.rounds()) == 3) and verify(ann.file()).checked == 3
    assert teacher.invite().open(f"{teacher.address}/hands/10").cards()
    assert len(ann.review("Ann").all(".challenge-hands > li")) == 3


def test_chosen_deals_count_towards_skill_but_not_luck_or_own_chips(teacher):
    teacher.sit_down("Ann")
    chips = teacher.play_rounds(4, "hit").chips
    luck = teacher.open("/stats").text("#luck, #luck ~ dl")
    mistakes = len(teacher.rounds(mistake="yes"))
    teacher.enter("Ann").hands(10)
    assert teacher.open("/blackjack").chips == chips
    assert teacher.open("/stats").text("#luck, #luck ~ dl") == luck
    assert len(teacher.rounds(mistake="yes")) > mistakes
    bo = teacher.invite("Bo")
    bo.hands(10)
    page = bo.open("/stats")
    assert (
        page.has("[data-week], .habits") and not page.has("#luck") and "Reload" not in page.text()
    )


def test_a_name_follows_its_history_through_renaming_linking_and_deleting(teacher):
    ann = teacher.invite("Ann")
    ann.hands(10)
    laptop = teacher.invite("Bo")
    laptop.hands(2)
    ann.open("/players")
    ann.play("save", **{ann.page.one("[data-profile=Ann] input")["name"]: "Anna"})
    assert teacher.board == ["Anna", "Bo"]
    laptop.join(ann.code())
    ann.enter("Bo").hands(8)
    assert len(laptop.rounds()) == 20 and verify(laptop.file()).checked == 20
    version = teacher.look().values("data-version")[0]
    assert teacher.open(teacher.address, since=version).status == 204
    ann.open("/history/delete")
    ann.press("main button")
    assert teacher.open(teacher.address, since=version).values("data-entrant") == []
    assert teacher.page.status == 200
    teacher.open("/history/delete")
    teacher.press("main button")
    stranger = ann.invite()
    assert "close" not in stranger.look().moves and not stranger.open("/").has("#rooms")


def test_it_closes_after_thirty_days_and_is_gone_after_sixty(make_app, clock):
    teacher = Entrant(make_app()).challenge()
    ann = teacher.invite("Ann")
    ann.hands(2)
    clock(29 * DAY)
    ann.enter("Ann").hands(1)
    clock(30 * DAY + 5)
    assert ann.look().has("[data-seed]") and wait_until(lambda: len(ann.rounds()) == 3)
    clock(60 * DAY + 5)
    assert ann.look().status == 410 and "is gone" in ann.page.text("h1")
    sweep(ann.store)
    assert ann.look().status == 404 and "challenge is gone" in ann.page.alert
    assert len(ann.rounds()) == 3


def test_past_its_limits_comes_a_refusal(make_app, monkeypatch):
    for limit, most in (("MOST_ENTRANTS", 2), ("MOST_OPEN", 1), ("MOST_OPEN_ON_THE_SITE", 2)):
        monkeypatch.setattr(playing, limit, most)
    teacher = Entrant(make_app()).challenge(deals="any")
    for name in ("Ann", "Bo"):
        teacher.invite(name)
    assert "full: it takes 2" in teacher.invite().do("enter", name="Cy").alert
    teacher.open("/challenge")
    page = teacher.play("open", rounds="30")
    assert "Close one first" in page.alert and page.values("value", "#rounds [selected]") == ["30"]
    Entrant(teacher.app).challenge(deals="any")
    assert "no more for now" in Entrant(teacher.app).challenge().page.alert


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rounds": "15"}, "10, 20, 30"),
        ({"deals": "weak"}, "tricky, any"),
        ({"surrender": "early"}, "no hole card"),
        ({"pasted": "what"}, "what"),
    ],
)
def test_bad_terms_are_refused(app, fields, cause):
    assert cause in Entrant(app).challenge(**fields).page.alert


def test_it_takes_any_rules_and_shows_in_the_lobby(app):
    teacher = Entrant(app).challenge(pasted="2D H17 6:5", rounds="20", deals="soft")
    assert "20 hands · Soft hands" in teacher.open("/").text("#rooms")
    assert all("A" in first + second for first, second, __ in teacher.enter("Ann").hands(20))
    assert teacher.export()["rounds"][0]["rules"]["blackjack_pays"] == "6:5"


def test_verify_refuses_a_challenges_round_from_further_down_its_shoe(app):
    ann = Entrant(app).challenge().enter("Ann")
    ann.hands(10)
    (exported := ann.export())["rounds"][0]["position"] = 5
    with pytest.raises(DoesNotHold, match="no challenge deals it so"):
        verify(json.dumps(exported).encode())


def test_an_entrant_who_throws_their_chips_away_buys_in_again():
    play = Play("", (Hand((), (), "lose", -8000),) * 13)
    assert [play.seat_before(n, "")[0].chips for n in (11, 12, 13)] == [12_000, BUY_IN, 92_000]
    assert play.seat_before(13, "")[1] == 12


def test_it_works_behind_a_password(make_app):
    app, password = make_app(password="open sesame"), "open sesame"
    teacher = Entrant(app)
    teacher.open("/")
    teacher.press("main button", password=password)
    ann = teacher.challenge().invite()
    for path in ("", "/results.csv", "/invitation.svg"):
        assert not ann.open(teacher.address + path).has("#live") and ann.page.has("[name=password]")
    ann.look()
    assert ann.press("main button", password=password).has("#live")
    assert len(ann.enter("Ann").hands(10)) == 10


def test_a_restore_closes_it_since_its_seed_may_be_out(make_app):
    teacher = Entrant(make_app()).challenge()
    teacher.enter("Ann").hands(2)
    with teacher.store.writing() as db:
        site_info.write(db, site_info.HOME, "a backup")
    assert teacher.going_to(make_app()).look().has("[data-seed]")
    assert len(teacher.once_recorded().rounds()) == 2


@pytest.mark.slow
def test_nothing_is_lost_across_kills(tmp_path):
    pupil, shown = None, []
    for __ in range(12):
        with Server(tmp_path) as server:
            if pupil is None:
                pupil = Player(server.port, Random(1))
                pupil.request("/challenge")
                pupil.request("/challenge", {"deals": "any"})
                pupil.request(link := pupil.address, {"move": "enter", "name": "Ann"})
            pupil.connect(server.port)
            pupil.request(pupil.address)
            assert not shown or re.findall('data-card="(.*?)"', pupil.page) == shown
            if not pupil.legal_moves:
                wait_until(lambda pupil=pupil: pupil.request("/history").count("data-round=") == 10)
                assert "data-chips" in pupil.request(link)
                return
            for __ in range(7):
                for move in pupil.legal_moves[-1:]:
                    pupil.request(pupil.address, {"move": move}, direct=True)
            shown = re.findall('data-card="(.*?)"', pupil.page)
    raise AssertionError("The challenge never ends.")
