"""These tests count the work of a search in SQLite's own instructions."""

import pytest

from tests.visitor import Visitor
from webapp.store import players, rounds, schema, search

PAGE = 20
GAMES, RESULTS = ("blackjack", "poker"), ("win", "lose", "surrender")


def with_wins(app, how_many):
    """Make a history with one surrender at the far end, and then wins."""
    visitor = Visitor(app)
    visitor.open("/blackjack")
    with visitor.store.writing(visitor.id) as db:
        [player] = db.row(players.PLAYER_IDS, {"visitor": visitor.id})
        seat = rounds.SeatRow(player, "blackjack", "win")._asdict() | rounds.NO_GRADES
        rows = [seat | {"round_id": n, "nth": n, "mark": "clean"} for n in range(1, how_many + 1)]
        rows[0]["result"] = "surrender"
        db.run(schema.seats.insert(), rows)
    return visitor


def steps(visitor, filters, oldest_first):
    counted = []
    wanted = search.Search(visitor.id, **{"games": GAMES, "results": RESULTS} | filters)
    with visitor.store.reading() as db:
        connection = db.connection.connection.driver_connection
        connection.set_progress_handler(lambda: counted.append(1), 10)
        search.find(db, wanted, PAGE, oldest_first=oldest_first)
        connection.set_progress_handler(None, 0)
    return len(counted)


@pytest.mark.parametrize("counted_only", [False, True])
@pytest.mark.parametrize(
    "filters", [{}, {"results": ("surrender",)}, {"games": ("poker",)}, {"marks": ("mistake",)}]
)
def test_a_long_history_costs_what_a_short_one_does(make_app, filters, counted_only):
    app, filters = make_app(), filters | {"counted_only": counted_only}
    short, long = with_wins(app, 100), with_wins(app, 2000)
    for oldest_first in (False, True):
        assert 0 < steps(long, filters, oldest_first) < 1.5 * steps(short, filters, oldest_first)
