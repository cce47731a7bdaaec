"""One table of jobs takes over from the erasures, the lab's queue and the janitor."""

import json

from alembic import op
from sqlalchemy import BigInteger, Column, Double, Integer, Text, text

revision = "0016"
down_revision = "0015"

_UNFINISHED = (
    "'erase', visitor, visitor FROM erasures",
    "DISTINCT 'fold', owner, owner FROM merges "
    "WHERE folded_to IS NOT NULL OR moved_from IS NOT NULL",
    "'import', visitor, visitor FROM imports WHERE stage = 'running'",
    "'simulate', game, coalesce(asker, '') FROM simulations "
    "WHERE NOT is_done AND failed_at IS NULL",
)


def upgrade() -> None:
    op.create_table(
        "jobs",
        Column("kind", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("owner", Text, nullable=False),
        Column("asked_at", Double, nullable=False),
        Column("steps", Integer, nullable=False),
        Column("run_at", BigInteger, nullable=False),
        Column("lease", Text, nullable=False),
        Column("leased_until", BigInteger, nullable=False),
        Column("problem", Text),
    )
    for found in _UNFINISHED:
        op.execute(
            "INSERT INTO jobs (asked_at, steps, run_at, lease, leased_until, kind, key, owner) "
            f"SELECT 0, 0, 0, '', 0, found.* FROM (SELECT {found}) AS found"
        )
    op.drop_table("erasures")
    op.drop_index("simulations_waiting")
    for column in ("asked_at", "held_until", "asker", "failed_at"):
        op.execute(f"ALTER TABLE simulations DROP COLUMN {column}")
    database = op.get_bind()
    failed = text("SELECT visitor, problem FROM imports WHERE problem != ''")
    for visitor, sentence in database.execute(failed).all():
        message = json.dumps([sentence.replace("%", "%%"), [], "", ""])
        change = text("UPDATE imports SET problem = :message WHERE visitor = :visitor")
        database.execute(change, {"visitor": visitor, "message": message})
