"""Time the import of 30,000 rounds, with the server's memory and a neighbour's moves.

It runs on SQLite, or with the argument `postgres` on a temporary PostgreSQL. The importer has
played 1,000 later rounds here, so that those must move. Peak memory is read as on Linux.
"""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from random import Random

from benchmarks.harness import Player, fresh_server
from benchmarks.large_files import peak_mb, whole_export
from benchmarks.long_history import on_the_chosen_database
from benchmarks.neighbours import moves_while
from webapp.history.verify import verify

ROUNDS, OWN_ROUNDS = 30_000, 1000


def history(rounds, name, days_ago):
    began = datetime.now(UTC).timestamp() - days_ago * 24 * 3600
    return json.dumps(whole_export(rounds, name, began)).encode()


def bring(player, file):
    """Import a file, and give the seconds until it was described, and from then to the end."""
    start = time.monotonic()
    player.request("/history/import")
    player.upload("/history/import", file, move="import")
    described = time.monotonic()
    player.request("/history/import", {"move": "confirm"})
    while "data-working" in player.page:
        time.sleep(0.2)
        player.request("/history/import")
    assert 'role="alert"' not in player.page
    return described - start, time.monotonic() - described


def main(database_url):
    file = history(ROUNDS, "old", days_ago=30)
    start = time.monotonic()
    verify(file)
    checking = time.monotonic() - start
    print(f"a file of {len(file) / 1e6:.0f} MB, which `upcard verify` checks in {checking:.0f} s")
    with fresh_server(UPCARD_DATABASE_URL=database_url) as server, ThreadPoolExecutor(1) as pool:
        player = Player(server.port, Random(1)).sit_down("review")
        mover = Player(server.port, None, timeout=120)
        bring(mover, history(OWN_ROUNDS, "new", days_ago=2))
        time.sleep(20)  # while the server warms up, and grades those
        moves_while("alone", player, lambda spent: spent < 5)
        for name in ("the import", "the same again"):
            before, done = peak_mb(server.process.pid), pool.submit(bring, mover, file)
            moves_while(f"beside {name}", player, lambda _, done=done: not done.done())
            described, imported = done.result()
            print(
                f"  described in {described:.1f} s, and imported in {imported:.0f} s, "
                f"{imported / checking:.1f} times the check; "
                f"the server's peak grew by {peak_mb(server.process.pid) - before:.0f} MB"
            )
        assert verify(mover.request("/history.json").encode()).checked == ROUNDS + OWN_ROUNDS
        assert server.logged() == ""


if __name__ == "__main__":
    on_the_chosen_database(main)
