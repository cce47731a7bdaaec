"""This module copies a SQLite database, and never overwrites a backup that holds more."""

import json
import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from webapp.store.engine import site_info
from webapp.store.engine.database import Store
from webapp.store.errors import StoreError

DATABASE_FILE, CONTENTS_FILE = "upcard.sqlite3", "contents.json"  # in a complete backup


class Contents(NamedTuple):
    """This describes a database file of any release.

    A field is None if the file does not have it.
    """

    revision: str | None
    database: str | None
    newest_round: int | None
    last_id_given: int | None
    key: str | None  # its fingerprint


class Keys(NamedTuple):
    """These are the keys that open the site's cookies, as a data folder would hold them."""

    files: dict[str, str]  # each file's text, by its name
    fingerprints: list[str]


_CONTENTS = (
    "SELECT version_num FROM alembic_version",
    f"SELECT value FROM facts WHERE name = '{site_info.DATABASE}'",
    "SELECT max(id) FROM rounds",
    "SELECT seq FROM sqlite_sequence WHERE name = 'rounds'",
    f"SELECT value FROM facts WHERE name = '{site_info.KEY}'",
)


def back_up(store: Store, target: Path, keys: Keys | None = None) -> None:
    """Copy the database to `target`. With `keys`, make a zip that holds those files too."""
    source = database_file(store, "copies", "pg_dump")
    if not source.is_file():
        raise StoreError(f"There is no database at {source}.")
    if not source.stat().st_size:  # opening it would also discard its log
        raise StoreError(f"The database {source} is empty, so nothing was backed up.")
    if target.resolve() in with_side_files(source):
        raise StoreError("That is the live database. Give the backup another name.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".upcard-") as folder:
            draft = Path(folder, "backup")
            _copy(store, draft)
            new = contents(draft)
            if new.revision is None:
                raise StoreError(f"The database {source} is empty, so nothing was backed up.")
            if target.is_file() and _would_lose_rounds(contents(target), new):
                raise StoreError(
                    f"{target} was left as it is: it holds rounds, and the live database is "
                    "emptier, older or another one. Restore from it, or give the backup a new name."
                )
            (_zipped(draft, new, keys) if keys else draft).replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot back up to {target}: {cause_of(error)}.") from None


def database_file(store: Store, does: str, for_postgres: str) -> Path:
    if not store.is_sqlite:
        raise StoreError(f"This command {does} SQLite. For PostgreSQL, use {for_postgres}.")
    return Path(str(store.url.database)).resolve()


def with_side_files(database: Path) -> list[Path]:
    return [Path(f"{database}{side}") for side in ("", "-wal", "-shm")]


def cause_of(error: Exception) -> object:
    return getattr(error, "strerror", None) or error


def _zipped(database: Path, held: Contents, keys: Keys) -> Path:
    if held.key and held.key not in keys.fingerprints:
        raise StoreError(
            "The secret key does not match this database, so nothing was backed up. Run this "
            "with the site's own settings."
        )
    draft = database.with_suffix(".zip")
    draft.touch(0o600)
    with draft.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.write(database, DATABASE_FILE)
            archive.writestr(CONTENTS_FILE, json.dumps(held._asdict()))
            for name, text in keys.files.items():
                archive.writestr(name, os.fsencode(text))
        file.flush()
        os.fsync(file)  # before it takes the place of the last good backup
    return draft


def _copy(store: Store, draft: Path) -> None:
    draft.touch(0o600)
    with store.reading() as db, closing(sqlite3.connect(draft)) as copy:
        live: Any = db.connection.connection.driver_connection
        live.backup(copy)
        if copy.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise StoreError("The database is damaged, so nothing was backed up.")


def contents(file: Path) -> Contents:
    """Describe either kind of backup."""
    with suppress(BadZipFile, KeyError), ZipFile(file) as archive:
        listed = json.loads(archive.read(CONTENTS_FILE))
        return Contents._make(map(listed.get, Contents._fields))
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
