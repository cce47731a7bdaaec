"""The daily sweep: idle rooms, and old challenges, codes, sittings, imports and unused tables."""

import time
from contextlib import suppress

from sqlalchemy import exists, or_, select

from webapp.store import belongings, challenges, imports, rooms
from webapp.store.engine import batches
from webapp.store.engine.database import Db, Store
from webapp.store.errors import Conflict
from webapp.store.identity import codes, ownership
from webapp.store.jobs import Job, Pause
from webapp.store.schema import merges, players, rounds, shoes, tables
from webapp.store.training import attempts

DAY = 24 * 3600
UNUSED_TABLE_DAYS = 30
VISITORS_AT_ONCE = 50


def step(store: Store, job: Job) -> Pause:
    sweep(store)
    return DAY


def sweep(store: Store) -> None:
    cutoff = int(time.time()) - UNUSED_TABLE_DAYS * DAY
    with store.writing() as db:
        # for a day, a code can still say that it expired
        codes.remove_expired(db, int(time.time()) - DAY)
        lapsed = attempts.remove_old_sittings(db, cutoff)
        rooms.remove_ended(db, cutoff)
        challenges.remove_old(db)
        expired = challenges.open_codes(db, challenges.OPEN_DAYS)
    for code in expired:
        with store.writing() as db:
            challenges.close(db, code)
    imports.discard_old(store)
    batches.in_batches(lambda: _end_idle_rooms(store))
    is_unused = ~tables.c.has_dealt & (tables.c.updated_at < cutoff)
    with store.reading(patience=None) as db:
        idle = db.rows(select(tables.c.visitor).where(is_unused).distinct())
    waiting = list(lapsed | {row.visitor for row in idle})

    def sweep_some() -> bool:
        visitors = waiting[-VISITORS_AT_ONCE:]
        del waiting[-VISITORS_AT_ONCE:]
        with store.writing(*visitors) as db:
            db.run(tables.delete().where(tables.c.visitor.in_(visitors), is_unused))
            remove_orphans(db, visitors)
        return bool(waiting)

    if waiting:
        batches.in_batches(sweep_some)


def _end_idle_rooms(store: Store) -> bool:
    with store.reading() as db:
        idle = rooms.idle(db, VISITORS_AT_ONCE)
    for row in idle:
        with suppress(Conflict), store.writing(rooms.lock_name(row.code)) as db:
            rooms.end(db, row, "idle")
    return len(idle) == VISITORS_AT_ONCE


def remove_orphans(db: Db, visitors: list[str]) -> None:
    at_a_table = select(tables.c.shoe_id).where(tables.c.visitor.in_(visitors))
    # Dealing no card does not make a shoe unused: a round of Classic may have none.
    in_a_round = select(rounds.c.shoe_id).where(
        rounds.c.visitor.in_(visitors), rounds.c.shoe_id.is_not(None)
    )
    is_orphan = (shoes.c.dealt == 0) & shoes.c.id.not_in(at_a_table) & shoes.c.id.not_in(in_a_round)
    db.run(shoes.delete().where(shoes.c.visitor.in_(visitors), is_orphan))
    learners = select(players.c.visitor).where(belongings.PLAYER_HAS_TRAINED)
    theirs = learners.where(players.c.visitor.in_(visitors)).correlate(None)
    is_needed = or_(
        exists().where(tables.c.visitor == players.c.visitor),
        exists().where(rounds.c.visitor == players.c.visitor),
        exists().where(merges.c.owner == players.c.visitor),
        players.c.visitor.in_(theirs),
        belongings.PLAYER_HAS_PLAYED,
        ownership.has_ended(players.c.visitor),  # an erasure removes those in its turn
    )
    db.run(players.delete().where(players.c.visitor.in_(visitors), ~is_needed))
