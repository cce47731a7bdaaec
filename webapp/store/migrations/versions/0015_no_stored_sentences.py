"""Replace the English sentences in verdicts, rooms and devices' names by keys."""

import json
import re
from typing import Any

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
    database = op.get_bind()
    for [code] in database.execute(text("SELECT code FROM rooms")).all():
        stored = database.scalar(text("SELECT state FROM rooms WHERE code = :code"), {"code": code})
        state = json.dumps(_room(json.loads(stored)), separators=(",", ":"))
        save = text("UPDATE rooms SET state = :state WHERE code = :code")
        database.execute(save, {"code": code, "state": state})


def _room(state: dict[str, Any]) -> dict[str, Any]:
    """Give a room's keys the names of their fields, and take the log out of its scoreboard."""
    chairs = [c for name in ("chairs", "away", "finalists", "rivals") for c in state.get(name, ())]
    for chair in filter(None, [*chairs, state.get("computer")]):
        if "stack" in chair:
            chair["buy_in_id"] = chair.pop("stack")
    if "sitting" in state:
        state["scoreboard"] = state.pop("sitting")
        for glance in state["scoreboard"]["latest"]:
            # At High-Low, only that line had the computer's card.
            found = _LAST_CARD.search(glance.pop("line", ""))
            if found and len(glance["seats"]) == 1:
                rank, suit = found.groups()
                glance["computer_card"] = (("T" if rank == "10" else rank[0]) + suit[0]).upper()
    return state
