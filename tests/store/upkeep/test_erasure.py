import pytest
from sqlalchemy import event

from tests import jobs
from tests.programs import wait_until
from tests.store.rows import row_counts
from tests.visitor import Visitor
from webapp.history import export, grading
from webapp.store.engine import batches
from webapp.store.upkeep import erasure


@pytest.fixture
def visitor(database_url, make_app, monkeypatch, rig):
    """Play five rounds, each with a mistake, which take several batches to remove or to export."""
    monkeypatch.setattr(batches, "ROWS", 2)
    monkeypatch.setattr(batches, "STEP_SECONDS", 0)
    monkeypatch.setattr(export, "BATCH", 2)
    rig("TH TC 9C 2S 2H 9D " * 6)
    visitor = Visitor(make_app(database_url))
    visitor.sit_down("Ann", "Bo")
    visitor.play_rounds(5)
    return visitor


def erase(visitor, seconds=60):
    """Say whether rows are left after so long."""
    who, worker = visitor.id, visitor.app.extensions["upcard"].worker
    erasure.erase(visitor.store, who)
    return worker.help_with("erase", who, seconds)


def is_empty(store):
    return set(row_counts(store).values()) == {0}


def test_erasing_leaves_no_row(visitor):
    assert not erase(visitor)
    assert is_empty(visitor.store)


def test_a_history_is_out_of_sight_at_once_while_its_rows_go_in_batches(visitor):
    ids = visitor.rounds()
    assert erase(visitor, seconds=0)
    assert row_counts(visitor.store)["rounds"] == 3
    assert visitor.export()["counts"] == {"rounds": 0, "rebuys": 0, "shoes": 0}
    assert {visitor.open(f"/history/{round_id}").status for round_id in ids} == {404}
    for path in ("/history", "/stats", "/mistakes", "/fairness"):
        assert visitor.open(path).one('main .card-box a[href="/blackjack"]'), path


def test_what_an_old_cookie_plays_meanwhile_is_kept(visitor):
    erase(visitor, seconds=0)
    visitor.open("/high-low")
    visitor.play("deal")
    jobs.finish(visitor, "erase")
    assert len(visitor.rounds()) == row_counts(visitor.store)["rounds"] == 1


def test_a_job_finishes_a_long_erasure(visitor, monkeypatch):
    monkeypatch.setattr("webapp.web.history.views.ERASING_SECONDS", 0)
    visitor.open("/history/delete")
    assert "deleted" in visitor.press("main .danger").text(".note")
    wait_until(lambda: is_empty(visitor.store))


def test_an_erasure_that_a_crash_cut_short_is_finished(visitor, database_url, make_app):
    erase(visitor, seconds=0)
    Visitor(make_app(database_url)).open("/")
    wait_until(lambda: is_empty(visitor.store))


@pytest.mark.parametrize("path", ["/history.csv", "/history.json"])
@pytest.mark.parametrize("seconds", [0, 60])
def test_an_export_during_an_erasure_does_not_end_as_if_whole(visitor, path, seconds):
    chunks = visitor.client.get(path).iter_encoded()
    next(chunks)
    erase(visitor, seconds)
    with pytest.raises(export.Interrupted):
        list(chunks)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    "path", ["/stats", "/mistakes", "/history?mistake=1", "/blackjack", "/rivalry?one=Ann&other=Bo"]
)
def test_a_page_is_answered_whichever_query_an_erasure_comes_before(visitor, path):
    def erase_once(*_):
        countdown[0] -= 1
        if countdown[0] == 0:
            erase(player)

    for queries in range(1, 50):
        player, countdown = Visitor(visitor.app), [-1]
        player.sit_down("Ann", "Bo")
        player.play_rounds(1)
        event.listen(player.store.backend.engine, "before_cursor_execute", erase_once)
        for seen in ("/stats", path):  # so that nothing below is in a transaction of its own
            player.open(seen)
        countdown[0] = queries
        status = player.open(path).status
        event.remove(player.store.backend.engine, "before_cursor_execute", erase_once)
        assert status == 200 or (status == 404 and "rivalry" in path), queries
        if countdown[0] > 0:
            break
    assert 1 < queries < 49


def test_late_grades_land_on_no_other_round(visitor, monkeypatch):
    neighbour, grade_round = Visitor(visitor.app), grading.grade_round
    visitor.press("#coach-off")
    visitor.play_rounds(1)
    [newest, *_] = visitor.rounds(game="blackjack")  # a filtered list grades nothing

    def slowly(*round_played):
        erase(visitor)
        neighbour.open("/high-low")
        neighbour.play("deal " * 6)
        return grade_round(*round_played)

    monkeypatch.setattr(grading, "grade_round", slowly)
    assert visitor.open(f"/history/{newest}").status == 200
    assert min(map(int, neighbour.rounds())) > int(newest)
    assert row_counts(visitor.store)["grades"] == 0
