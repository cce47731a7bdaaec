"""Connections and transactions that work alike on SQLite and PostgreSQL."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Executable, Table, exc, make_url

from webapp.store.engine import running
from webapp.store.engine.backend import WAIT_SECONDS, Backend
from webapp.store.engine.postgres import Postgres
from webapp.store.engine.sqlite import Sqlite
from webapp.store.errors import Fault, StoreError, Unavailable

PATIENCE_SECONDS = WAIT_SECONDS + 1  # long enough to hear that a lock was not granted
Values = Mapping[str, Any]


class Db:
    """One connection, for the store's own functions to use."""

    def __init__(self, connection: Connection, backend: Backend) -> None:
        self.connection = connection
        self._backend = backend

    def rows(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> Sequence[Any]:
        return self.connection.execute(statement, values).all()

    def row(self, statement: Executable, values: Values | None = None) -> Any:
        return self.connection.execute(statement, values).first()

    def run(self, statement: Executable, values: Values | Sequence[Values] | None = None) -> int:
        """Run a statement, and give the number of rows that it changed."""
        return self.connection.execute(statement, values).rowcount

    def put(self, table: Table, values: Values, keeping: Sequence[str] = ()) -> None:
        """Insert a row, or change the one that has its key, but for the columns in `keeping`."""
        insert = self._backend.insert(table).values(values)
        changes = {name: value for name, value in values.items() if name not in keeping}
        self.run(insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes))


class Store:
    def __init__(self, url: str) -> None:
        self.url = _read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        try:
            self.backend: Backend = Sqlite(self.url) if self.is_sqlite else Postgres(self.url)
        except (exc.ArgumentError, ValueError):
            options = ", ".join(self.url.query) or "its address"
            raise StoreError(f"UPCARD_DATABASE_URL has a bad value: check {options}.") from None
        self.last_write_failed = False
        self._announcement: sqlite3.Connection | None = None
        self.note_outage()  # until now, this process served nobody

    def note_outage(self) -> None:
        """Note that play could not reach the store just now, so that no clock counts that time."""
        self.reachable_since = int(time.time())

    @contextmanager
    def reading(self, patience: float | None = PATIENCE_SECONDS) -> Iterator[Db]:
        try:
            with self.backend.connect(patience) as connection:
                yield Db(connection, self.backend)
        except exc.DBAPIError as error:
            cause = error.orig or error
            failure = Unavailable if self.backend.is_outage(cause) else Fault
            if failure is Unavailable:
                self.note_outage()
            said = failure(self.backend.describe(cause))
            raise said.with_traceback(error.__traceback__) from None
        except (exc.TimeoutError, exc.DisconnectionError):
            self.note_outage()
            raise Unavailable("no connection is to be had") from None

    @contextmanager
    def writing(self, *visitors: str, patience: float | None = PATIENCE_SECONDS) -> Iterator[Db]:
        """Run one transaction. It is durable when the block ends, and undone if the block raises.

        Name every visitor whose rows it writes. A visitor's transactions take turns, so what one
        reads of those rows stays true until it ends.
        """
        try:
            with self.backend.turn_to_write(), self.reading(patience) as db:
                try:
                    self.backend.begin(db.connection, visitors)
                    yield db
                    db.connection.exec_driver_sql("COMMIT")
                except BaseException:
                    with suppress(exc.SQLAlchemyError):  # the failure may have undone it already
                        db.connection.exec_driver_sql("ROLLBACK")
                    raise
        except Unavailable:
            self.last_write_failed = True
            self.note_outage()
            raise

    def announce_site(self) -> None:
        """Say that a site runs on this store until it is closed, so that no restore replaces it."""
        if self.is_sqlite:
            self._announcement = running.announce(Path(str(self.url.database)))

    def disconnect(self) -> None:
        self.backend.engine.dispose()

    def close(self) -> None:
        self.disconnect()
        if self._announcement:
            self._announcement.close()


def _read_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (exc.ArgumentError, ValueError):
        raise StoreError("UPCARD_DATABASE_URL is not a database address.") from None
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError("UPCARD_DATABASE_URL must be sqlite:///FILE or postgresql://HOST/NAME.")
    return url
