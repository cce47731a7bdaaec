"""What every game offers, so that shared code never asks which game it has."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, TypeVar

from webapp.model.choices import Choices
from webapp.model.errors import IllegalMove, Refusal, quoted
from webapp.model.record import Move, Record, Seat, computer_seats
from webapp.model.results import RoundResult
from webapp.model.shoe import Shoe
from webapp.model.view import View
from webapp.words import Message, _

State = TypeVar("State")


class SetUp(NamedTuple):
    """What a game's set-up form offers, besides its rules."""

    first_seats: int = 1  # at most, if that many people are playing
    practice: bool = True  # with chosen cards
    # Like rules, but each is a field of the record, and no receipt needs it.
    table_options: Mapping[str, tuple[str, ...]] = {}
    presets: Mapping[str, Choices] = {}
    read_pasted: Callable[[str], dict[str, str]] | None = None  # rules as players write them


class Picking(NamedTuple):
    """The moves that are made with picked cards."""

    fields: Mapping[str, str] = {}  # by move, the field that has its cards
    spell: Callable[[str], str] = str  # a picked card, as exports write it


class Opponent(NamedTuple):
    """The computer that a lone player meets."""

    move: Callable[[Any], Move | None] | None = None  # from a state, if it is to act
    is_unseated: bool = False  # it has no seat, but wins or loses all the same


class WithFriends(NamedTuple):
    """How a game goes between devices."""

    absent_moves: tuple[str, ...] = ()  # the first that is legal is made for an absent seat
    races: tuple[str, ...] = ()  # moves that any seat may make at any time
    host_moves: tuple[str, ...] = ()  # they end the round for everyone
    aids: tuple[str, ...] = ()  # moves that help a player, which a match does not offer
    most_seats: int = 0  # if that is more than one page has
    # From a view and one device's seats, the view without what only other seats may see.
    conceal: Callable[[Any, Container[int]], Any] | None = None


class Info(NamedTuple):
    """What set-up, seating, rooms and the history need to know about a game."""

    slug: str
    title: Message
    seats: range
    rules: type[Choices] = Choices
    wagers: bool = False
    coached: bool = False
    timed: bool = False
    lookback: int = 0  # how many earlier rounds its table shows
    # From the size, position, seats and penetration. Without it, each round has a fresh deck.
    shoe_is_spent: Callable[[int, int, int, int], bool] | None = None
    # From an exported round whose seed is lost, a deck that deals it again. Without it, the
    # round's cards are stacked.
    deck_as_dealt: Callable[[Mapping[str, Any]], Shoe] | None = None
    set_up: SetUp = SetUp()
    picking: Picking = Picking()
    opponent: Opponent = Opponent()
    friends: WithFriends = WithFriends()

    def rules_of(self, record: Record) -> Choices:
        return self.rules.parse(record.rules)

    def seats_to_deal(self, record: Record) -> tuple[Seat, ...]:
        """The people's seats and any computers', in the order of play."""
        people = record.places
        wanted = int(len(people) == 1) if self.opponent.move else record.computers
        computers = computer_seats(min(wanted, self.seats[-1] - len(people)))
        return computers + people if record.seats_before else people + computers

    def has_spent(self, record: Record, size: int) -> bool:
        """Say whether the shoe must be replaced before the round that this record opens."""
        is_spent, seats = self.shoe_is_spent, len(self.seats_to_deal(record))
        return bool(is_spent and is_spent(size, record.position, seats, record.penetration))

    def knows(self, record: Record) -> bool:
        """Whether a record's rules are sound."""
        with suppress(Refusal):
            self.rules_of(record)
            return True
        return False


class Game(Protocol[State]):
    """A module with these names."""

    INFO: Info

    def start(self, record: Record, shoe: Shoe, /) -> State:
        """Deal, and give the state of the round just after that."""

    def legal_moves(self, state: State, /) -> tuple[str, ...]:
        """Give the moves that are shown and accepted now. A round that is over has none."""

    def apply(self, state: State, move: Move, /) -> State: ...

    def view(self, state: State, /) -> View: ...

    def round_result(self, state: State, /) -> RoundResult:
        """Give the cards and the results of a finished round."""


def replay(game: Game[State], record: Record, shoe: Shoe) -> list[State]:
    """Give the state after the deal, and after each later move."""
    states = [game.start(record, shoe)]
    for move in record.moves[1:]:
        states.append(game.apply(states[-1], move))
    return states


class Ended(NamedTuple):
    """A finished round's states, as `replay` gives them, and what the last one shows."""

    states: Sequence[Any]
    result: RoundResult
    view: View


def ended(game: Game[State], states: Sequence[State]) -> Ended:
    return Ended(states, game.round_result(states[-1]), game.view(states[-1]))


def require_legal(move: Move, legal: tuple[str, ...]) -> None:
    if move.name not in legal:
        if not legal:
            raise IllegalMove(
                _("%(typed)s is not allowed now. The round is over.", typed=quoted(move.name))
            )
        raise IllegalMove(
            _(
                "%(move)s is not allowed now. You can: %(legal)s.",
                move=quoted(move.name),
                legal=", ".join(legal),
            )
        )


def outcomes_by_merit(merits: list[int]) -> list[str]:
    """Give each seat's outcome. The best merit wins, or pushes if it is shared."""
    best = max(merits)
    top = "win" if merits.count(best) == 1 else "push"
    return [top if merit == best else "lose" for merit in merits]


Item = TypeVar("Item")


def replaced(items: tuple[Item, ...], index: int, *new: Item) -> tuple[Item, ...]:
    return (*items[:index], *new, *items[index + 1 :])
