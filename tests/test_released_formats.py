"""What each release stored must open in every later one. Add folders to `fixtures`; change none."""

import json
import shutil
import time
from pathlib import Path

import pytest

from tests.visitor import Visitor
from webapp.history.verify import verify

RELEASES = sorted(Path(__file__).with_name("fixtures").iterdir())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
def visit(release, monkeypatch):
    saved = json.loads((release / "visit.json").read_text())
    monkeypatch.setattr(time, "time", lambda: saved["time"] + 60)  # cookies last 400 days
    return saved


@pytest.fixture
def visitor(release, visit, tmp_path, make_app):
    shutil.copy(release / "upcard.sqlite3", tmp_path)
    return Visitor(make_app(secret_key=visit["secret_key"]), visit["cookie"])


def test_the_export_verifies(release):
    export = (release / "history.json").read_bytes()
    report = verify(export)
    assert report.checked > 0
    assert report.checked + report.not_yet_checkable + report.other_games == len(
        json.loads(export)["rounds"]
    )


def test_the_live_round_and_its_open_form_play_on(visit, visitor):
    page = visitor.open("/blackjack")
    assert (page.cards(), [str(chips) for chips in page.chips]) == (visit["cards"], visit["chips"])
    assert page.one("#coach-hints")["aria-pressed"] == "true"
    assert "stands on" in visitor.post("/blackjack", visit["open_form"]).message
    visitor.finish()
    assert verify(visitor.client.get("/history.json").data).checked > 0


def test_the_history_is_whole(release, visitor):
    then, now = json.loads((release / "history.json").read_bytes()), visitor.export()
    assert all(now[part] == then[part] for part in ("rounds", "rebuys", "shoes"))
    for played in then["rounds"]:
        for move in range(len(played["moves"])):
            assert visitor.open(f"/history/{played['id']}", move=move).message
    for path in ("/history", "/stats", "/mistakes", "/fairness", "/poker", "/set"):
        assert visitor.open(path).status == 200
