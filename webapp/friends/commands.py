"""What a device may ask of a room. Each is carried out, or refused with the reason."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import NamedTuple, Protocol

from webapp.friends import notices, playing, rights, seating
from webapp.friends.room import Chair, Room
from webapp.model.errors import IllegalMove, Refusal, quoted
from webapp.model.money import CHIP, Wager
from webapp.model.reading.names import name_key, shown_name
from webapp.model.record import Move, Seat
from webapp.tables.play import NOT_COUNTING, Counting
from webapp.tables.table import Table
from webapp.words import _

_HOSTS = ("start", "rematch", "shuffle", "skip", "remove", "lock", "unlock", "close")
# These commands mean the same whatever has been played since their page was shown.
_TIMELESS = ("sit", "leave", "remove", "lock", "unlock", "close", "move-here", "take-over")


class Overtaken(Exception):
    """The command was for a moment that has passed."""

    def __init__(self, lost_a_race: bool) -> None:
        self.lost_a_race = lost_a_race


class Asker(NamedTuple):
    device: str
    linked: Collection[str]  # the other devices of the same visitor
    counting: Counting = NOT_COUNTING


class Arguments(Protocol):
    """A command reads its arguments only once it is allowed, so a refusal names the real cause."""

    def step(self) -> str: ...

    def name(self) -> str: ...

    def seat(self) -> int | None: ...

    def who(self) -> str | None:
        """Give the name that the page showed at that seat."""

    def cards(self, field: str) -> tuple[str, ...]: ...

    def bets(self, seats: Mapping[int, Seat], table: Table) -> tuple[dict[int, Wager], str]:
        """Give a wager for each of these seats, and the cut."""

    def open_bet(self, number: int, seat: Seat, table: Table) -> tuple[dict[int, Wager], str]:
        """The same for one seat in a duel."""


def carry_out(room: Room, command: str, asker: Asker, arguments: Arguments) -> Room:
    """Give the room as it is after this command, or the same room if that changes nothing."""
    device = asker.device
    if command not in _TIMELESS:
        _require_current(room, command, arguments.step())
    if command not in rights.moves_for(room, device, asker.linked):
        _refuse_unless_already_so(room, command, asker, arguments)
        return room
    if any(notice.device == device for notice in room.notices):
        room = notices.without_those_for(room, [device])
    if command in _COMMANDS:
        room = _COMMANDS[command](room, asker, arguments)
    else:
        room = _play(room, command, device, arguments)
    return seating.as_host(room, device) if room.is_host(device) else room


def _require_current(room: Room, command: str, step: str) -> None:
    is_race = command in room.info.friends.races
    is_same_round = room.in_round and step.startswith(f"{room.token}.")
    if step != room.step and not (is_race and is_same_round):
        raise Overtaken(lost_a_race=is_race)


def _refuse_unless_already_so(room: Room, command: str, asker: Asker, arguments: Arguments) -> None:
    """Say why a command is not on offer, unless it is only a second tap."""
    is_host, own = room.is_host(asker.device), room.chairs_of(asker.device)
    if command == "sit" and name_key(arguments.name()) not in (name_key(c.name) for c in own):
        seating.require_no_second_stack(room, {asker.device, *asker.linked})
        if room.is_locked:
            raise IllegalMove(_("The host has locked this table."))
        raise IllegalMove(_("All %(most)s seats are taken.", most=room.most_seats))
    if command in (*_HOSTS, *room.info.friends.host_moves) and not is_host:
        raise IllegalMove(_("Only the host can do that."))
    if command in _TIMELESS:
        return
    if not (own or is_host):
        raise IllegalMove(_("This device has no seat here. It can only watch."))
    if room.in_turn and room.in_turn not in own:
        raise IllegalMove(_("It is %(name)s's turn.", name=shown_name(room.in_turn.name)))
    raise IllegalMove(_("%(typed)s is not allowed now.", typed=quoted(command)))


def _chair_meant(among: list[Chair], number: int | None) -> Chair:
    if number is None and len(among) == 1:
        return among[0]
    if number is None:
        raise Refusal(_("Say which of your players it is."))
    for chair in among:
        if chair.number == number:
            return chair
    raise IllegalMove(_("This device cannot do that for seat %(number)s.", number=number))


def _sit(room: Room, asker: Asker, arguments: Arguments) -> Room:
    return seating.sit(room, asker.device, arguments.name(), asker.linked)


def _leave(room: Room, asker: Asker, arguments: Arguments) -> Room:
    own, asked = room.chairs_of(asker.device), arguments.seat()
    return seating.stand_up(room, [chair.number for chair in own if asked in (None, chair.number)])


def _remove(room: Room, __: Asker, arguments: Arguments) -> Room:
    """Remove a player, unless the seat has become somebody else's since the page was shown."""
    chair = room.chair(arguments.seat() or 0)
    if not chair or chair.has_left or arguments.who() not in (None, chair.name):
        return room
    return seating.remove(room, chair)


def _bet(room: Room, asker: Asker, arguments: Arguments) -> Room:
    if chair := room.in_turn:
        return playing.bet(room, *arguments.open_bet(chair.number, chair.seat, room.table))
    seats = {chair.number: chair.seat for chair in room.chairs_of(asker.device)}
    wagers, cut = arguments.bets(seats, room.table)
    return playing.bet(room, wagers, cut, asker.counting)


def _rebuy(room: Room, asker: Asker, arguments: Arguments) -> Room:
    broke = [chair for chair in room.chairs_of(asker.device) if chair.seat.chips < CHIP]
    return playing.rebuy(room, _chair_meant(broke, arguments.seat()))


def _rematch(room: Room, asker: Asker, __: Arguments) -> Room:
    room = playing.rematch(room)
    return room if room.is_host(asker.device) else seating.take_over(room, asker.device)


def _play(room: Room, move: str, device: str, arguments: Arguments) -> Room:
    if move not in room.info.picking.fields:
        return playing.move(room, Move(move))
    cards = arguments.cards(room.info.picking.fields[move])
    if move not in room.info.friends.races:
        return playing.move(room, Move(move, cards))
    racing = [chair for chair in room.chairs_of(device) if chair.number in room.dealt_in]
    cards = tuple(sorted(map(room.info.picking.spell, cards)))
    seat = room.dealt_in.index(_chair_meant(racing, arguments.seat()).number)
    return _race(room, Move(move, cards, seat), room.moves_since(arguments.step()))


def _race(room: Room, claim: Move, since: tuple[Move, ...]) -> Room:
    """Make a claim that others may have beaten. It is too late only if they took its cards."""
    if claim in since:  # a second tap
        return room
    try:
        return playing.move(room, claim)
    except IllegalMove:
        if any(set(claim.cards) & set(later.cards) for later in since):
            raise Overtaken(lost_a_race=True) from None
        raise


_COMMANDS: dict[str, Callable[[Room, Asker, Arguments], Room]] = {
    "sit": _sit,
    "leave": _leave,
    "remove": _remove,
    "bet": _bet,
    "rebuy": _rebuy,
    "deal": lambda room, *__: playing.deal(room),
    "start": lambda room, *__: playing.start(room),
    "rematch": _rematch,
    "skip": lambda room, *__: playing.move_on(room, "skipped"),
    "shuffle": lambda room, *__: playing.with_fresh_shoe(room),
    "lock": lambda room, *__: replace(room, is_locked=True),
    "unlock": lambda room, *__: replace(room, is_locked=False),
    "close": lambda room, *__: replace(room, ended="closed"),
    "move-here": lambda room, asker, __: seating.move_here(room, asker.device, asker.linked),
    "take-over": lambda room, asker, __: seating.take_over(room, asker.device),
}
