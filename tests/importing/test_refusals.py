"""Import files that are false, and imports that something interrupts."""

import copy
import json
import shutil
import threading
from pathlib import Path
from random import Random

import pytest

from tests import jobs
from tests.mover import Mover
from tests.programs import wait_until
from tests.store.rows import row_counts
from webapp.history.verify import verify
from webapp.importing import LARGEST_FILE, building, history_file, offer
from webapp.store.upkeep.sweep import sweep

NEWEST = max((Path(__file__).parents[1] / "fixtures").glob("release-*"))


@pytest.fixture
def export(laptop):
    laptop.blackjack(3)
    laptop.play("shuffle")
    laptop.play_rounds(2)
    return laptop.export()


@pytest.fixture
def paused(monkeypatch):
    """Hold an import just before its merge, until this event is set."""
    may_go_on, has_arrived = threading.Event(), threading.Event()
    add_unused_shoes = building.Builder._add_unused_shoes

    def wait(builder):
        if not has_arrived.is_set():
            has_arrived.set()
            assert may_go_on.wait(30)
        return add_unused_shoes(builder)

    def start(visitor, file):
        monkeypatch.setattr(building.Builder, "_add_unused_shoes", wait)
        monkeypatch.setattr("webapp.web.history.import_views.MOMENT", 0)
        visitor.send(file)
        assert visitor.play("confirm").has("[data-working] progress") and has_arrived.wait(30)
        return may_go_on

    yield start
    may_go_on.set()


def ended(visitor):
    wait_until(lambda: not visitor.open("/history/import").has("[data-working]"))
    return visitor.page


def history_rows(visitor):
    jobs.finish(visitor, "erase")
    counts = row_counts(visitor.store)
    return [counts[name] for name in ("rounds", "seats", "shoes", "players", "new_ids")]


def change(path, value):
    def apply(export):
        *parents, last = path.split(".")
        for key in parents:
            export = export[int(key) if key.isdigit() else key]
        export[int(last) if last.isdigit() else last] = value

    return apply


@pytest.mark.parametrize(
    ("tamper", "round_", "cause"),
    [
        (change("rounds.1.seats.0.net", 99900), 1, "playing it again gives"),
        (change("rounds.4.seats.0.chips", 500000), 4, "but the rounds before leave"),
        (change("rounds.0.seats.0.name", "x" * 21), 0, "at most 20 characters"),
        (change("rounds.0.seats.0.name", "\ud800"), 0, "control characters"),
        (change("rounds.2.seats.0.player", 0), 2, "whose seat"),
        (change("rounds.2.seats.0.bet", "10"), 2, "expected int, got str - at seats[0].bet"),
        (change("rounds.2.finished_at", "2999-01-01T00:00:00Z"), 2, "in the future"),
        (change("rounds.2.finished_at", "2026-01-01T00:00:00"), 2, "timezone"),
        (change("rounds.3.cards", ["AS"] * 7), 3, "6 decks hold only 6"),
        (lambda export: export["rounds"].pop(1), 1, "a round is missing"),
    ],
)
def test_a_round_that_does_not_hold_refuses_the_file(export, app, tamper, round_, cause):
    tamper(export)
    page = Mover(app).send(export)
    assert f"Round {export['rounds'][round_]['id']} does not hold" in page.alert
    assert (cause in page.alert, page.status, page.moves) == (True, 422, {"import"})


def test_what_is_not_a_whole_history_is_refused_with_its_cause(laptop, export, monkeypatch):
    whole = json.dumps(export).encode()
    for file, cause in {
        laptop.client.get("/history.json?result=win").data: "is filtered",
        laptop.client.get("/history.csv").data: "the CSV export",
        whole[:-40]: "cut off",
        b"": "is empty",
        b"\x89PNG\r\n\x1a\n\0\0": "not an Upcard export",
        whole.replace(b'"version": 1', b'"version": 2'): "Upgrade Upcard",
    }.items():
        assert cause in laptop.send(file).alert
    assert "Choose a file" in laptop.press("[value=import]").alert
    monkeypatch.setattr(history_file, "MOST_ROUNDS", 4)
    assert "up to 4 rounds" in laptop.send(whole).alert


def test_only_the_import_takes_a_large_body(laptop, export):
    assert "confirm" in laptop.send(json.dumps(export).encode() + b" " * 3_000_000).moves
    too_long = {"CONTENT_LENGTH": str(2 * LARGEST_FILE)}
    response = laptop.client.post("/history/import", environ_overrides=too_long)
    assert (response.status_code, "up to 128 MB" in response.text) == (413, True)
    assert laptop.post("/history/delete", {"x": "x" * 3_000_000}).status == 413


def places(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key)
            yield from places(data[key], (*path, key))


@pytest.mark.sampled(every=8)
@pytest.mark.parametrize("seed", range(8))
def test_any_damage_is_refused_or_leaves_a_history_that_works(app, seed, caplog):
    chance, true = Random(seed), json.loads((NEWEST / "history.json").read_bytes())
    kinds = {}
    for path in places(true):  # each kind of field is as likely, however many there are of it
        kind = tuple(key for key in path if isinstance(key, str) and " " not in key)
        kinds.setdefault(kind, []).append(path)
    odd = (None, True, -1, 0, 3, 2.5, 10**30, "", "\0", "<i>", "hit", [], [[]], {}, ["AS"])
    for _ in range(25):
        holder = export = copy.deepcopy(true)
        *parents, last = chance.choice(chance.choice(list(kinds.values())))
        for key in parents:
            holder = holder[key]
        holder[last] = chance.choice(odd)
        visitor = Mover(app)
        if visitor.send(export).status == 422 or visitor.confirm().alert:
            assert visitor.page.alert and not visitor.rounds()
            continue
        verify(visitor.file())
        for path in ("/", "/stats", "/fairness", "/blackjack", "/daily", "/train/test", "/count"):
            assert visitor.open(path).status == 200, (parents, last)
    assert not caplog.records


def test_a_fault_beyond_the_first_look_leaves_nothing_behind(export, phone, monkeypatch):
    monkeypatch.setattr(offer, "FIRST_LOOK", 1)
    monkeypatch.setattr(building, "ROWS_AT_ONCE", 2)
    phone.blackjack(1)
    before = history_rows(phone)
    export["rounds"][4]["seats"][0]["net"] += 100
    phone.send(export)
    assert f"Nothing was imported. Round {export['rounds'][4]['id']} does" in phone.confirm().alert
    assert "did not go in" in phone.open("/history").text()
    assert history_rows(phone) == before and row_counts(phone.store)["import_parts"] == 0


def test_nothing_shows_until_all_is_in_and_play_goes_on_meanwhile(export, phone, paused, clock):
    clock(5)
    phone.blackjack(1)
    may_go_on = paused(phone, export)
    assert "under way" in phone.open("/history").text() and len(phone.rounds()) == 1
    assert "is importing" in phone.redeem(Mover(phone.app).code()).alert
    phone.blackjack(2)
    may_go_on.set()
    assert "5 rounds imported" in ended(phone).text()
    shoes = [played["shoe"] for played in phone.export()["rounds"]]
    assert shoes[:5] == [played["shoe"] for played in export["rounds"]] and len(shoes) == 8
    verify(phone.file())


@pytest.mark.parametrize("how", ["cancel", "delete"])
def test_an_import_can_be_stopped(export, phone, paused, how):
    may_go_on = paused(phone, export)
    if how == "cancel":
        assert "Nothing was imported" in phone.play("cancel").text()
    else:
        phone.open("/history/delete")
        phone.press(".danger")
    may_go_on.set()
    wait_until(lambda: all(thread.name != "import" for thread in threading.enumerate()))
    assert history_rows(phone) == [0] * 5 and row_counts(phone.store)["import_parts"] == 0


def test_one_whose_server_died_is_started_again_and_goes_in_once(export, phone, paused, clock):
    may_go_on = paused(phone, export)
    clock(60)
    assert "5 rounds imported" in ended(phone).text()
    may_go_on.set()
    wait_until(lambda: all(thread.name != "import" for thread in threading.enumerate()))
    assert history_rows(phone)[0] == len(phone.rounds()) == 5


def test_a_player_who_is_to_get_new_rounds_must_hold_still(laptop, export, phone, paused):
    phone.bring(export)
    laptop.blackjack(1)
    may_go_on = paused(phone, laptop.file())
    phone.blackjack(1)
    may_go_on.set()
    assert "played here during the import" in ended(phone).alert
    assert "1 round imported" in phone.confirm().text()
    verify(phone.file())


def test_their_round_in_play_comes_first(laptop, phone):
    laptop.open("/poker")
    laptop.play_rounds(1)
    phone.bring(laptop.file())
    laptop.play_rounds(1)
    phone.open("/poker")
    phone.play("deal")
    phone.send(laptop.file())
    assert "round in play at" in phone.confirm().alert
    phone.open("/poker")
    phone.finish()
    phone.open("/history/import")
    assert "1 round imported" in phone.confirm().text()


def test_a_second_tap_and_an_old_tab_change_nothing(laptop, export, phone):
    old = phone.send(export).form("[value=confirm]")
    phone.play("cancel")
    form = phone.send(export).form("[value=confirm]")
    assert phone.post(*old).has(".note") and not phone.rounds()
    for _ in range(2):
        phone.post(*form)
    assert "5 rounds imported" in ended(phone).text() and len(phone.rounds()) == 5


def test_a_file_that_is_never_confirmed_is_removed(export, phone, clock):
    phone.send(export)
    clock(2 * 3600)
    sweep(phone.store)
    assert phone.open("/history/import").moves == {"import"}
    assert row_counts(phone.store)["import_parts"] == 0


@pytest.fixture
def restored(make_app, tmp_path):
    """Give a visitor whose site went back two rounds, and the export that has them."""
    visitor = Mover(make_app())
    visitor.blackjack(2)
    visitor.store.close()
    shutil.copy(tmp_path / "upcard.sqlite3", tmp_path / "backup")
    visitor.blackjack(2)
    file = visitor.file()
    return visitor.going_to(make_app(f"sqlite:///{tmp_path}/backup")), file


def test_an_export_fills_in_what_a_restore_lost_but_never_probes_a_live_shoe(restored):
    visitor, file = restored
    assert "still in use here" in visitor.send(file).alert
    visitor.open("/blackjack")
    visitor.play("shuffle")
    visitor.bring(file)
    assert verify(visitor.file()).checked == 4 and len(visitor.export()["players"]) == 1


def test_other_play_from_the_same_shoe_is_refused(restored):
    visitor, file = restored
    visitor.open("/blackjack")
    visitor.play_rounds(1, bet_1="77")
    assert "other play from the same shoe" in visitor.send(file).alert
