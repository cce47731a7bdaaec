"""A form at a table with friends, as the change that it asks of the room."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from werkzeug.datastructures import MultiDict

from webapp.friends import notices, playing, rights, seating
from webapp.friends.room import Chair, Room
from webapp.model.errors import IllegalMove, Refusal, quoted
from webapp.model.money import CHIP, check_bet, read_bet
from webapp.model.reading.names import name_key, read_name
from webapp.model.record import Move
from webapp.model.shoe import check_cut
from webapp.web.http.fields import FormErrors, about, whole_number
from webapp.web.table.form import read_picks

_HOSTS = ("start", "rematch", "shuffle", "skip", "remove", "lock", "unlock", "close", "resign")
# These mean the same whatever has been played since their page was shown.
_TIMELESS = ("sit", "leave", "remove", "lock", "unlock", "close", "move-here", "take-over")


class Overtaken(Exception):
    """The form was for a moment that has passed, so nothing is done. It names the note to show."""


@dataclass(frozen=True)
class Request:
    fields: MultiDict[str, str]
    device: str
    linked: Collection[str]
    uses_indices: bool = False

    def __call__(self, room: Room) -> Room:
        name = self.move_at(room)
        if name not in _TIMELESS:
            self._require_current(room, name)
        if name not in rights.moves_for(room, self.device, self.linked):
            return self._already_so(room, name)
        after = _CHANGES.get(name, Request._play)(self, self._having_read_its_notices(room))
        return seating.as_host(after, self.device) if after.is_host(self.device) else after

    def move_at(self, room: Room) -> str:
        """Enter in a field presses no button, and means whatever that field is for."""
        if "entered" not in self.fields:
            return self.fields.get("move", "")
        return next(iter(room.info.card_fields), "") if room.in_round else "bet"

    def _having_read_its_notices(self, room: Room) -> Room:
        has_some = any(notice.device == self.device for notice in room.notices)
        return notices.without_those_for(room, [self.device]) if has_some else room

    def _require_current(self, room: Room, name: str) -> None:
        step = self.fields.get("step", "")
        is_race = room.in_round and not room.to_act and name in room.info.card_fields
        if step != room.step and not (is_race and step.startswith(f"{room.token}.")):
            raise Overtaken("too-late" if name == "claim" else "moved-on")

    def _already_so(self, room: Room, name: str) -> Room:
        """A second tap changes nothing. Anything else is refused, with the reason."""
        is_host, own = room.is_host(self.device), room.chairs_of(self.device)
        typed = name_key(read_name(self.fields.get("name", ""))) if name == "sit" else None
        is_seated = any(name_key(chair.name) == typed for chair in own)
        if name == "sit" and not is_seated:
            full = f"All {room.most_seats} seats are taken."
            raise IllegalMove("The host has locked this table." if room.is_locked else full)
        if name in _HOSTS and not is_host:
            raise IllegalMove("Only the host can do that.")
        if name in _TIMELESS:
            return room
        if not (own or is_host):
            raise IllegalMove("This device has no seat here. It can only watch.")
        if room.to_act and room.to_act not in own:
            raise IllegalMove(f"It is {room.to_act.name}'s turn.")
        raise IllegalMove(f"{quoted(name)} is not allowed now.")

    def _own(self, room: Room, among: list[Chair]) -> Chair:
        number = whole_number(self.fields, "seat")
        if number is None and len(among) == 1:
            return among[0]
        if number is None:
            raise Refusal("Say which of your players it is.")
        if (chair := room.chair(number)) not in among or not chair:
            raise IllegalMove(f"This device cannot do that for seat {number}.")
        return chair

    def _sit(self, room: Room) -> Room:
        with about("name"):
            name = read_name(self.fields.get("name", ""))
            return seating.sit(room, self.device, name, self.linked)

    def _leave(self, room: Room) -> Room:
        own, asked = room.chairs_of(self.device), whole_number(self.fields, "seat")
        return seating.stand_up(room, [c.number for c in own if asked in (None, c.number)])

    def _remove(self, room: Room) -> Room:
        """The name too, if the form has it: by now the seat may be somebody else's."""
        chair = room.chair(whole_number(self.fields, "seat") or 0)
        if not chair or chair.has_left or self.fields.get("who", chair.name) != chair.name:
            return room
        return seating.remove(room, chair)

    def _bet(self, room: Room) -> Room:
        own, errors, wagers = room.chairs_of(self.device), FormErrors(), {}
        names = {f"bet-{chair.number}": chair for chair in own}
        if foreign := [f for f in self.fields if re.fullmatch(r"bet-\d+", f) and f not in names]:
            raise IllegalMove(f"This device cannot bet for seat {foreign[0][4:6]}.")
        for field, chair in names.items():
            with errors.about(field):
                typed = self.fields.get(field)
                wagers[chair.number] = chair.seat.next_bet if typed is None else read_bet(typed)
                check_bet(wagers[chair.number], chair.seat.chips)
        cut = self.fields.get("cut", "") if room.table.may_cut else ""
        with errors.about("cut"):
            check_cut(cut)
        errors.check()
        return playing.bet(room, wagers, cut, self.uses_indices)

    def _rebuy(self, room: Room) -> Room:
        broke = [chair for chair in room.chairs_of(self.device) if chair.seat.chips < CHIP]
        return playing.rebuy(room, self._own(room, broke))

    def _play(self, room: Room) -> Room:
        name = self.move_at(room)
        if name not in room.info.card_fields:
            return playing.move(room, Move(name))
        cards = read_picks(self.fields, room.info.card_fields[name])
        if room.to_act:
            return playing.move(room, Move(name, cards))
        racing = [chair for chair in room.chairs_of(self.device) if chair.number in room.dealt_in]
        cards = tuple(sorted(map(room.info.spell_card, cards)))
        claim = Move(name, cards, room.dealt_in.index(self._own(room, racing).number))
        return self._race(room, claim)

    def _race(self, room: Room, claim: Move) -> Room:
        """A claim is checked against its cards: if a later one took any, it came too late."""
        seen = whole_number({"step": self.fields["step"].rpartition(".")[2]}, "step") or 0
        since = room.record.moves[seen:]
        if claim in since:  # a second tap
            return room
        try:
            return playing.move(room, claim)
        except IllegalMove:
            if any(set(claim.cards) & set(later.cards) for later in since):
                raise Overtaken("too-late") from None
            raise


_CHANGES: dict[str, Callable[[Request, Room], Room]] = {
    "sit": Request._sit,
    "leave": Request._leave,
    "remove": Request._remove,
    "bet": Request._bet,
    "rebuy": Request._rebuy,
    "deal": lambda _, room: playing.deal(room),
    "start": lambda _, room: playing.start(room),
    "rematch": lambda _, room: playing.start(room),
    "skip": lambda _, room: playing.move_on(room, "skipped"),
    "shuffle": lambda _, room: playing.with_fresh_shoe(room),
    "lock": lambda _, room: replace(room, is_locked=True),
    "unlock": lambda _, room: replace(room, is_locked=False),
    "close": lambda _, room: replace(room, ended="closed"),
    "move-here": lambda asked, room: seating.move_here(room, asked.device, asked.linked),
    "take-over": lambda asked, room: seating.take_over(room, asked.device),
}
