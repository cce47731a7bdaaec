import time

import pytest

from tests.programs import wait_until
from tests.store.rows import row_counts
from tests.visitor import Visitor
from webapp.store import schema
from webapp.store.upkeep.sweep import DAY, sweep


def test_only_old_tables_that_never_dealt_are_swept(database_url, make_app, monkeypatch):
    app, now = make_app(database_url), time.time()
    player, idler = Visitor(app), Visitor(app)
    player.open("/high-low")
    player.play("deal")
    only_the_player = row_counts(player.store)
    player.open("/poker")
    idler.open("/blackjack")
    monkeypatch.setattr(time, "time", lambda: now + 29 * DAY)
    sweep(player.store)
    assert row_counts(player.store)["tables"] == 3
    monkeypatch.setattr(time, "time", lambda: now + 31 * DAY)
    make_app(database_url)
    assert row_counts(player.store) == only_the_player
    assert "deal" in idler.play("deal").moves


@pytest.fixture
def passer(database_url, make_app):
    """Give a visitor who has played a practice round of Classic in which no card was dealt."""
    visitor = Visitor(make_app(database_url))
    visitor.sit_down("Ann", game="classic", cards="AS")
    visitor.play("deal stand leave")
    return visitor


def tries_it_again(visitor):
    visitor.open(f"/history/{visitor.rounds()[0]}")
    return "stand" in visitor.press("main .primary").moves


def test_the_shoe_of_a_round_with_no_cards_is_kept(passer, monkeypatch):
    later = time.time() + 31 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    sweep(passer.store)
    assert (row_counts(passer.store)["tables"], row_counts(passer.store)["shoes"]) == (0, 1)
    assert tries_it_again(passer)


def test_a_round_whose_shoe_release_1_swept_can_be_tried_again(passer):
    with passer.store.writing() as db:
        db.run(schema.shoes.delete().where(schema.shoes.c.practice))
    assert tries_it_again(passer)


def test_a_running_site_sweeps_daily(make_app, monkeypatch):
    idler, later = Visitor(make_app()), time.time() + 31 * DAY
    idler.open("/blackjack")
    monkeypatch.setattr(time, "time", lambda: later)
    wait_until(lambda: idler.open("/") and row_counts(idler.store)["tables"] == 0)
