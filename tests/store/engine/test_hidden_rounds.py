"""Release 1.5 could not find a won round with a blackjack and a bust.

The fixture is its database after two such rounds, a blackjack among friends, two imports of older
rounds, and more play. The second hidden round was the last before the imports.
"""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, select, text

from tests.mover import Mover
from webapp.history.verify import verify
from webapp.store import Store, schema

FOLDER = Path(__file__).parents[2] / "fixtures/hidden-rounds-1.5"
VISIT = json.loads((FOLDER / "visit.json").read_text())
ROUNDS = 41
HIDDEN_IDS = (12, 42)
# The second import moved these rounds last, so a stop could have left them at their old ids.
LAST_TO_MOVE = "SELECT visitor, old_id, new_id FROM new_ids WHERE new_id BETWEEN 79 AND 82"


def stop_the_import_early(db):
    for newcomer, old, new in db.rows(text(LAST_TO_MOVE)):
        db.run(text(f"DELETE FROM grades WHERE round_id = {new}"))
        db.run(text(f"UPDATE rounds SET id = {old} WHERE id = {new}"))
        for table in ("seats", "bet_checks"):
            db.run(text(f"UPDATE {table} SET round_id = {old} WHERE round_id = {new}"))
        db.run(schema.merges.update().filter_by(visitor=newcomer).values(moved_from=old + 1))


def copy_to(database_url, is_interrupted):
    """Fill a database of either kind with the fixture's rows, at that release's revision."""
    source = sqlite3.connect(f"file:{FOLDER}/upcard.sqlite3?immutable=1", uri=True)
    with closing(source), closing(Store(database_url)) as store:
        if store.is_sqlite:
            Path(store.url.database).touch()
        with store.writing() as db:
            config = Config(attributes={"connection": db.connection})
            config.set_main_option("script_location", "webapp.store:migrations")
            command.upgrade(config, "0012")
            (found := MetaData()).reflect(db.connection)
            for table in (each for each in found.sorted_tables if each.name != "alembic_version"):
                names = table.c.keys()
                rows = source.execute(f"SELECT {', '.join(names)} FROM {table.name}").fetchall()
                db.run(table.delete())
                for row in rows:
                    db.run(table.insert(), dict(zip(names, row, strict=True)))
            if is_interrupted:
                stop_the_import_early(db)
            for name in () if store.is_sqlite else ("rounds", "shoes", "players"):
                db.row(text(f"SELECT setval('{name}_id_seq', max(id)) FROM {name}"))


@pytest.fixture(params=[False, True], ids=["whole", "interrupted"])
def ann(request, database_url, make_app, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: VISIT["time"] + 60)
    copy_to(database_url, request.param)
    return Mover(make_app(database_url, VISIT["secret_key"]), VISIT["cookie"])


def test_every_round_is_back_in_its_order_and_with_its_number(ann):
    rounds = ann.export()["rounds"]
    times = [played["finished_at"] for played in rounds]
    assert len(rounds) == ROUNDS and times == sorted(times)
    numbers = {row["round"]: int(row["number"]) for row in ann.csv_rows()}
    assert list(numbers.values()) == list(range(1, ROUNDS + 1))
    with ann.store.reading() as db:
        seats = db.rows(select(schema.seats).order_by(schema.seats.c.round_id))
    for player in {seat.player for seat in seats}:
        counted = [seat.nth for seat in seats if seat.player == player]
        assert counted == list(range(1, len(counted) + 1))


def test_play_goes_on_and_the_export_verifies_and_imports(ann, app):
    ann.blackjack(2)
    report = verify(ann.file())
    assert report.checked + report.not_yet_checkable == ROUNDS + 2
    assert f"{ROUNDS + 2} rounds" in Mover(app).bring(ann.file()).text()


def test_a_moved_round_keeps_its_address_and_its_checks(ann):
    for round_id in HIDDEN_IDS:
        assert {"blackjack", "bust"} < {
            "",
            *ann.open(f"/history/{round_id}").values("data-outcome"),
        }
    export = ann.export()
    own = [
        r["id"] for r in export["rounds"] if r["seats"][0]["name"] == "Ann" and "shared" not in r
    ]
    assert [check["round"] for check in export["checks"]] == own


def test_the_filters_and_the_blackjacks_are_as_the_hands_were(ann):
    rows = [row for row in ann.csv_rows() if row["mine"] == "yes"]
    for word in ("blackjack", "bust", "surrender"):
        having = {row["round"] for row in rows if row["outcome"] == word}
        assert {str(r["id"]) for r in ann.export(result=word)["rounds"]} == having != set()
    page = ann.open("/stats")
    for shared, which in (("yes", "[data-shared]"), ("no", ":not([data-shared])")):
        own = [row["outcome"] for row in rows if (row["player"], row["shared"]) == ("Ann", shared)]
        assert f"Blackjacks {own.count('blackjack')} " in page.text(f"[data-player=Ann]{which}")
