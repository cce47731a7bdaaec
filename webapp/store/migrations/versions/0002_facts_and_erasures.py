"""Facts about the site, erasures under way, the coach's version, and ids that are not reused."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    facts = op.create_table(
        "facts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.bulk_insert(facts, [{"name": "database", "value": secrets.token_hex(16)}])
    op.create_table("erasures", sa.Column("visitor", sa.Text, primary_key=True))
    for table in ("grades", "edges"):
        op.add_column(table, sa.Column("engine", sa.Integer, nullable=False, server_default="1"))
    if op.get_bind().dialect.name == "sqlite":
        # SQLite can add AUTOINCREMENT only by copying the table.
        options = {"sqlite_autoincrement": True}
        with op.batch_alter_table("rounds", recreate="always", table_kwargs=options):
            pass
