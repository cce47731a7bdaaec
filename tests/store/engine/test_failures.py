"""Only a lost race is a conflict, only an outage a 503, and neither applies a move."""

import re
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from sqlalchemy import event, text

from tests.postgres import Postgres
from tests.store.rows import row_counts
from tests.visitor import Visitor
from webapp.store import Store, Unavailable, players, schema
from webapp.store.engine import backend


def test_a_move_that_fails_half_way_leaves_nothing(either_app, rig, monkeypatch, caplog):
    def fail(db, *arguments):
        raise RuntimeError(f"with private values: {arguments}")

    rig("TH TC 8S 9D")
    visitor = Visitor(either_app)
    visitor.open("/blackjack")
    form, before = visitor.play("deal").form("#do-stand"), row_counts(visitor.store)
    with monkeypatch.context() as patch:
        patch.setattr(players, "save_standing", fail)
        page = visitor.post(*form)
    assert (page.status, "Traceback" in page.html, row_counts(visitor.store)) == (
        500,
        False,
        before,
    )
    assert "RuntimeError in table.act" in caplog.text
    assert "Standing(" not in caplog.text
    assert visitor.post(*form).chips == [990]


def assert_outage_applies_no_move(visitor, begin, end):
    visitor.sit_down("Ann", cards="TH TC 8S 9D")
    form = visitor.play("deal").form("#do-stand")
    begin()
    try:
        page = visitor.post(*form)
    finally:
        end()
    assert (page.status, page.response.headers["Retry-After"]) == (503, "5")
    assert "Nothing is lost" in page.alert
    assert visitor.rounds() == []
    assert (visitor.post(*form).values("data-net"), visitor.page.text(".note")) == (["-10"], "")


def test_a_locked_database(database_url, make_app, monkeypatch):
    monkeypatch.setattr(backend, "WAIT_SECONDS", 1)
    visitor = Visitor(make_app(database_url))
    with closing(Store(database_url)) as other, other.reading(patience=None) as db:
        lock = "BEGIN IMMEDIATE" if other.is_sqlite else "BEGIN; LOCK tables IN EXCLUSIVE MODE"
        run = db.connection.exec_driver_sql
        assert_outage_applies_no_move(visitor, lambda: run(lock), lambda: run("ROLLBACK"))


def test_a_full_database(make_app):
    visitor = Visitor(make_app())

    engine = visitor.store.backend.engine
    filler = {"visitor": "", "finished_at": 0, "receipt": "", "frames": bytes(3900)}

    def allow_no_new_page(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    def fill():
        event.listen(engine, "checkout", allow_no_new_page)
        with pytest.raises(Unavailable, match="full"), visitor.store.reading() as db:
            for _ in range(100):
                db.run(schema.rounds.insert(), filler)

    def make_room():
        assert [visitor.client.get("/healthz").status_code for _ in range(2)] == [503, 503]
        event.remove(engine, "checkout", allow_no_new_page)
        visitor.store.close()
        assert visitor.client.get("/healthz").status_code == 200

    assert_outage_applies_no_move(visitor, fill, make_room)


def test_a_full_disk_is_unhealthy_before_any_move_fails(make_app, monkeypatch):
    client, usage = make_app().test_client(), shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=4096))
    assert client.get("/healthz").status_code == 503


def test_an_unreachable_database(make_app):
    with Postgres() as server:
        visitor = Visitor(make_app(server.new_database("outage")))

        def stop():
            server.stop()
            assert visitor.client.get("/healthz").status_code == 503

        assert_outage_applies_no_move(visitor, stop, server.start)
        server.stop()
        server.start()
        assert visitor.client.get("/healthz").status_code == 200


@pytest.mark.slow
def test_a_frozen_database_holds_no_request_for_ever(make_app):
    with Postgres() as server:
        visitor, frozen = Visitor(make_app(server.new_database("frozen"))), ExitStack()

        def freeze():
            frozen.enter_context(server.frozen())
            assert visitor.client.get("/healthz").status_code == 503

        assert_outage_applies_no_move(visitor, freeze, frozen.close)


@pytest.mark.parametrize(
    ("statement", "logged"),
    [
        ("INSERT INTO players SELECT * FROM players", "unique"),
        ("SELECT nothing_here FROM players", "nothing_here"),
    ],
)
def test_a_refused_statement_is_a_logged_fault(either_app, monkeypatch, caplog, statement, logged):
    visitor = Visitor(either_app)
    visitor.open("/high-low")
    monkeypatch.setattr(players, "save_standing", lambda db, *_: db.run(text(statement)))
    page = visitor.play("deal")
    assert (page.status, page.text(".note")) == (500, "")
    assert re.search(f"Database fault .*{logged}", caplog.text, re.IGNORECASE)
    assert "recording.py" in caplog.text


@pytest.mark.parametrize(
    "accident",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: Path(shutil.copy(file, f"{file}.copy")).replace(file),
        lambda file: Path(f"{file}-wal").unlink(),
        lambda file: shutil.rmtree(file.parent),
    ],
    ids=["deleted", "emptied", "replaced", "its log deleted", "its folder deleted"],
)
def test_a_database_that_goes_under_play_takes_no_more_rounds(make_app, tmp_path, caplog, accident):
    visitor = Visitor(make_app())
    visitor.open("/high-low")
    visitor.play("deal")
    accident(tmp_path / "upcard.sqlite3")
    assert visitor.play("deal").status == visitor.open("/healthz").status == 503
    assert "while the site ran" in caplog.text
