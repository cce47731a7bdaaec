import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

from tests.postgres import Postgres
from tests.visitor import Visitor
from webapp.store import Store, StoreError, database, players, schema, upkeep
from webapp.store.migrate import migrate


def row_counts(store):
    with store.reading() as db:
        tables = schema.metadata.tables.items()
        return {name: db.row(select(func.count()).select_from(t))[0] for name, t in tables}


def test_the_migrations_make_the_schema(database_url, make_app):
    with Visitor(make_app(database_url)).store.reading() as db:
        assert compare_metadata(MigrationContext.configure(db.connection), schema.metadata) == []


def test_a_database_from_a_newer_version_is_refused_and_left_untouched(database_url):
    with closing(Store(database_url)) as store:
        with store.writing() as db:
            db.run(text("CREATE TABLE alembic_version (version_num TEXT)"))
            db.run(text("INSERT INTO alembic_version VALUES ('9999')"))
        before = Path(store.url.database).read_bytes() if store.is_sqlite else None
        with pytest.raises(StoreError, match="newer version"):
            migrate(store)
        with pytest.raises(StoreError, match="shoes"):
            row_counts(store)
        assert not store.is_sqlite or Path(store.url.database).read_bytes() == before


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
    monkeypatch.setattr(database, "WAIT_SECONDS", 1)
    visitor = Visitor(make_app(database_url))
    with closing(Store(database_url)) as other, other.reading() as db:
        lock = "BEGIN IMMEDIATE" if other.is_sqlite else "BEGIN; LOCK tables IN EXCLUSIVE MODE"
        assert_outage_applies_no_move(visitor, lambda: db.driver.execute(lock), db.driver.rollback)


def test_a_full_database(make_app):
    visitor = Visitor(make_app())

    def fill():
        with visitor.store.reading() as db:
            db.driver.execute("INSERT INTO rounds VALUES (1, '', 0, 0, '', zeroblob(3900))")
            db.driver.execute("PRAGMA max_page_count = 1")  # no more pages than it has now

    assert_outage_applies_no_move(visitor, fill, visitor.store.close)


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


def test_only_old_tables_that_never_dealt_are_swept(database_url, make_app, monkeypatch):
    app, now = make_app(database_url), time.time()
    player, idler = Visitor(app), Visitor(app)
    player.open("/high-low")
    player.play("deal")
    only_the_player = row_counts(player.store)
    player.open("/poker")
    idler.open("/blackjack")
    monkeypatch.setattr(time, "time", lambda: now + 29 * upkeep.DAY)
    assert upkeep.sweep(player.store) == 0
    monkeypatch.setattr(time, "time", lambda: now + 31 * upkeep.DAY)
    make_app(database_url)
    assert row_counts(player.store) == only_the_player
    assert "deal" in idler.play("deal").moves


def test_erasing_leaves_no_row(database_url, make_app):
    visitor = Visitor(make_app(database_url))
    visitor.sit_down("Ann", "Bo")
    visitor.play_rounds(5)
    upkeep.erase(visitor.store, visitor.session["visitor"])
    assert set(row_counts(visitor.store).values()) == {0}


def test_sqlite_is_durable_and_private(make_app):
    store = Visitor(make_app()).store
    with store.reading() as db:
        pragmas = [db.row(text(f"PRAGMA {name}"))[0] for name in ("synchronous", "foreign_keys")]
    with closing(sqlite3.connect(store.url.database)) as other:
        assert (*pragmas, *other.execute("PRAGMA journal_mode").fetchone()) == (2, 1, "wal")
    assert Path(store.url.database).stat().st_mode & 0o777 == 0o600
