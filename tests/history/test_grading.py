from dataclasses import replace

from tests.visitor import Visitor
from webapp.coach import ENGINE_VERSION, judge
from webapp.history import grading

WORTH = {"hit": 0.0, "stand": -0.1}


def test_grades_and_edges_are_rebuilt_when_the_engine_changes(
    database_url, make_app, rig, monkeypatch
):
    def figures(page):
        return [page.text(f"#skill .figures dt:lexbor-contains('{name}') + dd") for name in names]

    names = ("Decisions graded", "Chips lost", "House edge")
    rig("TH 7C 6S TD " * 3)
    monkeypatch.setattr(grading, "MOMENT", 60)
    monkeypatch.setattr("webapp.store.engine.batches.ROWS", 2)
    visitor = Visitor(make_app(database_url))
    visitor.open("/blackjack")
    visitor.play_rounds(3)
    before, grade = figures(visitor.open("/stats")), judge.grade
    monkeypatch.setattr(judge, "grade", lambda *decision: replace(grade(*decision), values=WORTH))
    monkeypatch.setattr(judge, "edge", lambda rules: 0.5)
    assert figures(visitor.going_to(make_app(database_url)).open("/stats")) == before
    for module in ("history.grading", "tables.practice"):
        monkeypatch.setattr(f"webapp.{module}.ENGINE_VERSION", ENGINE_VERSION + 1)
    visitor.going_to(make_app(database_url))
    assert "cost 1.00 chips" in visitor.open("/blackjack").text(".verdict")
    assert figures(visitor.open("/stats")) == ["3 of 3", "3.00", "−15.00"]
