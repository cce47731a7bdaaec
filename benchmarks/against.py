"""Set this tree's waits beside an older commit's, taking turns in one run.

Give the commit, and any of the parts' names. Each tree is served by its own `upcard serve`, on one
BLAS thread. It needs a git clone.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.counting import seconds, until
from benchmarks.harness import Player, fresh_server, wait_until_idle
from benchmarks.importing import bring, history
from benchmarks.phones import LiveTable, seat_phones
from benchmarks.request_cost import cost

ROOT = Path(__file__).parents[1]
IMPORTED_ROUNDS = 10_000
# The coach's modules have moved, so this finds them by what they hold.
COACH = """
import importlib, json, pkgutil, time, webapp.coach
from webapp.model.games.blackjack import rules
found = pkgutil.walk_packages(webapp.coach.__path__, "webapp.coach.")
names = {k: v for each in found for k, v in vars(importlib.import_module(each.name)).items()
         if not isinstance(v, type(time))}
parse = getattr(rules, "read_rules", None) or rules.Rules.parse

def timed(work, text, *more):
    start = time.process_time()
    names[work](parse(text), *more)
    return time.process_time() - start

timed("index_table", "decks=1", names["HI_LO"])
indices = timed("index_table", "decks=8", names["HI_LO"])
print(json.dumps({"cold indices": indices, "a cold chart": timed("chart", "")}))
"""


@contextmanager
def served(tree):
    with fresh_server(PYTHONPATH=str(tree), PYTHONSAFEPATH="1") as server:
        wait_until_idle(server)
        yield server


def to_the_end(server, path):
    player = Player(server.port, None)
    return seconds(lambda: until(player, path, lambda page: "data-working" not in page))


def coach(tree):
    while True:
        yield json.loads(subprocess.check_output([sys.executable, "-c", COACH], cwd=tree))


def simulations(tree):
    while True:
        with served(tree) as server:
            yield {
                "the lab to its end, with four others": to_the_end(server, "/lab?others=4"),
                "/count/systems, all seven wins": to_the_end(server, "/count/systems"),
            }


def requests(tree):
    """The server's CPU time, which for a tap includes the other three phones' pages."""
    with served(tree) as server:
        player, reader = Player(server.port, Random(1)), Player(server.port, None)
        player.request("/blackjack/setup")
        player.request("/blackjack/setup", {"player-1": "Ann", "player-2": "Bo"})
        table, chance = LiveTable(seat_phones([server.port] * 4)), Random(1)

        def calculate():
            first, second, up = chance.choices("A23456789T", k=3)
            reader.request(f"/calculator?hand={first}+{second}&up={up}")

        cost(server, calculate, 2000)  # until it has met most hands
        while True:
            yield {
                "the calculator's page": cost(server, calculate, 100),
                "a coached move": cost(server, player.move, 100),
                "a tap among four friends": cost(server, table.move, 40),
            }


def importing(tree):
    file = history(IMPORTED_ROUNDS, "old", days_ago=30)
    while True:
        with served(tree) as server:
            described, imported = bring(Player(server.port, None, timeout=120), file)
            yield {"describing a file to import": described, "importing it": imported}


TURNS = {coach: 7, simulations: 2, requests: 15, importing: 2}


def compare(part, older):
    measures, times = [part(older), part(ROOT)], defaultdict(list)
    for _ in range(TURNS[part]):
        then, now = map(next, measures)
        for work in now:
            times[work].append((then[work], now[work], now[work] / then[work]))
    for measure in measures:
        measure.close()
    for work, turns in times.items():
        then, now, ratio = map(median, zip(*turns, strict=True))
        print(f"{work:40}{1000 * then:10,.1f} ms{1000 * now:10,.1f} ms{ratio:7.2f}", flush=True)


def main(commit, *wanted):
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as older:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", older], input=archive, check=True)
        print(f"{'':40}{commit:>13}{'now':>13}{'ratio':>7}")
        for part in TURNS:
            if part.__name__ in wanted or not wanted:
                compare(part, older)


if __name__ == "__main__":
    main(*sys.argv[1:])
