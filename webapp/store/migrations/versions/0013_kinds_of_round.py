"""A seat's row names every notable hand and says whose chips it bet. Blackjacks are recounted."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

NOTABLE = ("blackjack", "bust", "surrender")
BLACKJACKS = 3  # its place in a standing
MARK_SHARED = """
    UPDATE seats SET is_shared = true
    WHERE round_id IN (SELECT id FROM rounds WHERE shared IS NOT NULL)
"""
RENAME_BUSTS = "UPDATE seats SET result = 'lose+bust' WHERE result = 'bust'"
# An import that is not merged yet starts again, and one that failed is erased.
NOTABLE_ROUNDS = """
    SELECT id, visitor, receipt FROM rounds
    WHERE id > :after AND (receipt LIKE :blackjack OR receipt LIKE :surrender)
    AND visitor NOT IN (SELECT visitor FROM erasures)
    AND visitor NOT IN (SELECT newcomer FROM imports WHERE newcomer IS NOT NULL)
    ORDER BY id LIMIT 1000
"""
PATTERNS = {word: f'%"outcome":"{word}"%' for word in ("blackjack", "surrender")}
RENAME = """
    UPDATE seats SET result = :kind
    WHERE player IN (:player, :stand_in) AND game = 'blackjack' AND round_id = :id
"""
STAND_INS = "SELECT visitor, stands_in_for, id FROM players WHERE stands_in_for IS NOT NULL"
STANDINGS = "SELECT player, game, standing FROM standings WHERE game LIKE 'blackjack%'"
RECOUNT = "UPDATE standings SET standing = :standing WHERE player = :player AND game = :game"


def upgrade() -> None:
    is_shared = sa.Column("is_shared", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("seats", is_shared)
    op.execute(MARK_SHARED)
    op.execute(RENAME_BUSTS)
    connection = op.get_bind()
    blackjacks = _rename_notable_rounds(connection)
    for player, game, stored in connection.execute(sa.text(STANDINGS)).all():
        standing = json.loads(stored)
        if standing[BLACKJACKS] != blackjacks[player, game]:
            standing[BLACKJACKS] = blackjacks[player, game]
            recounted = json.dumps(standing, separators=(",", ":"))
            which = {"player": player, "game": game}
            connection.execute(sa.text(RECOUNT), which | {"standing": recounted})


def _rename_notable_rounds(connection: sa.Connection) -> Counter[tuple[int, str]]:
    """Give each its kind, and count the blackjacks by player and standing."""
    stand_ins = {(row[0], row[1]): row.id for row in connection.execute(sa.text(STAND_INS))}
    blackjacks, after = Counter[tuple[int, str]](), 0
    while rows := connection.execute(sa.text(NOTABLE_ROUNDS), PATTERNS | {"after": after}).all():
        after, changes = rows[-1].id, []
        for row in rows:
            receipt = json.loads(row.receipt)
            game = "blackjack with friends" if "shared" in receipt else "blackjack"
            for player, net, hands in _own_players(receipt):
                by_net = "win" if net > 0 else "lose" if net else "push"
                kind = "+".join([by_net, *(word for word in NOTABLE if word in hands)])
                whose = {"player": player, "stand_in": stand_ins.get((row.visitor, player), player)}
                changes.append(whose | {"id": row.id, "kind": kind})
                blackjacks[player, game] += 0 if receipt["practice"] else hands.count("blackjack")
        if changes:
            connection.execute(sa.text(RENAME), changes)
    return blackjacks


def _own_players(receipt: Any) -> Iterator[tuple[int, int, list[str]]]:
    """Yield each player who played, with their net and the outcome of each hand."""
    seats = list(zip(receipt["seats"], receipt["table"]["seats"], strict=True))
    for player in {seat["player"] for seat, _ in seats if seat["player"] and seat["result"]}:
        own = [shown for seat, shown in seats if seat["player"] == player]
        hands = [hand["outcome"] for shown in own for hand in shown["hands"]]
        yield player, sum(shown["net"] for shown in own), hands
