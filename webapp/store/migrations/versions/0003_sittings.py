"""A table keeps its latest rounds, and a practice table the cards that it was opened with."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for column in ("cards", "sitting"):
        op.add_column("tables", sa.Column(column, sa.Text))
