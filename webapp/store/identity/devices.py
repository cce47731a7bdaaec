"""The devices that open each visitor's history."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Text, bindparam, case, exists, null, select

from webapp.store.engine.database import Db
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.identity.ownership import has_ended
from webapp.store.schema import codes, devices, players


class Identity(NamedTuple):
    device: str
    visitor: str  # empty if the device is shut out
    preferences: dict[str, str] | None = None  # None until it has a row: its cookie has them
    used_at: int | None = None
    has_own_coaches: bool = False  # some player does, so their settings must be read

    @property
    def is_listed(self) -> bool:
        return self.used_at is not None


_ASKING = select(bindparam("device", type_=Text).label("id")).subquery("asking")
_ITS_VISITOR = case((devices.c.id.is_(None), _ASKING.c.id), else_=devices.c.visitor)
IDENTITY = select(
    case((has_ended(_ITS_VISITOR), null()), else_=_ITS_VISITOR).label("visitor"),
    *devices.c["preferences", "used_at"],
    exists()
    .where(players.c.visitor == _ITS_VISITOR, players.c.coach.is_not(None))
    .correlate_except(players)
    .label("has_own_coaches"),
).select_from(_ASKING.outerjoin(devices, devices.c.id == _ASKING.c.id))


def identify(db: Db, device: str) -> Identity:
    return identity_in(db.row(IDENTITY, {"device": device}), device)


def visitors_of(db: Db, ids: Iterable[str]) -> dict[str, str]:
    """Give each device's visitor. A device that is shut out is left out."""
    found = (identify(db, device) for device in ids if device)
    return {each.device: each.visitor for each in found if each.visitor}


def identity_in(row: Any, device: str) -> Identity:
    preferences = from_json(row.preferences) if row.preferences else None
    return Identity(device, row.visitor or "", preferences, row.used_at, row.has_own_coaches)


def of_visitor(db: Db, visitor: str) -> Sequence[Any]:
    """List a visitor's devices, the one used last first."""
    theirs = select(devices).where(devices.c.visitor == visitor)
    return db.rows(theirs.order_by(devices.c.used_at.desc(), devices.c.id))


def add(db: Db, device: str, visitor: str, name: str, preferences: Mapping[str, str]) -> None:
    now = int(time.time())
    values = {"id": device, "visitor": visitor, "name": name, "linked_at": now, "used_at": now}
    db.run(devices.insert(), values | {"preferences": to_json(preferences)})


def note_use(db: Db, device: str) -> None:
    is_linked = (devices.c.id == device) & devices.c.visitor.is_not(None)
    db.run(devices.update().where(is_linked).values(used_at=int(time.time())))


def preferences_of(db: Db, visitor: str) -> dict[str, str]:
    row = db.row(select(devices.c.preferences).where(devices.c.visitor == visitor).limit(1))
    return from_json(row.preferences) if row else {}


def save_preferences(db: Db, visitor: str, preferences: Mapping[str, str]) -> None:
    theirs = devices.update().where(devices.c.visitor == visitor)
    db.run(theirs.values(preferences=to_json(preferences)))


def hand_over(db: Db, visitor: str, owner: str) -> None:
    theirs = devices.update().where(devices.c.visitor == visitor)
    db.run(theirs.values(visitor=owner, linked_at=int(time.time())))


def shut_out(db: Db, ids: Sequence[str]) -> None:
    """Shut devices out. Each id stays, so that no copy of its cookie can pass for a new device."""
    db.run(codes.delete().where(codes.c.device.in_(ids)))
    blank = {column.name: None for column in devices.c if not column.primary_key}
    db.run(devices.update().where(devices.c.id.in_(ids)).values(blank))


def shut_out_all(db: Db, visitor: str) -> None:
    """Shut out a visitor's devices. One that was never linked has the visitor's id, and no row."""
    shut_out(db, [device.id for device in of_visitor(db, visitor)])
    if db.row(select(devices.c.id).where(devices.c.id == visitor)) is None:
        db.run(devices.insert(), {"id": visitor})
