"""How a command finds out whether the site is running on a SQLite database.

Each of the site's processes reads an empty database that lies beside the real one, for as long as
it lives. SQLite's locks work on every platform, and end with their process, however it ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from webapp.store.errors import StoreError


def announce(database: Path) -> sqlite3.Connection | None:
    """Say that the site is running, until the connection that this gives is closed."""
    try:
        connection = _connect(_lock_file(database))
        connection.executescript("BEGIN; SELECT * FROM sqlite_master")
    except sqlite3.Error as error:
        if _is_locked(error):
            raise StoreError("A backup is being restored. Start the site after that.") from None
        return None  # the database itself cannot be used then, and its error says why
    return connection


@contextmanager
def while_stopped(database: Path) -> Iterator[None]:
    """Keep the site from starting. Raise StoreError if it is running."""
    with ExitStack() as held:
        _lock(held.enter_context(closing(_connect(_lock_file(database)))))
        yield


def _lock(connection: sqlite3.Connection) -> None:
    try:
        connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if _is_locked(error):  # any other error is damage, which is why there is a restore
            raise StoreError("The site is running on this database. Stop it first.") from None


def _lock_file(database: Path) -> Path:
    return database.resolve().with_name(f"{database.name}-running")


def _connect(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(file, timeout=0.2, isolation_level=None, check_same_thread=False)


def _is_locked(error: sqlite3.Error) -> bool:
    return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
