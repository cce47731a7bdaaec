"""One-time codes and recovery keys, by their hashes."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from webapp.store.engine.database import Db
from webapp.store.schema import codes, devices

MOST_UNUSED = 10  # one-time codes of one device
_IS_KEY = codes.c.expires_at.is_(None)


def find(db: Db, digest: str) -> Any:
    """Find a code, with the visitor whose history it opens, or None."""
    joined = select(codes, devices.c.visitor).join(devices, devices.c.id == codes.c.device)
    return db.row(joined.where(codes.c.digest == digest))


def add_code(db: Db, digest: str, device: str, seconds: int) -> None:
    now = int(time.time())
    unused = select(codes.c.digest).where(
        codes.c.device == device, ~_IS_KEY, codes.c.used_by.is_(None)
    )
    oldest = unused.order_by(codes.c.made_at.desc()).offset(MOST_UNUSED - 1).correlate(None)
    db.run(codes.delete().where(codes.c.digest.in_(oldest)))
    values = {"digest": digest, "device": device, "made_at": now, "expires_at": now + seconds}
    db.run(codes.insert(), values)


def spend(db: Db, digest: str, device: str) -> None:
    db.run(codes.update().where(codes.c.digest == digest, ~_IS_KEY).values(used_by=device))


def remove_expired(db: Db, before: int) -> None:
    db.run(codes.delete().where(codes.c.expires_at < before))


def keys(db: Db, visitor: str) -> Sequence[Any]:
    """List a visitor's recovery keys, newest first. There are several only after a merge."""
    return db.rows(select(codes).where(*_keys_of(visitor)).order_by(codes.c.made_at.desc()))


def replace_keys(db: Db, digest: str, device: str, visitor: str) -> None:
    db.run(codes.delete().where(*_keys_of(visitor)))
    db.run(codes.insert(), {"digest": digest, "device": device, "made_at": int(time.time())})


def _keys_of(visitor: str) -> tuple[Any, ...]:
    return _IS_KEY, codes.c.device.in_(select(devices.c.id).where(devices.c.visitor == visitor))
