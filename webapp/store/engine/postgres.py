"""The PostgreSQL backend. No state outlasts a transaction, so it works through a pooler."""

import selectors
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from hashlib import sha256
from typing import Any

from sqlalchemy import URL, Connection, event, exc, text
from sqlalchemy.dialects import postgresql

from webapp.store.engine import backend
from webapp.store.engine.watchdog import Watchdog
from webapp.store.errors import StoreError

# These SQLSTATE classes mean an outage: connection, read-only, login, no such database, resources,
# lock timeout, shutdown, system and corruption.
_OUTAGES = ("08", "25006", "28", "3D", "53", "55P03", "57", "58", "XX")
_BAD_DATA = "22"  # its messages quote the value
# Under a stricter default, a transaction would not see what was committed while it waited its turn.
_BEGIN = f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '{backend.WAIT_SECONDS}s'"
_LOCK = text("SELECT pg_advisory_xact_lock(:number)")


class Postgres:
    def __init__(self, url: URL) -> None:
        defaults = {
            "connect_timeout": str(backend.WAIT_SECONDS),
            "keepalives_idle": "60",
            "client_encoding": "utf8",
        }
        try:
            self.engine = backend.new_engine(
                url.update_query_dict(defaults | dict(url.query)), prepare_threshold=None
            )
        except ImportError:
            raise StoreError('PostgreSQL needs its extra: pip install ".[postgres]"') from None
        self.insert = postgresql.insert
        self._watchdog = Watchdog()
        event.listen(self.engine, "connect", self._watch_first_queries, insert=True)
        event.listen(self.engine, "checkout", _refuse_if_closed)
        for event_name in ("checkin", "close"):
            event.listen(self.engine, event_name, self._stop_watching)

    @contextmanager
    def connect(self, patience: float | None) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            driver: Any = connection.connection.driver_connection
            if patience is None:
                self._watchdog.release(driver)
            else:
                self._watchdog.watch(driver, driver.fileno(), patience)
            yield connection

    def turn_to_write(self) -> AbstractContextManager[object]:
        return nullcontext()

    def begin(self, connection: Connection, visitors: Sequence[str]) -> None:
        connection.exec_driver_sql(_BEGIN)
        # Lock before any row, and in rising order, so that no two transactions wait for each other.
        for number in sorted(set(map(_lock_number, visitors))):
            connection.execute(_LOCK, {"number": number})

    def is_outage(self, error: BaseException) -> bool:
        if state := getattr(error, "sqlstate", None):
            return bool(state.startswith(_OUTAGES))
        driver = self.engine.dialect.loaded_dbapi
        return isinstance(error, driver.OperationalError | driver.InterfaceError)

    def describe(self, error: BaseException) -> str:
        if (getattr(error, "sqlstate", None) or "").startswith(_BAD_DATA):
            return type(error).__name__
        return str(error).strip().partition("\n")[0]

    def _watch_first_queries(self, driver: Any, _: object) -> None:
        self._watchdog.watch(driver, driver.fileno(), backend.WAIT_SECONDS)

    def _stop_watching(self, driver: Any, _: object) -> None:
        self._watchdog.release(driver)


def _refuse_if_closed(driver: Any, *_: object) -> None:
    """Refuse an idle connection with something to read, which means that its server closed it."""
    with selectors.DefaultSelector() as selector:
        selector.register(driver.fileno(), selectors.EVENT_READ)
        if selector.select(timeout=0):
            raise exc.DisconnectionError  # the pool then opens another


def _lock_number(visitor: str) -> int:
    return int.from_bytes(sha256(visitor.encode()).digest()[:8], signed=True)
