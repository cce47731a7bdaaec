"""Import a history into a real server, and kill it on the way."""

import socket
from random import Random

import pytest

from benchmarks.harness import Player, Server, fresh_server
from benchmarks.importing import bring, history
from tests.programs import wait_until
from tests.store.rows import row_counts
from webapp.history.verify import verify
from webapp.importing import LARGEST_FILE
from webapp.store import Store

pytestmark = pytest.mark.slow


def rounds_of(player):
    wait_until(lambda: "data-working" not in player.request("/history"))
    return verify(player.request("/history.json").encode()).checked


def test_killed_at_any_stage_an_import_is_all_or_nothing(tmp_path, database_url):
    player, store, seen = Player(0, Random(1)), Store(database_url), []

    def start():
        server = Server(tmp_path, UPCARD_DATABASE_URL=database_url)
        player.connect(server.port)
        return server

    with start():
        bring(player, history(2000, "new", days_ago=1))
        player.upload("/history/import", history(4000, "old", days_ago=9), move="import")
        player.request("/history/import", {"move": "confirm"})
        wait_until(lambda: row_counts(store)["rounds"] > 2300)
    with start():
        seen.append(rounds_of(player))
        wait_until(lambda: "Checking every" not in player.request("/history/import"), 120)
    with start() as server:
        wait_until(lambda: "4,000 rounds imported" in player.request("/history/import"), 120)
        seen.append(rounds_of(player))
        wait_until(lambda: row_counts(store)["rounds"] == 6000)
        assert server.logged() == ""
    store.close()
    assert seen[0] in (2000, 6000) and seen[1] == 6000


@pytest.mark.parametrize(
    ("path", "password", "length", "status"),
    [
        ("/history/import", "", 2 * LARGEST_FILE, b"413"),
        ("/history/delete", "", 2_000_000, b"413"),
        ("/history/import", "secret", 2_000_000, b"401"),
    ],
)
def test_a_body_past_its_limit_is_refused_before_it_is_sent(path, password, length, status):
    head = f"POST {path} HTTP/1.1\r\nHost: site\r\nContent-Length: {length}\r\n\r\n"
    with (
        fresh_server(UPCARD_PASSWORD=password) as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection,
    ):
        connection.sendall(head.encode())
        assert connection.recv(100).split()[1] == status
