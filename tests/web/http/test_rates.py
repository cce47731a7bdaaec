import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.robotparser import RobotFileParser

import pytest

from tests.programs import IS_ROOT, free_port, running
from tests.visitor import Visitor
from webapp.coach.chart import cells as chart
from webapp.coach.engine import advice as engine
from webapp.config import RATES, ConfigError, read_settings
from webapp.model.games import GAMES

# The test client only writes these into the request; nothing is sent anywhere.
HOME, AWAY = "192.0.2.1", "192.0.2.2"
TWO_AN_HOUR = dict.fromkeys(RATES, "2/hour")


def statuses(app, **environ):
    return [Visitor(app, **environ).open("/blackjack").status for _ in range(3)]


@pytest.fixture
def nothing_worked_out():
    chart.chart.cache_clear()
    engine.advise.cache_clear()


def test_rates_are_per_address_and_spare_direct_loopback(make_app):
    direct, proxied = make_app(rates=TWO_AN_HOUR), make_app(rates=TWO_AN_HOUR, proxies=1)
    assert statuses(direct) == [200, 200, 200]
    assert statuses(direct, REMOTE_ADDR=HOME) == [200, 200, 429]
    assert statuses(direct, REMOTE_ADDR=HOME, HTTP_X_FORWARDED_FOR=AWAY) == [429] * 3
    assert statuses(direct, HTTP_X_FORWARDED_FOR=AWAY) == [200, 200, 429]
    assert statuses(direct, REMOTE_ADDR="2001:db8::1") == [200, 200, 429]
    assert statuses(direct, REMOTE_ADDR="2001:db8::2") == [429] * 3
    assert statuses(proxied, HTTP_X_FORWARDED_FOR=HOME) == [200, 200, 429]
    assert statuses(proxied, HTTP_X_FORWARDED_FOR=f"{HOME}, {AWAY}") == [200, 200, 429]
    page = Visitor(direct, REMOTE_ADDR=HOME).open("/poker")
    assert "2 times per hour" in page.alert
    assert int(page.response.headers["Retry-After"]) > 0


@pytest.mark.parametrize("forms", [(HOME, f"{HOME}:50123"), ("2001:db8::1", "[2001:db8::1]:443")])
def test_a_forwarded_address_may_have_a_port(make_app, forms):
    app = make_app(rates=TWO_AN_HOUR, proxies=1)
    assert statuses(app, HTTP_X_FORWARDED_FOR=forms[1]) == [200, 200, 429]
    assert statuses(app, HTTP_X_FORWARDED_FOR=forms[0]) == [429] * 3
    assert statuses(app, HTTP_X_FORWARDED_FOR=f"{AWAY}:50123") == [200, 200, 429]


@pytest.mark.slow
def test_sixty_people_behind_one_address_are_all_served(make_app, monkeypatch, nothing_worked_out):
    app, together, edges = make_app(), Barrier(60), []
    monkeypatch.setattr(chart, "house_edge", lambda rules: edges.append(rules) or 0.0)

    def lesson(number):
        client = Visitor(app, REMOTE_ADDR=HOME).client
        together.wait(30)
        question = f"/calculator?hand=T+{number % 6 + 2}&up={'A23456789T'[number // 6]}"
        return [client.get(path).status_code for path in ("/strategy", question, *GAMES)]

    with ThreadPoolExecutor(60) as pool:
        assert {status for seen in pool.map(lesson, range(60)) for status in seen} == {200}
    assert len(edges) == len(set(edges)) > 0  # each chart was worked out once
    chart.chart.cache_clear()


def test_refusals_do_not_use_up_the_rate(make_app, monkeypatch):
    app, now = make_app(rates=RATES | {"tables": "4/hour;2/minute"}), time.time()
    assert (
        statuses(app, REMOTE_ADDR=HOME) + statuses(app, REMOTE_ADDR=HOME) == [200] * 2 + [429] * 4
    )
    monkeypatch.setattr(time, "time", lambda: now + 90)
    assert statuses(app, REMOTE_ADDR=HOME) == [200, 200, 429]


def test_only_new_work_counts_and_a_refusal_keeps_what_was_typed(make_app, nothing_worked_out):
    visitor = Visitor(make_app(rates=dict.fromkeys(RATES, "1/hour")), REMOTE_ADDR=HOME)
    assert visitor.open("/calculator?hand=1X&up=5").status == 422
    for _ in range(2):
        assert visitor.open("/calculator?hand=T+6&up=5").status == 200
        assert visitor.open("/strategy").status == 200
    page = visitor.open("/calculator?hand=9+7&up=5")
    assert (page.status, page.values("value", "#hand")) == (429, ["9 7"])
    page = visitor.open("/strategy?decks=2")
    assert (page.status, page.values("value", "#decks [selected]")) == (429, ["2"])
    page = visitor.sit_down("Ann", cards="AS KS")
    assert (page.status, page.values("value", "#player-1, #cards")) == (429, ["Ann", "AS KS"])
    assert "Try again in" in page.alert


def test_a_host_sets_the_rates(make_app, tmp_path):
    def with_rate(text):
        environ = {"UPCARD_DATA_DIR": str(tmp_path), "UPCARD_RATE_TABLES": text}
        return make_app(rates=read_settings(environ).rates)

    assert statuses(with_rate("1 per 5 minutes"), REMOTE_ADDR=HOME) == [200, 429, 429]
    assert statuses(with_rate("Off"), REMOTE_ADDR=HOME) == [200] * 3
    with pytest.raises(ConfigError, match="UPCARD_RATE_TABLES is a rate"):
        with_rate("plenty")


@pytest.fixture(params=["redis", "memcached"])
def rate_store(request, tmp_path):
    port = free_port()
    command = {
        "redis": ("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""),
        "memcached": ("memcached", "-l", "127.0.0.1", "-p", port, *["-u", "nobody"] * IS_ROOT),
    }[request.param]
    with running(port, *command, cwd=tmp_path) as process:
        yield f"{request.param}://127.0.0.1:{port}", process
        process.kill()


@pytest.mark.slow
@pytest.mark.parametrize("accident", [signal.SIGKILL, signal.SIGSTOP], ids=["stopped", "frozen"])
def test_a_rate_store_is_shared_and_play_outlasts_it(make_app, rate_store, caplog, accident):
    address, process = rate_store
    first, second = (make_app(rates=TWO_AN_HOUR, rate_store=address) for _ in range(2))
    assert statuses(first, REMOTE_ADDR=HOME) == [200, 200, 429]
    assert statuses(second, REMOTE_ADDR=HOME) == [429] * 3
    assert caplog.text == ""
    process.send_signal(accident)
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
    assert statuses(first, REMOTE_ADDR=AWAY) == [200, 200, 429]
    assert caplog.text.count("The rate store does not answer") == 1


def test_crawlers_are_kept_from_what_makes_rows_or_work(visitor):
    rules = RobotFileParser()
    rules.parse(visitor.client.get("/robots.txt").text.splitlines())
    assert rules.can_fetch("any", "/")
    for path in ("/blackjack", "/set/setup", "/history.json"):
        assert not rules.can_fetch("any", path)
    assert "Disallow: /calculator?\n" in visitor.client.get("/robots.txt").text
