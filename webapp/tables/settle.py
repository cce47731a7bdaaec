"""This module ends a round: it stores the receipt, grades and chips, and opens the next."""

import time
from itertools import combinations
from typing import NamedTuple

from webapp.coach.verdict import Verdict
from webapp.history import grading
from webapp.model.game import RoundResult, SeatResult
from webapp.model.receipt import RoundReceipt, round_receipt
from webapp.model.record import Seat
from webapp.model.view import View
from webapp.store import Db, players, rounds, tables
from webapp.store.training import bet_checks
from webapp.tables import lifecycle, roster
from webapp.tables.table import Finished, Table


class Settlement(NamedTuple):
    round_result: RoundResult
    receipt: RoundReceipt
    frames: list[View]
    verdicts: list[Verdict]  # one a frame, or none if they are left for later


def work_out(table: Table, graded: bool) -> Settlement:
    round_result = table.game.round_result(table.states[-1])
    *frames, last = map(table.game.view, table.states)
    commitment, practice = table.shoe.commitment, table.key.practice
    receipt = round_receipt(table.info, table.record, commitment, practice, round_result, last)
    if (seconds := table.seconds_played) is not None and table.record.dealt_at:
        receipt["seconds"] = seconds
    verdicts = grading.grade_round(receipt, frames) if graded and table.info.coached else []
    return Settlement(round_result, receipt, frames, verdicts)


def write(db: Db, table: Table, settlement: Settlement) -> Table:
    round_result, receipt, frames, verdicts = settlement
    people = [
        (paid(seat, result, receipt.get("seconds")), result)
        for seat, result in zip(table.record.seats, round_result.results, strict=True)
        if not seat.computer
    ]
    seats = tuple(seat for seat, _ in people)
    played = [(seat, result) for seat, result in people if result.outcome]
    # This comes first, so that a lost race ends here, and not on a player who was just deleted.
    tables.require_at(db, table.key, table.step)
    seat_rows = [seat_row(table, seat, result) for seat, result in played]
    # The history finds a round by its seats, so one that only computers played needs these.
    seat_rows = seat_rows or [watching_row(table, seat) for seat in seats]
    round_id = rounds.add(db, table.key.visitor, receipt, seat_rows, frames, table.shoe_id)
    grading.save(db, round_id, receipt, verdicts)
    grading.tell_the_trainer(db, table.key.visitor, receipt, verdicts, int(time.time()))
    if not table.key.practice:
        for seat, _ in played:
            roster.bank(db, table.key.game, seat)
        for seat in seats:
            if seat.right_bet is not None:
                bet_checks.add(db, seat.player, round_id, seat.right_bet == seat.bet)
        count_meetings(db, table.key.game, played)
    position = table.record.position + len(round_result.cards)
    opening = table.record._replace(seats=seats, position=position, moves=(), dealt_at=0)
    needs_shoe = not table.info.shoe_is_spent or table.info.has_spent(opening, table.shoe.size)
    own = [said for said in verdicts if not table.record.seats[said.seat].computer]
    finished = Finished(round_id, receipt, own[-1] if own else None)
    return lifecycle.advance(db, table, opening, needs_shoe, finished)


def paid(seat: Seat, result: SeatResult, seconds: int | None) -> Seat:
    if result.outcome is None:
        return seat
    standing = seat.standing.after(result.outcome, result.net)
    if result.may_set_time and seconds is not None:
        standing = standing.with_time(seconds)
    return seat._replace(chips=seat.chips + result.net, standing=standing)


def seat_row(table: Table, seat: Seat, result: SeatResult) -> rounds.SeatRow:
    hides_a_bust = result.had_a_bust and result.outcome != "bust"
    return rounds.SeatRow(
        player=seat.player,
        game=table.key.game,
        result=f"{result.outcome}{rounds.WITH_BUST if hides_a_bust else ''}",
        counts=not table.key.practice,
        rules=table.record.rules,
        bet=seat.bet if table.info.wagers else 0,
        net=result.net,
        side=seat.side,
        side_net=result.side_net,
        decisions=result.decisions,
        true_count=table.count_before_the_round.true if table.info.coached else 0.0,
    )


def watching_row(table: Table, seat: Seat) -> rounds.SeatRow:
    return rounds.SeatRow(seat.player, table.key.game, rounds.SAT_OUT)


def count_meetings(db: Db, game: str, played: list[tuple[Seat, SeatResult]]) -> None:
    by_player = sorted(played, key=lambda pair: pair[0].player)
    for (seat, result), (rival, theirs) in combinations(by_player, 2):
        players.count_meeting(db, seat.player, rival.player, game, result.merit - theirs.merit)
