"""How a round or a rebuy enters a history, from a private table, a room or an import alike."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, NamedTuple, Protocol, TypeVar

from webapp.coach.counting.count import Count
from webapp.coach.counting.systems import HI_LO
from webapp.coach.verdict import Verdict
from webapp.history import grading
from webapp.model.choices import Choices
from webapp.model.game import Ended, Game
from webapp.model.games import GAMES
from webapp.model.money import BUY_IN
from webapp.model.receipt import RebuyReceipt, Receipt, RoundReceipt, round_receipt, seats_of
from webapp.model.record import Record, Standing, load_standing
from webapp.model.results import PlayerResult, SeatResult, player_results
from webapp.model.shoe import Shoe
from webapp.model.view import View
from webapp.store import Db, kinds, players, rounds
from webapp.store.players import Meeting
from webapp.store.rounds import SeatRow

Added = TypeVar("Added", covariant=True)


class Settlement(NamedTuple):
    """All that a history keeps of a round. Its own seats are those whose receipt names a player."""

    receipt: RoundReceipt
    results: Sequence[SeatResult]
    frames: list[View]
    rules: Choices
    true_count: float  # Hi-Lo's, at the bet
    verdicts: Sequence[Verdict] = ()  # one a frame, or none if they are left for later

    def graded(self) -> "Settlement":
        if not GAMES[self.receipt["game"]].INFO.coached:
            return self
        return self._replace(verdicts=grading.grade_round(self.receipt, self.frames))


def settlement_of(
    game: Game[Any], record: Record, shoe: Shoe, end: Ended, practice: bool
) -> Settlement:
    frames = list(map(game.view, end.states[:-1]))
    receipt = round_receipt(game.INFO, record, shoe.commitment, practice, end.result, end.view)
    count = Count(HI_LO, shoe.values_left(record.position)).working if game.INFO.coached else 0.0
    return Settlement(receipt, end.result.results, frames, game.INFO.rules_of(record), count)


class Book(Protocol[Added]):
    """Where a history is written: the store itself, or an import's ledger."""

    def standing(self, player: int, game: str) -> tuple[int, Standing]: ...
    def save_standing(self, player: int, game: str, chips: int, standing: Standing) -> None: ...
    def count_meeting(self, meeting: Meeting) -> None: ...
    def add(self, receipt: Receipt, rows: Sequence[SeatRow], frames: Sequence[View]) -> Added: ...


def record_round(book: Book[Added], settlement: Settlement) -> Added:
    receipt = settlement.receipt
    everyone = player_results(seats_of(receipt), settlement.results)
    own = [each for each in everyone if each.seat.player]
    played = [each for each in own if each.result.outcome]
    if not receipt["practice"]:
        for each in played:
            _bank(book, receipt, each)
        friends = [each for each in everyone if not (each.seat.player or each.seat.computer)]
        for meeting in _meetings(receipt["game"], played, friends):
            book.count_meeting(meeting)
    # A player who sat out has the round too if they watched friends, or if only computers played.
    with_a_row = own if "shared" in receipt or not played else played
    return book.add(receipt, [_row(settlement, each) for each in with_a_row], settlement.frames)


def record_rebuy(book: Book[Added], receipt: RebuyReceipt) -> Added:
    player, game = receipt["player"], receipt["game"]
    if not receipt["practice"]:
        _, standing = book.standing(player, game)
        book.save_standing(player, game, receipt["chips"] + receipt["amount"], standing)
    return book.add(receipt, [SeatRow(player, game, kinds.REBUY)], ())


@dataclass(frozen=True)
class StoredBook:
    """A visitor's history in the store, inside a transaction that holds their lock."""

    db: Db
    visitor: str
    shoe_id: int | None = None  # of the round that is being added

    def standing(self, player: int, game: str) -> tuple[int, Standing]:
        saved = players.standing(self.db, player, game)
        return (saved[0], load_standing(saved[1])) if saved else (BUY_IN, Standing())

    def save_standing(self, player: int, game: str, chips: int, standing: Standing) -> None:
        players.save_standing(self.db, player, game, chips, standing)

    def count_meeting(self, meeting: Meeting) -> None:
        players.count_meeting(self.db, meeting)

    def add(self, receipt: Receipt, rows: Sequence[SeatRow], frames: Sequence[View]) -> int:
        return rounds.add(self.db, self.visitor, receipt, rows, frames, self.shoe_id)


def record_live_round(db: Db, visitor: str, shoe_id: int, settlement: Settlement) -> int:
    """Record a round that has just ended, with any grades, and give its id."""
    round_id = record_round(StoredBook(db, visitor, shoe_id), settlement)
    grading.save(db, round_id, settlement.receipt, settlement.verdicts)
    grading.tell_the_trainers(db, settlement.receipt, settlement.verdicts, int(time.time()))
    return round_id


def _bank(book: Book[object], receipt: RoundReceipt, played: PlayerResult) -> None:
    """Add a round to its player's totals. A room's have a standing apart, with no chips."""
    is_shared, player = "shared" in receipt, played.seat.player
    game = receipt["game"] + players.WITH_FRIENDS * is_shared
    so_far = played.seat._replace(standing=book.standing(player, game)[1])
    paid = played._replace(seat=so_far).paid(None if is_shared else receipt.get("seconds"))
    book.save_standing(player, game, 0 if is_shared else paid.chips, paid.standing)


def _row(settlement: Settlement, played: PlayerResult) -> SeatRow:
    (seat, result), bets, receipt = played, played.bets, settlement.receipt
    if result.outcome is None:
        return SeatRow(seat.player, receipt["game"], kinds.SAT_OUT, is_shared="shared" in receipt)
    return SeatRow(
        player=seat.player,
        game=receipt["game"],
        result=kinds.kind_of(result.outcome, result.hands),
        counts=not receipt["practice"],
        rules=settlement.rules.text,
        bet=sum(bets),
        bet_products=sum(bets) ** 2 - sum(bet**2 for bet in bets),
        net=result.net,
        side=sum(each.side for each in seat.all_bets),
        side_net=result.side_net,
        decisions=result.decisions,
        true_count=settlement.true_count,
        is_shared="shared" in receipt,
        is_duel="duel" in receipt,
        is_chosen="challenge" in receipt,
    )


def _meetings(
    game: str, played: Sequence[PlayerResult], friends: Sequence[PlayerResult]
) -> Iterator[Meeting]:
    """Compare each of a history's players with each other, and with each friend."""
    in_order = sorted(played, key=lambda each: each.seat.player)
    for (seat, result), (rival, theirs) in combinations(in_order, 2):
        yield Meeting(seat.player, rival.player, game, _lead(result, theirs))
    for (seat, result), (friend, theirs) in product(in_order, friends):
        if theirs.outcome:
            yield Meeting(seat.player, friend.name, game, _lead(result, theirs))


def _lead(result: SeatResult, theirs: SeatResult) -> int:
    return (result.merit > theirs.merit) - (result.merit < theirs.merit)
