"""Verdicts on bets, how far a merge has been folded, and whose each job in the lab is."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "bet_checks",
        sa.Column("player", Id, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("round_id", Id, primary_key=True),
        sa.Column("is_right", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.add_column("merges", sa.Column("folded_to", Id))
    op.add_column("simulations", sa.Column("asker", sa.Text))
    op.add_column("simulations", sa.Column("failed_at", sa.BigInteger))
