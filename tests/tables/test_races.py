"""Race two of one visitor's requests, stopping each after every statement in turn."""

from functools import partial

import pytest

from tests.racing import race
from tests.visitor import Visitor
from webapp.model.record import read_record
from webapp.store import players, tables


def at_every_point(app, set_up, check):
    for pause_after in range(1, 100):
        visitor = Visitor(app)
        forms = set_up(visitor)
        first, second = (partial(Visitor(app, visitor.cookie).post, *form) for form in forms)
        if not race(app, first, second, pause_after):
            break
        check(visitor)
    assert 5 < pause_after < 99


def seats_agree_with_the_players(visitor):
    with visitor.store.reading() as db:
        who = visitor.id
        names = {player.id: player.name for player in players.of_visitor(db, who)}
        for row in tables.of_visitor(db, who):
            seats = read_record(row.record).seats
            assert [seat.name for seat in seats] == [names[seat.player] for seat in seats]


@pytest.mark.parametrize("order", [1, -1])
def test_joining_a_player_who_is_being_renamed(either_app, order):
    def set_up(visitor):
        visitor.sit_down("Cy")
        rename = visitor.sit_down("Ann", game="classic").form("[value=rename]", name_1="Bo")
        join = visitor.open("/blackjack").form("[value=join]", **{"new-name": "Ann"})
        return [join, rename][::order]

    at_every_point(either_app, set_up, seats_agree_with_the_players)


def test_two_renames_at_two_tables(either_app):
    def set_up(visitor):
        visitor.sit_down("Ann", "Bo", game="classic")
        first = visitor.page.form(".seat-1 [value=rename]", name_1="Cy")
        return first, visitor.sit_down("Ann", "Bo").form(".seat-2 [value=rename]", name_2="Di")

    at_every_point(either_app, set_up, seats_agree_with_the_players)


@pytest.mark.sampled(every=2)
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
