"""Run the nginx configuration in docs/hosting.md, on an HTTPS port that is not 443."""

import http.client
import re
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

from benchmarks.harness import Player, Server
from benchmarks.phones import Phone
from tests.programs import find_program, free_port, running
from webapp.history.verify import verify

pytestmark = pytest.mark.slow
[DOCUMENTED] = re.findall(
    r"```nginx\n(.*?)```", (Path(__file__).parents[2] / "docs/hosting.md").read_text(), re.DOTALL
)
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Browser(http.client.HTTPSConnection):
    """This client sends the referrer, as a browser does."""

    def request(self, method, path, body=None, headers=()):
        referrer = {"Referer": f"https://{self.host}:{self.port}{path}"[:200]}
        super().request(method, path, body, dict(headers) | referrer)


@contextmanager
def behind_nginx(folder, block, **settings):
    pem, key, port = folder / "site.pem", folder / "site.key", free_port()
    make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=site -addext subjectAltName=IP:127.0.0.1"
    command = [find_program("openssl"), *make.split(), "-out", pem, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    public = {"UPCARD_PROXIES": "1", "UPCARD_HTTPS": "yes", "UPCARD_HOSTS": "127.0.0.1"}
    with Server(folder, **public, **settings) as server:
        block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
        block = block.replace(":8000", f":{server.port}")
        block = block.replace("/etc/ssl/cards.example", str(folder / "site"))
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in TEMPORARY)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
            f"http {{ access_log off; {paths} {block} }}"
        )
        with running(port, "nginx", "-e", "stderr", "-c", folder / "nginx.conf"):
            player = Player(port, Random(1))
            trust = ssl.create_default_context(cafile=pem)
            player.connection = Browser("127.0.0.1", port, context=trust, timeout=30)
            yield server, player


def test_a_player_plays_exports_and_calculates(tmp_path):
    with behind_nginx(tmp_path, DOCUMENTED) as (server, player):
        player.sit_down("review")
        for number in range(12):
            assert 'class="note"' not in player.move(direct=number % 2)
        assert verify(player.request("/history.json").encode()).not_yet_checkable > 0
        assert "data-ev" in player.request("/calculator?hand=T+6&up=T&seen=5" + "%2C%20" * 4500)
        assert server.logged() == ""


def test_events_are_not_held_back(tmp_path):
    with behind_nginx(tmp_path, DOCUMENTED) as (server, player):
        phone = Phone(0, Random(1))
        phone.connection = player.connection
        phone.request("/friends")
        phone.request("/friends", {"move": "open", "player-1": "Ann"})
        versions = phone.open_stream()
        phone.stream_socket.settimeout(10)
        assert next(versions) == 1
        phone.request(phone.address, {"move": "start"})
        assert (next(versions), server.logged()) == (2, "")


def test_under_a_prefix(tmp_path):
    block = DOCUMENTED.replace("location /", "location /upcard/")
    with behind_nginx(tmp_path, block, UPCARD_PREFIX="/upcard") as (_, player):
        player.request("/upcard/high-low")
        assert "data-outcome" in player.request("/upcard/high-low", {"move": "deal"})


def test_a_host_header_without_its_port_is_explained(tmp_path):
    with behind_nginx(tmp_path, DOCUMENTED.replace("$http_host", "$host")) as (server, player):
        player.request("/blackjack")
        assert "proxy hides the address" in player.move()
        assert "proxy_set_header Host $http_host" in server.logged()


def test_a_long_redirect_and_a_long_form_get_through(tmp_path):
    with behind_nginx(tmp_path, DOCUMENTED) as (_, player):
        player.request("/blackjack/setup")
        fields = {"player-1": "Ann", "cards": "A♠ " * 3000, "preset": "two-decks"}
        assert fields["cards"] in player.request("/blackjack/setup", fields)
        player.request("/blackjack")
        drafts = dict.fromkeys(("cut", "new-name", "name-1", "bet-1"), "名" * 200)
        assert "名" * 200 in player.request("/blackjack", drafts | {"sound": "on"})
