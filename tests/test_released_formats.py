"""What each release stored must open in every later one. Add folders to `fixtures`; change none."""

import json
import shutil
import time
import zlib
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import select

from tests.entrant import results_of
from tests.learner import Learner
from tests.pin_release import (
    REAL_TABLE,
    bets_on_ramp,
    counting_so_far,
    people_so_far,
    puzzles_so_far,
)
from tests.visitor import Visitor
from webapp.coach import ENGINE_VERSION
from webapp.history.verify import verify
from webapp.model.games import GAMES
from webapp.model.receipt import record_of
from webapp.store import schema, shoes, tables
from webapp.store.engine.json_text import to_json
from webapp.tables import dealing, settle
from webapp.tables.table import Table

RELEASES = sorted(Path(__file__).with_name("fixtures").glob("release-*"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
def visit(release, monkeypatch):
    saved = json.loads((release / "visit.json").read_text())
    monkeypatch.setattr(time, "time", lambda: saved["time"] + 60)  # cookies last 400 days
    return saved


@pytest.fixture
def visitor(release, visit, tmp_path, make_app):
    shutil.copy(release / "upcard.sqlite3", tmp_path)
    return Learner(
        make_app(secret_key=visit["secret_key"]),
        visit["cookie"],
        visit.get("cookie_name", "upcard"),
    )


def test_the_export_verifies(release):
    export = (release / "history.json").read_bytes()
    report = verify(export)
    assert report.checked > 0
    assert (
        report.checked + report.not_yet_checkable + report.other_games + report.other_games_checked
        == len(json.loads(export)["rounds"])
    )


def test_the_live_round_and_its_open_form_play_on(visit, visitor):
    page = visitor.open("/blackjack")
    assert (page.cards(), [str(chips) for chips in page.chips]) == (visit["cards"], visit["chips"])
    assert page.one("#coach-hints")["aria-pressed"] == "true"
    assert "stands on" in visitor.post("/blackjack", visit["open_form"]).message
    visitor.finish()
    assert verify(visitor.client.get("/history.json").data).checked > 0


@pytest.mark.sampled(every=2)
def test_the_history_is_whole(release, visitor):
    then, now = json.loads((release / "history.json").read_bytes()), visitor.export()
    assert all(now[part] == then[part] for part in ("rounds", "rebuys", "shoes"))
    assert all(
        now[part] == then[part]
        for part in ("checks", "bests", "matches", "learners")
        if part in then
    )
    for played in then["rounds"]:
        for move in range(len(played["moves"])):
            assert visitor.open(f"/history/{played['id']}", move=move).message
    for path in ("/history", "/stats", "/mistakes", "/fairness", "/poker", "/set"):
        assert visitor.open(path).status == 200


def test_its_training_is_where_it_was_left(release, visit, visitor):
    mastery = visitor.mastery()
    if "training" not in visit:  # then only its mistakes at the table are known of
        assert set(mastery.values()) <= {"learning"}
        return
    # Release 1.2 showed this cell as missed, though it had only been answered right.
    never_missed = {"soft-18 6"} if release.name == "release-1.2" else set()
    then = {cell: level for cell, level in visit["mastery"].items() if cell not in never_missed}
    assert {" ".join(cell): level for cell, level in mastery.items()} == then
    assert {path: visitor.open(path).cards() for path in visit["training"]} == visit["training"]
    assert visitor.play("hit").values("data-correct")


def test_its_counting_is_where_it_was_left(visit, visitor):
    has_our_coach = visit.get("engine", 1) == ENGINE_VERSION  # or else the lab starts again
    if "counting" in visit:
        then = visit["counting"] | ({} if has_our_coach else {"lab": []})
        assert counting_so_far(visitor) == then and all(visit["counting"].values())
    if "real_table" in visit and has_our_coach:
        assert visitor.open(REAL_TABLE).values("data-win") == visit["real_table"] != []
    if "bets_on_ramp" in visit:
        assert bets_on_ramp(visitor) == visit["bets_on_ramp"] != []
    assert bool(visitor.open("/stats", player="Ann").all("#counting")) == ("counting" in visit)


def test_its_tables_with_friends_play_on(visit, visitor):
    pages = {address: visitor.open(address) for address in visit.get("rooms", ())}
    assert {address: page.cards() for address, page in pages.items()} == visit.get("rooms", {})
    for page in pages.values():
        assert visitor.post(*page.form("[value=rematch], #do-draw")).step != page.step


def test_its_players_matches_and_duels_are_as_they_were(visit, visitor):
    if "people" not in visit:  # before matches were kept
        assert not visitor.open("/matches").has("[data-match]")
        return
    assert people_so_far(visitor) == visit["people"] and all(visit["people"].values())
    page = visitor.open(visit["duel"]["address"])
    assert list(map(float, page.values("data-chance"))) == visit["duel"]["chances"]
    assert visitor.play("bet").cards()


def test_its_puzzles_are_as_they_were(visit, visitor):
    if "puzzles" in visit:
        assert puzzles_so_far(visitor) == visit["puzzles"]
    assert (visitor.rating == 1000) == ("puzzles" not in visit)


def test_its_challenges_are_as_they_were(visit, visitor):
    then = visit.get("challenges", {})
    assert len(visitor.open("/challenge").all("#own-challenges li")) == len(then)
    assert {address: results_of(visitor, address) for address in then} == then
    if "entrant" in visit:
        page = visitor.open(visit["entrant"]["address"])
        assert page.cards() == visit["entrant"]["cards"] and visitor.finish().step != page.step


def test_its_rounds_are_numbered_and_all_verify(release, visitor):
    then = json.loads((release / "history.json").read_bytes())["rounds"]
    titles = [visitor.open(f"/history/{played['id']}").text("h1") for played in then]
    assert titles == [f"Round {number}" for number in range(1, len(then) + 1)]
    assert verify(visitor.client.get("/history.json").data).other_games == 0


def test_its_recovery_key_or_a_new_one_opens_it(visit, visitor):
    key = visit.get("recovery_key") or visitor.code("recovery")
    assert Visitor(visitor.app).join(key).rounds() == visitor.rounds() != []


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("joins", [True, False])
def test_it_merges_and_its_cookie_can_be_shut_out(release, visit, visitor, joins):
    for game in GAMES:
        visitor.open(f"/{game}")
        visitor.play("resign") if "resign" in visitor.page.moves else visitor.finish()
    phone, before = Visitor(visitor.app), len(visitor.export()["rounds"])
    phone.open("/blackjack")
    phone.play_rounds(1)
    visitor.join(phone.code()) if joins else phone.join(visitor.code())
    assert len(phone.export()["rounds"]) == before + 1
    verify(phone.client.get("/history.json").data)
    released = partial(Visitor, visitor.app, visit["cookie"], visit.get("cookie_name", "upcard"))
    assert released().rounds() == phone.rounds()
    while "unlink" in phone.open("/devices").moves:
        phone.play("unlink")
    assert released().rounds() == []


def test_this_release_would_store_the_same(visitor):
    """If a verdict differs, raise ENGINE_VERSION. If anything else does, the format has changed."""
    with visitor.store.reading() as db:
        kept = db.rows(select(schema.rounds).where(schema.rounds.c.shoe_id.is_not(None)))
        shoes_by_round = {row.id: dealing.load_shoe(*shoes.of_round(db, row.id)) for row in kept}
        current = select(schema.grades).where(schema.grades.c.engine == ENGINE_VERSION)
        graded = {(row.round_id, row.move): json.loads(row.verdict) for row in db.rows(current)}
    assert kept
    for row in kept:
        then = json.loads(row.receipt)
        key = tables.Key(row.visitor, then["game"], then["practice"])
        record = record_of(GAMES[key.game].INFO, then)
        now = settle.work_out(Table(key, "", record, 0, shoes_by_round[row.id]), graded=False)
        now.receipt.update({kind: then[kind] for kind in ("duel", "challenge") if kind in then})
        now = now.graded()
        # A receipt names every rule that its release had. Later ones were at their defaults.
        now.receipt["rules"] = {name: now.receipt["rules"][name] for name in then["rules"]}
        by_the_clock = {"seconds": then["seconds"]} if "seconds" in then else {}
        if "shared" in then:  # each history marks its own seats
            marks = [{k: seat[k] for k in ("mine", "stack") if k in seat} for seat in then["seats"]]
            seats = [seat | mark for seat, mark in zip(now.receipt["seats"], marks, strict=True)]
            now.receipt.update(seats=seats, shared=then["shared"])
        assert json.loads(to_json(now.receipt | by_the_clock)) == without_sentences(row.receipt)
        assert json.loads(to_json(now.frames)) == without_sentences(zlib.decompress(row.frames))
        for move, verdict in enumerate(now.verdicts):
            if stored := graded.pop((row.id, move), None):
                assert to_rounded_json(verdict.as_data()) == to_rounded_json(stored)
    assert graded == {}


def without_sentences(stored):
    """Views up to release 1.6 hold English, which is now worded from the cards as it is shown."""

    def trimmed(data):
        sentences = {"log", "reason", *(["name"] if "category" in data else [])}
        return {key: value for key, value in data.items() if key not in sentences}

    return json.loads(stored, object_hook=trimmed)


def to_rounded_json(data):
    """The last digits of a value depend on the processor."""
    return to_json(json.loads(to_json(data), parse_float=lambda text: round(float(text), 7) + 0.0))
