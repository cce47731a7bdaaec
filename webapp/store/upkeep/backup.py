"""This module copies a SQLite database, and never overwrites a backup that holds more."""

import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from webapp.store.engine import site_info
from webapp.store.engine.database import Store
from webapp.store.errors import StoreError


class Contents(NamedTuple):
    """This describes a database file of any release.

    A field is None if the file does not have it.
    """

    revision: str | None
    database: str | None
    newest_round: int | None
    last_id_given: int | None


_CONTENTS = (
    "SELECT version_num FROM alembic_version",
    f"SELECT value FROM facts WHERE name = '{site_info.DATABASE}'",
    "SELECT max(id) FROM rounds",
    "SELECT seq FROM sqlite_sequence WHERE name = 'rounds'",
)


def back_up(store: Store, target: Path) -> None:
    if not store.is_sqlite:
        raise StoreError("This command copies SQLite. For PostgreSQL, use pg_dump.")
    source = Path(str(store.url.database)).resolve()
    if not source.is_file():
        raise StoreError(f"There is no database at {source}.")
    if not source.stat().st_size:  # opening it would also discard its log
        raise StoreError(f"The database {source} is empty, so nothing was backed up.")
    if str(target.resolve()) in (f"{source}{side}" for side in ("", "-wal", "-shm")):
        raise StoreError("That is the live database. Give the backup another name.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".upcard-") as folder:
            draft = Path(folder, "backup")
            _copy(store, draft)
            new = _contents(draft)
            if new.revision is None:
                raise StoreError(f"The database {source} is empty, so nothing was backed up.")
            if target.is_file() and _would_lose_rounds(_contents(target), new):
                raise StoreError(
                    f"{target} was left as it is: it holds rounds, and the live database is "
                    "emptier, older or another one. Restore from it, or give the backup a new name."
                )
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"Cannot back up to {target}: {cause}.") from None


def _copy(store: Store, draft: Path) -> None:
    draft.touch(0o600)
    with store.reading() as db, closing(sqlite3.connect(draft)) as copy:
        live: Any = db.connection.connection.driver_connection
        live.backup(copy)
        if copy.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise StoreError("The database is damaged, so nothing was backed up.")


def _contents(file: Path) -> Contents:
    # An immutable database is read without making side files.
    address = f"{file.resolve().as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as connection:
        return Contents(*(_answer(connection, question) for question in _CONTENTS))


def _answer(connection: sqlite3.Connection, question: str) -> Any:
    with suppress(sqlite3.DatabaseError):
        for row in connection.execute(question):
            return row[0]
    return None


def _would_lose_rounds(old: Contents, new: Contents) -> bool:
    if old.newest_round is None:
        return False
    if new.newest_round is None or old.database not in (None, new.database):
        return True
    return (new.last_id_given or new.newest_round) < old.newest_round
