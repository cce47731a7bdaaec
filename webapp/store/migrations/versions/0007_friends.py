"""Tables with friends, and their marks on rounds and shoes. No row that is there changes."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
IS_SHARED = sa.text("shared IS NOT NULL")


def upgrade() -> None:
    for table, columns in (("shoes", ["shared"]), ("rounds", ["visitor", "shared"])):
        op.add_column(table, sa.Column("shared", sa.Text))
        op.create_index(
            f"{table}_by_shared", table, columns, sqlite_where=IS_SHARED, postgresql_where=IS_SHARED
        )
    op.create_table(
        "meetings",
        sa.Column("player", Id, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("rival", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("ahead", "level", "behind")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "rooms",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("shoe", sa.Text, nullable=False),
        sa.Column("dealt", sa.Integer, nullable=False),
        sa.Column("ended", sa.Text),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
    )
    op.create_index("rooms_by_time", "rooms", ["updated_at"])
    op.create_table(
        "members",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, primary_key=True),
    )
    op.create_index("members_by_device", "members", ["device"])
