"""What one device may see of a room: no id, secret bet or hidden hand."""

import time
from collections.abc import Collection
from typing import NamedTuple

from webapp.coach.counting.systems import System
from webapp.coach.verdict import Verdict
from webapp.friends import notices, rights, standings
from webapp.friends.room import Chair, Notice, Retired, Room
from webapp.model.commitment import commitment
from webapp.model.match import Contender, Finale
from webapp.model.record import COMPUTER
from webapp.model.view import View
from webapp.tables.advice import Coaching, Modes, count_now, hint_now, verdicts_so_far
from webapp.tables.table import Occupant


class RoomView(NamedTuple):
    version: int
    phase: str
    rounds: int
    played: int
    is_locked: bool
    is_host: bool
    most_seats: int
    moves: set[str]
    occupants: list[Occupant]  # the view's seats in its order, and then any newcomers
    view: View | None
    waiting_for: list[Occupant]
    in_turn: int | None  # the number of the seat to move, or to make an open bet
    seconds_left: float | None
    cut: str  # this device's own, until the deal
    last_round: str  # changes when a round ends
    standings: list[Contender]
    finale: Finale | None
    shoes: list[dict[str, object]]  # retired
    notices: list[Notice]
    seconds_to_take_over: float | None  # the page must be renewed then, though nothing changes
    is_too_late_to_win: bool  # for a newcomer
    has_played: bool  # in the match that is on, so it can add no seat
    has_host: bool
    has_others: bool  # some seat is on another device
    has_seats_elsewhere: bool  # on a linked device
    last_name: str  # of this device's player who left last

    @property
    def mine(self) -> list[Occupant]:
        return [occupant for occupant in self.occupants if occupant.is_mine]

    @property
    def present(self) -> list[Occupant]:
        return sorted(each for each in self.occupants if not (each.has_left or each.seat.computer))

    @property
    def is_my_turn(self) -> bool:
        return any(occupant.is_mine for occupant in self.waiting_for)

    @property
    def featured(self) -> Occupant | None:
        """Choose the seat that a small screen shows large."""
        in_play = self.waiting_for if self.in_turn else []
        own_first = [occupant for occupant in in_play if occupant.is_mine] or self.mine or in_play
        return own_first[0] if len(own_first) == 1 or (own_first and in_play) else None


def view_for(room: Room, device: str, linked: Collection[str]) -> RoomView:
    occupants, view = _occupants(room, device), room.table.view
    if view and room.info.friends.conceal:
        view = room.info.friends.conceal(
            view, [n for n, occupant in enumerate(occupants) if occupant.is_mine]
        )
    waited_for = [chair.number for chair in ([room.to_act] if room.to_act else room.to_bet)]
    left = [c for c in (*room.away, *room.chairs) if c.has_left and device and c.device == device]
    return RoomView(
        version=room.version,
        phase=room.phase,
        rounds=room.rounds,
        played=room.played,
        is_locked=room.is_locked,
        is_host=room.is_host(device),
        most_seats=room.most_seats,
        moves=rights.moves_for(room, device, linked),
        occupants=occupants,
        view=view,
        waiting_for=[occupant for occupant in occupants if occupant.number in waited_for],
        in_turn=room.in_turn.number if room.in_turn else None,
        seconds_left=max(room.deadline - time.time(), 0.0) if room.deadline else None,
        cut="".join(chair.cut for chair in room.chairs_of(device)),
        last_round=room.token if room.last else "",
        standings=standings.standings(room, room.contenders),
        finale=standings.finale(room) if room.phase == "over" else None,
        shoes=retired_shoes(room),
        notices=notices.shown_to(room, device),
        seconds_to_take_over=rights.seconds_to_take_over(room, device),
        is_too_late_to_win=room.is_match_on and not room.may_win(None),
        has_played=bool(room.played_as({device, *linked})),
        has_host=bool(room.host),
        has_others=any(chair.device != device for chair in room.present),
        has_seats_elsewhere=any(chair.device in linked for chair in room.present),
        last_name=left[-1].name if left else "",
    )


def retired_shoes(room: Room) -> list[dict[str, object]]:
    """List the retired shoes as /fairness does.

    A room that has ended has retired its last shoe too.
    """
    last = [Retired(seed=room.seed, cut=room.cut, dealt=room.record.position)] if room.ended else []
    return [
        {**shoe, "commitment": commitment(shoe["seed"]), "decks": room.shoe.decks, "stack": ()}
        for shoe in (*last, *room.retired)
        if room.info.shoe_is_spent
    ]


def coaching(room: Room, seen: RoomView, modes: Modes, shown: System | None) -> Coaching:
    """Coach this device's own decisions. A match has no hints and no count."""
    own = {index: each.seat for index, each in enumerate(seen.occupants) if each.is_mine}
    in_turn = room.to_act.seat if room.to_act and seen.is_my_turn else None
    has_hint = in_turn and modes.of(in_turn) == "hints" and not room.rounds
    coached = {index for index, seat in own.items() if modes.of(seat) != "off"}
    said = _verdicts(room, own) if coached else []
    return Coaching(
        *modes.switch_for(in_turn or next(iter(own.values()), None)),
        hint=hint_now(room.table) if has_hint else None,
        verdicts=[each for each in said if each.seat in coached],
        verdict=said[-1] if said and said[-1].seat in coached else None,
        counted=count_now(room.table, shown) if shown and not room.rounds else None,
    )


def _verdicts(room: Room, own: Collection[int]) -> list[Verdict]:
    if room.in_round:
        return verdicts_so_far(room.table, own, room.forced)
    return [Verdict(**data) for data in room.verdicts if data["seat"] in own]


def _occupants(room: Room, device: str) -> list[Occupant]:
    """List the seats on the felt in their order, and then those that are yet to be dealt in."""
    by_number = {chair.number: _occupant(room, chair, device) for chair in room.chairs}
    by_number |= {r.number: Occupant(r.number, r.seat, has_bet=bool(r.wager)) for r in room.rivals}
    computer = Occupant(room.free_number, COMPUTER)
    on_the_felt = [by_number.pop(number, computer) for number in room.dealt_in]
    return [*on_the_felt, *by_number.values()]


def _occupant(room: Room, chair: Chair, device: str) -> Occupant:
    is_mine, has_bet = chair in room.chairs_of(device), chair.wager is not None
    seat = chair.as_dealt if (is_mine or room.duel) and has_bet else chair.seat
    is_host = room.is_host(chair.device)
    return Occupant(chair.number, seat, is_mine, is_host, has_bet, chair.has_left)
