"""What a database knows about its site, by name."""

from sqlalchemy import select, text

from webapp.store.engine.database import Db, Store
from webapp.store.schema import site_info

DATABASE = "database"  # a random id, which its backups share
KEY = "key"  # the fingerprint of the secret key
ENGINE = "engine"  # the version of the coach that every stored grade is from
HOME = "home"  # where it last ran, as `home` names that; a backup has COPY
COPY = "copy"
RESTORED = "restored"  # when `upcard restore` last put it in place, in nanoseconds
PASSWORD = "password"  # whether its site had one when it last ran: "yes" or "no"
PROBE = "probe"  # written by the health check


def read(db: Db, name: str) -> str | None:
    row = db.row(select(site_info.c.value).where(site_info.c.name == name))
    return str(row.value) if row else None


def write(db: Db, name: str, value: str) -> None:
    db.put(site_info, {"name": name, "value": value})


def home(store: Store, db: Db) -> str:
    """Name where a database is now. If `HOME` says otherwise, it has come from a backup."""
    if store.is_sqlite:
        return "live"
    # Loading a dump makes every table anew, so PostgreSQL's own numbers tell.
    numbers = db.row(
        text("SELECT system_identifier, 'facts'::regclass::oid FROM pg_control_system()")
    )
    return " ".join(map(str, numbers))
