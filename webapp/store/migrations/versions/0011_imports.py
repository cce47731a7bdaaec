"""Imports under way, imported shoes, and what is left to do after an import is merged."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "imports",
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("problem", sa.Text, nullable=False),
        sa.Column("newcomer", sa.Text),
        sa.Column("percent", sa.Integer, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "import_parts",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("stored_at", sa.BigInteger, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "new_ids",
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("old_id", Id, primary_key=True),
        sa.Column("new_id", Id, nullable=False),
        sqlite_with_rowid=False,
    )
    op.add_column("merges", sa.Column("moved_from", Id))
    op.add_column("players", sa.Column("stands_in_for", Id))
    op.add_column("shoes", sa.Column("commitment", sa.Text))
    op.drop_index("shoes_by_visitor", "shoes")
    op.create_index("shoes_by_time", "shoes", ["visitor", "game", "created_at", "id"])
