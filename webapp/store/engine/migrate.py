"""Bringing a database up to date, once, however many servers start together."""

import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import inspect, text

from webapp.store.engine.backend import WAIT_SECONDS
from webapp.store.engine.database import Db, Store
from webapp.store.errors import StoreError, Unavailable

MIGRATIONS = Path(__file__).parents[1] / "migrations"
LONGEST_MIGRATION_SECONDS = 600
_LOCK_NUMBER = int.from_bytes(b"upcard")
log = logging.getLogger(__name__)


def revisions() -> list[str]:
    """List the revisions, oldest first.

    Reading file names saves an ordinary start from loading Alembic.
    """
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def migrate(store: Store) -> None:
    if store.is_sqlite:
        # It will hold live seeds. SQLite gives its side files the same mode.
        with suppress(OSError):
            os.close(os.open(str(store.url.database), os.O_CREAT | os.O_EXCL, 0o600))
    with store.reading() as db:
        revision = _revision(db)
        if not store.is_sqlite:
            _check_encoding(db, is_new=revision is None)
    if store.is_sqlite:
        # This pragma does not wait for a lock as other statements do.
        _when_unlocked(_use_write_ahead_log, store, WAIT_SECONDS)
    if revision == revisions()[-1]:
        with store.writing() as db:
            # This changes nothing, but fails now, and not in mid-game, if the database is
            # read-only.
            db.run(text("UPDATE alembic_version SET version_num = version_num"))
    elif store.is_sqlite:
        _when_unlocked(_upgrade_sqlite, store, LONGEST_MIGRATION_SECONDS)
    else:
        _upgrade_postgres(store)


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


def _check_encoding(db: Db, is_new: bool) -> None:
    [encoding] = db.row(text("SHOW server_encoding"))
    if encoding in ("UTF8", "SQL_ASCII"):  # the second keeps whatever bytes it is given
        return
    problem = (
        f"The database's encoding is {encoding}, which cannot hold every name. "
        "Use one made with: createdb -E UTF8 -T template0 NAME"
    )
    if is_new:
        raise StoreError(problem)
    log.warning("%s, and move the data with pg_dump.", problem)


def _when_unlocked(work: Callable[[Store], None], store: Store, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return work(store)
        except Unavailable as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _use_write_ahead_log(store: Store) -> None:
    with store.reading() as db:
        db.row(text("PRAGMA journal_mode = WAL"))


def _upgrade_sqlite(store: Store) -> None:
    try:
        with store.reading() as db:
            db.run(text("PRAGMA foreign_keys = OFF"))  # a table may be replaced by its copy
            db.run(text("BEGIN IMMEDIATE"))
            _run_alembic(db)
            db.run(text("COMMIT"))
            db.row(text("PRAGMA wal_checkpoint(TRUNCATE)"))  # the log is as large as that copy
    finally:
        store.disconnect()  # ends the pragma, and undoes an upgrade that failed


def _upgrade_postgres(store: Store) -> None:
    with store.writing(patience=None) as db:
        db.run(text("SET LOCAL lock_timeout = 0"))
        db.row(text(f"SELECT pg_advisory_xact_lock({_LOCK_NUMBER})"))
        _run_alembic(db)


def _run_alembic(db: Db) -> None:
    config = Config(attributes={"connection": db.connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
