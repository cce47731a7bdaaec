"""Brings a database up to this version's schema, once, however many workers start together."""

import os
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import inspect, text

from webapp.store.database import WAIT_SECONDS, Db, Store, StoreError, Unavailable

MIGRATIONS = Path(__file__).with_name("migrations")
_LOCK_NUMBER = int.from_bytes(b"upcard")


def revisions() -> list[str]:
    """Oldest first. Read from the file names, so that an ordinary start does not load Alembic."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def migrate(store: Store) -> None:
    if store.is_sqlite:
        # It will hold live seeds. SQLite gives its side files the same mode.
        with suppress(OSError):
            os.close(os.open(str(store.url.database), os.O_CREAT | os.O_EXCL, 0o600))
    with store.reading() as db:
        is_current = _revision(db) == revisions()[-1]
    if store.is_sqlite:
        _use_write_ahead_log(store)
    with store.writing() as db:
        if is_current:
            # Changes nothing, but fails now, not in mid-game, if the database is read-only.
            db.run(text("UPDATE alembic_version SET version_num = version_num"))
            return
        if not store.is_sqlite:
            db.run(text("SET LOCAL lock_timeout = 0"))
            db.run(text(f"SELECT pg_advisory_xact_lock({_LOCK_NUMBER})"))
        _upgrade(db)


def _revision(db: Db) -> str | None:
    if not inspect(db.connection).has_table("alembic_version"):
        return None
    row = db.row(text("SELECT version_num FROM alembic_version"))
    if row and row[0] not in revisions():
        raise StoreError(
            f"The database is from a newer version of Upcard (schema {row[0]}), "
            "so it was left untouched. Upgrade Upcard."
        )
    return str(row[0]) if row else None


def _use_write_ahead_log(store: Store) -> None:
    # This pragma does not wait for a lock as other statements do.
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            with store.reading() as db:
                db.row(text("PRAGMA journal_mode = WAL"))
            return
        except Unavailable as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _upgrade(db: Db) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db.connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    db.connection.begin()  # tells Alembic that the transaction is ours to commit
    command.upgrade(config, "head")
