"""Every change to a room goes through this module: read it, work out the change, and commit once.

If another request commits first, the change is worked out again on what that one left.
"""

import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from webapp.friends import duel, playing, recording, rivals, seating, standings
from webapp.friends.room import Room, as_data, room_in
from webapp.model.choices import Choices
from webapp.model.commitment import commitment
from webapp.model.duel import Duel
from webapp.model.errors import IllegalMove, Refusal
from webapp.model.record import USUAL_PENETRATION, Record
from webapp.store import Conflict, Db, Store, rooms, shoes
from webapp.store.identity import devices
from webapp.tables import dealing
from webapp.tables.lifecycle import new_step
from webapp.words import _

TRIES = 20  # a try fails only if another request succeeds, and a room has at most seven seats
Change = Callable[[Room], Room]


class NoRoom(LookupError):
    """No room ever had this code, or it ended long ago."""


class RoomOptions(NamedTuple):
    game: str
    rules: Choices
    rounds: int
    clock: int
    names: Sequence[str]
    starts_at_once: bool
    has_rivals: bool = False
    penetration: int = USUAL_PENETRATION
    duel: Duel | None = None
    swaps_seats: bool = False  # of a duel


def open_room(store: Store, code: str, device: str, options: RoomOptions) -> None:
    """Open a room, unless one with this code exists already."""
    record, seed = (
        Record((), options.rules.text, penetration=options.penetration),
        dealing.new_seed(),
    )
    room = Room(
        code,
        options.game,
        options.rounds,
        options.clock,
        device,
        time.time(),
        seed,
        new_step(),
        record,
        is_one_screen=options.starts_at_once and options.rounds > 0,
        rivals=rivals.fresh_rivals() if options.has_rivals else (),
        duel=options.duel,
    )
    if options.duel and options.duel.level:
        room = replace(room, rivals=(duel.computer(options.duel.level),))
    for name in options.names:
        room = seating.sit(room, device, name)
    if options.swaps_seats:
        room = duel.with_seats_swapped(room)
    if options.starts_at_once:
        room = playing.start(room)
    with _writing(store, code, room.members) as (db, visitors):
        _require_histories(room.members, visitors)
        if not rooms.one(db, code):
            rooms.create(db, code, _saved(room))
            rooms.set_members(db, code, room.members)


def load(store: Store, code: str) -> Room:
    """Load a room. There is no scheduler, so if its clock has run out, this acts on it."""
    for __ in range(TRIES):
        row = _row(store, code)
        room = room_in(row)
        with suppress(Conflict):
            if rooms.is_idle(row):
                return _end(store, row, "idle")
            due = room if room.ended else playing.what_is_due(room, store.reachable_since)
            return room if due is room else _commit(store, room, due)
    raise Conflict


def change(store: Store, code: str, wanted: Change) -> Room:
    for __ in range(TRIES):
        before = load(store, code)
        after = before if before.ended else wanted(before)
        if after is before:
            return before
        with suppress(Conflict):
            if after.ended:
                return _end(store, _row(store, code), after.ended)
            return _commit(store, before, after)
    raise Conflict


def rooms_of(store: Store, own_devices: Collection[str], most: int | None = None) -> list[Room]:
    with store.reading() as db:
        rows = rooms.of_devices(db, own_devices, most)
    return [room_in(row) for row in rows if not rooms.is_idle(row)]


def rename_everywhere(store: Store, own_devices: Collection[str], old: str, new: str) -> None:
    """A chair finds its player by name, so it must follow when they get another."""
    for room in rooms_of(store, own_devices):
        with suppress(NoRoom, Refusal):  # a friend there has that name, so the old one stays
            change(store, room.code, lambda now: seating.rename(now, own_devices, old, new))


def require_name_free(store: Store, own_devices: Collection[str], old: str, new: str) -> None:
    for room in rooms_of(store, own_devices):
        seating.rename(room, own_devices, old, new)


def forget_everywhere(store: Store, own_devices: Collection[str]) -> None:
    """Take these devices out of every room. A room that is then nobody's is removed."""
    with store.reading() as db:
        codes = {code for device in own_devices for code in rooms.naming(db, device)}
    for code in codes:
        with suppress(NoRoom):
            change(store, code, lambda room: seating.forget(room, own_devices))
        with store.writing(rooms.lock_name(code)) as db:
            _tidy(db, rooms.one(db, code), own_devices)


def _tidy(db: Db, row: Any, own_devices: Collection[str]) -> None:
    if row is None:
        return
    room = seating.forget(room_in(row), own_devices) if row.ended else room_in(row)
    if room.is_nobodys:
        rooms.remove(db, row)
    elif row.ended:  # `change` leaves such a room alone
        rooms.update(db, row.code, row.version, _saved(room))


def _row(store: Store, code: str) -> Any:
    with store.reading() as db:
        row = rooms.one(db, code)
    if row is None:
        raise NoRoom
    return row


def _end(store: Store, row: Any, why: str) -> Room:
    with store.writing(rooms.lock_name(row.code)) as db:
        rooms.end(db, row, why)
    return replace(room_in(row), ended=why, version=row.version + 1)


def _commit(store: Store, before: Room, after: Room) -> Room:
    ended, newcomers = after.just_ended, after.members - before.members
    written_for = newcomers | (recording.devices_of(ended) if ended else set())
    is_just_over = after.phase == "over" != before.phase
    match, chairs = standings.as_match(after) if is_just_over else (None, {})
    written_for |= {chair.device for chair in chairs.values()}
    with _writing(store, after.code, written_for) as (db, visitors):
        _require_histories(newcomers, visitors)
        rooms.update(db, after.code, before.version, _saved(after))
        if after.members != before.members:
            rooms.set_members(db, after.code, after.members)
        if ended:
            recording.save(db, ended, visitors)
        if match:
            recording.save_match(db, match, chairs, visitors)
        for shoe in after.retired:
            if shoe not in before.retired:
                shoes.retire_copies(db, commitment(shoe["seed"]), shoe["dealt"])
    return replace(after, version=before.version + 1, just_ended=None)


@contextmanager
def _writing(
    store: Store, code: str, concerned: Collection[str]
) -> Iterator[tuple[Db, Mapping[str, str]]]:
    """Lock a room and these devices' visitors, and give the visitor of each that still has one."""
    visitors = {}
    if concerned:
        with store.reading() as db:
            visitors = devices.visitors_of(db, concerned)
    with store.writing(rooms.lock_name(code), *visitors.values()) as db:
        if devices.visitors_of(db, visitors) != visitors:  # merged or deleted meanwhile
            raise Conflict
        yield db, visitors


def _require_histories(newcomers: Collection[str], visitors: Mapping[str, str]) -> None:
    """Refuse a newcomer whose device was just shut out, since nothing would stand it up again."""
    if not set(newcomers) <= set(visitors):
        raise IllegalMove(
            _("This browser has just been unlinked, or its history deleted. Try again.")
        )


def _saved(room: Room) -> rooms.Saved:
    return rooms.Saved(as_data(room), room.shoe.commitment, room.record.position)
