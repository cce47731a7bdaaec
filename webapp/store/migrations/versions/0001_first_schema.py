"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def required(**kinds: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in kinds.items()]


def upgrade() -> None:
    text, flag, small, big = sa.Text, sa.Boolean, sa.Integer, sa.BigInteger
    op.create_table(
        "shoes",
        *required(id=Id, visitor=text, game=text, practice=flag, seed=text, decks=small),
        *required(cut=text, stack=text, dealt=small, created_at=big),
        sa.Column("retired_at", big),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("shoes_by_visitor", "shoes", ["visitor", "game", "id"])
    op.create_table(
        "tables",
        *required(visitor=text, game=text, practice=flag, step=text, record=text, shoe_id=Id),
        sa.Column("last_round", Id),
        sa.Column("drill", small),
        *required(has_dealt=flag, updated_at=big),
        sa.PrimaryKeyConstraint("visitor", "game", "practice"),
    )
    op.create_table(
        "players",
        *required(id=Id, visitor=text, name=text, name_key=text),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("visitor", "name_key", name="players_by_name"),
    )
    per_player = {
        "standings": (required(game=text), required(chips=big, standing=text)),
        "rivalries": (
            required(rival=Id, game=text),
            required(ahead=small, level=small, behind=small),
        ),
        "seats": (
            required(game=text, round_id=Id),
            required(result=text, nth=small, rules=text, bet=big, net=big, decisions=small)
            + required(mark=text, graded=small, errors=small, cost=sa.Double),
        ),
    }
    for name, (key, rest) in per_player.items():
        op.create_table(
            name,
            sa.Column("player", Id, sa.ForeignKey("players.id"), nullable=False),
            *key,
            *rest,
            sa.PrimaryKeyConstraint("player", *(column.name for column in key)),
            sqlite_with_rowid=False,
        )
    op.create_index("seats_by_kind", "seats", ["player", "game", "result", "mark", "round_id"])
    op.create_table(
        "rounds",
        *required(id=Id, visitor=text, finished_at=big),
        sa.Column("shoe_id", Id),
        *required(receipt=text, frames=sa.LargeBinary),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("rounds_by_time", "rounds", ["visitor", "finished_at", "id"])
    op.create_table(
        "grades",
        sa.Column("round_id", Id, sa.ForeignKey("rounds.id"), nullable=False),
        *required(move=small, player=Id),
        sa.Column("habit", text),
        *required(cost=sa.Double, verdict=text),
        sa.PrimaryKeyConstraint("round_id", "move"),
    )
    op.create_index(
        "grades_by_habit",
        "grades",
        ["player", "habit", "cost", "round_id", "move"],
        sqlite_where=sa.text("habit IS NOT NULL"),
        postgresql_where=sa.text("habit IS NOT NULL"),
    )
    op.create_table(
        "edges", *required(rules=text, edge=sa.Double), sa.PrimaryKeyConstraint("rules")
    )
