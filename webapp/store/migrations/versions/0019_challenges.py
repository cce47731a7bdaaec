"""Challenges and their entrants. A seat says whether its deal was chosen."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, Text, UniqueConstraint, false

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("seats", Column("is_chosen", Boolean, nullable=False, server_default=false()))
    op.create_table(
        "challenges",
        Column("code", Text, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("opener", Text),
        Column("terms", Text, nullable=False),
        Column("opened_at", BigInteger, nullable=False),
        Column("closed_at", BigInteger),
    )
    op.create_index("challenges_by_opener", "challenges", ["opener"])
    op.create_table(
        "entrants",
        Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("code", Text, nullable=False),
        Column("visitor", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("name_key", Text),
        Column("step", Text, nullable=False),
        Column("rounds", Integer, nullable=False),
        Column("gave", Double, nullable=False),
        Column("mistakes", Integer, nullable=False),
        Column("net", BigInteger, nullable=False),
        Column("is_recorded", Boolean, nullable=False),
        Column("play", Text, nullable=False),
        UniqueConstraint("code", "name_key", name="entrants_by_name"),
        sqlite_autoincrement=True,
    )
    op.create_index("entrants_by_visitor", "entrants", ["visitor"])
