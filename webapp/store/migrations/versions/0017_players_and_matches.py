"""Training belongs to a player, players can be joined, and matches are kept."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    Text,
    UniqueConstraint,
)

revision = "0017"
down_revision = "0016"

Id = BigInteger().with_variant(Integer, "sqlite")
# A name that nobody typed is passed over, once its player has left the blackjack table.
_FIRST_PLAYER = (
    "SELECT id FROM players WHERE visitor = old.visitor AND stands_in_for IS NULL "
    "ORDER BY name LIKE 'Player _' AND NOT EXISTS (SELECT 1 FROM tables "
    "WHERE visitor = players.visitor AND game = 'blackjack' AND NOT practice "
    """AND record LIKE '%["' || players.name || '",%'), id LIMIT 1"""
)


def upgrade() -> None:
    op.add_column("players", Column("joined_to", Id))
    op.add_column("players", Column("coach", Text))
    op.execute(
        "INSERT INTO players (visitor, name, name_key) SELECT visitor, 'Player 1', 'player 1' "
        "FROM (SELECT visitor FROM memories UNION SELECT visitor FROM courses "
        f"UNION SELECT visitor FROM bests) AS old WHERE NOT EXISTS ({_FIRST_PLAYER})"
    )
    _give_to_players(
        "memories",
        "memories",
        Column("fact", Text, primary_key=True),
        Column("streak", Integer, nullable=False),
        Column("was_missed", Boolean, nullable=False),
        Column("stability", Double),
        Column("difficulty", Double),
        Column("answered_at", BigInteger, nullable=False),
        Column("due_at", BigInteger, nullable=False),
    )
    _give_to_players(
        "courses",
        "attempts",
        Column("name", Text, primary_key=True),
        Column("step", Text, nullable=False),
        Column("record", Text, nullable=False),
        Column("is_done", Boolean, nullable=False),
        Column("updated_at", BigInteger, nullable=False),
    )
    _give_to_players(
        "bests",
        "bests",
        Column("drill", Text, primary_key=True),
        Column("score", Integer, nullable=False),
        Column("milliseconds", BigInteger, nullable=False),
    )
    _add_matches_and_pairs()


def _give_to_players(old: str, new: str, *columns: Column) -> None:  # type: ignore[type-arg]
    names, draft = ", ".join(column.name for column in columns), f"{new}_of_players"
    player = Column("player", Id, ForeignKey("players.id"), primary_key=True)
    op.create_table(draft, player, *columns, sqlite_with_rowid=new != "memories")
    op.execute(
        f"INSERT INTO {draft} (player, {names}) SELECT ({_FIRST_PLAYER}), {names} FROM {old} AS old"
    )
    op.drop_table(old)
    op.rename_table(draft, new)


def _add_matches_and_pairs() -> None:
    op.create_table(
        "matches",
        Column("id", Id, primary_key=True),
        Column("visitor", Text, nullable=False),
        Column("token", Text, nullable=False),
        Column("finished_at", BigInteger, nullable=False),
        Column("people", Text, nullable=False),
        Column("winner", Integer),
        Column("record", Text, nullable=False),
        UniqueConstraint("visitor", "token", name="matches_by_token"),
    )
    by_time = ["visitor", "finished_at", "id", "people", "winner"]
    op.create_index("matches_by_time", "matches", by_time)
    op.create_index("matches_by_people", "matches", ["visitor", "people", "winner"])
    op.create_table(
        "pairs",
        Column("visitor", Text, primary_key=True),
        Column("one", Text, primary_key=True),
        Column("other", Text, primary_key=True),
        Column("sums", Text, nullable=False),
    )
    op.create_table(
        "pairs_reached",
        Column("visitor", Text, primary_key=True),
        Column("round_id", Id, nullable=False),
        Column("basis", Text, nullable=False),
    )
