"""Connections and transactions, the same on SQLite and PostgreSQL."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Dialect,
    Engine,
    Executable,
    create_engine,
    event,
    exc,
    make_url,
)
from sqlalchemy import ClauseElement as Statement

WAIT_SECONDS = 5
Values = Mapping[str, Any]
to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class StoreError(Exception):
    """The store cannot be used. The message is one line, with no password or stored value."""


class Unavailable(StoreError):
    """The database is locked, full or out of reach. It may come back."""


class Conflict(Exception):
    """Another request wrote first. Nothing of this one was kept."""


class Db:
    """One connection, for the store's own functions to use."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.driver: Any = connection.connection.driver_connection

    def rows(self, statement: Executable, values: Values | None = None) -> Sequence[Any]:
        return self.connection.execute(statement, values).all()

    def row(self, statement: Executable, values: Values | None = None) -> Any:
        rows = self.rows(statement, values)
        return rows[0] if rows else None

    def tuples(self, statement: Statement, values: Values) -> Sequence[Any]:
        """As `rows`, without column names and at half the cost."""
        rows: Sequence[Any] = self._on_driver(statement, values).fetchall()
        return rows

    def run(self, statement: Statement, values: Values | None = None) -> int:
        """The number of rows changed."""
        return int(self._on_driver(statement, values or {}).rowcount)

    def _on_driver(self, statement: Statement, values: Values) -> Any:
        # Core builds and compiles every statement. Those on a move's path then go straight to
        # the driver, because Core's bookkeeping per call costs more than SQLite's work.
        sql, order, constants = _compiled(self.connection.dialect, statement, tuple(values))
        bound = {**constants, **values}
        return self.driver.execute(sql, bound if order is None else [bound[n] for n in order])


@lru_cache(maxsize=256)
def _compiled(
    dialect: Dialect, statement: Statement, names: tuple[str, ...]
) -> tuple[str, list[str] | None, Values]:
    compiled: Any = statement.compile(dialect=dialect, column_keys=list(names))
    return compiled.string, compiled.positiontup, compiled.params


class Store:
    def __init__(self, url: str) -> None:
        self.url = _read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(self.url) if self.is_sqlite else _postgres_engine(self.url)
        self._errors: Any = self.engine.dialect.loaded_dbapi
        self._one_writer = threading.Lock()

    @contextmanager
    def reading(self) -> Iterator[Db]:
        try:
            with self.engine.connect() as connection:
                yield Db(connection)
        except (exc.DBAPIError, self._errors.Error) as error:
            cause = getattr(error, "orig", error)
            if isinstance(cause, self._errors.IntegrityError):
                raise Conflict from None
            if isinstance(cause, self._errors.DataError):
                raise
            raise Unavailable(str(cause).strip().partition("\n")[0]) from None
        except exc.TimeoutError:
            raise Unavailable("every connection is busy") from None

    @contextmanager
    def writing(self) -> Iterator[Db]:
        """One transaction: durable when the block ends, or undone if it raises."""
        # SQLite's writers wait by sleeping; a lock hands over at once between our own threads.
        if self.is_sqlite and not self._one_writer.acquire(timeout=WAIT_SECONDS):
            raise Unavailable("database is locked")
        try:
            with self.reading() as db:
                db.driver.execute("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
                try:
                    yield db
                    db.driver.execute("COMMIT")
                except BaseException:
                    with suppress(self._errors.Error):  # a dead connection has nothing to undo
                        db.driver.rollback()
                    raise
        finally:
            if self.is_sqlite:
                self._one_writer.release()

    def close(self) -> None:
        self.engine.dispose()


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


def _engine(url: URL, **options: Any) -> Engine:
    # Transactions are begun by hand, so a read costs no BEGIN and a write locks at once.
    # Parameters are hidden because they include seeds, and errors reach the log.
    return create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_size=8,
        pool_timeout=WAIT_SECONDS,
        pool_use_lifo=True,
        skip_autocommit_rollback=True,
        **options,
    )


def _sqlite_engine(url: URL) -> Engine:
    engine = _engine(url, connect_args={"timeout": WAIT_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")

    return engine


def _postgres_engine(url: URL) -> Engine:
    waits = {
        "connect_timeout": str(WAIT_SECONDS),
        "tcp_user_timeout": str(2000 * WAIT_SECONDS),
        "options": f"-c lock_timeout={WAIT_SECONDS}s",
    }
    try:
        return _engine(url.update_query_dict(waits | dict(url.query)), pool_pre_ping=True)
    except ImportError:
        raise StoreError('PostgreSQL needs its extra: pip install ".[postgres]"') from None
