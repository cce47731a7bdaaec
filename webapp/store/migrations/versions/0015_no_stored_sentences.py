"""Replace the English sentences in verdicts, rooms and devices' names by keys."""

import json
import re

from alembic import op
from sqlalchemy import text

revision = "0015"
down_revision = "0014"

_PROBLEMS = {
    "The table made this move for an absent player.": "absent",
    "So few cards are left that the shoe could run out: no value is exact.": "few-cards",
    "That shoe is impossible: every card left would be a dealer blackjack.": "few-cards",
}

_LAST_CARD = re.compile(r"(\w+) of (club|diamond|heart|spade)s\.$")


def upgrade() -> None:
    for table, column in (("grades", "verdict"), ("rooms", "state")):
        keys = {}
        replaced = column
        for number, pair in enumerate(_PROBLEMS.items()):
            keys[f"old{number}"], keys[f"new{number}"] = (f'"problem":"{each}"' for each in pair)
            replaced = f"replace({replaced}, :old{number}, :new{number})"
        change = f"UPDATE {table} SET {column} = {replaced} WHERE {column} LIKE :has_one"
        op.execute(text(change).bindparams(has_one='%"problem":%', **keys))
    op.execute("UPDATE devices SET name = replace(replace(name, 'A browser', ''), ' on ', '/')")
    _note_the_computers_cards()


def _note_the_computers_cards() -> None:
    """At High-Low, a room's scoreboard had the computer's card only in its line of the log."""
    database = op.get_bind()
    with_a_log = text("SELECT code, state FROM rooms WHERE state LIKE :has_one")
    for code, stored in database.execute(with_a_log, {"has_one": '%"line":%'}).all():
        state = json.loads(stored)
        for glance in state["sitting"]["latest"]:
            found = _LAST_CARD.search(glance.pop("line", ""))
            if found and len(glance["seats"]) == 1:
                rank, suit = found.groups()
                glance["computer_card"] = (("T" if rank == "10" else rank[0]) + suit[0]).upper()
        change = text("UPDATE rooms SET state = :state WHERE code = :code")
        database.execute(change, {"code": code, "state": json.dumps(state, separators=(",", ":"))})
