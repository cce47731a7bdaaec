"""Sitting down at a room, and standing up.

Each function returns the changed room.
"""

import time
from collections.abc import Collection
from dataclasses import replace

from webapp.friends import notices, playing
from webapp.friends.room import MOST_AWAY, Chair, Notice, Room
from webapp.model.errors import Refusal, Unreadable
from webapp.model.reading.names import name_key, shown_name
from webapp.model.record import Seat
from webapp.tables.lifecycle import new_step
from webapp.words import _


def sit(room: Room, device: str, name: str, linked: Collection[str] = ()) -> Room:
    """Seat a player, with their chips if they have sat here before.

    A player who sits down in mid-round is dealt in from the next round.
    """
    if not name:
        raise Unreadable(_("Type your name."))
    for chair in room.chairs if room.in_round else room.present:
        if name_key(chair.name) == name_key(name):
            if chair.device != device and not (chair.has_left and chair.device in linked):
                raise Refusal(
                    _(
                        "%(name)s is already at this table. Pick another name.",
                        name=shown_name(chair.name),
                    )
                )
            # This is a second tap, or a return to cards that are still on the felt.
            return _hosted(room.with_chair(replace(chair, device=device, has_left=False)), device)
    if not room.in_round and len(room.present) < len(room.chairs):
        room = playing.cleared(room)
    if len(room.chairs) >= room.most_seats:
        raise Refusal(_("All %(most)s seats are taken.", most=room.most_seats))
    own_devices = {device, *linked}
    before = [
        c for c in room.away if c.device in own_devices and name_key(c.name) == name_key(name)
    ]
    chair = before[-1] if before else _new_chair(room, device, name, linked)
    chair = replace(chair, number=room.free_number, device=device, has_left=False)
    room = room.with_chair(chair)
    room = replace(room, away=tuple(each for each in room.away if each not in before))
    if not room.may_win(chair):
        room = notices.tell(room, Notice("late", (chair.name,), device=device))
    room = _hosted(room, device)
    return room if room.in_round else playing.with_enough_cards(room)


def remove(room: Room, chair: Chair) -> Room:
    """Stand a player up because the host asked for it, and tell them."""
    room = stand_up(room, [chair.number])
    return notices.tell(room, Notice("removed", (chair.name,), device=chair.device))


def stand_up(room: Room, numbers: Collection[int]) -> Room:
    """Stand these chairs up.

    Their cards are played out, and a host with no seat left is replaced.
    """
    leaving = [chair for chair in room.present if chair.number in numbers]
    for chair in leaving:
        room = room.with_chair(replace(chair, has_left=True, wager=None, cut=""))
    if any(chair.device == room.host for chair in leaving) and not room.chairs_of(room.host):
        room = _with_next_host(room)
    if any(chair.number in room.dealt_in for chair in leaving) and not room.in_round:
        room = playing.cleared(room)
    return playing.go_on(room.without_leavers(unless=room.dealt_in))


def forget(room: Room, devices: Collection[str]) -> Room:
    """Remove devices that were unlinked or deleted, so that nothing more is written for them."""
    numbers = [chair.number for chair in room.chairs if chair.device in devices]

    def without_them(chairs: tuple[Chair, ...]) -> tuple[Chair, ...]:
        return tuple(replace(c, device="") if c.device in devices else c for c in chairs)

    room = replace(
        notices.without_those_for(room, devices),
        chairs=without_them(room.chairs),
        finalists=without_them(room.finalists),
        away=tuple(chair for chair in room.away if chair.device not in devices),
    )
    if room.ended:
        return replace(room, host="") if room.host in devices else room
    room = stand_up(room, numbers)
    return _with_next_host(room) if room.host in devices else room


def rename(room: Room, devices: Collection[str], old: str, new: str) -> Room:
    """Give a new name to the chairs of these devices that have the old one."""
    everyone = (*room.chairs, *room.away, *room.finalists)
    own = [c for c in everyone if c.device in devices and name_key(c.name) == name_key(old)]
    if not own:
        return room
    if any(name_key(c.name) == name_key(new) and c not in own for c in (*room.chairs, *room.away)):
        raise Refusal(
            _(
                "%(old)s is at an open table that has a %(new)s too. Close that table first.",
                old=shown_name(old),
                new=shown_name(new),
            )
        )

    def renamed(chairs: tuple[Chair, ...]) -> tuple[Chair, ...]:
        return tuple(replace(c, seat=c.seat._replace(name=new)) if c in own else c for c in chairs)

    on_the_felt = (s._replace(name=new) if s.name == own[0].name else s for s in room.record.seats)
    return replace(
        room,
        chairs=renamed(room.chairs),
        away=renamed(room.away),
        finalists=renamed(room.finalists),
        record=room.record._replace(seats=tuple(on_the_felt)),
    )


def move_here(room: Room, device: str, linked: Collection[str]) -> Room:
    """Move a visitor's seats from their linked devices to this one."""
    for chair in room.present:
        if chair.device in linked:
            room = room.with_chair(replace(chair, device=device))
    return as_host(room, device) if room.host in linked else room


def take_over(room: Room, device: str) -> Room:
    """Make this device the host in place of an absent one, who is told."""
    notice = Notice("taken-over", (room.chairs_of(device)[0].name,), device=room.host)
    return notices.tell(as_host(notices.without_kinds(room, "host"), device), notice)


def as_host(room: Room, device: str) -> Room:
    return replace(room, host=device, host_acted_at=time.time())


def _new_chair(room: Room, device: str, name: str, linked: Collection[str]) -> Chair:
    require_no_second_stack(room, {device, *linked})
    if len(room.away) >= MOST_AWAY:
        raise Refusal(
            _(
                "This table keeps the chips of %(most)s players who have left, and seats nobody "
                "new. Open another table.",
                most=MOST_AWAY,
            )
        )
    return Chair(room.free_number, device, Seat(name, chips=room.buy_in), new_step())


def require_no_second_stack(room: Room, own_devices: Collection[str]) -> None:
    """Refuse a new seat, with its fresh chips, to someone who has played in the match."""
    if played := room.played_as(own_devices):
        raise Refusal(
            _(
                "You have played this match as %(name)s, so you cannot add a seat. A new name can "
                "sit down once it is over.",
                name=shown_name(played[0].name),
            )
        )


def _with_next_host(room: Room) -> Room:
    """Choose the next host. An empty room has none, and is unlocked, until someone sits down."""
    if room.present:
        return _made_host(room, room.present[0].device)
    return replace(notices.without_kinds(room, "host"), host="", is_locked=False)


def _hosted(room: Room, device: str) -> Room:
    return room if room.host else _made_host(room, device)


def _made_host(room: Room, device: str) -> Room:
    room = notices.without_kinds(as_host(room, device), "host", "taken-over")
    return notices.tell(room, Notice("host", device=device))
