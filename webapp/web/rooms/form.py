"""The form of a table with friends, for `friends/commands.py` to act on."""

import re
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass

from werkzeug.datastructures import MultiDict

from webapp.friends import commands
from webapp.friends.room import Room
from webapp.model import duel
from webapp.model.errors import IllegalMove
from webapp.model.money import Wager, read_bet
from webapp.model.reading.names import read_name
from webapp.model.record import Seat
from webapp.tables.table import Table
from webapp.web.http.fields import about, whole_number
from webapp.web.table.form import read_action, read_bets, read_picks
from webapp.words import _


@dataclass(frozen=True)
class RoomForm:
    fields: MultiDict[str, str]

    def action(self, room: Room) -> str:
        return read_action(self.fields, room.table, to_deal="bet")

    def applied_to(self, room: Room, asker: commands.Asker) -> Room:
        action = self.action(room)
        with about("name") if action == "sit" else nullcontext():
            return commands.carry_out(room, action, asker, self)

    def step(self) -> str:
        return self.fields.get("step", "")

    def name(self) -> str:
        return read_name(self.fields.get("name", ""))

    def seat(self) -> int | None:
        return whole_number(self.fields, "seat")

    def who(self) -> str | None:
        return self.fields.get("who")

    def cards(self, field: str) -> tuple[str, ...]:
        return read_picks(self.fields, field)

    def bets(self, seats: Mapping[int, Seat], table: Table) -> tuple[dict[int, Wager], str]:
        for field in self.fields:
            found = re.fullmatch(r"(?:bet|side)-(\d+)", field)
            if found and found[1] not in map(str, seats):
                raise IllegalMove(
                    _("This device cannot bet for seat %(found)s.", found=found[1][:2])
                )
        return read_bets(self.fields, seats, table)

    def open_bet(self, number: int, seat: Seat, table: Table) -> tuple[dict[int, Wager], str]:
        with about(field := f"bet-{number}"):
            duel.check_bet(read_bet(self.fields[field]) if field in self.fields else seat.next_bet)
        return read_bets(self.fields, {number: seat}, table)
