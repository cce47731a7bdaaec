"""Count the rounds that PostgreSQL reads, when nearly all of them are somebody else's."""

import pytest
from sqlalchemy import text

from tests.visitor import Visitor
from webapp.store import rounds, schema, sessions

ROUNDS_READ = text("""
    SELECT sum(pg_stat_get_xact_tuples_returned(indexrelid)) FROM pg_index
    WHERE indrelid = 'rounds'::regclass
""")


@pytest.mark.slow
def test_a_neighbours_long_history_is_not_walked(make_app, postgres):
    app = make_app(postgres.new_database("neighbours"))
    early, neighbour = Visitor(app), Visitor(app)
    for visitor in (early, neighbour):
        visitor.open("/blackjack")
        visitor.play_rounds(1)
    with neighbour.store.writing(neighbour.id) as db:
        played = db.row(schema.rounds.select().filter_by(visitor=neighbour.id))._asdict()
        db.run(schema.rounds.insert(), [played | {"id": n, "number": n} for n in range(3, 3000)])
        db.run(text("ANALYZE"))
    with early.store.reading() as db:
        [before] = db.row(ROUNDS_READ)
        assert rounds.count(db, early.id) == 1
        assert sessions.last_beyond(db, early.id, 1, 3000, 1) is None
        assert 0 < db.row(ROUNDS_READ)[0] - before < 20
