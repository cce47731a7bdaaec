"""Time a player's moves while a visitor with 100,000 rounds exports or deletes them.

It runs on SQLite, or with the argument `postgres` on a temporary PostgreSQL.
"""

import http.client
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from statistics import median

from benchmarks.harness import Player, fresh_server
from benchmarks.long_history import on_the_chosen_database, played, repeat_history
from tests.store.rows import row_counts
from tests.visitor import KEY
from webapp import create_app
from webapp.config import Settings
from webapp.store import jobs

SECONDS, LONGEST_ERASURE = 10, 300


def moves_while(name, player, goes_on):
    start, waits = time.monotonic(), []
    while goes_on(time.monotonic() - start):
        began = time.monotonic()
        player.move()  # raises on any status but 200
        waits.append(1000 * (time.monotonic() - began))
        time.sleep(0.02)
    spent = time.monotonic() - start
    print(f"{name:28} median {median(waits):4.0f} ms, worst {max(waits):4.0f} ms, in {spent:.0f} s")


def export(port, cookie):
    deadline = time.monotonic() + SECONDS
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", "/history.json", headers={"Cookie": cookie})
        response = connection.getresponse()
        while time.monotonic() < deadline and response.read(65536):
            pass


def main(database_url):
    app = create_app(Settings(database_url, KEY))
    long = played(app)
    repeat_history(long)
    cookie = f"{app.config['SESSION_COOKIE_NAME']}={long.cookie}"
    visitor = long.id  # once the delete begins, the cookie leads to nobody

    def is_erasing(spent):
        with long.store.reading() as db:
            is_under_way = bool(jobs.listed(db, kind="erase", owner=visitor))
        return spent < 1 or (is_under_way and spent < LONGEST_ERASURE)

    settings = {"UPCARD_DATABASE_URL": database_url, "UPCARD_SECRET_KEY": KEY}
    with fresh_server(**settings) as server, fresh_server(**settings) as other:
        player = Player(server.port, Random(1)).sit_down("review")
        moves_while("alone", player, lambda spent: spent < SECONDS)
        with ThreadPoolExecutor(8) as pool:
            exports = [pool.submit(export, server.port, cookie) for _ in range(8)]
            moves_while("beside eight exports", player, lambda spent: spent < SECONDS)
            for download in exports:
                download.result()
            leaver = Player(other.port, None)
            leaver.cookie = cookie
            leaver.request("/history/delete")
            deleted = pool.submit(leaver.request, "/history/delete", {"sure": "yes"})
            moves_while("beside a delete elsewhere", player, is_erasing)
            assert "Everything was deleted" in deleted.result()
            assert row_counts(long.store)["rounds"] < 10_000, "the delete was not timed to its end"
        assert server.logged() + other.logged() == ""


if __name__ == "__main__":
    on_the_chosen_database(main)
