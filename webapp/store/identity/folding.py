"""After a merge, this module folds two copies of a round with friends into one.

It works in short transactions, each of which notes how far it came, so a kill loses nothing. Each
merged visitor's rounds are walked once, in order: a copy is folded away, and the rest are numbered
anew. Copies of a shoe stay, and `shoes.older` lists each once. An import is woven in before that.
"""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, func, select

from webapp.store import belongings, jobs
from webapp.store.engine import batches
from webapp.store.engine.database import Db, Store
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.identity import weaving
from webapp.store.identity.ownership import VISITOR, owned, played_by
from webapp.store.jobs import Job, Kind, Pause
from webapp.store.schema import Id, grades, merges, rounds

BATCH_SECONDS = 0.03
_IS_UNFINISHED = merges.c.folded_to.is_not(None) | merges.c.moved_from.is_not(None)
_WAITING = select(merges).where(_IS_UNFINISHED).order_by(merges.c.visitor)
_LATER = rounds.c.id > bindparam("after")
_NUMBERED = select(*rounds.c["id", "number", "shared"]).where(rounds.c.number.is_not(None))
_NEXT_ROUNDS = played_by(VISITOR, _NUMBERED.where(_LATER), rounds, newest_first=False)
_LAST_ROUND = played_by(VISITOR, _NUMBERED.where(~_LATER), rounds).limit(1)
_FIRST_SHARED = select(func.min(rounds.c.id)).where(
    rounds.c.visitor == VISITOR, rounds.c.shared.is_not(None)
)
_RECEIPT = select(*rounds.c["id", "receipt"])
_THIS = rounds.c.id == bindparam("round")
_TWIN = _RECEIPT.where(
    rounds.c.visitor.in_(bindparam("folded", expanding=True)), rounds.c.shared == bindparam("token")
)
_CHANGE = rounds.update().where(_THIS)
_STAYING, _SPARE = bindparam("staying", type_=Id), bindparam("spare", type_=Id)
_THEIR_GRADES = (grades.c.round_id == _SPARE) & grades.c.player.in_(belongings.PLAYERS)
_THEIR_MOVES = select(grades.c.move).where(_THEIR_GRADES).correlate(None)
_MOVE_TO_THE_TWIN = (
    *(
        table.update()
        .where(belongings.is_of_players(table), table.c.round_id == _SPARE)
        .ordered_values((table.c.round_id, _STAYING))
        for table in belongings.OF_A_PLAYER_BY_ROUND
    ),
    grades.delete().where(grades.c.round_id == _STAYING, grades.c.move.in_(_THEIR_MOVES)),
    grades.update().where(_THEIR_GRADES).ordered_values((grades.c.round_id, _STAYING)),
    *(table.delete().where(table.c.round_id == _SPARE) for table in belongings.OF_A_ROUND),
    rounds.delete().where(rounds.c.id == _SPARE),
)


def begin(db: Db, owner: str, newcomers: list[str]) -> None:
    """Mark each of a merge's visitors to be walked from its first round with friends, if any."""
    for visitor in newcomers:
        [first_shared] = db.row(_FIRST_SHARED, {"visitor": visitor})
        [reached] = db.row(select(merges.c.folded_to).filter_by(visitor=visitor))
        if first_shared is not None and (reached is None or first_shared <= reached):
            _note_progress(db, visitor, first_shared - 1)
    jobs.add(db, Kind.FOLD, owner)


def is_under_way(db: Db, owner: str) -> bool:
    return db.row(_WAITING.where(merges.c.owner == owner).limit(1)) is not None


def step(store: Store, job: Job) -> Pause:
    return batches.step(lambda: _fold_some(store, job.key))


def finish(store: Store, owner: str) -> None:
    batches.in_batches(lambda: _fold_some(store, owner))


def _fold_some(store: Store, owner: str) -> bool:
    with store.writing(owner) as db:
        if waiting := db.rows(_WAITING.where(merges.c.owner == owner)):
            _fold_a_batch(db, owner, waiting)
        return is_under_way(db, owner)


def _fold_a_batch(db: Db, owner: str, waiting: Sequence[Any]) -> None:
    if unwoven := [merge for merge in waiting if merge.moved_from is not None]:
        weaving.weave_some(db, unwoven[0])
        return
    visitor, reached = waiting[0].visitor, waiting[0].folded_to
    folded = list(set(owned(db, owner)) - {merge.visitor for merge in waiting})
    place = {"visitor": visitor, "after": reached}
    last, deadline = db.row(_LAST_ROUND, place), time.monotonic() + BATCH_SECONDS
    number, renumbered = last.number if last else 0, []
    batch = db.rows(_NEXT_ROUNDS.limit(batches.ROWS), place)
    for row in batch:
        twin = row.shared and db.row(_TWIN, {"folded": folded, "token": row.shared})
        spare = twin and db.row(_RECEIPT.where(_THIS), {"round": row.id})
        if twin and _are_the_same_round(twin, spare):
            _fold_round(db, twin, spare)
        elif (number := number + 1) != row.number:
            renumbered.append({"round": row.id, "number": number})
        reached = row.id
        if time.monotonic() >= deadline:
            break
    if renumbered:
        db.run(_CHANGE, renumbered)
    _note_progress(db, visitor, reached if batch else None)


def _note_progress(db: Db, visitor: str, reached: int | None) -> None:
    db.run(merges.update().where(merges.c.visitor == visitor).values(folded_to=reached))


def _are_the_same_round(*rows: Any) -> bool:
    """Compare two rounds with one token, since an imported one may only claim to have it."""
    ours, theirs = (from_json(row.receipt) for row in rows)
    is_dealt_alike = all(ours[key] == theirs[key] for key in ("game", "shoe", "position", "cards"))
    return is_dealt_alike and len(ours["seats"]) == len(theirs["seats"])


def _fold_round(db: Db, staying: Any, spare: Any) -> None:
    receipt, copy = from_json(staying.receipt), from_json(spare.receipt)
    both = zip(receipt["seats"], copy["seats"], strict=True)
    receipt["seats"] = [theirs if theirs["mine"] else ours for ours, theirs in both]
    db.run(_CHANGE, {"round": staying.id, "receipt": to_json(receipt)})
    players = [seat["player"] for seat in copy["seats"] if seat["mine"]]
    values = {"staying": staying.id, "spare": spare.id, "players": players}
    for statement in _MOVE_TO_THE_TWIN:
        db.run(statement, values)
