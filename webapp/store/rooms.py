"""Rooms, and the devices at each."""

import time
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from webapp.store import shoes
from webapp.store.engine.database import Db
from webapp.store.engine.json_text import to_json
from webapp.store.errors import Conflict
from webapp.store.schema import members, rooms

IDLE_SECONDS = 24 * 3600


class Saved(NamedTuple):
    state: Any
    shoe: str  # the live one's commitment
    dealt: int


_THIS = rooms.c.code == bindparam("of_code")
_ONE = select(rooms).where(_THIS)
_CHANGE = rooms.update().where(_THIS, rooms.c.version == bindparam("seen"))
_VERSIONS = select(rooms.c.code, rooms.c.version)
_CHANGED_SINCE = _VERSIONS.where(rooms.c.updated_at >= bindparam("since"))
_OF_CODES = _VERSIONS.where(rooms.c.code.in_(bindparam("codes", expanding=True)))
_OF_DEVICES = select(rooms).where(
    rooms.c.code.in_(
        select(members.c.code).where(members.c.device.in_(bindparam("devices", expanding=True)))
    )
)


def lock_name(code: str) -> str:
    """Name a room's lock for `Store.writing`. It cannot clash, as no visitor's id has a space."""
    return f"room {code}"


def one(db: Db, code: str) -> Any:
    return db.row(_ONE, {"of_code": code})


def of_devices(db: Db, devices: Collection[str], most: int | None = None) -> Sequence[Any]:
    """List these devices' open rooms, the latest first."""
    latest = _OF_DEVICES.order_by(rooms.c.updated_at.desc()).limit(most)
    return db.rows(latest, {"devices": list(devices)})


def all_open(db: Db) -> Sequence[Any]:
    return db.rows(select(rooms).where(rooms.c.ended.is_(None)))


def naming(db: Db, device: str) -> list[str]:
    """List the codes of the rooms, open or ended, that hold anything of a device's."""
    holds_it = rooms.c.state.contains(to_json(device), autoescape=True)
    return [row.code for row in db.rows(select(rooms.c.code).where(holds_it))]


def versions(db: Db, codes: Sequence[str]) -> dict[str, int]:
    return {row.code: row.version for row in db.rows(_OF_CODES, {"codes": codes})}


def changed_since(db: Db, since: int) -> dict[str, int]:
    return {row.code: row.version for row in db.rows(_CHANGED_SINCE, {"since": since})}


def create(db: Db, code: str, saved: Saved) -> None:
    db.run(rooms.insert(), {"code": code, "version": 1} | _columns(saved))


def update(db: Db, code: str, seen: int, saved: Saved) -> None:
    _next_version(db, code, seen, _columns(saved))


def set_members(db: Db, code: str, devices: Collection[str]) -> None:
    db.run(members.delete().where(members.c.code == code))
    if devices:
        db.run(members.insert(), [{"code": code, "device": device} for device in devices])


def end(db: Db, row: Any, why: str) -> None:
    """End a room, voiding any round in play.

    Its row stays for a while, so that its page can say why.
    """
    _next_version(db, row.code, row.version, {"ended": why, "updated_at": int(time.time())})
    shoes.retire_copies(db, row.shoe, row.dealt)
    set_members(db, row.code, ())


def is_idle(row: Any) -> bool:
    return not row.ended and time.time() - row.updated_at >= IDLE_SECONDS


def idle(db: Db, most: int) -> Sequence[Any]:
    is_old = rooms.c.updated_at <= time.time() - IDLE_SECONDS
    return db.rows(select(rooms).where(is_old, rooms.c.ended.is_(None)).limit(most))


def remove(db: Db, row: Any) -> None:
    end(db, row, "removed")
    db.run(rooms.delete().where(_THIS), {"of_code": row.code})


def remove_ended(db: Db, before: int) -> None:
    db.run(rooms.delete().where(rooms.c.updated_at < before, rooms.c.ended.is_not(None)))


def _next_version(db: Db, code: str, seen: int, values: dict[str, Any]) -> None:
    rows_changed = db.run(_CHANGE, {"of_code": code, "seen": seen, "version": seen + 1} | values)
    if rows_changed == 0:  # another request changed it since this one read it
        raise Conflict


def _columns(saved: Saved) -> dict[str, Any]:
    return saved._asdict() | {"state": to_json(saved.state), "updated_at": int(time.time())}
