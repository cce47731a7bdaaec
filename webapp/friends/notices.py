"""Telling players what happened to them.

A notice for one device stays until that device next acts. A notice for everyone stays until the
next move at the table.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from webapp.friends.room import Chair, Notice, Room

MOST_NOTICES = 30


def tell(room: Room, notice: Notice) -> Room:
    """Add a notice, in place of any of its kind that the same device has yet to act on."""
    others = (n for n in room.notices if (n.kind, n.device) != (notice.kind, notice.device))
    return replace(room, notices=(*others, notice)[-MOST_NOTICES:])


def tell_all_about(room: Room, kind: str, chairs: Iterable[Chair], move: str = "") -> Room:
    """Tell everyone, and keep a copy for these chairs' own devices, which may not be looking."""
    concerned = list(chairs)
    notice = Notice(kind, tuple(chair.name for chair in concerned), move)
    for device in dict.fromkeys(("", *(chair.device for chair in concerned))):
        room = tell(room, notice._replace(device=device))
    return room


def without_those_for(room: Room, devices: Collection[str]) -> Room:
    return replace(room, notices=tuple(n for n in room.notices if n.device not in devices))


def without_kinds(room: Room, *kinds: str) -> Room:
    return replace(room, notices=tuple(n for n in room.notices if n.kind not in kinds))


def shown_to(room: Room, device: str) -> list[Notice]:
    """List what this device is to read, once each and with no device's id."""
    own = (notice for notice in room.notices if notice.device in ("", device))
    return list(dict.fromkeys(notice._replace(device="") for notice in own))
