"""What the store needs from a kind of database, such as `sqlite` or `postgres`."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from sqlalchemy import URL, Connection, Engine, create_engine

WAIT_SECONDS = 5  # for a lock or a connection


class Backend(Protocol):
    engine: Engine
    insert: Callable[..., Any]  # the dialect's own, which has ON CONFLICT

    def connect(self, patience: float | None) -> AbstractContextManager[Connection]:
        """Connect to the database, if it is still there.

        Holding on beyond `patience` cuts it off.
        """

    def turn_to_write(self) -> AbstractContextManager[object]:
        """Give the lock that is held around a transaction and its connection."""

    def begin(self, connection: Connection, visitors: Sequence[str]) -> None:
        """Begin a transaction, in which nobody else writes these visitors' rows."""

    def is_outage(self, error: BaseException) -> bool: ...

    def describe(self, error: BaseException) -> str:
        """Give the driver's error in one line, with no stored value in it."""


def new_engine(url: URL, **connect_args: Any) -> Engine:
    # Transactions are begun by `Backend.begin`, so a read costs no BEGIN and a write locks at once.
    # Parameters are hidden because they include seeds, and errors reach the log.
    return create_engine(
        url,
        connect_args=connect_args,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_size=8,
        max_overflow=4,
        pool_timeout=WAIT_SECONDS,
        pool_use_lifo=True,
        skip_autocommit_rollback=True,
    )
