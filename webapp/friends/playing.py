"""A room's rounds. Each function returns the changed room, and stores nothing."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from webapp.coach.verdict import STANDARDS, Verdict
from webapp.friends import duel, notices, rivals
from webapp.friends.room import Chair, EndedRound, Notice, Retired, Room
from webapp.history.recording import Settlement
from webapp.model.duel import BETS, Duel
from webapp.model.money import BUY_IN, CHIP, Wager
from webapp.model.record import COMPUTER, DEAL, LOSSES, WINS, Move, Seat
from webapp.model.results import PlayerResult, SeatResult
from webapp.model.scoreboard import after_round, new_scoreboard
from webapp.tables import dealing, play, settle
from webapp.tables.lifecycle import new_step

SHOES_SHOWN = 3


def start(room: Room) -> Room:
    """Start play, or a rematch, with fresh chips for every seat."""

    def fresh(chair: Chair) -> Chair:
        seat = Seat(chair.name, chips=room.buy_in, computer=chair.seat.computer)
        return Chair(chair.number, chair.device, seat, new_step())

    room = replace(
        cleared(room),
        chairs=tuple(map(fresh, room.present)),
        rivals=tuple(map(fresh, room.rivals)),
        phase="playing",
        token=new_step(),
        played=0,
        round_tokens=(),
        finalists=(),
        away=(),
        computer=None,
        notices=(),
        duel=room.duel and Duel(room.duel.level),
        forced_bets=(),
    )
    return go_on(rivals.with_next_bets(room))


def rematch(room: Room) -> Room:
    return start(duel.with_seats_swapped(room) if room.duel else room)


def cleared(room: Room) -> Room:
    """Clear the last round off the felt, and take away the chairs of those who have left."""
    room = room.without_leavers()
    return replace(room, dealt_in=(), last=None, verdicts=(), scoreboard=new_scoreboard())


def bet(
    room: Room, wagers: Mapping[int, Wager], cut: str, counting: play.Counting = play.NOT_COUNTING
) -> Room:
    """Place these bets, by chair number.

    If a device has several chairs, its first holds the cut.
    """
    for chair in room.present:
        if chair.number in wagers:
            own_cut = cut if chair.number == min(wagers) else ""
            seat = counting.noted_on(chair.seat)._replace(side=wagers[chair.number].side)
            placed = replace(chair, seat=seat, wager=wagers[chair.number].bet, cut=own_cut)
            room = room.with_chair(placed)
    return go_on(replace(room, deadline=None) if room.duel else room)


def rebuy(room: Room, chair: Chair) -> Room:
    seat = Seat(chair.name, chips=chair.seat.chips + BUY_IN, standing=chair.seat.standing)
    return room.with_chair(replace(chair, seat=seat, buy_in_id=new_step(), wager=None))


def deal(room: Room) -> Room:
    room = room.without_leavers()
    chairs = room.chairs
    seats = [chair.seat if chair.seat.computer else chair.as_dealt for chair in room.in_order]
    numbers = [chair.number for chair in room.in_order]
    if len(seats) < room.info.seats[0] or (len(seats) == 1 and room.info.opponent.move):
        seats, numbers = [*seats, COMPUTER], [*numbers, 0]
    dealt_at = int(time.time()) if room.info.timed else 0
    room = replace(
        room,
        cut="".join(chair.cut for chair in chairs) if room.table.may_cut else room.cut,
        chairs=tuple(replace(chair, wager=None, cut="") for chair in chairs),
        rivals=tuple(replace(rival, wager=None) for rival in room.rivals),
        scoreboard=room.scoreboard if tuple(numbers) == room.dealt_in else new_scoreboard(),
        dealt_in=tuple(numbers),
        record=room.record._replace(seats=tuple(seats), moves=(), dealt_at=dealt_at),
        last=None,
        verdicts=(),
    )
    return move(room, DEAL)


def move(room: Room, chosen: Move) -> Room:
    record = room.record._replace(moves=(*room.record.moves, chosen))
    table = play.after_the_computer(
        replace(room.table, record=record), duel.computers_strategy(room)
    )
    room = notices.without_those_for(replace(room, record=table.record, deadline=None), [""])
    return go_on(room) if table.game.legal_moves(table.states[-1]) else _settle(room)


def move_on(room: Room, why: Literal["timed-out", "skipped"]) -> Room:
    """Go on without the seat to act, or the seats that have not bet, and tell everyone."""
    if chair := room.to_act:
        return notices.tell_all_about(_make_absent_move(room), why, [chair], _absent_move(room))
    absent = room.to_bet
    if room.duel:  # nobody sits out
        room = replace(room, forced_bets=(*room.forced_bets, duel.position(room).turn))
        room = bet(room, {absent[0].number: Wager(BETS[0] * CHIP)}, cut="")
        return notices.tell_all_about(room, why, absent, "bet")
    room = bet(room, {chair.number: Wager(0) for chair in absent}, cut="")
    return notices.tell_all_about(room, why, absent)


def what_is_due(room: Room, reachable_since: int) -> Room:
    """Act on a clock that has run out. A turn during which the site was down starts again."""
    if room.is_abandoned:  # an earlier release may have left it so
        return go_on(room)
    if room.deadline is None:
        return room
    if room.deadline - room.clock < reachable_since <= time.time():
        return notices.tell(replace(room, deadline=time.time() + room.clock), Notice("resumed"))
    return move_on(room, "timed-out") if time.time() >= room.deadline else room


def _absent_move(room: Room) -> str:
    legal = room.table.game.legal_moves(room.table.states[-1])
    return next(name for name in room.info.friends.absent_moves if name in legal)


def _make_absent_move(room: Room) -> Room:
    forced = (*room.forced, len(room.record.moves))
    return move(replace(room, forced=forced), Move(_absent_move(room)))


def _ask_for_bets_again(room: Room) -> Room:
    chairs = tuple(replace(chair, wager=None) for chair in room.chairs)
    return notices.tell(replace(room, chairs=chairs), Notice("no-bets"))


def go_on(room: Room) -> Room:
    """Make every move that needs no player, and then start the clock on whoever must act."""
    chair = room.to_act
    if room.is_abandoned or (chair and chair.has_left):
        return _make_absent_move(room)
    if room.duel and room.is_between_rounds and not (room.played or room.has_enough_players):
        return replace(room, phase="waiting", deadline=None)
    if _is_match_over(room):
        over = replace(room, phase="over", finalists=tuple(room.contenders), deadline=None)
        return with_fresh_shoe(over)
    room = duel.with_computers_bet(room)
    is_bet_on = room.is_between_rounds and any(chair.wager for chair in room.present)
    if is_bet_on and not room.to_bet:
        return deal(room)
    if not (is_bet_on or room.to_bet) and any(chair.wager == 0 for chair in room.present):
        room = _ask_for_bets_again(room)
    if not (room.clock and (chair or room.is_clock_on_bets)):
        return replace(room, deadline=None)
    return replace(room, deadline=room.deadline or time.time() + room.clock)


def with_fresh_shoe(room: Room) -> Room:
    """Replace the shoe. Any cuts were chosen for the old commitment, so they are dropped."""
    old = Retired(seed=room.seed, cut=room.cut, dealt=room.record.position)
    return replace(
        room,
        retired=(old, *room.retired)[:SHOES_SHOWN],
        seed=dealing.new_seed(),
        cut="",
        chairs=tuple(replace(chair, cut="") for chair in room.chairs),
        record=room.record._replace(position=0),
    )


def with_enough_cards(room: Room) -> Room:
    people = tuple(chair.seat for chair in room.present)
    opening = room.record._replace(seats=people, computers=len(room.rivals))
    is_spent = opening.position and room.info.has_spent(opening, room.shoe.size)
    return with_fresh_shoe(room) if is_spent else room


def _settle(room: Room) -> Room:
    table, settlement = room.table, _work_out(room)
    receipt, results, verdicts = settlement.receipt, settlement.results, settlement.verdicts
    ended = EndedRound(table, settlement, room.token, tuple(map(room.chair, room.dealt_in)))
    absent = {settlement.frames[move - 1]["turn"] for move in room.forced}
    for index, (chair, result) in enumerate(zip(ended.chairs, results, strict=True)):
        if chair:
            own = [said for said in verdicts if said.seat == index and said.grade]
            seat = table.record.seats[index]
            was_absent = index in absent and not room.info.wagers  # a bet is a move of its own
            chair = replace(
                chair, side_bets=chair.side_bets + seat.side, absences=chair.absences + was_absent
            )
            room = room.with_chair(_paid(room, chair, seat.bet, result, own))
    if computers_result := _computers_result(room, results):
        computer = room.computer or Chair(0, "", COMPUTER, "")
        room = replace(room, computer=_paid(room, computer, 0, computers_result, []))
    position = table.record.position + len(receipt["cards"])
    room = replace(
        room,
        rivals=tuple(_paid_rival(room, rival, results) for rival in room.rivals),
        record=table.record._replace(seats=(), position=position, moves=(), dealt_at=0),
        token=new_step(),
        forced=(),
        played=room.played + 1,
        round_tokens=(*room.round_tokens, room.token) if room.rounds else (),
        last=receipt,
        verdicts=tuple(said.as_data() for said in _worth_keeping(verdicts)),
        scoreboard=after_round(room.scoreboard, 0, receipt, room.info.lookback),
        just_ended=ended,
    )
    room = go_on(rivals.with_next_bets(duel.with_round(room, receipt)))
    if room.info.shoe_is_spent or room.phase == "over":
        return with_enough_cards(room)
    return with_fresh_shoe(room)


def _paid_rival(room: Room, rival: Chair, results: Sequence[SeatResult]) -> Chair:
    """Pay a rival. Its moves are all the chart's, so each counts as right."""
    result = results[room.dealt_in.index(rival.number)]
    paid = _paid(room, rival, rival.seat.bet, result, [])
    return replace(paid, decisions=rival.decisions + result.decisions)


def _computers_result(room: Room, results: Sequence[SeatResult]) -> SeatResult | None:
    """Give the computer's result in a round that it played against a lone player."""
    if 0 in room.dealt_in:
        return results[room.dealt_in.index(0)]
    if room.info.opponent.is_unseated and len(results) == 1:
        outcome = results[0].outcome
        return SeatResult("win" if outcome in LOSSES else "lose" if outcome in WINS else "push")
    return None


def _is_match_over(room: Room) -> bool:
    is_all_broke = room.info.wagers and all(chair.seat.chips < CHIP for chair in room.present)
    is_done = room.played >= room.rounds or (bool(room.present) and is_all_broke)
    is_forfeit = bool(room.duel) and not room.has_enough_players
    return bool(room.rounds) and room.is_between_rounds and (is_done or is_forfeit)


def _work_out(room: Room) -> Settlement:
    settlement = settle.work_out(room.table, graded=False)
    for index in room.forced:
        settlement.receipt["moves"][index]["forced"] = True
    if room.duel:
        settlement.receipt["duel"] = room.rounds - room.played
    return settlement.graded()


def _worth_keeping(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Each seat's last, and any mistake. Every page of the room reads them."""
    last = {said.seat: said for said in verdicts}
    return [s for s in verdicts if s is last[s.seat] or any(map(s.is_wrong, STANDARDS))]


def _paid(room: Room, chair: Chair, bet: int, result: SeatResult, verdicts: list[Verdict]) -> Chair:
    chair = replace(
        chair,
        seat=PlayerResult(chair.seat._replace(bet=bet or chair.seat.bet), result).paid(),
        staked=chair.staked + bet,
        cost=chair.cost + sum(said.loss("chart") for said in verdicts),
        decisions=chair.decisions + len(verdicts),
        errors=chair.errors + sum(said.is_wrong("chart") for said in verdicts),
    )
    if not room.rounds:
        return chair
    missed = room.played - len(chair.trail)
    before = chair.trail[-1] if chair.trail else room.buy_in * room.info.wagers
    return replace(chair, trail=(*chair.trail, *[before] * missed, room.points(chair)))
