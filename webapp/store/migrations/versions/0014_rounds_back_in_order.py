"""Rounds that an import could not see, and so left behind, go back to their place in time.

Release 1.5 could not find a won round with a blackjack and a bust. An import gave the rounds around
it new ids, and it kept its old one. Here it and all that follow it get new ids, as in an import.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

ROWS_AT_ONCE = 1000
HIDDEN = """
    SELECT merges.owner, seats.round_id FROM seats
    JOIN players ON players.id = seats.player JOIN merges ON merges.owner = players.visitor
    WHERE seats.game = 'blackjack' AND seats.result LIKE 'win+blackjack+bust%'
"""
OWNED = "(SELECT :owner UNION ALL SELECT visitor FROM merges WHERE owner = :owner)"
PLAYERS = f"(SELECT id FROM players WHERE visitor IN {OWNED})"
ROUNDS = f"SELECT id, visitor, finished_at FROM rounds WHERE visitor IN {OWNED}"
MOVES = f"SELECT old_id, new_id FROM new_ids WHERE visitor IN {OWNED}"
COLUMNS = "visitor, finished_at, shoe_id, number, receipt, frames, shared"
COPY = f"INSERT INTO rounds ({COLUMNS}) SELECT {COLUMNS} FROM rounds WHERE id = :old RETURNING id"
COPY_TO = f"INSERT INTO rounds (id, {COLUMNS}) SELECT :new, {COLUMNS} FROM rounds WHERE id = :old"
NOTE = "INSERT INTO new_ids (visitor, old_id, new_id) VALUES (:owner, :old, :new)"
GAMES = "('blackjack', 'classic', 'high-low', 'ace-of-spades', 'poker', 'set')"
FOLLOW = (
    "UPDATE grades SET round_id = :new WHERE round_id = :old",
    "UPDATE tables SET last_round = :new WHERE visitor = :owner AND last_round = :old",
    f"UPDATE seats SET round_id = :new WHERE player IN {PLAYERS} AND game IN {GAMES}"
    " AND round_id = :old",
    f"UPDATE count_checks SET round_id = :new WHERE player IN {PLAYERS} AND round_id = :old",
    f"UPDATE bet_checks SET round_id = :new WHERE player IN {PLAYERS} AND round_id = :old",
    "DELETE FROM rounds WHERE id = :old",
)
# Later rounds were numbered on from the last in the wrong order.
RENUMBER = (
    f"""
    UPDATE rounds SET number = counted.number FROM (
        SELECT id, row_number() OVER (PARTITION BY visitor ORDER BY id) AS number
        FROM rounds WHERE visitor IN {OWNED} AND number IS NOT NULL
    ) AS counted WHERE counted.id = rounds.id AND counted.number != rounds.number
    """,
    f"""
    UPDATE seats SET nth = counted.nth FROM (
        SELECT player, game, round_id, row_number() OVER (
            PARTITION BY coalesce(stands_in_for, player), game ORDER BY round_id
        ) AS nth
        FROM seats JOIN players ON players.id = player WHERE visitor IN {OWNED} AND nth > 0
    ) AS counted
    WHERE counted.player = seats.player AND counted.game = seats.game
    AND counted.round_id = seats.round_id AND counted.nth != seats.nth
    """,
)


def upgrade() -> None:
    connection = op.get_bind()
    hidden: dict[str, set[int]] = {}
    for owner, round_id in connection.execute(sa.text(HIDDEN)):
        hidden.setdefault(owner, set()).add(round_id)
    for owner, ids in hidden.items():
        _mend(connection, owner, ids)


def _mend(connection: sa.Connection, owner: str, hidden: set[int]) -> None:
    def run(statement: str, **values: object) -> Any:
        return connection.execute(sa.text(statement), {"owner": owner} | values)

    def follow(moved: Sequence[tuple[int, int]], *statements: str) -> None:
        for start in range(0, len(moved), ROWS_AT_ONCE):
            batch = moved[start : start + ROWS_AT_ONCE]
            values = [{"owner": owner, "old": old, "new": new} for old, new in batch]
            for statement in (*statements, *FOLLOW):
                connection.execute(sa.text(statement), values)

    moves = dict(run(MOVES).all())
    # An import that a stop interrupted may have rounds yet to move.
    follow([(row.id, moves[row.id]) for row in run(ROUNDS).all() if row.id in moves], COPY_TO)
    as_stored = sorted(run(ROUNDS).all())
    in_order = _in_order(as_stored, hidden, {new: old for old, new in moves.items()})
    falls = (n for n in range(1, len(in_order)) if in_order[n].id < in_order[n - 1].id)
    if to_move := in_order[next(falls, len(in_order)) :]:
        follow([(row.id, run(COPY, old=row.id).scalar_one()) for row in to_move], NOTE)
        for statement in RENUMBER:
            run(statement)


def _in_order(rounds: Sequence[Any], hidden: set[int], earlier_id: Mapping[int, int]) -> list[Any]:
    """Place each hidden round as it was played among its visitor's, and by time among others."""

    def first_id(row: Any) -> int:
        round_id = int(row.id)
        while round_id in earlier_id:
            round_id = earlier_id[round_id]
        return round_id

    as_played = defaultdict[str, deque[Any]](deque)
    for row in sorted(rounds, key=first_id):
        as_played[row.visitor].append(row)

    def comes_before(waiting: Any, row: Any) -> bool:
        is_earlier = waiting.id < row.id and waiting.finished_at <= row.finished_at
        return waiting.id in hidden and (waiting.visitor == row.visitor or is_earlier)

    in_order = []
    for row in (row for row in rounds if row.id not in hidden):
        for own in as_played.values():
            while own and comes_before(own[0], row):
                in_order.append(own.popleft())
        in_order.append(as_played[row.visitor].popleft())
    return in_order + sorted(row for own in as_played.values() for row in own)
