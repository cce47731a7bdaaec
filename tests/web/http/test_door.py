"""A site that has a password."""

import re

import pytest

from tests.guest import Guest, play_round
from tests.visitor import KEY, Visitor

PASSWORD = "Café au lait"


@pytest.fixture
def closed(make_app):
    return make_app(password=PASSWORD)


def let_in(visitor, path="/", password=PASSWORD):
    visitor.open(path)
    visitor.press("[name=password]", password=password)
    return visitor


def any_address(rule):
    samples = {"version": "1", "name": "AS", "deck": "two-colour", "pack": "set", "kind": "json"}
    return re.sub(r"<(?:[^>]*:)?(\w+)>", lambda blank: samples.get(blank[1], "1"), rule.rule)


def test_nothing_answers_a_stranger_but_the_health_check_and_the_asking_page(closed):
    room = let_in(Guest(closed)).host("Ann").address
    client, answered = closed.test_client(), set()
    paths = {*map(any_address, closed.url_map.iter_rules()), "/blackjack", "/nowhere", room}
    for path in (*paths, f"{room}/events", f"{room}/invitation.svg", "/static/1/table.js"):
        for method in ("GET", "HEAD", "POST", "OPTIONS"):
            response = client.open(path, method=method)
            assert "Ann" not in response.text
            if response.status_code != 401:
                answered.add(path)
    assert answered == {"/healthz", "/password", "/language"} and len(paths) > 50
    needed = re.findall(r'(?:href|src)="([^"]+)"', client.get("/").text)
    assert {client.get(path).status_code for path in needed} == {200}


def test_a_friend_is_asked_once_and_goes_on_to_the_invitation(closed):
    ann, bo = let_in(Guest(closed)).host("Ann"), Guest(closed)
    bo.address = ann.address
    assert bo.look().status == 401
    assert "not the password" in bo.press("[name=password]", password="café au lait").alert
    assert "sit" in bo.press("[name=password]", password=PASSWORD).moves
    bo.play("sit", name="Bo")
    ann.do("start")
    play_round([ann, bo])
    assert len(bo.export()["rounds"]) == 1
    assert bo.client.get(bo.open("/blackjack").values("src", "script")[0]).status_code == 200


@pytest.mark.parametrize("typed", [f" {PASSWORD} ", "Cafe\u0301 au lait", "Café\xa0au lait"])
def test_the_password_may_be_typed_on_any_keyboard(closed, typed):
    assert "deal" in let_in(Visitor(closed), "/blackjack", typed).page.moves


@pytest.mark.parametrize("prefix", ["", "/upcard"])
def test_the_page_that_was_wanted_keeps_its_query(make_app, prefix):
    wanted = f"{prefix}/calculator?hand=T%E2%99%A0+6&up=T"
    page = let_in(Visitor(make_app(password=PASSWORD, prefix=prefix)), wanted).page
    assert page.values("data-ev") and page.response.request.path == f"{prefix}/calculator"


@pytest.mark.parametrize("wanted", ["//a.example", "/\\a.example", "http://a.example", "/\t/a", ""])
def test_it_never_leads_to_another_site(closed, wanted):
    visitor = Visitor(closed)
    action, fields = visitor.open("/password", next=wanted).form("#password", password=PASSWORD)
    assert visitor.client.post(action, data=fields).location == "/"


def test_guesses_are_limited_and_then_even_the_right_one_waits(closed, clock):
    visitor = Visitor(closed)
    clock(0)
    visitor.open("/")
    statuses = [visitor.press("#password", password=str(n)).status for n in range(21)]
    assert statuses == [422] * 20 + [429]
    assert "wrong password 20 times" in visitor.press("#password", password=PASSWORD).alert
    clock(61)
    assert visitor.press("#password", password=PASSWORD).status == 200


def test_a_new_password_asks_everyone_again_and_loses_no_history(make_app):
    visitor = Visitor(make_app())
    visitor.open("/high-low")
    visitor.play("deal")
    for password in ("first", "second"):
        assert visitor.going_to(make_app(password=password)).open("/history").has("#password")
        assert visitor.press("#password", password=password).values("data-round") == ["1"]
    assert visitor.going_to(make_app()).open("/password").response.request.path == "/"


def test_neither_a_new_secret_key_nor_deleting_the_history_asks_again(closed, make_app):
    visitor, key = let_in(Visitor(closed), "/blackjack"), f"{KEY}, renewed"
    visitor.going_to(make_app(secret_key=key, old_secret_keys=(KEY,), password=PASSWORD)).open("/")
    visitor.going_to(make_app(secret_key=key, password=PASSWORD)).open("/history/delete")
    assert "Everything was deleted" in visitor.press(".danger").text()
    assert PASSWORD not in str(visitor.session)


def test_a_form_from_an_earlier_visit_still_leads_on(closed):
    stale = Visitor(closed).open("/poker").form("#password", password=PASSWORD)
    visitor = Visitor(closed)
    assert "earlier visit" in visitor.post(*stale).text()
    assert visitor.press("#password", password=PASSWORD).response.request.path == "/poker"


def test_what_the_browser_fetches_by_itself_never_writes_the_cookie(closed, clock):
    visitor = let_in(Visitor(closed), "/blackjack")
    clock(3 * 24 * 3600)
    for path in ("/strategy/offline", "/worker.js", "/manifest.webmanifest"):
        response = visitor.client.get(path)
        assert (response.status_code, response.headers.get("Set-Cookie")) == (200, None)
