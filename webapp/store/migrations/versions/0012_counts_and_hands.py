"""Checks of any count, which may be a half, and players with several seats."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    with op.batch_alter_table("count_checks", table_kwargs={"sqlite_with_rowid": False}) as checks:
        for name in ("running", "said"):
            checks.alter_column(name, type_=sa.Double, existing_nullable=False)
        checks.add_column(sa.Column("system", sa.Text))
    products = sa.Column("bet_products", sa.BigInteger, nullable=False, server_default="0")
    op.add_column("seats", products)
