"""Housekeeping: health, backup, sweeping, and deleting a visitor's data."""

import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import exists, select

from webapp.store.database import Conflict, Store, StoreError
from webapp.store.schema import grades, players, rivalries, rounds, seats, shoes, standings, tables

DAY = 24 * 3600
UNUSED_TABLE_DAYS = 30


def check_health(store: Store) -> None:
    with store.reading() as db:
        db.row(select(tables.c.step).limit(1))


class Sweeper:
    """Sweeps at start-up, then daily while new tables are being opened."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.due = 0.0

    def sweep_if_due(self) -> None:
        if time.time() >= self.due:
            self.due = time.time() + DAY
            with suppress(Conflict):  # a swept table was played just then; tomorrow will do
                sweep(self.store)


def sweep(store: Store) -> int:
    """Remove old tables that never dealt, with the shoes and players that only they had."""
    cutoff = int(time.time()) - UNUSED_TABLE_DAYS * DAY
    with store.writing() as db:
        swept = db.run(tables.delete().where(~tables.c.has_dealt, tables.c.updated_at < cutoff))
        if swept:
            at_a_table = exists().where(
                *(tables.c[name] == shoes.c[name] for name in ("visitor", "game", "practice"))
            )
            db.run(shoes.delete().where(shoes.c.dealt == 0, ~at_a_table))
            has_table = exists().where(tables.c.visitor == players.c.visitor)
            has_history = exists().where(rounds.c.visitor == players.c.visitor)
            db.run(players.delete().where(~has_table, ~has_history))
    return swept


def erase(store: Store, visitor: str) -> None:
    own_players = select(players.c.id).where(players.c.visitor == visitor)
    own_rounds = select(rounds.c.id).where(rounds.c.visitor == visitor)
    with store.writing() as db:
        # Tables first: a move that is under way then loses its step, and adds nothing.
        db.run(tables.delete().where(tables.c.visitor == visitor))
        db.run(grades.delete().where(grades.c.round_id.in_(own_rounds)))
        for table in (seats, standings, rivalries):
            db.run(table.delete().where(table.c.player.in_(own_players)))
        for table in (rounds, shoes, players):
            db.run(table.delete().where(table.c.visitor == visitor))


def backup(store: Store, target: Path) -> None:
    """A consistent copy, which takes the target's place only once it is whole."""
    if not store.is_sqlite:
        raise StoreError("This command copies SQLite. For PostgreSQL, use pg_dump.")
    source = Path(str(store.url.database)).resolve()
    if not source.is_file():
        raise StoreError(f"There is no database at {source}.")
    if str(target.resolve()) in (f"{source}{side}" for side in ("", "-wal", "-shm")):
        raise StoreError("That is the live database. Give the backup another name.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".upcard-") as folder:
            partial = Path(folder, "backup")
            partial.touch(0o600)
            with store.reading() as db, closing(sqlite3.connect(partial)) as copy:
                db.driver.backup(copy)
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"Cannot write {target}: {cause}.") from None
