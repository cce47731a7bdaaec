"""A finished match, as a history keeps it and an export lists it. See docs/formats.md."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.model.duel import Duel


@dataclass(frozen=True)
class Contender:
    place: int | None  # ties share one; a seat that played too few rounds, or left, has none
    number: int
    name: str
    points: int
    trail: tuple[int, ...]  # from the start
    decisions: int
    errors: int
    # In a duel, these two are changes in the chance of winning.
    loss: float  # to moves off the chart, as a share of the bets: betting little is no skill
    luck: float  # the chips won, beyond what those bets and moves earn on average
    computer: bool = False
    left: bool = False
    player: int = 0  # in a history's own copy; 0 for a friend


class Finale(NamedTuple):
    contenders: Sequence[Contender]
    winners: list[Contender]
    best: list[Contender]  # these two in a game with a coach
    luckiest: list[Contender]


def finale(contenders: Sequence[Contender], is_coached: bool) -> Finale:
    ranked = [each for each in contenders if each.place]
    graded = [each for each in ranked if each.decisions]
    best = [each for each in graded if all(each.loss <= other.loss for other in graded)]
    luckiest = [each for each in ranked if all(each.luck >= other.luck for other in ranked)]
    winners = [each for each in contenders if each.place == 1]
    return Finale(contenders, winners, best, luckiest if is_coached else [])


@dataclass(frozen=True)
class Match:
    id: str  # the same in every history that has it
    finished_at: int
    game: str
    rules: dict[str, str]
    penetration: int
    length: int  # the rounds that were agreed on; it ends sooner if nobody can bet
    clock: int
    rounds: tuple[str, ...]  # each one's `shared` id, since an import renumbers rounds
    seats: tuple[Contender, ...]  # by standing
    duel: Duel | None = None

    @property
    def people(self) -> list[Contender]:
        """In seat order."""
        return sorted((seat for seat in self.seats if not seat.computer), key=lambda s: s.number)

    @property
    def two(self) -> tuple[str, str] | None:
        """The names of its people, if there were just two."""
        people = self.people
        return (people[0].name, people[1].name) if len(people) == 2 else None

    @property
    def winner(self) -> Contender | None:
        """Whoever won outright."""
        winners = [seat for seat in self.seats if seat.place == 1]
        return winners[0] if len(winners) == 1 < len(self.seats) else None

    @property
    def has_outplayed_the_computer(self) -> bool:
        """Whether a whole duel's person gave away less than its computer did."""
        loss = {seat.computer: seat.loss for seat in self.seats if seat.place}
        return bool(self.duel) and len(loss) == 2 and loss[False] < loss[True]

    def with_players_of(self, copy: "Match") -> "Match":
        """Two histories that become one may each have had a seat in it."""
        theirs = {(seat.number, seat.name): seat.player for seat in copy.seats}
        seats = (
            replace(seat, player=seat.player or theirs.get((seat.number, seat.name), 0))
            for seat in self.seats
        )
        return replace(self, seats=tuple(seats))
