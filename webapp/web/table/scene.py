"""A scene is what a presenter is given: the round on a table, and what its viewer may do there.

A private table, a room and a replay differ only in the scenes that they make.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from werkzeug.datastructures import MultiDict

from webapp.challenges.challenge import BET
from webapp.model.duel import BETS
from webapp.model.game import Info
from webapp.model.money import CHIP, MAX_BET
from webapp.model.record import Seat
from webapp.store.training.count_checks import Check
from webapp.tables.advice import Coaching
from webapp.tables.table import Occupant, Table
from webapp.words import Words


@dataclass(frozen=True)
class Scene:
    info: Info
    rules: Any  # the game's own kind of `Choices`
    view: Any  # the game's own kind of view, or None before the first deal
    occupants: Sequence[Occupant]  # the view's seats in its order, and then any newcomers
    preferences: Mapping[str, str]
    position: int  # how many cards had left the shoe before this round, or the next
    seconds: int | None  # on the clock of a timed game
    featured: int | None  # the number of the seat that a small screen shows large
    table: Table | None = None  # a replay has none
    moves: Collection[str] = ()  # what the viewer may do now
    typed: MultiDict[str, str] = field(default_factory=MultiDict)
    errors: Mapping[str, Words] = field(default_factory=dict)
    is_shared: bool = False
    is_match: bool = False
    is_duel: bool = False
    is_challenge: bool = False
    takes_bets: bool = False
    bettor: int | None = None  # the number of the seat whose turn it is, if bets are open
    prompt: Words | None = None  # it asks for bets
    was_shuffled: bool = False
    last_shoe: str = ""  # the address at which the shoe before this one can be checked
    placed_cut: str | None = None
    coaching: Coaching | None = None
    check: Check | None = None

    @property
    def limits(self) -> tuple[int, int]:
        """Of a bet, in whole chips."""
        if self.is_challenge:
            return BET // CHIP, BET // CHIP
        return (BETS[0], BETS[-1]) if self.is_duel else (1, MAX_BET // CHIP)

    @property
    def is_live(self) -> bool:
        return self.table is not None

    @property
    def is_between_rounds(self) -> bool:
        return self.table is not None and not self.table.in_round

    @property
    def seats(self) -> list[Seat]:
        return [occupant.seat for occupant in self.occupants]

    @property
    def turn(self) -> int | None:
        return self.view["turn"] if self.view else None


def number_to_act(view: Any) -> int | None:
    """Give the number of the seat to act, at a table whose seats are numbered in order."""
    return view["turn"] + 1 if view and view["turn"] is not None else None
