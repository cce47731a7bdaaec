"""A long file is read through the temporary folder, which may be full."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from webapp.words import _


class NoSpace(Exception):
    """Nothing is wrong with the file, which may be tried again."""

    message = _(
        "The temporary folder of the machine that reads the file is full, or cannot be written. "
        "Try again once there is space in it."
    )

    def __str__(self) -> str:
        return str(self.message)


@contextmanager
def needing_space() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NoSpace from error


@contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect("")) as scratch:  # with no name, a temporary file
            yield scratch
    except sqlite3.OperationalError as error:
        raise NoSpace from error
