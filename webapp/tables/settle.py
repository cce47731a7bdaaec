"""This module ends a round: it stores the receipt, grades and chips, and opens the next."""

import time
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from webapp.coach.systems import HI_LO
from webapp.coach.verdict import Verdict
from webapp.history import grading
from webapp.model.game import RoundResult, SeatResult, combined
from webapp.model.receipt import RoundReceipt, round_receipt
from webapp.model.record import Seat, by_player, gathered
from webapp.model.view import View
from webapp.store import Db, players, rounds, tables
from webapp.store.players import Meeting
from webapp.store.training import bet_checks
from webapp.tables import lifecycle, roster
from webapp.tables.table import Finished, Table

Results = Sequence[tuple[Seat, SeatResult]]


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
        for seat, result in by_person(table.record.seats, round_result)
        if not seat.computer
    ]
    seats = tuple(seat for seat, _ in people)
    played = [(seat, result) for seat, result in people if result.outcome]
    # This comes first, so that a lost race ends here, and not on a player who was just deleted.
    tables.require_at(db, table.key, table.step)
    rows = seat_rows(table, people)
    round_id = rounds.add(db, table.key.visitor, receipt, rows, frames, table.shoe_id)
    grading.save(db, round_id, receipt, verdicts)
    grading.tell_the_trainer(db, table.key.visitor, receipt, verdicts, int(time.time()))
    if not table.key.practice:
        for seat, _ in played:
            roster.bank(db, table.key.game, seat)
        for seat in seats:
            if fits := [s.right_bet == s.bet for s in seat.all_bets if s.right_bet is not None]:
                bet_checks.add(db, seat.player, round_id, all(fits))
        for meeting in meetings(table.key.game, people):
            players.count_meeting(db, meeting)
    position = table.record.position + len(round_result.cards)
    opening = table.record._replace(seats=seats, position=position, moves=(), dealt_at=0)
    needs_shoe = not table.info.shoe_is_spent or table.info.has_spent(opening, table.shoe.size)
    own = [said for said in verdicts if not table.record.seats[said.seat].computer]
    finished = Finished(round_id, receipt, own[-1] if own else None)
    return lifecycle.advance(db, table, opening, needs_shoe, finished)


def by_person(seats: Sequence[Seat], round_result: RoundResult) -> Results:
    """Pair each player or computer with their result, however many seats they had."""
    return [(gathered(seats[own]), combined(round_result.results[own])) for own in by_player(seats)]


def paid(seat: Seat, result: SeatResult, seconds: int | None) -> Seat:
    if result.outcome is None:
        return seat
    standing = seat.standing.after(result.outcome, result.net, result.blackjacks)
    if result.may_set_time and seconds is not None:
        standing = standing.with_time(seconds)
    return seat._replace(chips=seat.chips + result.net, standing=standing)


def seat_rows(table: Table, own: Results, is_shared: bool = False) -> list[rounds.SeatRow]:
    """Make the rows by which the history finds a round.

    A seat that sat out has one if it watched friends, or if only computers played.
    """
    has_watchers = is_shared or not any(result.outcome for _, result in own)
    return [
        _seat_row(table, seat, result)
        if result.outcome
        else rounds.SeatRow(seat.player, table.key.game, rounds.SAT_OUT)
        for seat, result in own
        if result.outcome or has_watchers
    ]


def _seat_row(table: Table, seat: Seat, result: SeatResult) -> rounds.SeatRow:
    hides_a_bust = result.had_a_bust and result.outcome != "bust"
    bets = [each.bet if table.info.wagers else 0 for each in seat.all_bets]
    return rounds.SeatRow(
        player=seat.player,
        game=table.key.game,
        result=f"{result.outcome}{rounds.WITH_BUST if hides_a_bust else ''}",
        counts=not table.key.practice,
        rules=table.record.rules,
        bet=sum(bets),
        bet_products=sum(bets) ** 2 - sum(bet**2 for bet in bets),
        net=result.net,
        side=sum(each.side for each in seat.all_bets),
        side_net=result.side_net,
        decisions=result.decisions,
        true_count=table.count_before_the_round(HI_LO).working if table.info.coached else 0.0,
    )


def meetings(game: str, own: Results, friends: Results = ()) -> Iterator[Meeting]:
    """Compare each of a history's players with each other, and with each friend."""
    played = sorted((pair for pair in own if pair[1].outcome), key=lambda pair: pair[0].player)
    for (seat, result), (rival, theirs) in combinations(played, 2):
        yield Meeting(seat.player, rival.player, game, _lead(result, theirs))
    for (seat, result), (friend, theirs) in product(played, friends):
        if theirs.outcome:
            yield Meeting(seat.player, friend.name, game, _lead(result, theirs))


def _lead(result: SeatResult, theirs: SeatResult) -> int:
    return (result.merit > theirs.merit) - (result.merit < theirs.merit)
