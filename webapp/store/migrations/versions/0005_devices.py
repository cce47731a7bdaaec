"""Devices, the codes that link them, and merged histories. No row that is there changes."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "devices",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("visitor", sa.Text),
        sa.Column("name", sa.Text),
        sa.Column("preferences", sa.Text),
        sa.Column("linked_at", sa.BigInteger),
        sa.Column("used_at", sa.BigInteger),
    )
    op.create_index("devices_by_visitor", "devices", ["visitor"])
    op.create_table(
        "codes",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger),
        sa.Column("used_by", sa.Text),
    )
    op.create_index("codes_by_device", "codes", ["device"])
    op.create_table(
        "merges",
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
    )
    op.create_index("merges_by_owner", "merges", ["owner"])
