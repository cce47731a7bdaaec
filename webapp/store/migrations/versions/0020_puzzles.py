"""Players have a rating, and a daily ten's questions become puzzles."""

import json

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text, text

revision = "0020"
down_revision = "0019"

_DAILY = text("SELECT player, name, record FROM attempts WHERE name LIKE 'daily %'")
_CHANGE = text("UPDATE attempts SET record = :record WHERE player = :player AND name = :name")


def upgrade() -> None:
    player = BigInteger().with_variant(Integer, "sqlite")
    op.create_table(
        "ratings",
        Column("player", player, ForeignKey("players.id"), primary_key=True),
        Column("name", Text, primary_key=True),
        Column("solved", Integer, nullable=False),
        Column("latest", Text, nullable=False),
    )
    for row in op.get_bind().execute(_DAILY).all():
        then, puzzles = json.loads(row.record), []
        for fact, hand, up, *_ in then["questions"]:
            answer, chart_row, _ = fact.split()
            puzzles.append([chart_row.partition("-")[0], 0, [answer], answer, hand, up, "", [], []])
        now = {"puzzles": puzzles, "answers": then["answers"], "zone": then.get("zone", "UTC")}
        op.execute(_CHANGE.bindparams(player=row.player, name=row.name, record=json.dumps(now)))
