"""SIGKILL the server at random moments under concurrent play, and check that nothing is lost."""

import http.client
import json
import re
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from random import Random

from benchmarks.harness import Player, Server
from webapp.history.verify import verify

PLAYERS = 4


def play_until_killed(player, shown):
    deadline = time.monotonic() + 10
    try:
        page = player.request("/blackjack")
        while time.monotonic() < deadline:
            if finished := re.search(r'/history/(\d+)">Review', page):
                nets = [Decimal(net) * 100 for net in re.findall(r'data-net="(.*?)"', page)]
                assert shown.setdefault(int(finished[1]), nets) == nets
            page = player.move(direct=player.generator.random() < 0.5)
    except (OSError, http.client.HTTPException):
        player.connection.close()


def check(player, shown):
    text = player.request("/history.json")
    page = player.request("/blackjack")
    export = json.loads(text)
    verify(text.encode())  # among the rest: no round twice, and none missing from a shoe
    kept = {entry["id"]: [seat["net"] for seat in entry["seats"]] for entry in export["rounds"]}
    assert len(kept) == len(export["rounds"])
    assert shown == {round_id: kept.get(round_id) for round_id in shown}
    totals = Counter()
    for entry in export["rounds"]:
        totals.update({seat["name"]: seat["net"] for seat in entry["seats"]})
    for rebuy in export["rebuys"]:
        totals[rebuy["name"]] += rebuy["amount"]
    while 'data-net="' not in page and 'id="bet-1"' not in page:  # stakes are still on the felt
        page = player.move()
        for name, net in zip(("Ann", "Bo"), re.findall(r'data-net="(.*?)"', page), strict=False):
            totals[name] += Decimal(net) * 100
    chips = [Decimal(chips) * 100 for chips in re.findall(r'data-chips="(.*?)"', page)]
    assert chips == [100_000 + totals["Ann"], 100_000 + totals["Bo"]]


def survive(kills, folder, *options, **settings):
    """Count the results that were shown, and check that every one is in the history."""
    generator, shown = Random(1), [{} for _ in range(PLAYERS)]
    with Server(folder, *options, **settings) as server:
        players = [Player(server.port, Random(seed)).sit_down("off") for seed in range(PLAYERS)]
    for kill in range(kills + 1):
        with ThreadPoolExecutor(PLAYERS) as pool, Server(folder, *options, **settings) as server:
            for player in players:
                player.connect(server.port)
                player.request("/blackjack")
            work = pool.map(play_until_killed if kill < kills else check, players, shown)
            if kill < kills:
                time.sleep(generator.uniform(0.02, 0.4))
                server.kill()
            list(work)
    return sum(map(len, shown))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        print(f"200 kills; {survive(200, data):,} results shown, each in the history exactly once")
