"""Time history pages, /stats and exports with 100,000 rounds, beside the same with 100.

Each visitor plays 100 real two-seat rounds. The long history then repeats its rows a thousand
times, except for its surrenders, so that one filter has its only match at the far end. Each is then
merged into another history, and measured again.

It runs on SQLite, or with the argument `postgres` on a temporary PostgreSQL.
"""

import sys
import tempfile
import time
import tracemalloc
from statistics import median

from sqlalchemy import select, text

from tests.postgres import Postgres
from tests.visitor import KEY, Visitor
from webapp import create_app
from webapp.config import Settings
from webapp.history import grading
from webapp.model.record import Standing
from webapp.store import players, schema

COPIES = 1000
STEPS = {"id": 100, "number": 100, "round_id": 100, "nth": 100, "finished_at": 600}


def played(app):
    visitor = Visitor(app)
    visitor.sit_down("Ann", "Bo", coach="off")
    visitor.play("deal", bet_1="1", bet_2="1")
    visitor.finish("surrender")
    while not visitor.rounds(result="surrender"):
        visitor.open("/blackjack")
        visitor.play_rounds(1, "surrender")
    visitor.open("/blackjack")
    visitor.play_rounds(100 - len(visitor.export()["rounds"]))
    grading.catch_up(visitor.store, visitor.id, 60)
    return visitor


def later(row, copy):
    row = row | {name: row[name] + copy * step for name, step in STEPS.items() if name in row}
    return row | {"result": "lose"} if row.get("result") == "surrender" else row


def repeat_history(visitor):
    who, rounds, seats, grades = (
        visitor.id,
        schema.rounds,
        schema.seats,
        schema.grades,
    )
    with visitor.store.writing(who, patience=None) as db:
        own = select(rounds.c.id).where(rounds.c.visitor == who)
        originals = {
            table: [row._asdict() for row in db.rows(select(table).where(key.in_(own)))]
            for table, key in (
                (rounds, rounds.c.id),
                (seats, seats.c.round_id),
                (grades, grades.c.round_id),
            )
        }
        for copy in range(1, COPIES):
            for table, rows in originals.items():
                db.run(table.insert(), [later(row, copy) for row in rows])
        for line in players.all_standings(db, who):
            standing = Standing(*(COPIES * n for n in line["standing"][:5]), *line["standing"][5:])
            players.save_standing(db, line["player"], line["game"], line["chips"], standing)
        if not visitor.store.is_sqlite:
            db.row(text("SELECT setval('rounds_id_seq', max(id)) FROM rounds"))
            db.run(text("ANALYZE"))  # as autovacuum would have


def milliseconds(visitor, path):
    start = time.perf_counter()
    assert visitor.client.get(path).status_code == 200
    return 1000 * (time.perf_counter() - start)


def export_peak(visitor, path):
    tracemalloc.start()
    size = sum(map(len, visitor.client.get(path).iter_encoded()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{size / 1e6:.1f} MB sent with a peak of {peak / 1e6:.1f} MB"


def compare_pages(short, long):
    today = time.strftime("%Y-%m-%d", time.gmtime())
    for path in (
        *("/history", "/history?before={middle}", "/history?player=Bo", "/history?mistake=1"),
        *("/history?result=win&game=blackjack", "/history?result=surrender", "/history?game=poker"),
        "/history?practice=no",
        *(f"/history?from={today}&to={today}", "/history/{middle}", "/stats"),
    ):
        paths = [path.format(middle=middle) for middle in (50, 100 + 50 * COPIES + 50)]
        pairs = [list(map(milliseconds, (short, long), paths)) for _ in range(15)]
        few, many = (median(times) for times in zip(*pairs, strict=True))
        print(f"{path:48}{few:7.1f} ms{many:7.1f} ms{many / few:6.2f}x")


def main(database_url):
    app = create_app(Settings(database_url, KEY))
    short, long = played(app), played(app)
    repeat_history(long)
    compare_pages(short, long)
    for visitor in (short, long):
        form = visitor.redeem(played(app).code()).form("[value=confirm]")
        start = time.perf_counter()
        assert visitor.client.post(form[0], data=form[1]).status_code == 303
        print(f"merged into another history in {1000 * (time.perf_counter() - start):.0f} ms")
    compare_pages(short, long)
    today = time.strftime("%Y-%m-%d", time.gmtime())
    for path in ("/history.csv", "/history.json"):
        day = export_peak(long, f"{path}?to={today}")
        print(f"{path}: one day, {day}; all, {export_peak(long, path)}")


def on_the_chosen_database(measure):
    if "postgres" in sys.argv:
        with Postgres() as server:
            measure(server.new_database("long_history"))
    else:
        with tempfile.TemporaryDirectory() as folder:
            measure(f"sqlite:///{folder}/upcard.sqlite3")


if __name__ == "__main__":
    on_the_chosen_database(main)
