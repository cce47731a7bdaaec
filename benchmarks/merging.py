"""Time a player's moves while two histories that share 10,000 rounds are merged.

It runs on SQLite, or with the argument `postgres` on a temporary PostgreSQL.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from sqlalchemy import func, select, text

from benchmarks.harness import Player, fresh_server
from benchmarks.long_history import on_the_chosen_database
from benchmarks.neighbours import moves_while
from tests.guest import Guest, play_round
from tests.visitor import KEY
from webapp import create_app
from webapp.config import Settings
from webapp.store import rounds, schema
from webapp.store.identity import folding

PLAYED, COPIES = 20, 500
STEPS = {"id": 2 * PLAYED, "round_id": 2 * PLAYED, "number": PLAYED, "nth": PLAYED}


def two_friends(app):
    ann = Guest(app).host("Ann")
    bo = ann.invite("Bo")
    ann.do("start")
    for _ in range(PLAYED):
        play_round([ann, bo], bet="1")
    with ann.store.writing(patience=None) as db:
        for table in (schema.rounds, schema.seats, schema.grades):
            originals = [row._asdict() for row in db.rows(select(table))]
            db.run(table.insert(), [later(row, n) for n in range(1, COPIES) for row in originals])
        if not ann.store.is_sqlite:
            db.row(text(f"SELECT setval('rounds_id_seq', {2 * PLAYED * COPIES})"))
            db.run(text("ANALYZE"))
    return ann, bo


def later(row, copy):
    row = row | {name: row[name] + copy * step for name, step in STEPS.items() if name in row}
    return row | {"shared": f"{row['shared']} {copy}"} if "shared" in row else row


def main(database_url):
    app = create_app(Settings(database_url, KEY))
    ann, bo = two_friends(app)
    code, owner = ann.code(), ann.id

    def is_merging(_):
        with ann.store.reading() as db:
            return not confirmed.done() or folding.is_under_way(db, owner)

    settings = {"UPCARD_DATABASE_URL": database_url, "UPCARD_SECRET_KEY": KEY}
    with fresh_server(**settings) as server, ThreadPoolExecutor(1) as pool:
        player = Player(server.port, Random(1)).sit_down("review")
        time.sleep(5)  # while the server warms up
        moves_while("alone", player, lambda spent: spent < 5)
        joiner = Player(server.port, None)
        joiner.cookie = f"{app.config['SESSION_COOKIE_NAME']}={bo.cookie}"
        joiner.request("/link")
        confirmed = pool.submit(joiner.request, "/link", {"move": "confirm", "code": code})
        moves_while("beside the merge", player, is_merging)
        assert "are now one" in confirmed.result() and server.logged() == ""
    with ann.store.reading() as db:
        [kept] = db.row(select(func.count(schema.rounds.c.shared)))
        assert rounds.count(db, owner) == kept == PLAYED * COPIES


if __name__ == "__main__":
    on_the_chosen_database(main)
