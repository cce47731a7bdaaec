import secrets
import shutil
from pathlib import Path

from webapp.store.engine import site_info
from webapp.store.engine.database import Store
from webapp.store.errors import Unavailable

PATIENCE_SECONDS = 3
ROOM_FOR_A_MOVE = 64 * 1024  # bytes, with its indexes and log


def check_health(store: Store) -> None:
    """Raise StoreError if a move could not be stored.

    Only a write shows a full or read-only disk.
    """
    if store.last_write_failed:
        # A small write may still fit where a move does not.
        _write_probe(store, secrets.token_urlsafe(ROOM_FOR_A_MOVE))
        store.last_write_failed = False
    _write_probe(store, secrets.token_hex(4))
    if store.is_sqlite:
        folder = Path(str(store.url.database)).resolve().parent
        if shutil.disk_usage(folder).free < ROOM_FOR_A_MOVE:
            raise Unavailable("the disk is full")


def _write_probe(store: Store, value: str) -> None:
    with store.writing(patience=PATIENCE_SECONDS) as db:
        site_info.write(db, site_info.PROBE, value)
