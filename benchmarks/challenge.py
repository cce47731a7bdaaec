"""A hundred entrants behind one address enter a challenge within a minute, and play it at once.

Each moves every two seconds. Once finished, it keeps the board open, as the site's script does.
The address is not the server's own, so every limit applies. Give `postgres` for that database.
"""

import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles
from threading import Event

from benchmarks.harness import Player, fresh_server
from benchmarks.long_history import on_the_chosen_database

ENTRANTS, ENTERING_SECONDS, PAUSE_SECONDS, LONGEST_SECONDS = 100, 20, 2, 240
VERSION = re.compile(r'data-version="(\d+)"')


class Pupil(Player):
    def __init__(self, port, seed, waits):
        super().__init__(port, Random(seed))
        self.waits = waits

    def _send(self, path, body, headers):
        return super()._send(path, body, headers | {"X-Forwarded-For": "192.0.2.7"})

    def timed(self, kind, *request, **options):
        began = time.perf_counter()
        self.request(*request, **options)
        self.waits[kind].append(time.perf_counter() - began)

    def pause(self):
        time.sleep(PAUSE_SECONDS * self.generator.uniform(0.5, 1.5))

    def take_part(self, link, name):
        time.sleep(self.generator.uniform(0, ENTERING_SECONDS))
        self.timed("the invitation", link)
        self.timed("entering", link, {"move": "enter", "name": name})
        while moves := self.legal_moves:
            self.pause()
            self.timed("a move", self.address, {"move": self.generator.choice(moves)}, direct=True)
        self.timed("their review", f"{self.address}/review")

    def watch(self, address, is_over):
        self.timed("the board", address)
        deadline = time.monotonic() + LONGEST_SECONDS
        while not is_over.wait(PAUSE_SECONDS) and time.monotonic() < deadline:
            kind = "the opener's grid" if address.endswith("hands") else "the board"
            self.timed(kind, f"{address}?since={VERSION.search(self.page)[1]}")


def main(database_url):
    with fresh_server(UPCARD_PROXIES="1", UPCARD_DATABASE_URL=database_url) as server:
        waits, is_over = defaultdict(list), Event()
        teacher = Pupil(server.port, 0, waits)
        teacher.request("/challenge")
        for deals, rounds in (("pairs", 30), ("tricky", 30), ("tricky", 10)):
            teacher.timed(
                f"opening {rounds}: {deals}", "/challenge", {"deals": deals, "rounds": rounds}
            )
        link, pupils = teacher.address, [Pupil(server.port, n, waits) for n in range(ENTRANTS)]
        with ThreadPoolExecutor(2 * ENTRANTS + 1) as threads:
            watching = [threads.submit(teacher.watch, f"{link}/hands", is_over)]

            def run(number):
                pupils[number].take_part(link, f"Pupil {number}")
                watching.append(threads.submit(pupils[number].watch, link, is_over))

            try:
                list(threads.map(run, range(ENTRANTS)))
            finally:
                is_over.set()
            for each in watching:
                each.result()  # any refusal is raised here
        assert teacher.request(link).count("data-chips") == ENTRANTS and server.logged() == ""
    print(f"{'':24}{'requests':>9}{'median':>10}{'p99':>10}")
    waits["all"] = [wait for kind in waits if "opening" not in kind for wait in waits[kind]]
    for kind, seconds in waits.items():
        worst = quantiles(seconds, n=100, method="inclusive")[-1] if seconds[1:] else seconds[0]
        print(f"{kind:24}{len(seconds):9}{1e3 * median(seconds):7.0f} ms{1e3 * worst:7.0f} ms")


if __name__ == "__main__":
    on_the_chosen_database(main)
