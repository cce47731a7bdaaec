"""Time the upgrade of release 1.0's SQLite database with 100,000 rounds."""

import json
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.visitor import Visitor
from webapp import create_app
from webapp.config import Settings

RELEASE = Path("tests/fixtures/release-1.0")
ROUNDS = 100_000


def lengthen(file):
    with closing(sqlite3.connect(file)) as database, database:
        [last] = database.execute("SELECT max(id) FROM rounds").fetchone()
        for table, key in (("rounds", "id"), ("seats", "round_id"), ("grades", "round_id")):
            names = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join(f"{name} + :by" if name == key else name for name in names)
            database.execute(f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table}")
            copy = f"INSERT INTO {table} SELECT {columns} FROM first_{table}"
            database.executemany(copy, ({"by": by} for by in range(last, ROUNDS, last)))


def main(folder):
    file = shutil.copy(RELEASE / "upcard.sqlite3", folder)
    lengthen(file)
    visit, size = json.loads((RELEASE / "visit.json").read_text()), Path(file).stat().st_size
    start = time.perf_counter()
    app = create_app(Settings(f"sqlite:///{file}", visit["secret_key"]))
    spent = time.perf_counter() - start
    rounds = Visitor(app, visit["cookie"], "upcard").open("/history").one("[data-round] a").text
    print(
        f"upgrade: {spent:.1f} s, from {size / 1e6:.0f} to {Path(file).stat().st_size / 1e6:.0f} MB"
    )
    print(f"the newest is {rounds}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        main(data)
