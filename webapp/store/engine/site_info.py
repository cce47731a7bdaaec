"""This module stores what a database knows about its site, by name."""

from sqlalchemy import select

from webapp.store.engine.database import Db
from webapp.store.schema import site_info

DATABASE = "database"  # a random id, which its backups share
KEY = "key"  # the fingerprint of the secret key
ENGINE = "engine"  # the version of the coach that every stored grade is from
PROBE = "probe"  # written by the health check


def read(db: Db, name: str) -> str | None:
    row = db.row(select(site_info.c.value).where(site_info.c.name == name))
    return str(row.value) if row else None


def write(db: Db, name: str, value: str) -> None:
    db.put(site_info, {"name": name, "value": value})
