"""Rounds are numbered for their owner; a search finds a bust in a split, and skips practice."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

NUMBER = """
    UPDATE rounds SET number = counted.number
    FROM (
        SELECT id, row_number() OVER (PARTITION BY visitor ORDER BY id) AS number
        FROM rounds WHERE shoe_id IS NOT NULL
    ) AS counted
    WHERE counted.id = rounds.id
"""
# Only a split or insurance can give a seat with a bust hand another result.
CANDIDATES = """
    SELECT id, receipt FROM rounds
    WHERE id > :after AND receipt LIKE :bust AND (receipt LIKE :split OR receipt LIKE :insure)
    ORDER BY id LIMIT 1000
"""
PATTERNS = {"bust": '%"bust"%', "split": '%"move":"split"%', "insure": '%"move":"insure"%'}
MARK = """
    UPDATE seats SET result = result || '+bust'
    WHERE player = :player AND game = :game AND round_id = :id AND result != 'bust'
"""


def upgrade() -> None:
    op.add_column("rounds", sa.Column("number", sa.Integer))
    op.execute(NUMBER)
    op.create_index("rounds_by_visitor", "rounds", ["visitor", "id", "number"])
    op.drop_index("seats_by_kind")
    kind = ["player", "game", "result", "mark", "round_id", "nth"]
    op.create_index("seats_by_kind", "seats", kind)
    connection, after = op.get_bind(), 0
    while rows := connection.execute(sa.text(CANDIDATES), {"after": after, **PATTERNS}).all():
        after = rows[-1].id
        for row in rows:
            receipt = json.loads(row.receipt)
            for seat, shown in zip(receipt["seats"], receipt["table"]["seats"], strict=True):
                if any(hand["outcome"] == "bust" for hand in shown["hands"]):
                    which = {"player": seat["player"], "game": receipt["game"], "id": row.id}
                    connection.execute(sa.text(MARK), which)
