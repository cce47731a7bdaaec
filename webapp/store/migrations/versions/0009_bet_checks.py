"""The coach's verdict on each bet is kept as it was given."""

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
