"""Run `upcard serve` on loopback, with one worker and with several."""

import http.client
import os
import signal
import socket
import time
from contextlib import ExitStack, closing
from random import Random

import psutil
import pytest

from benchmarks.harness import Player, Server
from benchmarks.phones import seat_phones
from tests.postgres import Postgres
from tests.programs import is_listening, wait_until
from webapp.config import LARGEST_BODY
from webapp.history.verify import verify
from webapp.serving.lanes import PLAY_THREADS

pytestmark = pytest.mark.slow
either_way = pytest.mark.parametrize("workers", ["1", "2"])
HANDS = b"hands=AS+KS+QS+JS+TS"


@pytest.fixture(scope="module", params=["1", "2"])
def server(request, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served"), "--workers", request.param) as running:
        yield running
        assert running.logged() == ""


def ask(server, path, body=None, **options):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("GET" if body is None else "POST", path, body, **options)
        response = connection.getresponse()
        return response.status, response.read().decode()


def half_an_upload(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.putrequest("POST", "/poker/judge")
    connection.putheader("Content-Type", "application/x-www-form-urlencoded")
    connection.putheader("Content-Length", len(HANDS))
    connection.endheaders(HANDS[:9])
    return connection


def finishes(upload):
    with closing(upload):
        upload.send(HANDS[9:])
        return "royal flush" in upload.getresponse().read().decode()


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


@either_way
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_stop_finishes_what_is_under_way_and_logs_nothing(tmp_path, workers, stop):
    hangs_up = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # in case the tests run under nohup
    with Server(tmp_path, "serve", "--workers", workers) as server:
        signal.signal(signal.SIGHUP, hangs_up)
        player = Player(server.port, Random(1)).sit_down("review")
        upload, children = half_an_upload(server), workers_of(server)
        for _ in range(10):
            player.move()
        # A terminal signals the whole group, and a service manager may signal only the first.
        (os.kill if stop == signal.SIGTERM else os.killpg)(server.process.pid, stop)
        wait_until(lambda: not is_listening(server.port))
        assert finishes(upload)
        assert (server.process.wait(20), server.logged()) == (0, "")
        assert not any(child.is_running() for child in children)
    assert (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("seconds", [0.05, 0.1, 0.15, 0.2, 0.3])
def test_a_stop_while_it_warms_up_is_clean(tmp_path, seconds):
    with Server(tmp_path) as server:
        time.sleep(seconds)
        server.process.terminate()
        assert (server.process.wait(20), server.logged()) == (0, "")


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        assert ask(server, "/healthz")[0] == 200
        server.process.kill()
        wait_until(lambda: not is_listening(server.port))


def test_a_worker_that_restarts_during_an_outage_waits_for_the_database(tmp_path):
    with Postgres() as database:
        address = database.new_database("restarts")
        with Server(tmp_path, "--workers", "2", UPCARD_DATABASE_URL=address) as server:
            assert ask(server, "/blackjack")[0] == 200
            database.stop()
            first = workers_of(server)
            for worker in first:
                worker.kill()
            wait_until(lambda: not any(worker.is_running() for worker in first))
            assert ask(server, "/healthz")[0] == ask(server, "/blackjack")[0] == 503
            database.start()
            assert ask(server, "/blackjack")[0] == 200
            assert (len(first), server.logged().count("is replaced")) == (2, 2)


def test_slow_uploads_hold_no_thread(server):
    uploads = [half_an_upload(server) for _ in range(5 * PLAY_THREADS)]
    assert ask(server, "/blackjack")[0] == ask(server, "/calculator")[0] == 200
    assert all(map(finishes, uploads))


def test_a_body_is_read_in_chunks_too_and_refused_past_the_limit(server):
    form = {"headers": {"Content-Type": "application/x-www-form-urlencoded"}}
    assert "royal flush" in ask(server, "/poker/judge", iter([HANDS[:9], HANDS[9:]]), **form)[1]
    for body in (b"x" * 5 * LARGEST_BODY, iter([b"x" * LARGEST_BODY] * 2)):
        status, page = ask(server, "/poker/judge", body, **form)
        assert (status, "at most 1 MB" in page) == (413, True)


def test_a_legal_9000_character_seen_is_answered(server):
    status, page = ask(server, "/calculator?hand=T+6&up=T&seen=5" + "%2C%20" * 4500)
    assert (status, "308 cards unseen" in page) == (200, True)


def test_endless_headers_are_refused(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nX: " + b"x" * 140_000)
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


def test_a_download_is_whole_and_its_connection_goes_on(server):
    player = Player(server.port, Random(1)).sit_down("off")
    for _ in range(12):
        player.move()
    assert verify(player.request("/history.json").encode()).not_yet_checkable > 0
    player.connection.request("HEAD", "/history.csv")
    assert player.connection.getresponse().read() == b""
    assert player.request("/healthz") == "ok\n"


@either_way
def test_it_serves_under_a_prefix(tmp_path, workers):
    with Server(tmp_path, "--workers", workers, UPCARD_PREFIX="/upcard") as server:
        assert server.url.endswith("/upcard")
        player = Player(server.port, None)
        assert 'action="/upcard/high-low"' in player.request("/upcard/high-low")
        assert "data-outcome" in player.request("/upcard/high-low", {"move": "deal"})
        assert ask(server, "/upcard")[0] == ask(server, "/healthz")[0] == 200


@pytest.mark.parametrize(
    "endless",
    [b"0\r\n" + b"X: y\r\n" * 23_000, b"1;" + b"x" * 140_000],
    ids=["trailers", "extension"],
)
def test_endless_trailers_and_chunk_extensions_are_refused(server, endless):
    head = b"POST /poker/judge HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(head + endless)
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


def test_pipelined_requests_are_all_answered(server):
    request = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall((request + b"\r\n") * 2 + request + b"Connection: close\r\n\r\n")
        assert connection.makefile("rb").read().count(b"HTTP/1.1 200") == 3


def test_a_stop_is_quiet_about_an_unfinished_upload_and_a_request_behind_a_stream(tmp_path):
    with Server(tmp_path) as server, ExitStack() as stack:
        [phone] = seat_phones([server.port])
        stack.enter_context(closing(half_an_upload(server)))
        events = f"GET {phone.address}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        for stays in (True, False):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            connection.sendall(events * 2)
            assert connection.recv(100).startswith(b"HTTP/1.1 200")
            if not stays:
                connection.close()
        phone.move()
        server.process.terminate()
        assert (server.process.wait(30), server.logged()) == (0, "")
