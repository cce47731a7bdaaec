"""Measure 200 coached players at once on each database, a worker's memory, and start-up.

Give `crowd`, `memory` or `start` to run one part.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles

import psutil

from benchmarks.harness import Player, Server, fresh_server
from tests.postgres import Postgres

PLAYERS, SECONDS, MOVES = 200, 30, 100_000


def sit_down(server, count):
    return [Player(server.port, Random(seed)).sit_down("review") for seed in range(count)]


def crowd_on(name, **settings):
    def play(player, deadline, pause):
        waits = []
        while time.sleep(player.generator.uniform(0, 2 * pause)) or time.monotonic() < deadline:
            start = time.monotonic()
            player.move()  # raises on any status but 200
            waits.append(time.monotonic() - start)
        return waits

    with fresh_server("--workers", "2", **settings) as server, ThreadPoolExecutor(PLAYERS) as pool:
        players = sit_down(server, PLAYERS)
        for pace, pause in (("flat out", 0), ("a move every 2 s", 2)):
            deadline = time.monotonic() + SECONDS
            runs = [pool.submit(play, player, deadline, pause) for player in players]
            waits = [wait for run in runs for wait in run.result()]
            half, p99 = 1000 * median(waits), 1000 * quantiles(waits, n=100)[98]
            rate = len(waits) / SECONDS
            print(f"{name}, {pace}: {rate:.0f} moves/s, median {half:.0f} ms, p99 {p99:.0f} ms")
        assert server.logged() == "", server.logged()


def crowd():
    crowd_on("SQLite")
    with Postgres() as postgres:
        crowd_on("PostgreSQL", UPCARD_DATABASE_URL=postgres.new_database("crowd"))


def memory():
    with fresh_server() as server, ThreadPoolExecutor(4) as pool:
        players, process = sit_down(server, 20), psutil.Process(server.process.pid)
        for fifth in range(1, 6):
            for _ in range(MOVES // 5 // len(players)):  # in turns, so no connection idles out
                list(pool.map(Player.move, players))
            print(f"after {fifth * MOVES // 5:,} moves: {process.memory_info().rss / 1e6:.0f} MB")


def start():
    def until_first_page(folder):
        began = time.monotonic()
        with Server(folder) as server:
            Player(server.port, None).request("/blackjack")
            return time.monotonic() - began

    runs = []
    for _ in range(5):
        with tempfile.TemporaryDirectory() as folder:
            runs.append((until_first_page(folder), until_first_page(folder)))
    first, later = map(median, zip(*runs, strict=True))
    print(f"command to table page: {later:.2f} s; {first:.2f} s when it creates the database")


if __name__ == "__main__":
    for part in (start, crowd, memory):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
