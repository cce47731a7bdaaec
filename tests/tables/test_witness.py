"""The cookie can be replayed, lost or forged, and each move still counts once."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.visitor import Visitor
from webapp.tables.table import Table

CARDS = "2H TC 3S 9D 4H 5H KH"


@pytest.fixture
def player(either_app, rig):
    rig(CARDS)
    visitor = Visitor(either_app)
    visitor.open("/blackjack")
    visitor.play("deal")
    return visitor


def hand(page):
    assert page.status == 200
    return page.cards("[data-seat]")


def test_a_move_redirects_and_reloading_repeats_nothing(player):
    path, fields = player.page.form("#do-hit")
    assert player.client.post(path, data=fields).status_code == 303
    assert hand(player.open(path)) == hand(player.open(path)) == "2H 3S 4H"


def test_a_double_click_or_a_form_reached_by_back_counts_once(player):
    form = player.page.form("#do-hit")
    player.post(*form)
    page = player.post(*form)
    assert (hand(page), page.alert) == ("2H 3S 4H", "")
    assert "moved on" in page.text(".note")


def test_the_tab_that_fell_behind_catches_up(player):
    behind = player.page
    player.play("hit")
    player.post(*behind.form("#do-stand"))
    assert hand(player.play("hit")) == "2H 3S 4H 5H"


@pytest.mark.parametrize(
    ("move", "cards", "rounds"), [("hit", "2H 3S 4H", 0), ("stand", "2H 3S", 1)]
)
def test_racing_clicks_count_once(player, monkeypatch, move, cards, rounds):
    form, everyone_has_read = player.page.form(f"#do-{move}"), Barrier(6)
    monkeypatch.setattr(Table, "require_step", lambda *_: everyone_has_read.wait(10))
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(lambda _: Visitor(player.app, player.cookie).post(*form), range(6)))
    assert {hand(page) for page in pages} == {cards}
    assert sum(not page.text(".note") for page in pages) == 1
    assert (player.open("/blackjack").chips, len(player.rounds())) == ([990], rounds)


def test_an_old_cookie_does_not_undo_a_bust(player):
    player.play("hit hit")
    cookie, stand = player.cookie, player.page.form("#do-stand")
    player.play("hit")
    page = Visitor(player.app, cookie).post(*stand)
    assert (page.values("data-outcome"), page.chips, len(player.rounds())) == (["bust"], [990], 1)


def test_a_lost_response_loses_no_move(player):
    Visitor(player.app, player.cookie).post(*player.page.form("#do-hit"))
    assert hand(player.open("/blackjack")) == "2H 3S 4H"
    assert player.session["tables"]["blackjack"][0] == player.page.step


def test_a_tampered_cookie_gets_a_fresh_table_and_harms_nothing(player):
    payload, _, signature = player.cookie.rpartition(".")
    page = Visitor(player.app, f"{payload}A.{signature}").post(*player.page.form("#do-hit"))
    assert (hand(page), page.chips) == ("", [1000])
    assert "earlier visit" in page.text(".note")
    assert hand(player.open("/blackjack")) == "2H 3S"


def test_a_form_left_open_for_a_year_still_works(player, monkeypatch):
    later = time.time() + 365 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert hand(player.play("hit")) == "2H 3S 4H"


def test_a_second_visitor_can_neither_move_nor_look(player):
    other = Visitor(player.app)
    token = other.open("/blackjack").one("[name=csrf_token]")["value"]
    assert hand(other.post(*player.page.form("#do-hit", csrf_token=token))) == ""
    player.play("stand shuffle")
    [round_id] = player.rounds()
    [shoe] = player.open("/fairness").values("href", '[href^="/fairness/"]')
    assert other.rounds() == other.export()["rounds"] == other.csv_rows() == []
    assert other.open(f"/history/{round_id}").status == other.open(shoe).status == 404
    assert "not in your history" in other.post(f"/history/{round_id}", {"csrf_token": token}).alert


def test_first_tabs_that_open_together_all_work(either_app):
    cookie = either_app.session_interface.get_signing_serializer(either_app).dumps(
        {"visitor": "new", "csrf_token": "x"}
    )
    games = ["blackjack", "high-low"] * 3
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(lambda game: Visitor(either_app, cookie).open(f"/{game}"), games))
    assert len({page.step for page in pages}) == 2


def test_a_set_up_form_that_fell_behind_changes_nothing_and_keeps_its_text(either_app):
    visitor = Visitor(either_app)
    form = visitor.open("/blackjack/setup").form("[name=player-1]", player_1="Ann")
    step = visitor.post(*form).step
    assert (visitor.post(*form).alert, visitor.page.step) == ("", step)  # a double click
    for stale in ({"player-1": "Bo"}, {"player-1": "Bo", "csrf_token": "old"}):
        page = visitor.post(form[0], form[1] | stale)
        assert ("Save it again" in page.alert, page.step) == (True, step)
    assert visitor.press("[name=player-1]").text(".name") == "Bo"


def test_a_round_survives_a_restart(database_url, make_app, rig):
    rig(CARDS)
    before = Visitor(make_app(database_url))
    before.open("/blackjack")
    form = before.play("deal").form("#do-stand")
    after = Visitor(make_app(database_url), before.cookie)
    assert (after.post(*form).chips, len(after.rounds())) == ([990], 1)
