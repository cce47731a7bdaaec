"""Run the bridge and its lanes around a small WSGI app, and play the server's part."""

import asyncio
import threading
from collections import Counter

import pytest

from webapp.serving import bridge, lanes
from webapp.serving.lanes import PLAY_THREADS, STUDY_THREADS, Lanes
from webapp.serving.streams import Streams
from webapp.web.http.caller import Sender
from webapp.web.http.slow_work import CHANGE_LANE, IS_ABANDONED

STUDY_PAGES = ("/strategy", "/history.json")


class Client:
    """A client asks once. It takes the answer's body only while `is_reading` is set."""

    def __init__(self, served, path, cookie="", reads=True, body_ends=True):
        self.sent, self.is_reading, self.inbox = [], asyncio.Event(), asyncio.Queue()
        if reads:
            self.is_reading.set()
        self.inbox.put_nowait({"type": "http.request", "more_body": not body_ends})
        scope = {
            **{"method": "GET", "raw_path": path.encode(), "query_string": b"", "scheme": "http"},
            **{"server": ("localhost", 80), "client": ("127.0.0.1", 1), "http_version": "1.1"},
            "headers": [(b"cookie", cookie.encode()), (b"x_forwarded_for", b"forged")],
        }
        self.done = asyncio.ensure_future(served(scope, self.inbox.get, self.send))

    async def send(self, message):
        self.sent.append(message)
        if message["type"] == "http.response.body":
            await self.is_reading.wait()

    async def body(self):
        await self.done
        return b"".join(message.get("body", b"") for message in self.sent)


def sender_of(environ):
    """The test's cookie is `DEVICE`, or `DEVICE at ADDRESS`."""
    device, _, address = environ["HTTP_COOKIE"].partition(" at ")
    return Sender(address or device, device)


def lane_of(method, path):
    return "health" if path == "/healthz" else "study" if path in STUDY_PAGES else "play"


def serving(answer):
    def app(environ, start_response):
        assert "HTTP_X_FORWARDED_FOR" not in environ
        start_response("200 OK", [])
        return answer(environ)

    return bridge.Bridge(app, Lanes("", lane_of, sender_of), Streams(store=None))


def run(story):
    asyncio.run(asyncio.wait_for(story(), 30))


def test_downloads_that_nobody_reads_hold_no_thread_and_run_no_further_ahead():
    made = Counter()

    def chunks(environ):
        for _ in range(3):
            made[environ["HTTP_COOKIE"]] += 1
            yield b"chunk "

    async def story():
        served = serving(chunks)
        stalled = [Client(served, "/history.json", str(n), reads=False) for n in range(40)]
        for path in ("/blackjack", "/history.json"):
            assert await Client(served, path, "other").body() == b"chunk " * 3
        assert max(made[str(number)] for number in range(40)) == 1
        for client in stalled:
            client.is_reading.set()
            assert await client.body() == b"chunk " * 3

    run(story)


@pytest.mark.parametrize(
    ("slow", "cookies", "served_meanwhile"),
    [
        ("/history.json", ["one"] * 8 * STUDY_THREADS, ["/blackjack", "/strategy"]),
        ("/strategy", map(str, range(8 * PLAY_THREADS)), ["/blackjack"]),
        ("/blackjack", map(str, range(2 * PLAY_THREADS)), ["/healthz"]),
        ("/strategy", [f"{n} at home" for n in range(20)], ["/strategy"]),
        ("/t/finished", [f"{n} at home" for n in range(20)], ["/blackjack", "/strategy"]),
    ],
    ids=["one visitor's", "many charts", "slow database", "one address's", "met on a play page"],
)
def test_slow_work_stays_in_its_lane(slow, cookies, served_meanwhile):
    may_finish = threading.Event()

    def answer(environ):
        assert environ["PATH_INFO"] != "/t/finished" or environ[CHANGE_LANE]()
        assert environ["HTTP_COOKIE"] == "other" or may_finish.wait(40)
        return [b"done"]

    async def story():
        served = serving(answer)
        waiting = [Client(served, slow, cookie) for cookie in cookies]
        try:
            for path in served_meanwhile:
                assert await Client(served, path, "other").body() == b"done"
        finally:
            may_finish.set()
        assert {await client.body() for client in waiting} == {b"done"}

    run(story)


def test_only_so_many_may_wait_to_change_lanes(monkeypatch):
    monkeypatch.setattr(lanes, "MOST_CHANGING_PER_ADDRESS", 2)
    may_finish = threading.Event()

    def answer(environ):
        return [b"done" if environ[CHANGE_LANE]() and may_finish.wait(40) else b"busy"]

    async def story():
        served = serving(answer)
        bodies = asyncio.as_completed([Client(served, "/", "one").body() for _ in range(3)])
        assert await next(bodies) == b"busy"
        may_finish.set()
        assert [await body for body in bodies] == [b"done"] * 2
        assert await Client(served, "/", "one").body() == b"done"

    run(story)


def test_a_download_stops_when_its_client_has_gone():
    async def story():
        client = Client(serving(lambda _: iter(lambda: b"more", None)), "/history.csv")
        client.inbox.put_nowait({"type": "http.disconnect"})
        assert len(await client.body()) < 100

    run(story)


def test_a_download_that_fails_is_left_unfinished_and_logged_without_its_message(caplog):
    def chunks(_):
        yield b"half"
        raise LookupError("private")

    async def story():
        client = Client(serving(chunks), "/history.csv")
        assert (await client.body(), client.sent[-1]["more_body"]) == (b"half", True)

    run(story)
    assert ("LookupError" in caplog.text, "private" in caplog.text) == (True, False)


def test_a_body_that_never_ends_times_out(monkeypatch):
    monkeypatch.setattr(bridge, "BODY_SECONDS", 0.01)

    async def story():
        client = Client(serving(pytest.fail), "/", body_ends=False)
        await client.done
        assert client.sent[0]["status"] == 408

    run(story)


def test_a_page_is_told_when_its_client_has_gone():
    may_finish, abandoned = threading.Event(), []

    def answer(environ):
        assert may_finish.wait(40)
        abandoned.append(environ[IS_ABANDONED]())
        return [b"done"]

    async def story():
        served = serving(answer)
        clients = [Client(served, "/strategy", "one device") for _ in range(3)]
        await asyncio.sleep(0)
        clients[1].inbox.put_nowait({"type": "http.disconnect"})
        await asyncio.sleep(0)
        may_finish.set()
        await asyncio.gather(*(client.done for client in clients))

    run(story)
    assert abandoned == [False, True, False]
