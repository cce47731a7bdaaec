"""Run the `upcard` command as real processes on loopback."""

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
from webapp import serving
from webapp.config import ConfigError
from webapp.history.verify import verify
from webapp.serving import listening
from webapp.web.http import reach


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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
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


def adapter(name, *addresses):
    return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in addresses])


ADAPTERS = [
    adapter("lo", "127.0.0.1"),
    adapter("vEthernet (WSL)", "198.51.100.1"),
    adapter("Tailscale Tunnel", "198.51.100.2"),
    adapter("Ethernet", "192.0.2.6"),
    adapter("Wi-Fi", "192.0.2.7", ("2001:db8::1", 0, 0)),
]


@pytest.mark.parametrize(
    ("default", "order"), [("192.0.2.7", "7612"), ("198.51.100.2", "6721"), (None, "6712")]
)
def test_the_address_for_a_phone_is_the_default_routes_and_the_others_follow(
    monkeypatch, default, order
):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: ADAPTERS)
    monkeypatch.setattr(reach, "default_route_address", lambda: default)
    own, first, *others = listening.announcement("0.0.0.0", 8000)
    assert own == "Upcard is at http://127.0.0.1:8000" and first.startswith("On this network")
    assert "".join(line.removesuffix(":8000")[-1] for line in (first, *others)) == order
    assert listening.announcement("::1", 80) == ["Upcard is at http://[::1]:80"]


def test_adapters_that_cannot_be_listed_stop_nothing(monkeypatch):
    def refuse():
        raise OSError("not in this sandbox")

    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    monkeypatch.setattr(reach, "default_route_address", lambda: "192.0.2.7")
    assert reach.network_addresses() == ["192.0.2.7"]


def test_windows_refuses_several_workers(monkeypatch):
    monkeypatch.setattr(serving, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(ConfigError, match="Leave out --workers"):
        serving.serve("127.0.0.1", 0, 2, print)
