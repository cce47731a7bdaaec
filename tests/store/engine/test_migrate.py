import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import text

from tests.store.rows import row_counts
from tests.visitor import Visitor
from webapp.store import Fault, Store, StoreError, schema
from webapp.store.engine.migrate import migrate


def test_the_migrations_make_the_schema(database_url, make_app):
    with Visitor(make_app(database_url)).store.reading() as db:
        assert compare_metadata(MigrationContext.configure(db.connection), schema.metadata) == []


def test_a_database_from_a_newer_version_is_refused_and_left_untouched(database_url):
    with closing(Store(database_url)) as store:
        if store.is_sqlite:
            Path(store.url.database).touch()
        with store.writing() as db:
            db.run(text("CREATE TABLE alembic_version (version_num TEXT)"))
            db.run(text("INSERT INTO alembic_version VALUES ('9999')"))
        before = Path(store.url.database).read_bytes() if store.is_sqlite else None
        with pytest.raises(StoreError, match="newer version"):
            migrate(store)
        with pytest.raises(Fault, match="shoes"):
            row_counts(store)
        assert not store.is_sqlite or Path(store.url.database).read_bytes() == before


def test_sqlite_is_durable_and_private(make_app):
    store = Visitor(make_app()).store
    with store.reading() as db:
        pragmas = [db.row(text(f"PRAGMA {name}"))[0] for name in ("synchronous", "foreign_keys")]
    with closing(sqlite3.connect(store.url.database)) as other:
        assert (*pragmas, *other.execute("PRAGMA journal_mode").fetchone()) == (2, 1, "wal")
    assert Path(store.url.database).stat().st_mode & 0o777 == 0o600


def test_release_1s_postgres_schema_is_upgraded_with_its_rows(postgres, make_app):
    address = postgres.new_database("first_schema")
    with closing(Store(address)) as store, store.writing() as db:
        config = Config(attributes={"connection": db.connection})
        config.set_main_option("script_location", "webapp.store:migrations")
        command.upgrade(config, "0001")
        db.run(text("INSERT INTO edges VALUES ('', 0.25)"))
    with Visitor(make_app(address)).store.reading() as db:
        assert db.rows(schema.edges.select()) == [("", 0.25, 1, None)]


TABLES_AT_0003 = {
    *("shoes", "tables", "players", "standings", "rivalries", "rounds", "seats", "grades"),
    *("edges", "facts"),
}
TABLES_AT_0005 = TABLES_AT_0003 | {"devices", "codes", "merges"}
BACK_TO_0005 = (
    "CREATE TABLE erasures (visitor TEXT PRIMARY KEY)",
    *(
        f"ALTER TABLE seats DROP COLUMN {name}"
        for name in ("bet_products", "is_shared", "is_duel", "is_chosen")
    ),
    *(f"ALTER TABLE players DROP COLUMN {n}" for n in ("stands_in_for", "joined_to", "coach")),
    "ALTER TABLE shoes DROP COLUMN commitment",
    "DROP INDEX shoes_by_time",
    "CREATE INDEX shoes_by_visitor ON shoes (visitor, game, id)",
    "DROP INDEX grades_by_index_habit",
    *(f"ALTER TABLE grades DROP COLUMN index_{name}" for name in ("habit", "cost")),
    *(f"ALTER TABLE seats DROP COLUMN {name}" for name in ("true_count", "index_errors")),
    *(f"ALTER TABLE seats DROP COLUMN {name}" for name in ("side", "side_net")),
    "ALTER TABLE edges DROP COLUMN per_count",
    *(f"DROP INDEX {table}_by_shared" for table in ("shoes", "rounds")),
    *(f"ALTER TABLE {table} DROP COLUMN shared" for table in ("shoes", "rounds")),
    "DROP INDEX grades_by_exact_habit",
    "ALTER TABLE grades DROP COLUMN exact_habit",
    "ALTER TABLE grades DROP COLUMN exact_cost",
    "ALTER TABLE seats DROP COLUMN exact_errors",
)


def test_old_grades_come_out_as_if_graded_today_and_reach_the_trainer(
    database_url, make_app, rig, clock, monkeypatch
):
    monkeypatch.setattr("webapp.coach.judge.index_move", lambda *_: (None, None))  # as it was then

    def everything():
        tables = (schema.grades, schema.seats, schema.memories)
        with visitor.store.reading() as db:
            return [sorted(db.rows(table.select()), key=str) for table in tables]

    clock(0)
    rig("TH 4C 2S TD KH  TH 4C 2S TD 9H 3C  TH 7C 6S TD  TH AC 9S 7D  TH 9C KS TD")
    visitor = Visitor(make_app(database_url))
    visitor.open("/blackjack")
    visitor.play("deal stand deal hit deal stand deal insure stand deal stand")
    visitor.sit_down("Ann", cards="6H 6C 5S TD KH")
    visitor.play("deal stand")
    today = everything()
    assert {row.mark for row in today[1]} == {"clean", "inexact", "mistake"}
    assert len({row.true_count for row in today[1]}) > 2
    with visitor.store.writing() as db:
        for statement in (
            *(f"DROP TABLE {name}" for name in set(schema.metadata.tables) - TABLES_AT_0005),
            "UPDATE seats SET mark = 'clean', errors = 0, cost = 0",
            "UPDATE grades SET habit = NULL, cost = 0",
            *(f"ALTER TABLE merges DROP COLUMN {name}" for name in ("folded_to", "moved_from")),
            *BACK_TO_0005,
            "UPDATE alembic_version SET version_num = '0005'",
        ):
            db.run(text(statement))
    visitor.going_to(make_app(database_url))
    assert everything() == today


def test_rounds_from_before_are_numbered_and_their_split_busts_found(database_url, make_app):
    visitors = [Visitor(app) for app in [make_app(database_url)] * 2]
    for visitor in visitors * 2:
        visitor.sit_down("Ann", "Bo", cards="8H TH 9C 8S TS TD 7C KH AC")
        visitor.play("deal split hit stand stand")
    with visitor.store.writing() as db:
        for statement in (
            *(f"DROP TABLE {name}" for name in set(schema.metadata.tables) - TABLES_AT_0003),
            *BACK_TO_0005,
            "DROP INDEX rounds_by_visitor",
            "ALTER TABLE rounds DROP COLUMN number",
            "UPDATE seats SET result = replace(result, '+bust', '')",
            "UPDATE alembic_version SET version_num = '0003'",
        ):
            db.run(text(statement))
    visitor.going_to(make_app(database_url))
    assert len(visitor.rounds(result="bust", player="Ann")) == 2
    assert visitor.page.text(".round-row > a") == "Blackjack, round 2 Blackjack, round 1"
    assert visitor.rounds(result="bust", player="Bo") == []


def test_an_old_sqlite_is_refused_by_name(make_app, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(StoreError, match=r"needs SQLite 3\.35"):
        make_app()


def test_a_bad_option_in_the_address_is_named(database_url, make_app):
    with pytest.raises(StoreError, match="timeout"):
        make_app(f"{database_url}?timeout=abc")


def test_sql_ascii_holds_any_name(postgres, make_app):
    visitor = Visitor(make_app(postgres.new_database("ascii", "SQL_ASCII")))
    visitor.sit_down("李雷")
    visitor.play_rounds(1)
    assert len(visitor.rounds(player="李雷")) == 1


def test_latin1_is_refused_when_new_and_warned_of_when_in_use(
    postgres, make_app, monkeypatch, caplog
):
    address = postgres.new_database("latin", "LATIN1")
    with pytest.raises(StoreError, match="encoding is LATIN1"):
        make_app(address)
    with monkeypatch.context() as as_release_1:
        as_release_1.setattr("webapp.store.engine.migrate._check_encoding", lambda *_, **__: None)
        make_app(address)
    assert Visitor(make_app(address)).sit_down("Zoë").text(".name") == "Zoë"
    assert "encoding is LATIN1" in caplog.text


@pytest.mark.slow
def test_play_goes_through_pgbouncer_in_transaction_mode(postgres, make_app):
    def play(app):
        visitor = Visitor(app)
        visitor.sit_down("Ann", "Bo")
        visitor.play_rounds(8)
        assert visitor.open("/stats").status == visitor.open("/healthz").status == 200
        return len(visitor.rounds())

    with postgres.through_pgbouncer(postgres.new_database("pooled")) as address:
        apps = [make_app(address), make_app(address)]
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(play, apps * 2)) == [8] * 4


def upgraded(database_url, revision, *statements):
    """A store that had these rows at this revision."""
    if database_url.startswith("sqlite"):
        Path(database_url.removeprefix("sqlite:///")).touch()
    with closing(Store(database_url)) as store, store.writing() as db:
        config = Config(attributes={"connection": db.connection})
        config.set_main_option("script_location", "webapp.store:migrations")
        command.upgrade(config, revision)
        for statement in statements:
            db.connection.exec_driver_sql(statement)
    return database_url


def rows_after(make_app, address, query):
    with Visitor(make_app(address)).store.reading() as db:
        return [tuple(row) for row in db.rows(text(query))]


@pytest.mark.parametrize(
    ("names", "seated", "heir"),
    [
        ((), "", "Player 1"),
        (("Ann", "Ben"), "Ben", "Ann"),
        (("Player 1", "Ben"), "Player 1", "Player 1"),
        (("Player 1", "Ann", "Ben"), "Ben", "Ann"),
    ],
)
def test_a_historys_training_goes_to_its_first_player(database_url, make_app, names, seated, heir):
    address = upgraded(
        database_url,
        "0016",
        *(f"INSERT INTO players (visitor, name, name_key) VALUES {'v', n, n}" for n in names),
        "INSERT INTO tables (visitor, game, practice, step, record, shoe_id, has_dealt, "
        f"""updated_at) VALUES ('v', 'blackjack', false, '', '[[["{seated}",1]]]', 1, false, 0)""",
        "INSERT INTO bests (visitor, drill, score, milliseconds) VALUES ('v', 'pairs', 9, 4000)",
    )
    owners = "SELECT name, score FROM bests JOIN players ON players.id = player"
    assert rows_after(make_app, address, owners) == [(heir, 9)]


def test_unfinished_work_becomes_jobs(database_url, make_app, no_worker, clock):
    now = clock(0)
    address = upgraded(
        database_url,
        "0014",
        "INSERT INTO erasures VALUES ('gone')",
        "INSERT INTO imports (visitor, token, stage, summary, problem, percent, updated_at) VALUES "
        f"('busy', '', 'running', '{{}}', '', 5, {now}), "
        f"('sad', '', 'failed', '{{}}', 'It broke.', 0, {now})",
    )
    found = rows_after(make_app, address, "SELECT kind, owner FROM jobs ORDER BY kind")
    assert {("erase", "gone"), ("import", "busy")} <= set(found)
    assert "sad" not in [owner for __, owner in found]
    [[problem]] = rows_after(make_app, address, "SELECT problem FROM imports WHERE visitor = 'sad'")
    assert json.loads(problem)[0] == "It broke."


def test_stored_english_becomes_keys(database_url, make_app, no_worker):
    verdict = '{"problem":"The table made this move for an absent player."}'
    glance = {"line": "The computer had the 10 of hearts.", "seats": [{}]}
    room = {"chairs": [{"stack": "s"}], "sitting": {"latest": [glance]}, "verdicts": "VERDICT"}
    state = json.dumps(room).replace('"VERDICT"', f"[{verdict}]")
    address = upgraded(
        database_url,
        "0014",
        "INSERT INTO devices (id, visitor, name, linked_at, used_at) "
        "VALUES ('d', 'v', 'Safari on iPhone', 0, 0)",
        f"INSERT INTO rooms VALUES ('code', 1, '{state}', '', 0, NULL, 0)",
    )
    assert rows_after(make_app, address, "SELECT name FROM devices") == [("Safari/iPhone",)]
    [[stored]] = rows_after(make_app, address, "SELECT state FROM rooms")
    assert json.loads(stored) == {
        "chairs": [{"buy_in_id": "s"}],
        "scoreboard": {"latest": [{"seats": [{}], "computer_card": "TH"}]},
        "verdicts": [{"problem": "absent"}],
    }
