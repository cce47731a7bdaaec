"""A seat says whether it was in a duel, and a match which computer it was against."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, false

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("seats", Column("is_duel", Boolean, nullable=False, server_default=false()))
    op.add_column("matches", Column("level", Integer, nullable=False, server_default="0"))
    outplayed_it = Column("outplayed_it", Boolean, nullable=False, server_default=false())
    op.add_column("matches", outplayed_it)
    by_level = ["visitor", "level", "people", "winner", "outplayed_it"]
    op.create_index("matches_by_level", "matches", by_level)
