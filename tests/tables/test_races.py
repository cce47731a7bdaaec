"""Two of one visitor's requests at once, each stopped after every one of its statements in turn."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pytest
from sqlalchemy import event

from tests.visitor import Visitor
from webapp.store import players, tables
from webapp.tables.table import read_record


def race(app, first, second, pause_after):
    """Start `second` once `first` has run so many statements. False if it has fewer."""
    engine, counted, racing = app.extensions["upcard"].store.backend.engine, [], []
    me = threading.current_thread()

    def let_the_other_in(*_):
        if threading.current_thread() is me:
            counted.append(1)
            if len(counted) == pause_after:
                racing.append(pool.submit(second))
                wait([racing[0]], timeout=0.1)  # it may be waiting for this one's lock

    with ThreadPoolExecutor(1) as pool:
        event.listen(engine, "after_cursor_execute", let_the_other_in)
        try:
            pages = [first(), *(other.result() for other in racing)]
        finally:
            event.remove(engine, "after_cursor_execute", let_the_other_in)
    assert {page.status for page in pages} <= {200, 422}, pause_after
    return bool(racing)


def at_every_point(app, set_up, check):
    for pause_after in range(1, 60):
        visitor = Visitor(app)
        forms = set_up(visitor)
        first, second = (partial(Visitor(app, visitor.cookie).post, *form) for form in forms)
        if not race(app, first, second, pause_after):
            break
        check(visitor)
    assert 5 < pause_after < 59


def seats_agree_with_the_players(visitor):
    with visitor.store.reading() as db:
        who = visitor.session["visitor"]
        names = {player.id: player.name for player in players.of_visitor(db, who)}
        for row in tables.of_visitor(db, who):
            seats = read_record(row.record).seats
            assert [seat.name for seat in seats] == [names[seat.player] for seat in seats]


@pytest.mark.parametrize("order", [1, -1])
def test_joining_a_player_who_is_being_renamed(either_app, order):
    def set_up(visitor):
        rename = visitor.sit_down("Ann", game="classic").form("[value=rename]", name="Bo")
        return [visitor.open("/blackjack").form("[value=join]", name="Ann"), rename][::order]

    at_every_point(either_app, set_up, seats_agree_with_the_players)


def test_two_renames_at_two_tables(either_app):
    def set_up(visitor):
        visitor.sit_down("Ann", "Bo", game="classic")
        first = visitor.page.form(".seat-1 [value=rename]", name="Cy")
        return first, visitor.sit_down("Ann", "Bo").form(".seat-2 [value=rename]", name="Di")

    at_every_point(either_app, set_up, seats_agree_with_the_players)


@pytest.mark.parametrize("order", [1, -1])
def test_a_stand_against_a_delete(either_app, rig, order):
    def set_up(visitor):
        visitor.open("/blackjack")
        stand = visitor.play("deal").form("#do-stand")
        return [stand, visitor.open("/history/delete").form("main .danger")][::order]

    def nothing_is_left(visitor):
        assert visitor.rounds() == []

    rig("TH TC 8S 9D")
    at_every_point(either_app, set_up, nothing_is_left)
