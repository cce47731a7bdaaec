"""A table whose record is damaged is repaired, and says so."""

import json
import re

import pytest

from tests.visitor import Visitor
from webapp.history.verify import verify
from webapp.store import schema


@pytest.fixture
def player(either_app, rig):
    """Give a player who has lost 10, and has 100 at stake."""
    rig("TH TC 8S 9D 2H TS 3S 9C")
    visitor = Visitor(either_app)
    visitor.open("/blackjack")
    visitor.play_rounds(1)
    visitor.play("deal", bet_1="100")
    return visitor


def store_record(visitor, change):
    """Change the stored record, and its step, so that the cookie's copy is not used."""
    record = visitor.session["tables"]["blackjack"][1]
    changed = change(record) or json.dumps(record)
    own = schema.tables.c.visitor == visitor.id
    with visitor.store.writing() as db:
        db.run(schema.tables.update().where(own).values(record=changed, step="changed"))


DAMAGE = {
    "an illegal move": lambda record: record[3].append(["split", [], None]),
    "a move that ends it": lambda record: record[3].append(["stand", [], None]),
    "a bet over the limit": lambda record: record[0][0].__setitem__(3, 90_000),
    "unknown rules": lambda record: record.__setitem__(1, "double=8-11"),
    "one player in two seats": lambda record: record[0].append(record[0][0]),
    "not JSON": lambda record: "[[",
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("first_request", ["a page", "a move"])
def test_the_round_is_void_and_the_stakes_go_back(player, caplog, damage, first_request):
    before = player.page
    store_record(player, DAMAGE[damage])
    assert player.open("/").status == 200
    is_move = first_request == "a move"
    page = player.post(*before.form("#do-hit")) if is_move else player.open("/blackjack")
    assert re.search("void|repaired", page.text(".note"))
    assert (page.chips, page.cards()) == ([990], "")
    assert page.values("data-commitment") != before.values("data-commitment")
    assert "was repaired" in caplog.text
    player.play_rounds(1, bet_1="10")
    assert player.play("shuffle").chips == [980]


def test_the_history_still_verifies(either_app):
    for damage in DAMAGE["one player in two seats"], DAMAGE["not JSON"]:
        visitor = Visitor(either_app)
        visitor.open("/blackjack")
        visitor.play_rounds(2)
        store_record(visitor, damage)
        visitor.open("/blackjack")
        visitor.play_rounds(1)
        assert verify(visitor.client.get("/history.json").data).checked == 2


def test_a_record_with_fewer_fields_plays_on(player):
    def from_an_older_release(record):
        [deal] = record[3]
        del deal[1:]

    store_record(player, from_an_older_release)
    assert player.open("/blackjack").text(".note") == ""
    assert player.play("stand").chips == [890]
