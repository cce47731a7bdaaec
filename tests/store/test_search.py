"""Count the work of a search in SQLite's own instructions."""

from itertools import product

import pytest

from tests.visitor import Visitor
from webapp.model.record import OUTCOMES
from webapp.store import kinds, players, rounds, schema, search

PAGE = 20
GAMES = ("blackjack", "poker")


def with_wins(app, how_many):
    """Make a history with one surrender at the far end, and then wins."""
    visitor = Visitor(app)
    visitor.open("/blackjack")
    with visitor.store.writing(visitor.id) as db:
        [player] = db.row(players.PLAYER_IDS, {"visitor": visitor.id})
        seat = rounds.SeatRow(player, "blackjack", "win")._asdict() | rounds.NO_GRADES
        rows = [seat | {"round_id": n, "nth": n, "mark": "clean"} for n in range(1, how_many + 1)]
        rows[0]["result"] = "lose+surrender"
        db.run(schema.seats.insert(), rows)
    return visitor


def steps(visitor, filters, oldest_first):
    counted = []
    wanted = search.Search(visitor.id, **{"games": GAMES} | filters)
    with visitor.store.reading() as db:
        connection = db.connection.connection.driver_connection
        connection.set_progress_handler(lambda: counted.append(1), 10)
        search.find(db, wanted, PAGE, oldest_first=oldest_first)
        connection.set_progress_handler(None, 0)
    return len(counted)


@pytest.mark.parametrize("counted_only", [False, True])
@pytest.mark.parametrize(
    "filters", [{}, {"result": "surrender"}, {"games": ("poker",)}, {"marks": ("mistake",)}]
)
def test_a_long_history_costs_what_a_short_one_does(make_app, filters, counted_only):
    app, filters = make_app(), filters | {"counted_only": counted_only}
    short, long = with_wins(app, 100), with_wins(app, 2000)
    for oldest_first in (False, True):
        assert 0 < steps(long, filters, oldest_first) < 1.5 * steps(short, filters, oldest_first)


def test_a_kind_that_no_filter_knows_is_still_in_the_history(make_app):
    visitor = with_wins(make_app(), 3)
    with visitor.store.writing(visitor.id) as db:
        db.run(schema.seats.update().filter_by(round_id=2).values(result="new", mark="new"))
        assert search.find(db, search.Search(visitor.id, GAMES), PAGE) == [3, 2, 1]


def test_every_result_with_any_hands_is_a_kind_that_each_of_its_filters_asks_for():
    for outcome, *hands in product(OUTCOMES, repeat=4):
        kind = kinds.kind_of(outcome, hands)
        notable = {outcome, *hands} - {"win", "push", "lose"}
        assert all(kind in kinds.having(word) for word in notable)
        assert sum(kind in kinds.having(word) for word in ("win", "push", "lose")) == 1
