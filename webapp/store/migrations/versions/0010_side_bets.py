"""Each seat's side bet, and what it won or lost."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for name in ("side", "side_net"):
        op.add_column("seats", sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
