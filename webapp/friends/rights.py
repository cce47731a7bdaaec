"""What a device may do at a room, which decides both what is shown and what is accepted."""

import time
from collections.abc import Collection

from webapp.friends.room import Room
from webapp.model.money import CHIP

HOST_ABSENT_SECONDS = 180


def moves_for(room: Room, device: str, linked: Collection[str] = ()) -> set[str]:
    """Give the moves open to a device. `linked` has the other devices of the same visitor."""
    own, is_host = room.chairs_of(device), room.is_host(device)
    taken = room.chairs if room.in_round else room.present
    own_devices = {device, *linked} - {""}
    may_return = any(chair.has_left and chair.device in own_devices for chair in taken)
    played_as = room.played_as(own_devices)
    has_a_seat_to_take = any(chair.has_left for chair in played_as) or not played_as
    has_room = (len(taken) < room.most_seats or may_return) and (is_host or not room.is_locked)
    may_take_over = seconds_to_take_over(room, device) == 0
    offers = {
        "sit": has_room and has_a_seat_to_take,
        "leave": bool(own),
        "move-here": room.host in linked or any(c.device in linked for c in room.present),
        "take-over": may_take_over,
        "rematch": may_take_over and _may_rematch(room),  # whoever calls it is then the host
    }
    moves = {move for move, is_offered in offers.items() if is_offered}
    return moves | _in_play(room, device) | (_as_host(room) if is_host else set())


def seconds_to_take_over(room: Room, device: str) -> float | None:
    """Say how long the host must still be idle before this device may take over, if it ever may."""
    if room.is_host(device) or not room.chairs_of(device):
        return None
    return max(room.host_acted_at + HOST_ABSENT_SECONDS - time.time(), 0)


def _in_play(room: Room, device: str) -> set[str]:
    own = room.chairs_of(device)
    if room.is_between_rounds and not room.info.wagers:
        return {"deal"} if own or (room.is_host(device) and room.present) else set()
    if room.is_between_rounds and room.duel:
        return {"bet"} if room.in_turn in own else set()
    if room.is_between_rounds:
        can_bet = {chair.seat.chips >= CHIP for chair in own}
        offers = {"bet": True in can_bet, "rebuy": False in can_bet and not room.rounds}
        return {move for move, is_offered in offers.items() if is_offered}
    if not (room.in_round and room.table.view):
        return set()
    legal = set(room.table.view["legal"])
    if room.to_act:
        return legal if room.to_act in own else set()
    # Nobody has the turn in a race.
    may_play = any(chair.number in room.dealt_in for chair in own)
    hosts, aids = (
        set(room.info.friends.host_moves),
        set(room.info.friends.aids if room.rounds else ()),
    )
    moves = legal - hosts - aids if may_play else set()
    return moves | (legal & hosts if room.is_host(device) else set())


def _as_host(room: Room) -> set[str]:
    waited_for = [room.to_act] if room.to_act else room.to_bet if room.is_clock_on_bets else []
    offers = {
        "start": room.phase == "waiting" and room.has_enough_players,
        "rematch": _may_rematch(room),
        "shuffle": room.is_between_rounds and bool(room.info.shoe_is_spent) and not room.rounds,
        "skip": any(chair.device != room.host for chair in waited_for),
        "remove": any(chair.device != room.host for chair in room.present),
        "unlock" if room.is_locked else "lock": not room.is_one_screen,
        "close": True,
    }
    return {move for move, is_offered in offers.items() if is_offered}


def _may_rematch(room: Room) -> bool:
    return room.phase == "over" and room.has_enough_players
