"""Slow work is known by what it is, on whichever page, and callers by what they cannot forge."""

import sys

import pytest
from werkzeug.test import EnvironBuilder

from tests.guest import Guest, play_round
from tests.visitor import Visitor
from webapp.coach.chart.cells import chart
from webapp.coach.night import walk
from webapp.coach.once import Once
from webapp.config import RATES, ConfigError
from webapp.model.games.blackjack.rules import Rules
from webapp.training.strategy.syllabus import syllabus
from webapp.web.http.caller import sender
from webapp.web.http.slow_work import CHANGE_LANE, IS_ABANDONED
from webapp.web.rendering.warming import warm_up


def finished_match(app, **environ):
    ann = Guest(app, **environ).host("Ann", rounds="5", decks="1")
    ann.do("start")
    for _ in range(5):
        play_round([ann])
    return ann


def test_any_page_that_needs_a_new_chart_changes_lanes_first(app):
    changes = []
    ann = finished_match(app, **{CHANGE_LANE: lambda: changes.append(1) or True})
    for path in (ann.address, "/learn/hard"):
        chart.cache_clear()
        changes.clear()
        assert [ann.open(path).status for _ in range(2)] == [200, 200] and changes == [1]


def test_it_is_counted_there_too_and_refused_when_too_much_is_waiting(make_app):
    ann = finished_match(make_app(rates=RATES | {"charts": "1/hour"}))
    busy = Visitor(ann.app, **{CHANGE_LANE: lambda: False})
    stranger, statuses = Visitor(ann.app, REMOTE_ADDR="192.0.2.1"), []
    for visitor in (stranger, stranger, busy):
        chart.cache_clear()
        statuses.append(visitor.open(ann.address).status)
    assert statuses == [200, 429, 429] and "too much to work out" in busy.page.alert


def test_a_sender_is_a_signed_device_at_the_address_that_the_proxy_saw(make_app):
    visitor = Visitor(make_app(proxies=1))
    visitor.open("/blackjack")
    own = f"{visitor.app.config['SESSION_COOKIE_NAME']}={visitor.cookie}"

    def sent(cookie):
        headers = {"Cookie": cookie, "X-Forwarded-For": "forged, 2001:db8::7"}
        environ = EnvironBuilder(headers=headers).get_environ() | {"REMOTE_ADDR": "127.0.0.1"}
        return sender(visitor.app, environ)

    assert sent(own) == sent(f"x=1; {own}") == ("2001:db8::/64", visitor.session["device"])
    assert sent("x=1") == sent(f"{own}forged") == ("2001:db8::/64", "")


def test_warming_up_leaves_the_first_question_nothing_slow(app):
    for cache in (chart, syllabus):
        cache.cache_clear()
    warm_up(app)
    assert chart.is_free(Rules()) and syllabus.is_free(Rules())


def test_a_numpy_that_cannot_load_stops_the_start(make_app, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    with pytest.raises(ConfigError, match=r"NumPy does not load.*x86-64-v2"):
        make_app()


@pytest.mark.parametrize("nights_before_leaving", [0, 1])
def test_work_stops_when_its_client_has_gone(visitor, monkeypatch, nights_before_leaving):
    played = []
    counted = Once(lambda night: played.append(night) or walk.play(night), 3, is_slow=False)
    monkeypatch.setattr("webapp.web.trip.playing.outcome_of", counted)
    has_gone = {IS_ABANDONED: lambda: len(played) >= nights_before_leaving}
    response = visitor.client.get("/trip/systems", environ_overrides=has_gone)
    assert (response.status_code, len(played)) == (408, nights_before_leaving)
