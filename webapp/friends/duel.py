"""What a room does differently for a duel."""

from dataclasses import replace

from webapp.coach.duel.levels import LEVELS
from webapp.friends.room import Chair, Room
from webapp.model import duel
from webapp.model.duel import Decision, Position, Replayed
from webapp.model.money import CHIP
from webapp.model.reading.names import default_name
from webapp.model.receipt import RoundReceipt
from webapp.model.record import Seat
from webapp.tables.play import Strategy, by_the_chart


def computer(level: int) -> Chair:
    return Chair(2, "", Seat(LEVELS[level].name, computer=True), "")


def with_seats_swapped(room: Room) -> Room:
    def swapped(chairs: tuple[Chair, ...]) -> tuple[Chair, ...]:
        return tuple(replace(chair, number=3 - chair.number) for chair in reversed(chairs))

    return replace(room, chairs=swapped(room.chairs), rivals=swapped(room.rivals))


def names(room: Room) -> dict[int, str]:
    """By seat number, even of someone who has left."""
    chairs = room.in_order
    if room.phase == "over" or len(chairs) < 2:
        dealt_in = (c for c in room.chairs if c.seat.standing.rounds or room.is_in_the_round(c))
        chairs = [*room.away, *dealt_in, *room.rivals, *room.finalists]
    return {number: default_name(number) for number in (1, 2)} | {c.number: c.name for c in chairs}


def rounds_so_far(room: Room) -> list[Replayed]:
    return duel.rounds_of(room.duel, room.rounds) if room.duel else []


def opening(room: Room) -> Position:
    """Of the round in play, or else the next."""
    return rounds[-1].then if (rounds := rounds_so_far(room)) else Position(room.rounds, 0)


def position(room: Room) -> Position:
    if room.in_round:
        return opening(room).at_the_table(room.table.states[-1])
    return opening(room).after_bets(*_bets(room))


def decisions_so_far(room: Room) -> list[Decision]:
    """In the round that is being played or bet on."""
    return duel.decisions(
        opening(room),
        _bets(room),
        room.table.states if room.in_round else (),
        [move.name for move in room.record.moves[1:]],
        (*room.forced_bets, *(move + 1 for move in room.forced)),
    )


def with_computers_bet(room: Room) -> Room:
    if not (room.duel and room.to_bet and room.to_bet[0].seat.computer):
        return room
    rival, bet = room.to_bet[0], int(LEVELS[room.duel.level].choice(position(room))) * CHIP
    return replace(room, rivals=(replace(rival, seat=rival.seat._replace(bet=bet), wager=bet),))


def computers_strategy(room: Room) -> Strategy:
    if not (room.duel and room.duel.level):
        return by_the_chart
    level = LEVELS[room.duel.level]
    return lambda table: level.choice(opening(room).at_the_table(table.states[-1]))


def with_round(room: Room, receipt: RoundReceipt) -> Room:
    if not room.duel:
        return room
    deals = (*room.duel.deals, duel.deal_in(receipt, room.forced_bets))
    return replace(room, duel=replace(room.duel, deals=deals), forced_bets=())


def _bets(room: Room) -> list[int]:
    if room.in_round:
        return [seat.bet // CHIP for seat in room.record.seats]
    placed = room.in_order if room.is_between_rounds else ()
    return [chair.wager // CHIP for chair in placed if chair.wager]
