"""When two histories merge, their two copies of a round with friends become one."""

import json
from bisect import bisect
from collections import defaultdict
from typing import Any

from sqlalchemy import bindparam, select

from webapp.store.database import Db, to_json
from webapp.store.ownership import owned
from webapp.store.schema import grades, rounds, seats, shoes

_OURS, _THEIRS = rounds.alias("ours"), rounds.alias("theirs")
_PAIRS = (
    select(_OURS.c.id, _OURS.c.receipt, _THEIRS.c.visitor)
    .add_columns(_THEIRS.c.id.label("copy"), _THEIRS.c.receipt.label("copy_receipt"))
    .join_from(_THEIRS, _OURS, _OURS.c.shared == _THEIRS.c.shared)
    .where(_THEIRS.c.shared.is_not(None), _OURS.c.shared.is_not(None))
    .where(_OURS.c.visitor.in_(bindparam("ours", expanding=True)))
    .where(_THEIRS.c.visitor.in_(bindparam("theirs", expanding=True)))
    .order_by(_THEIRS.c.id)
)


def fold(db: Db, newcomer: str, owner: str) -> None:
    """Before the newcomer's rows are handed over. The owner's copies are kept."""
    ours, theirs = owned(db, owner), owned(db, newcomer)
    removed = defaultdict(list)
    for pair in db.rows(_PAIRS, {"ours": ours, "theirs": theirs}):
        _fold_round(db, pair)
        removed[pair.visitor].append(pair.copy)
    for visitor, ids in removed.items():
        _close_the_gaps(db, visitor, ids)
    _fold_shoes(db, ours, theirs)


def _fold_round(db: Db, pair: Any) -> None:
    receipt, copy = json.loads(pair.receipt), json.loads(pair.copy_receipt)
    both = zip(receipt["seats"], copy["seats"], strict=True)
    receipt["seats"] = [theirs if theirs["mine"] else ours for ours, theirs in both]
    players = [seat["player"] for seat in copy["seats"] if seat["mine"]]
    db.run(rounds.update().where(rounds.c.id == pair.id).values(receipt=to_json(receipt)))
    db.run(
        seats.update()
        .where(seats.c.player.in_(players), seats.c.game == copy["game"])
        .where(seats.c.round_id == pair.copy)
        .values(round_id=pair.id)
    )
    is_theirs = (grades.c.round_id == pair.copy) & grades.c.player.in_(players)
    their_moves = [row.move for row in db.rows(select(grades.c.move).where(is_theirs))]
    db.run(grades.delete().where(grades.c.round_id == pair.id, grades.c.move.in_(their_moves)))
    db.run(grades.update().where(is_theirs).values(round_id=pair.id))
    db.run(grades.delete().where(grades.c.round_id == pair.copy))
    db.run(rounds.delete().where(rounds.c.id == pair.copy))


def _close_the_gaps(db: Db, visitor: str, removed: list[int]) -> None:
    later = select(rounds.c.id).where(rounds.c.visitor == visitor, rounds.c.id > removed[0])
    shifts = [{"round": row.id, "by": bisect(removed, row.id)} for row in db.rows(later)]
    if shifts:
        this = rounds.update().where(rounds.c.id == bindparam("round"))
        db.run(this.values(number=rounds.c.number - bindparam("by")), shifts)


def _fold_shoes(db: Db, ours: list[str], theirs: list[str]) -> None:
    copies = select(shoes.c.id, shoes.c.shared).where(shoes.c.shared.is_not(None))
    kept = {row.shared: row.id for row in db.rows(copies.where(shoes.c.visitor.in_(ours)))}
    for row in db.rows(copies.where(shoes.c.visitor.in_(theirs))):
        if row.shared in kept:
            on_it = rounds.c.visitor.in_(theirs), rounds.c.shared.is_not(None)
            moved = rounds.update().where(*on_it, rounds.c.shoe_id == row.id)
            db.run(moved.values(shoe_id=kept[row.shared]))
            db.run(shoes.delete().where(shoes.c.id == row.id))
