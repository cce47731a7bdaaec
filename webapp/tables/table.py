import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from webapp.coach.counting.count import Count
from webapp.coach.counting.systems import System
from webapp.coach.verdict import Verdict
from webapp.model.choices import Choices
from webapp.model.errors import IllegalMove
from webapp.model.game import Game, Info, replay
from webapp.model.games import GAMES
from webapp.model.receipt import RoundReceipt
from webapp.model.record import Record, Seat, read_record
from webapp.model.scoreboard import Scoreboard, new_scoreboard
from webapp.model.shoe import Shoe
from webapp.model.view import View
from webapp.store import Conflict, Db, Store, tables
from webapp.store.engine.json_text import from_json
from webapp.store.identity.devices import Identity
from webapp.tables import dealing
from webapp.words import _

Remembered = Sequence[Any]  # a step and its record, as the session keeps them


class Finished(NamedTuple):
    """The finished round that still lies on the felt."""

    id: int
    receipt: RoundReceipt
    verdicts: Sequence[Verdict] = ()  # if they are at hand, as they are when it has just ended


class Occupant(NamedTuple):
    """A seat as one device sees it. At a private table, every seat is its own."""

    number: int
    seat: Seat
    is_mine: bool = False
    is_host: bool = False
    has_bet: bool = False
    has_left: bool = False


def occupants_of(seats: Sequence[Seat]) -> list[Occupant]:
    return [Occupant(number, seat, is_mine=True) for number, seat in enumerate(seats, 1)]


@dataclass(frozen=True)
class Table:
    key: tables.Key
    step: str
    record: Record
    shoe_id: int
    shoe: Shoe
    # For a past round that is tried again, this is its place among the costliest mistakes, or 0.
    mistake_number: int | None = None
    finished: Finished | None = None
    scoreboard: Scoreboard = field(default_factory=new_scoreboard)
    cards: str = ""  # those that a practice table was opened with
    has_dealt: bool = False  # or made any move, since it was opened

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.key.game]

    @property
    def info(self) -> Info:
        return self.game.INFO

    @property
    def rules(self) -> Choices:
        return self.info.rules_of(self.record)

    @property
    def in_round(self) -> bool:
        return bool(self.record.moves)

    @property
    def may_cut(self) -> bool:
        return bool(self.info.shoe_is_spent) and not (self.record.position or self.in_round)

    @property
    def was_shuffled(self) -> bool:
        """Say whether the next round will be the first from a shoe that replaced another."""
        return self.has_dealt and not (self.record.position or self.in_round)

    @property
    def states(self) -> Sequence[Any]:
        """Give the states of the round in play: after the deal, and after each move."""
        return _replay(self.key.game, self.record, self.shoe)

    @cached_property
    def view(self) -> View | None:
        """Give what is on the felt: the round in play, the one just finished, or nothing."""
        if self.in_round:
            return self.game.view(self.states[-1])
        return self.finished.receipt["table"] if self.finished else None

    @property
    def seats_shown(self) -> tuple[Seat, ...]:
        """Between rounds, they include the computers that have played or will."""
        return self.record.seats if self.in_round else self.info.seats_to_deal(self.record)

    def count_before_the_round(self, system: System) -> Count:
        """Give the count before the round in play, or between rounds, before the next."""
        return Count(system, self.shoe.values_left(self.record.position))

    @property
    def seconds_played(self) -> int | None:
        """Give the seconds that the round on the felt has taken, if it is against the clock."""
        if self.record.dealt_at:
            return max(int(time.time()) - self.record.dealt_at, 0)
        return self.finished.receipt.get("seconds") if self.finished else None

    @property
    def is_retry(self) -> bool:
        """Say whether the round on the felt is the past one that this table was opened for."""
        is_first_round = self.scoreboard["rounds"] == (1 if self.finished else 0)
        return self.mistake_number is not None and is_first_round

    def require_step(self, step: str) -> None:
        if step != self.step:
            raise Conflict

    def require_between_rounds(self) -> None:
        if self.in_round:
            raise IllegalMove(_("A round is in play. Finish it first."))


def find_table(
    store: Store, device: str, game: str, remembered: Remembered = ()
) -> tuple[Identity, Table | None]:
    """Find a device's visitor and their table in use: any practice table, or else the real one."""
    with store.reading() as db:
        identity, rows = tables.at_device(db, device, game)
    return identity, _table_in(rows[-1], game, remembered) if rows else None


def load_tables(db: Db, visitor: str, game: str) -> list[Table]:
    """Load the real table, and then the practice table if there is one."""
    return [_table_in(row, game) for row in tables.current(db, visitor, game)]


def _table_in(row: Any, game: str, remembered: Remembered = ()) -> Table:
    in_session = remembered and remembered[0] == row.step
    return Table(
        tables.Key(row.visitor, game, row.practice),
        row.step,
        read_record(remembered[1] if in_session else row.record),
        row.shoe_id,
        dealing.load_shoe(row.seed, row.decks, row.cut, row.stack),
        row.drill,
        Finished(row.last_round, from_json(row.receipt)) if row.receipt else None,
        from_json(row.sitting) if row.sitting else new_scoreboard(),
        row.stack if row.cards is None else row.cards,
        row.has_dealt,
    )


class Waiting(NamedTuple):
    in_play: list[str]  # the games whose real table is in mid-round
    practice: dict[str, str]  # by game, the step of the practice table that covers the real one
    records: dict[str, Record]  # of the real tables, by game


def waiting_tables(store: Store, visitor: str) -> Waiting:
    with store.reading() as db:
        rows = tables.of_visitor(db, visitor)
    records = {row.game: read_record(row.record) for row in rows if not row.practice}
    return Waiting(
        [game for game, record in records.items() if record.moves],
        {row.game: row.step for row in rows if row.practice},
        records,
    )


@lru_cache(maxsize=256)  # the page after a move shows the state that the move just made
def _replay(game: str, record: Record, shoe: Shoe) -> Sequence[Any]:
    return replay(GAMES[game], record, shoe)
