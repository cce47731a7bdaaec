"""Counting's tables, grades by the index, and the true count at every bet made so far."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
TAGS = dict(zip("A23456789TJQK", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1), strict=True))
# A verdict that has no count is judged by the chart.
AS_BY_THE_CHART = (
    "UPDATE grades SET index_habit = habit, index_cost = cost WHERE cost <> 0",
    "UPDATE seats SET index_errors = errors WHERE errors > 0",
)
ROUNDS = "SELECT id, receipt FROM rounds WHERE id > :after ORDER BY id LIMIT 2000"
SET_COUNT = """
    UPDATE seats SET true_count = :true_count
    WHERE player = :player AND game = 'blackjack' AND round_id = :round_id
"""


def upgrade() -> None:
    _add_tables()
    for table, name, kind in (
        ("seats", "true_count", sa.Double()),
        ("seats", "index_errors", sa.Integer()),
        ("grades", "index_cost", sa.Double()),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default="0"))
    op.add_column("grades", sa.Column("index_habit", sa.Text))
    op.add_column("edges", sa.Column("per_count", sa.Double))
    for statement in AS_BY_THE_CHART:
        op.execute(statement)
    is_wrong = sa.text("index_habit IS NOT NULL")
    op.create_index(
        "grades_by_index_habit",
        "grades",
        ["player", "index_habit", "index_cost", "round_id", "move"],
        sqlite_where=is_wrong,
        postgresql_where=is_wrong,
    )
    connection, after = op.get_bind(), 0
    while rows := connection.execute(sa.text(ROUNDS), {"after": after}).all():
        if counts := [count for row in rows for count in _counts(row.id, json.loads(row.receipt))]:
            connection.execute(sa.text(SET_COUNT), counts)
        after = rows[-1].id


def _counts(round_id: int, receipt: dict[str, Any]) -> list[dict[str, Any]]:
    if (receipt["kind"], receipt["game"]) != ("round", "blackjack"):
        return []
    unseen, cards = receipt["table"]["unseen"], receipt["cards"]
    left = [*zip("A23456789T", unseen, strict=True), *((card[0], 1) for card in cards)]
    running = -sum(TAGS[rank] * copies for rank, copies in left)
    true_count = running * 52 / (sum(unseen) + len(cards))
    players = (seat["player"] for seat in receipt["seats"])
    return [{"true_count": true_count, "player": each, "round_id": round_id} for each in players]


def _add_tables() -> None:
    op.create_table(
        "bests",
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("drill", sa.Text, primary_key=True),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("milliseconds", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "count_checks",
        sa.Column("player", Id, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("round_id", Id, primary_key=True),
        sa.Column("running", sa.Integer, nullable=False),
        sa.Column("said", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "simulations",
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("engine", sa.Integer, nullable=False),
        sa.Column("tally", sa.Text),
        sa.Column("batches", sa.Integer, nullable=False),
        sa.Column("is_done", sa.Boolean, nullable=False),
        sa.Column("asked_at", sa.BigInteger, nullable=False),
        sa.Column("held_until", sa.BigInteger, nullable=False),
    )
    op.create_index("simulations_waiting", "simulations", ["is_done"])
