"""Follow the events of a real `upcard serve` on loopback."""

import http.client
import signal
from contextlib import ExitStack

import psutil
import pytest

from benchmarks.friends import open_streams
from benchmarks.harness import Server
from benchmarks.phones import LiveTable, seat_phones
from tests.programs import wait_until
from tests.visitor import KEY
from webapp.serving.lanes import PLAY_THREADS
from webapp.serving.stopping import GRACE_SECONDS
from webapp.serving.streams import MOST_PER_ADDRESS

pytestmark = pytest.mark.slow


def test_a_move_reaches_phones_on_another_server(database_url, tmp_path):
    shared = {"UPCARD_DATABASE_URL": database_url, "UPCARD_SECRET_KEY": KEY}
    with Server(tmp_path, **shared) as one, Server(tmp_path, "--workers", "2", **shared) as two:
        table = LiveTable(seat_phones([one.port, two.port, two.port]))
        first = table.phones[0].version
        for _ in range(12):
            table.move()
        assert {phone.version for phone in table.phones} == {first + 12}
        table.close()
        assert one.logged() + two.logged() == ""


def test_many_streams_hold_no_thread_and_do_not_hold_up_a_stop(tmp_path):
    with Server(tmp_path) as server, ExitStack() as stack:
        [phone] = seat_phones([server.port])
        process = psutil.Process(server.process.pid)
        threads = process.num_threads()
        open_streams(stack, server.port, [phone.address] * 300)
        versions = phone.open_stream()
        assert next(versions) == phone.version
        assert process.num_threads() <= threads + PLAY_THREADS + 1
        phone.move()
        assert next(versions) == phone.version
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(GRACE_SECONDS / 2) is not None
        assert (list(versions), server.logged()) == ([], "")


def test_one_address_has_a_limit_and_a_client_that_vanishes_frees_its_place(tmp_path):
    def ask():
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        connection.request(
            "GET", f"{phone.address}/events", headers={"X-Forwarded-For": "192.0.2.7"}
        )
        stack.callback(connection.close)
        return connection, connection.getresponse()

    with Server(tmp_path, UPCARD_PROXIES="1") as server, ExitStack() as stack:
        [phone] = seat_phones([server.port])
        streams = [ask() for _ in range(MOST_PER_ADDRESS + 1)]
        assert [answer.status for _, answer in streams] == [200] * MOST_PER_ADDRESS + [429]
        for part in streams[0]:
            part.close()
        wait_until(lambda: ask()[1].status == 200)
