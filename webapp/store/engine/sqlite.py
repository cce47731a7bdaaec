"""The SQLite backend.

It has one writer at a time, and checks that its file is still there.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, event
from sqlalchemy.dialects import sqlite

from webapp.store.engine import backend
from webapp.store.errors import StoreError, Unavailable

OLDEST_VERSION = (3, 35)  # the first with RETURNING
_OUTAGES = {
    getattr(sqlite3, f"SQLITE_{name}")
    for name in (
        *("BUSY", "CANTOPEN", "CORRUPT", "FULL", "IOERR", "LOCKED"),
        *("NOMEM", "NOTADB", "PERM", "PROTOCOL", "READONLY"),
    )
}


class Sqlite:
    def __init__(self, url: URL) -> None:
        if sqlite3.sqlite_version_info < OLDEST_VERSION:
            raise StoreError(
                f"Upcard needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
                "Use a newer Python, or set UPCARD_DATABASE_URL to a PostgreSQL database."
            )
        self.file = Path(str(url.database)).absolute()
        self.engine = backend.new_engine(url, timeout=backend.WAIT_SECONDS)
        self.insert = sqlite.insert
        self._one_writer = threading.Lock()
        self._first_found: os.stat_result | None = None
        event.listen(self.engine, "connect", _configure)

    @contextmanager
    def connect(self, patience: float | None) -> Iterator[Connection]:
        # SQLite would go on writing to a deleted file, or make an empty one in its place.
        self._require_the_same_database()
        with self.engine.connect() as connection:
            self._require_the_same_log(connection)
            yield connection

    @contextmanager
    def turn_to_write(self) -> Iterator[None]:
        # SQLite's writers wait by sleeping; a lock hands over at once between our own threads.
        if not self._one_writer.acquire(timeout=backend.WAIT_SECONDS):
            raise Unavailable("database is locked")
        try:
            yield
        finally:
            self._one_writer.release()

    def begin(self, connection: Connection, visitors: Sequence[str]) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def is_outage(self, error: BaseException) -> bool:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        return primary_code in _OUTAGES

    def describe(self, error: BaseException) -> str:
        return str(error).partition("\n")[0]

    def _require_the_same_database(self) -> None:
        found, first = _status(self.file), self._first_found
        if found is None and first is None:
            raise Unavailable(f"there is no database at {self.file}")
        if first is None:
            self._first_found = found if found and found.st_size else None
        elif found is None or not found.st_size or not os.path.samestat(found, first):
            raise Unavailable(
                f"{self.file} was deleted, emptied or replaced while the site ran. "
                "Stop the site and restore a backup."
            )

    def _require_the_same_log(self, connection: Connection) -> None:
        log = f"{self.file}-wal"
        found, first = _status(log), connection.info.get("log")
        if first is None:
            connection.info["log"] = found
        elif found is None or not os.path.samestat(found, first):
            raise Unavailable(
                f"{log} was deleted while the site ran. Stop the site with Ctrl-C or SIGTERM, "
                "which saves the latest moves, and start it again."
            )


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")  # or a deleted history stays in free pages


def _status(file: Path | str) -> os.stat_result | None:
    try:
        return os.stat(file)  # noqa: PTH116
    except OSError:
        return None
