"""The `upcard` command, as real processes on loopback."""

import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace

import ifaddr
import pytest

from benchmarks.crashes import survive
from benchmarks.harness import UPCARD, Player, Server, environment
from webapp.history.verify import verify
from webapp.serving import listening


def upcard(folder, *arguments, **settings):
    env = environment(folder, **settings)
    return subprocess.run(
        [*UPCARD, *arguments], env=env, capture_output=True, text=True, timeout=60
    )


def rounds_of(player):
    text = player.request("/history.json")
    verify(text.encode())
    player.request("/blackjack")
    return json.loads(text)["rounds"]


def test_servers_that_start_together_share_a_key_a_schema_and_a_round(tmp_path, database_url):
    with ExitStack() as running, ThreadPoolExecutor(3) as pool:

        def start(_):
            return running.enter_context(Server(tmp_path, UPCARD_DATABASE_URL=database_url))

        servers = list(pool.map(start, range(3)))
        player = Player(servers[0].port, Random(1)).sit_down("off")
        for move in range(30):
            player.connect(servers[move % 3].port)
            assert 'class="note"' not in player.move()
        assert len(rounds_of(player)) >= 2


@pytest.mark.slow
def test_killed_20_times_it_loses_nothing(tmp_path, database_url):
    assert survive(20, tmp_path, UPCARD_DATABASE_URL=database_url) > 0


def test_a_backup_during_play_restores_even_with_newer_cookies(tmp_path):
    live, restored = tmp_path / "live ?#%20", tmp_path / "restored"
    restored.mkdir()
    with Server(live) as server, ThreadPoolExecutor(1) as pool:
        player = Player(server.port, Random(1)).sit_down("off")
        while not rounds_of(player):
            player.move()
        backup = pool.submit(upcard, live, "backup", str(restored / "upcard.sqlite3"))
        while not backup.done():  # bounded by the command's own timeout
            player.move()
        assert backup.result().returncode == 0
        for _ in range(20):
            player.move()
        played = rounds_of(player)
        assert "live database" in upcard(live, "backup", str(live / "upcard.sqlite3")).stderr
    with Server(restored, UPCARD_SECRET_KEY=(live / "secret_key").read_text()) as server:
        player.connect(server.port)
        assert "moved on" in player.move()
        kept = rounds_of(player)
        assert 0 < len(kept) < len(played)
        assert kept == played[: len(kept)]
        for _ in range(20):
            player.move()
        assert len(rounds_of(player)) > len(kept)


def test_what_stops_it_is_said_in_one_line(tmp_path):
    file = tmp_path / "file"
    file.write_text("not a folder, and not a database either")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = upcard(tmp_path, "--port", str(taken.getsockname()[1]))
    for result, cause in (
        (busy, "already in use"),
        (upcard(file / "data", "--port", "0"), "Cannot write to the data folder"),
        (upcard(tmp_path, "--port", "0", UPCARD_DATABASE_URL="mysql://a:secret@b/c"), "must be"),
        (
            upcard(tmp_path, "--port", "0", UPCARD_DATABASE_URL=f"sqlite:///{file}"),
            "not a database",
        ),
        (upcard(tmp_path, "--port", "0", UPCARD_PROXIES="yes"), "UPCARD_PROXIES"),
        (upcard(tmp_path, "--port", "0", UPCARD_RATE_STORE="abacus://"), "UPCARD_RATE_STORE"),
        (upcard("~nobody-here/x", "backup", str(tmp_path / "copy")), "UPCARD_DATA_DIR"),
        (upcard(tmp_path / "empty", "backup", str(tmp_path / "copy")), "no database at"),
        (upcard(tmp_path, "verify", str(tmp_path / "missing")), "Cannot read"),
    ):
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
        assert (cause in result.stderr, "secret" in result.stderr) == (True, False)


def test_the_address_for_a_phone_comes_from_the_interfaces(monkeypatch):
    def adapter(name, *addresses):
        return SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip) for ip in addresses])

    adapters = [adapter("lo", "127.0.0.1"), adapter("docker0", "198.51.100.1")]
    adapters.append(adapter("wlan0", "192.0.2.7", ("2001:db8::1", 0, 0)))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert listening.announcement("0.0.0.0", 8000) == [
        "Upcard is at http://127.0.0.1:8000",
        "On this network, open http://192.0.2.7:8000",
    ]
    assert listening.announcement("::1", 80) == ["Upcard is at http://[::1]:80"]
