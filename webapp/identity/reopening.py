"""A database that has come from a backup is made safe before its site opens again."""

import logging

from webapp.config import ConfigError
from webapp.store import Db, Store, challenges, rooms, tables
from webapp.store.engine import site_info
from webapp.tables import lifecycle, repair
from webapp.tables.table import load_tables

_LOCK = "the start"  # in place of a visitor, so that servers which start together take turns
log = logging.getLogger(__name__)


def open_site(store: Store, has_password: bool) -> None:
    with store.writing(_LOCK, patience=None) as db:
        home = site_info.home(store, db)
        if site_info.read(db, site_info.HOME) not in (None, home):
            _require_a_word_on_the_password(db, has_password)
            _retire_live_shoes(db)
        site_info.write(db, site_info.HOME, home)
        note_password(db, has_password)


def note_password(db: Db, has_password: bool) -> None:
    site_info.write(db, site_info.PASSWORD, "yes" if has_password else "no")


def _require_a_word_on_the_password(db: Db, has_password: bool) -> None:
    if site_info.read(db, site_info.PASSWORD) == "yes" and not has_password:
        raise ConfigError(
            "This site was restored from a backup, and it had a password. Set UPCARD_PASSWORD, "
            "or to open it to everyone, run: upcard no-password"
        )


def _retire_live_shoes(db: Db) -> None:
    """Since the backup, their cards may have been dealt and their seeds published."""
    for visitor, game in tables.all_in_use(db):
        for table in load_tables(db, visitor, game):
            if table.key.practice:
                lifecycle.close_table(db, table)
            else:
                repair.void_round(db, table)
    # A room cannot go on: an import of its lost rounds would give its chips two histories.
    for row in rooms.all_open(db):
        rooms.end(db, row, "restored")
    for code in challenges.open_codes(db):
        challenges.close(db, code)
    log.warning("This database is from a backup, so its live shoes were retired.")
