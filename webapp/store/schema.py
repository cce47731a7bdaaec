"""Today's tables. A change here needs a migration, and a test compares the two.

Times are whole seconds since 1970, UTC. Amounts are hundredths of a chip. JSON is kept as text.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

metadata = MetaData()
Id = BigInteger().with_variant(Integer, "sqlite")


def _index_where_given(name: str, *columns: str, given: str = "shared") -> Index:
    is_given = text(f"{given} IS NOT NULL")
    return Index(name, *columns, sqlite_where=is_given, postgresql_where=is_given)


shoes = Table(
    "shoes",
    metadata,
    Column("id", Id, primary_key=True),
    Column("visitor", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("practice", Boolean, nullable=False),
    Column("seed", Text, nullable=False),
    Column("decks", Integer, nullable=False),
    Column("cut", Text, nullable=False),
    Column("stack", Text, nullable=False),
    Column("dealt", Integer, nullable=False),  # filled when it is retired
    Column("created_at", BigInteger, nullable=False),
    Column("retired_at", BigInteger),
    Column("shared", Text),  # for a history's copy of a room's shoe: its commitment
    Column("commitment", Text),  # only if imported. One that was live in its file has no seed
    Index("shoes_by_time", "visitor", "game", "created_at", "id"),
    _index_where_given("shoes_by_shared", "shared"),
)

tables = Table(
    "tables",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("practice", Boolean, primary_key=True),
    Column("step", Text, nullable=False),
    Column("record", Text, nullable=False),
    Column("shoe_id", Id, nullable=False),
    Column("last_round", Id),  # the round that still lies on the felt
    Column("drill", Integer),  # which of the costliest mistakes is being practised
    Column("cards", Text),  # those that a practice table was opened with
    Column("sitting", Text),  # see model/scoreboard.py
    Column("has_dealt", Boolean, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("visitor", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("stands_in_for", Id),  # holds an import's rows for a player who was here; see `weaving`
    # The player whom this one turned out to be. Receipts go on naming this one; see `joining`.
    Column("joined_to", Id),
    Column("coach", Text),  # in place of the preference
    UniqueConstraint("visitor", "name_key", name="players_by_name"),
)

standings = Table(
    "standings",
    metadata,
    Column("player", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("chips", BigInteger, nullable=False),
    Column("standing", Text, nullable=False),
    sqlite_with_rowid=False,
)

rivalries = Table(
    "rivalries",
    metadata,
    Column("player", Id, ForeignKey("players.id"), primary_key=True),  # the lower id of the two
    Column("rival", Id, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("ahead", Integer, nullable=False),
    Column("level", Integer, nullable=False),
    Column("behind", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# Results against friends, who are in other histories, and so are known by their names.
meetings = Table(
    "meetings",
    metadata,
    Column("player", Id, ForeignKey("players.id"), primary_key=True),
    Column("rival", Text, primary_key=True),  # a name's key
    Column("game", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("ahead", Integer, nullable=False),
    Column("level", Integer, nullable=False),
    Column("behind", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# A room's `state` has the live seed and the devices' ids, so no page is given it.
rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("shoe", Text, nullable=False),  # these two so that a sweep can retire it
    Column("dealt", Integer, nullable=False),
    Column("ended", Text),  # closed or idle
    Column("updated_at", BigInteger, nullable=False),
    Index("rooms_by_time", "updated_at"),
)

# Members are the devices that sit at an open room, or host it.
members = Table(
    "members",
    metadata,
    Column("code", Text, primary_key=True),
    Column("device", Text, primary_key=True),
    Index("members_by_device", "device"),
)

# A challenge's `terms` have its seed, so no page is given them until it is closed.
challenges = Table(
    "challenges",
    metadata,
    Column("code", Text, primary_key=True),
    Column("version", Integer, nullable=False),  # of its board
    Column("opener", Text),  # a visitor; none once they are deleted
    Column("terms", Text, nullable=False),
    Column("opened_at", BigInteger, nullable=False),
    Column("closed_at", BigInteger),
    Index("challenges_by_opener", "opener"),
)

entrants = Table(
    "entrants",
    metadata,
    Column("id", Id, primary_key=True),
    Column("code", Text, nullable=False),
    Column("visitor", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text),  # none once they are removed, which frees the name
    Column("step", Text, nullable=False),
    Column("rounds", Integer, nullable=False),  # these four are the sums of `play`, for the board
    Column("gave", Double, nullable=False),
    Column("mistakes", Integer, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("is_recorded", Boolean, nullable=False),  # their rounds are in their history
    Column("play", Text, nullable=False),
    UniqueConstraint("code", "name_key", name="entrants_by_name"),
    Index("entrants_by_visitor", "visitor"),
    sqlite_autoincrement=True,  # a removed entrant's address never leads to another
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Id, primary_key=True),
    Column("visitor", Text, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Column("shoe_id", Id),  # none for a rebuy
    Column("number", Integer),  # among the rounds of this `visitor`; none for a rebuy
    Column("receipt", Text, nullable=False),
    Column("frames", LargeBinary, nullable=False),  # the table before each move, as zlib JSON
    Column("shared", Text),  # as in the receipt
    _index_where_given("rounds_by_shared", "visitor", "shared"),
    Index("rounds_by_time", "visitor", "finished_at", "id"),
    Index("rounds_by_visitor", "visitor", "id", "number"),
    sqlite_autoincrement=True,  # a deleted round's id is never given to another
)

# No foreign key leads to `rounds`: it would need one more index on every round's write.
seats = Table(
    "seats",
    metadata,
    Column("player", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("round_id", Id, primary_key=True),
    Column("result", Text, nullable=False),  # see `kinds`
    Column("nth", Integer, nullable=False),  # the player's nth real round; 0 if it does not count
    Column("rules", Text, nullable=False),
    Column("bet", BigInteger, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("decisions", Integer, nullable=False),
    Column("true_count", Double, nullable=False, server_default="0"),  # Hi-Lo's, at the bet
    Column("side", BigInteger, nullable=False, server_default="0"),  # the side bet
    Column("side_net", BigInteger, nullable=False, server_default="0"),  # its part of `net`
    # A player with several seats has one row. This is its bet squared, less each seat's squared.
    Column("bet_products", BigInteger, nullable=False, server_default="0"),
    Column("is_shared", Boolean, nullable=False, server_default=false()),  # with a room's chips
    Column("is_duel", Boolean, nullable=False, server_default=false()),
    Column("is_chosen", Boolean, nullable=False, server_default=false()),  # a challenge's deal
    # The rest is the coach's, and can be rebuilt.
    Column("mark", Text, nullable=False),
    Column("graded", Integer, nullable=False),
    Column("errors", Integer, nullable=False),  # by the chart
    Column("cost", Double, nullable=False),  # beside the chart's moves; a better one takes from it
    Column("exact_errors", Integer, nullable=False, server_default="0"),
    Column("index_errors", Integer, nullable=False, server_default="0"),
    # It has every column that a search reads, or SQLite would walk the primary key instead.
    Index("seats_by_kind", "player", "game", "result", "mark", "round_id", "nth"),
    sqlite_with_rowid=False,
)

grades = Table(
    "grades",
    metadata,
    Column("round_id", Id, ForeignKey("rounds.id"), primary_key=True),
    Column("move", Integer, primary_key=True),
    Column("player", Id, nullable=False),
    Column("habit", Text),  # only for a move at a real table that is wrong by the chart
    Column("cost", Double, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("engine", Integer, nullable=False, server_default="1"),  # the coach's version
    Column("exact_habit", Text),  # the same two, by the exact values
    Column("exact_cost", Double, nullable=False, server_default="0"),
    Column("index_habit", Text),  # and by the index plays
    Column("index_cost", Double, nullable=False, server_default="0"),
    *(
        _index_where_given(
            f"grades_by_{habit}", "player", habit, cost, "round_id", "move", given=habit
        )
        for habit, cost in ((f"{by}habit", f"{by}cost") for by in ("", "exact_", "index_"))
    ),
)

# A finished match. Each history that played in it has a copy, under the same token.
matches = Table(
    "matches",
    metadata,
    Column("id", Id, primary_key=True),
    Column("visitor", Text, nullable=False),
    Column("token", Text, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Column("people", Text, nullable=False),  # these two are in its record too, for quick scores
    Column("winner", Integer),  # which of those people won outright
    Column("record", Text, nullable=False),
    # These two as well, in a duel against a computer.
    Column("level", Integer, nullable=False, server_default="0"),
    Column("outplayed_it", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("visitor", "token", name="matches_by_token"),
    Index("matches_by_level", "visitor", "level", "people", "winner", "outplayed_it"),
    Index("matches_by_time", "visitor", "finished_at", "id", "people", "winner"),
    Index("matches_by_people", "visitor", "people", "winner"),
)

# The sums of the rounds that two people played together, by their names' keys. They can be rebuilt.
pairs = Table(
    "pairs",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("one", Text, primary_key=True),
    Column("other", Text, primary_key=True),
    Column("sums", Text, nullable=False),
)

# How far a history's `pairs` are added up, and what they rest on.
pairs_reached = Table(
    "pairs_reached",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("round_id", Id, nullable=False),
    Column("basis", Text, nullable=False),
)

# A memory says how well a player knows one answer in one cell of the chart.
memories = Table(
    "memories",
    metadata,
    Column("player", Id, ForeignKey("players.id"), primary_key=True),
    Column("fact", Text, primary_key=True),  # as in `double soft-18 3`
    Column("streak", Integer, nullable=False),  # right answers since the last miss
    Column("was_missed", Boolean, nullable=False),
    Column("stability", Double),  # these two are FSRS's; none after a mistake at a table
    Column("difficulty", Double),
    Column("answered_at", BigInteger, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# An attempt is a player's way through a lesson, a sitting, a drill, the test or a daily ten.
attempts = Table(
    "attempts",
    metadata,
    Column("player", Id, ForeignKey("players.id"), primary_key=True),
    Column("name", Text, primary_key=True),  # as in `lesson pairs` or `daily 2026-03-31`
    Column("step", Text, nullable=False),
    Column("record", Text, nullable=False),
    Column("is_done", Boolean, nullable=False),  # it stays so while it is taken again
    Column("updated_at", BigInteger, nullable=False),
)

# Each player's best runs at the counting drills.
bests = Table(
    "bests",
    metadata,
    Column("player", Id, ForeignKey("players.id"), primary_key=True),
    Column("drill", Text, primary_key=True),
    Column("score", Integer, nullable=False),
    Column("milliseconds", BigInteger, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("player", Id, ForeignKey("players.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("solved", Integer, nullable=False),
    Column("latest", Text, nullable=False),  # results, of which the last has the rating
)

# A count check has the running count after a round, and what the first seat said that it was.
count_checks = Table(
    "count_checks",
    metadata,
    Column("player", Id, ForeignKey("players.id"), primary_key=True),
    Column("round_id", Id, primary_key=True),
    Column("running", Double, nullable=False),
    Column("said", Double, nullable=False),
    Column("system", Text),  # none for Hi-Lo
    sqlite_with_rowid=False,
)

# A bet check says whether a bet fitted the ramp that was saved when it was made.
bet_checks = Table(
    "bet_checks",
    metadata,
    Column("player", Id, ForeignKey("players.id"), primary_key=True),
    Column("round_id", Id, primary_key=True),
    Column("is_right", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

# The lab's results, which are everyone's.
simulations = Table(
    "simulations",
    metadata,
    Column("game", Text, primary_key=True),
    Column("engine", Integer, nullable=False),
    Column("tally", Text),
    Column("batches", Integer, nullable=False),
    Column("is_done", Boolean, nullable=False),
)

edges = Table(
    "edges",
    metadata,
    Column("rules", Text, primary_key=True),
    Column("edge", Double, nullable=False),
    Column("engine", Integer, nullable=False, server_default="1"),
    Column("per_count", Double),  # what each point of the true count takes off it
)

# A device that has no row is the only one of the visitor with its id.
devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("visitor", Text),  # none, like all below, once it is shut out
    Column("name", Text),
    Column("preferences", Text),  # the same for all of a visitor's devices
    Column("linked_at", BigInteger),
    Column("used_at", BigInteger),
    Index("devices_by_visitor", "visitor"),
)

# A code opens the history of the device that made it.
codes = Table(
    "codes",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("device", Text, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),  # none for a recovery key
    Column("used_by", Text),
    Index("codes_by_device", "device"),
)

# Rounds and shoes go on naming a visitor that has been merged into another; see `ownership`.
merges = Table(
    "merges",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("folded_to", Id),  # a round's id, while it may have copies of its owner's; see `folding`
    Column("moved_from", Id),  # after an import: the rounds from this old id on have their new ones
    Index("merges_by_owner", "owner"),
)

# Each visitor has at most one import. Its rounds are built under `newcomer`, whom nobody can see.
imports = Table(
    "imports",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("token", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("problem", Text, nullable=False),  # a message and its blanks, or empty
    Column("newcomer", Text),
    Column("percent", Integer, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
)

# An import's file waits here, compressed, so that any server can take it up.
import_parts = Table(
    "import_parts",
    metadata,
    Column("token", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("stored_at", BigInteger, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# Ids rise with time, so a round gets a new one when older rounds are imported; see `weaving`.
new_ids = Table(
    "new_ids",
    metadata,
    Column("visitor", Text, primary_key=True),  # the import's newcomer
    Column("old_id", Id, primary_key=True),
    Column("new_id", Id, nullable=False),
    sqlite_with_rowid=False,
)

# Work that goes on beside the requests; see `jobs`.
jobs = Table(
    "jobs",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("asked_at", Double, nullable=False),
    Column("steps", Integer, nullable=False),  # begun since then
    Column("run_at", BigInteger, nullable=False),  # 0 for at once
    Column("lease", Text, nullable=False),  # a token of the step that is under way, or was last
    Column("leased_until", BigInteger, nullable=False),
    Column("problem", Text),  # the kind of error that its last step raised
)

site_info = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
