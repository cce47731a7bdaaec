"""A room holds the live seed and the devices' ids, so pages are given only a `RoomView` of it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, Literal, NamedTuple, TypedDict, get_type_hints

import msgspec

from webapp.history.recording import Settlement
from webapp.model.choices import Choices
from webapp.model.duel import BUY_IN as DUEL_BUY_IN
from webapp.model.duel import Duel
from webapp.model.game import Info
from webapp.model.games import GAMES
from webapp.model.money import BUY_IN, CHIP
from webapp.model.receipt import RoundReceipt
from webapp.model.record import Move, Record, Seat
from webapp.model.scoreboard import Scoreboard, new_scoreboard
from webapp.model.shoe import Shoe
from webapp.store.tables import Key
from webapp.tables import dealing
from webapp.tables.table import Finished, Table

ROUNDS = ("0", "5", "10", "20")  # default first
CLOCKS = ("30", "0", "10", "60")
MOST_AWAY = 100  # past that, a table seats only those who have played at it


@dataclass(frozen=True)
class Chair:
    number: int  # it is kept when others leave, so that nobody's form goes out of date
    device: str  # empty once its history may no longer be written to
    seat: Seat
    buy_in_id: str  # names these chips, from their buy-in on
    wager: int | None = None  # for the next round; secret until the deal, but in a duel
    cut: str = ""
    has_left: bool = False  # but its cards are still on the felt
    trail: tuple[int, ...] = ()  # in a match, its points after each round
    staked: int = 0  # these four add up since it sat down, or the match began
    cost: float = 0.0
    decisions: int = 0
    errors: int = 0
    side_bets: int = 0  # it adds up as `staked` does
    absences: int = 0  # rounds of a game without bets in which the table moved for it

    @property
    def name(self) -> str:
        return self.seat.name

    @property
    def rounds_played(self) -> int:
        return self.seat.standing.rounds - self.absences

    @property
    def as_dealt(self) -> Seat:
        """Give its seat with the bets that it has placed. With none, it sits out."""
        return self.seat._replace(bet=self.wager or 0, side=self.seat.side if self.wager else 0)


class Notice(NamedTuple):
    """A notice tells players of something that they did not do themselves. See `notices`."""

    kind: str
    names: tuple[str, ...] = ()
    move: str = ""  # the one that was made for them
    device: str = ""  # the one to be told; empty for all


class Retired(TypedDict):
    seed: str
    cut: str
    dealt: int


@dataclass(frozen=True)
class EndedRound:
    """A round that a change has just finished, and that the histories have yet to get."""

    table: Table
    settlement: Settlement
    token: str
    chairs: tuple[Chair | None, ...]  # by seat; None for the computer's


@dataclass(frozen=True)
class Room:
    """A room is stored as JSON under these field names, so a new field needs a default."""

    code: str
    game: str
    rounds: int  # of a match; 0 for no end
    clock: int
    host: str  # a device
    host_acted_at: float
    seed: str
    token: str  # new for each round
    record: Record  # between rounds it has no seats, only the rules and the place in the shoe
    cut: str = ""
    phase: Literal["waiting", "playing", "over"] = "waiting"
    is_locked: bool = False
    is_one_screen: bool = False  # a match that was started on one page
    chairs: tuple[Chair, ...] = ()  # by number
    away: tuple[Chair, ...] = ()  # those who left, and get their chips back if they return
    dealt_in: tuple[int, ...] = ()  # the chair of each seat on the felt; 0 for the computer
    forced: tuple[int, ...] = ()  # which of the moves were made for an absent seat
    deadline: float | None = None
    played: int = 0
    round_tokens: tuple[str, ...] = ()  # of a match's rounds so far
    last: RoundReceipt | None = None  # the round that still lies on the felt
    verdicts: tuple[dict[str, Any], ...] = ()  # on each seat's mistakes and last decision in it
    scoreboard: Scoreboard = field(default_factory=new_scoreboard)
    retired: tuple[Retired, ...] = ()  # the latest shoes, newest first
    finalists: tuple[Chair, ...] = ()  # as they stood when the match ended
    computer: Chair | None = None  # once it has played a lone player
    rivals: tuple[Chair, ...] = ()  # the computers that a lone player asked for; see `rivals`
    notices: tuple[Notice, ...] = ()
    duel: Duel | None = None
    forced_bets: tuple[int, ...] = ()  # in a duel, as `forced` is for moves
    version: int = 0  # the rest is not part of the JSON
    ended: str | None = None
    just_ended: EndedRound | None = None

    @property
    def info(self) -> Info:
        return GAMES[self.game].INFO

    @property
    def rules(self) -> Choices:
        return self.info.rules_of(self.record)

    @property
    def in_round(self) -> bool:
        return bool(self.record.moves)

    @property
    def is_between_rounds(self) -> bool:
        return self.phase == "playing" and not self.in_round

    @property
    def step(self) -> str:
        """Only play changes it, so no secret bet or arrival spoils another's form."""
        open_bets = sum(bool(chair.wager) for chair in self.in_order) if self.duel else 0
        return f"{self.token}.{len(self.record.moves)}{'b' * open_bets}"

    @property
    def shoe(self) -> Shoe:
        return dealing.load_shoe(self.seed, self.rules.decks, self.cut, "")

    @cached_property
    def table(self) -> Table:
        """Give the room's game as a `Table`, which is what playing and settling work on."""
        finished = Finished(0, self.last) if self.last else None
        key = Key("", self.game, practice=False)
        return Table(key, self.step, self.record, 0, self.shoe, None, finished, self.scoreboard)

    @property
    def present(self) -> list[Chair]:
        return [chair for chair in self.chairs if not chair.has_left]

    @property
    def in_order(self) -> list[Chair]:
        """Those who play the next round. In a duel, they take turns to be first."""
        chairs = [*self.present, *self.rivals]
        if self.duel:
            chairs.sort(key=lambda chair: chair.number, reverse=bool(self.played % 2))
        return chairs

    @property
    def has_enough_players(self) -> bool:
        return len(self.in_order) == 2 if self.duel else bool(self.present)

    @property
    def buy_in(self) -> int:
        return DUEL_BUY_IN if self.duel else BUY_IN

    @property
    def members(self) -> set[str]:
        return {self.host, *(chair.device for chair in self.chairs)} - {""}

    @property
    def is_nobodys(self) -> bool:
        """Say whether no device is left that sits here, has played here or is the host."""
        return not (self.members or any(c.device for c in (*self.away, *self.finalists)))

    @property
    def most_seats(self) -> int:
        """Give the number of seats that people may take. Rivals play against one person."""
        if self.rivals or self.duel:
            return 1 if self.rivals else 2
        return self.info.friends.most_seats or self.info.seats[-1]

    @property
    def to_act(self) -> Chair | None:
        view = self.table.view if self.in_round else None
        return (
            self.chair(self.dealt_in[view["turn"]]) if view and view["turn"] is not None else None
        )

    @property
    def to_bet(self) -> list[Chair]:
        """List the chairs that have yet to bet. Nobody waits for a chair that has no chips."""
        if not (self.is_between_rounds and self.info.wagers):
            return []
        if self.duel:
            return [chair for chair in self.in_order if chair.wager is None][:1]
        return [chair for chair in self.present if chair.wager is None and chair.seat.chips >= CHIP]

    @property
    def is_clock_on_bets(self) -> bool:
        """The first secret bet starts it, so that an empty table plays no rounds."""
        return bool(self.to_bet and (self.duel or any(chair.wager for chair in self.present)))

    @property
    def in_turn(self) -> Chair | None:
        """Whoever is to move, or to make an open bet."""
        return self.to_bet[0] if self.duel and self.to_bet else self.to_act

    @property
    def is_abandoned(self) -> bool:
        """Say whether a round is in play although everyone who was dealt in has left."""
        return self.in_round and not any(chair.number in self.dealt_in for chair in self.present)

    @property
    def is_match_on(self) -> bool:
        return self.phase == "playing" and self.rounds > 0

    @property
    def free_number(self) -> int:
        """Give the lowest number that no chair has. The computer uses it too."""
        taken = {chair.number for chair in (*self.chairs, *self.rivals)}
        return next(number for number in count(1) if number not in taken)

    @property
    def contenders(self) -> list[Chair]:
        """List everyone who is ranked: those present, any rivals, and a computer that played."""
        computer = [replace(self.computer, number=self.free_number)] if self.computer else []
        return [*self.present, *self.rivals, *computer]

    def moves_since(self, step: str) -> tuple[Move, ...]:
        """List the moves of this round that were made after it had this step."""
        seen = step.rpartition(".")[2]
        return self.record.moves[int(seen) if seen.isdecimal() and len(seen) < 9 else 0 :]

    def is_host(self, device: str) -> bool:
        return bool(device) and device == self.host

    def chair(self, number: int) -> Chair | None:
        return next((chair for chair in self.chairs if chair.number == number), None)

    def chairs_of(self, device: str) -> list[Chair]:
        return [chair for chair in self.present if device and chair.device == device]

    def with_chair(self, changed: Chair) -> Room:
        others = (chair for chair in self.chairs if chair.number != changed.number)
        return replace(self, chairs=tuple(sorted((*others, changed), key=lambda c: c.number)))

    def without_leavers(self, unless: Collection[int] = ()) -> Room:
        gone = [chair for chair in self.chairs if chair.has_left and chair.number not in unless]
        staying = tuple(chair for chair in self.chairs if chair not in gone)
        may_return = (chair for chair in gone if chair.device and chair.seat.standing.rounds)
        return replace(self, chairs=staying, away=(*self.away, *may_return))

    def is_in_the_round(self, chair: Chair) -> bool:
        """Say whether a chair has cards in the round that is in play."""
        if not (self.in_round and chair.number in self.dealt_in and chair in self.chairs):
            return False
        return not self.info.wagers or self.record.seats[self.dealt_in.index(chair.number)].bet > 0

    def may_win(self, chair: Chair | None) -> bool:
        """Say whether a chair, or a newcomer, has played half of the match or still can."""
        played = chair.rounds_played if chair else 0
        if not self.is_match_on:  # one that ended early had fewer rounds
            return not self.rounds or 2 * played >= self.played
        is_dealt_in = chair and (chair.seat.computer or self.is_in_the_round(chair))
        to_come = self.rounds - self.played - (self.in_round and not is_dealt_in)
        return 2 * (played + to_come) >= self.rounds

    def played_as(self, devices: Collection[str]) -> list[Chair]:
        """List the chairs that these devices have played from in the match that is on."""
        own = (c for c in (*self.chairs, *self.away) if c.device and c.device in devices)
        return [
            c
            for c in own
            if self.is_match_on and (c.seat.standing.rounds or self.is_in_the_round(c))
        ]

    def points(self, chair: Chair) -> int:
        """Give a chair's chips, or in a game without chips, its rounds won."""
        return chair.seat.chips if self.info.wagers else chair.seat.standing.wins


# A receipt's view has keys that only its game knows, so it is read as it is.
_STORED = get_type_hints(Room) | {"last": Any}
del _STORED["code"], _STORED["version"], _STORED["ended"], _STORED["just_ended"]
_read_state = msgspec.json.Decoder(TypedDict("State", _STORED, total=False)).decode  # type: ignore[operator]


def as_data(room: Room) -> dict[str, Any]:
    return {name: getattr(room, name) for name in _STORED}


def room_in(row: Any) -> Room:
    return Room(row.code, version=row.version, ended=row.ended, **_read_state(row.state))
