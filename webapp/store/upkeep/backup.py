"""A copy of a SQLite database. It replaces only an earlier backup of the same one."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from webapp.store.engine import site_info
from webapp.store.engine.database import Store
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.errors import StoreError

DATABASE_FILE, CONTENTS_FILE = "upcard.sqlite3", "contents.json"  # in a complete backup


class Contents(NamedTuple):
    """What a database file of any release holds.

    A field is None if the file does not have it.
    """

    revision: str | None
    database: str | None
    newest_round: int | None
    last_id_given: int | None
    first_shoe: str | None  # a few digits of its seed, by which release 1.0's is known
    key: str | None  # its fingerprint
    restored: str | None
    password: str | None


class Keys(NamedTuple):
    """The keys that open the site's cookies, as a data folder would hold them."""

    files: dict[str, str]  # each file's text, by its name
    fingerprints: list[str]


_CONTENTS = (
    "SELECT version_num FROM alembic_version",
    f"SELECT value FROM facts WHERE name = '{site_info.DATABASE}'",
    "SELECT max(id) FROM rounds",
    "SELECT seq FROM sqlite_sequence WHERE name = 'rounds'",
    "SELECT substr(seed, 1, 12) FROM shoes ORDER BY id LIMIT 1",
    *(
        f"SELECT value FROM facts WHERE name = '{name}'"
        for name in (site_info.KEY, site_info.RESTORED, site_info.PASSWORD)
    ),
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
            if reason := _reason_to_keep(target, new, is_complete=bool(keys)):
                raise StoreError(
                    f"{target} was left as it is: {reason}. Give the backup a new name."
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
            archive.writestr(CONTENTS_FILE, to_json(held._asdict()))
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
        # Whichever way it is put back, its site then knows that it was.
        if _answer(copy, "SELECT 1 FROM facts"):
            with copy:
                copy.execute("REPLACE INTO facts VALUES (?, ?)", (site_info.HOME, site_info.COPY))


def contents(file: Path) -> Contents:
    """Describe either kind of backup."""
    with suppress(BadZipFile, KeyError, ValueError, AttributeError), ZipFile(file) as archive:
        listed = from_json(archive.read(CONTENTS_FILE))
        return Contents._make(map(listed.get, Contents._fields))
    with closing(sqlite3.connect(read_only_address(file.resolve()), uri=True)) as connection:
        return Contents(*(_answer(connection, question) for question in _CONTENTS))


def read_only_address(file: PurePath) -> str:
    """Name a database so that reading it makes no side files.

    Slashes are quoted too, or SQLite would take a network path's server for a host, and refuse it.
    """
    return f"file:{quote(os.fsencode(file), safe='')}?immutable=1"


def _answer(connection: sqlite3.Connection, question: str) -> Any:
    with suppress(sqlite3.DatabaseError):
        for row in connection.execute(question):
            return row[0]
    return None


def _reason_to_keep(target: Path, new: Contents, is_complete: bool) -> str:
    """Say why a file must not be replaced by this backup, if it must not."""
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return ""
    if not target.is_file() or (old := contents(target)).revision is None:
        return "it is not a backup of Upcard, or it is damaged"
    is_ours = old.database == new.database if old.database else old.first_shoe == new.first_shoe
    if not is_ours:
        return "it is another site's backup"
    if is_zipfile(target) and not is_complete:
        return "it holds the secret key, which a backup has only with --complete"
    if is_complete and not is_zipfile(target):
        return "it is a plain backup, and this one is complete"
    # A host who restores has chosen to go back, so the backups from before that may go in turn.
    if int(new.restored or 0) > int(old.restored or 0) or old.newest_round is None:
        return ""
    if new.newest_round is None or (new.last_id_given or new.newest_round) < old.newest_round:
        return "it holds rounds, and the live database is emptier or older"
    return ""
