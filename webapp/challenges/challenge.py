"""A challenge's terms, and one entrant's play. Both are stored as JSON, by field name."""

from __future__ import annotations

import hmac
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import msgspec

from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules
from webapp.model.money import BUY_IN, CHIP
from webapp.model.record import DEAL, Move, Record, Seat, Standing
from webapp.store.challenges import DAY, KEPT_DAYS, OPEN_DAYS
from webapp.store.tables import Key
from webapp.tables import dealing
from webapp.tables.table import Table

ROUNDS = ("10", "20", "30")  # default first
BET = 10 * CHIP
FEWEST_CHIPS = 10 * BET  # with fewer, some move might be out of reach, so an entrant buys in again
KEY = Key("", blackjack.INFO.slug, practice=False)


@dataclass(frozen=True)
class Terms:
    rules: str
    deals: str  # "tricky", "any", or a trainer's deck
    seed: str
    numbers: tuple[int, ...]  # of each round's shoe


@dataclass(frozen=True)
class Hand:
    """A finished round."""

    moves: tuple[str, ...]  # after the deal
    costs: tuple[float, ...]  # of each against the chart's, in hundredths of a chip
    outcome: str
    net: int


@dataclass(frozen=True)
class Play:
    token: str
    hands: tuple[Hand, ...] = ()
    moves: tuple[str, ...] | None = None  # of the round in play, if one is

    def seat_before(self, index: int, name: str) -> tuple[Seat, int]:
        """With the round in which its chips were bought."""
        chips, standing, bought_in = BUY_IN, Standing(), 0
        for played, hand in enumerate(self.hands[:index], 1):
            chips, standing = chips + hand.net, standing.after(hand.outcome, hand.net)
            if chips < FEWEST_CHIPS:
                chips, bought_in = BUY_IN, played
        return Seat(name, chips=chips, bet=BET, standing=standing), bought_in


class Entrant(NamedTuple):
    id: int
    name: str
    step: str
    play: Play
    is_removed: bool = False


@dataclass(frozen=True)
class Challenge:
    code: str
    version: int
    terms: Terms
    opened_at: int
    closed_at: int | None

    @property
    def rules(self) -> Rules:
        return Rules.parse(self.terms.rules)

    @property
    def rounds(self) -> int:
        return len(self.terms.numbers)

    @property
    def closes_at(self) -> int:
        return self.opened_at + OPEN_DAYS * DAY

    @property
    def goes_at(self) -> int:
        return self.opened_at + KEPT_DAYS * DAY

    @property
    def is_open(self) -> bool:
        return self.closed_at is None and time.time() < self.closes_at

    def is_playing(self, entrant: Entrant) -> bool:
        return self.is_open and not entrant.is_removed and len(entrant.play.hands) < self.rounds

    def table(self, index: int, moves: Sequence[str], seat: Seat | None = None) -> Table:
        """A round, dealt and played so far."""
        seed = shoe_seed(self.terms.seed, self.terms.numbers[index])
        seats = (seat or Seat("", bet=BET),)
        record = Record(seats, self.terms.rules, moves=(DEAL, *map(Move, moves)))
        return Table(KEY, "", record, 0, dealing.load_shoe(seed, self.rules.decks, "", ""))

    def table_of(self, entrant: Entrant, index: int, moves: Sequence[str]) -> Table:
        seat, __ = entrant.play.seat_before(index, entrant.name)
        return replace(self.table(index, moves, seat), step=entrant.step)


def shoe_seed(seed: str, number: int) -> str:
    """One of these tells nothing of the others."""
    return hmac.digest(seed.encode(), str(number).encode(), "sha256").hex()


_read_terms = msgspec.json.Decoder(Terms).decode
read_play = msgspec.json.Decoder(Play).decode


def challenge_in(row: Any) -> Challenge:
    return Challenge(row.code, row.version, _read_terms(row.terms), row.opened_at, row.closed_at)


def entrant_in(row: Any) -> Entrant:
    return Entrant(row.id, row.name, row.step, read_play(row.play), row.name_key is None)
