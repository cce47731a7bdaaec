"""This module says what every game offers, so that shared code never asks which game it has."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from webapp.model.errors import IllegalMove, quoted
from webapp.model.reading.text import plain, read_choice
from webapp.model.record import Move, Record, Seat, computer_seats
from webapp.model.results import RoundResult
from webapp.model.shoe import Shoe
from webapp.model.view import View

State = TypeVar("State")


@dataclass(frozen=True)
class Info:
    """This is what set-up, seating, rooms and the history need to know about a game."""

    slug: str
    title: str
    seats: range
    absent_moves: tuple[str, ...]  # the first that is legal is made for a seat that is not there
    first_seats: int = 1
    options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # default first
    # Given every option's value, this refuses any that do not go together.
    check_rules: Callable[[Mapping[str, str]], None] | None = None
    # These are like options, but each is a field of the record, and no receipt needs it.
    table_options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    presets: Mapping[str, str] = field(default_factory=dict)
    # This turns rules as players write them into the fields of options.
    read_pasted: Callable[[str], dict[str, str]] | None = None
    card_fields: Mapping[str, str] = field(default_factory=dict)  # move: field with its cards
    wagers: bool = False
    coached: bool = False
    practice: bool = True
    timed: bool = False
    lookback: int = 0  # how many earlier rounds its table shows
    spell_card: Callable[[str], str] = str  # a card in a move, as exports write it
    # Given a state, this returns the computer's move if it is to act. A lone player then meets it.
    computer_move: Callable[[Any], Move | None] | None = None
    has_unseated_computer: bool = False  # a lone player wins or loses against it all the same
    # This takes the size, position, seats and penetration. Without it, each round has a fresh deck.
    shoe_is_spent: Callable[[int, int, int, int], bool] | None = None
    races: tuple[str, ...] = ()  # moves that any seat may make at any time
    host_moves: tuple[str, ...] = ()  # they end the round for everyone, so only a host may
    aids: tuple[str, ...] = ()  # moves that help a player, which a match does not offer
    most_friends: int = 0  # seats at a table with friends, if it has more than one page has
    # Given a view and one device's seats, this removes what only the other seats may see.
    conceal: Callable[[Any, Container[int]], Any] | None = None
    # Given an exported round whose seed is lost, this makes a deck that deals it again. Without it,
    # the round's cards are stacked.
    deck_as_dealt: Callable[[Mapping[str, Any]], Shoe] | None = None

    def choices(self, rules: str) -> dict[str, str]:
        """Give every option's value under a record's rules."""
        chosen = _named_in(rules)
        return {name: chosen.get(name, values[0]) for name, values in self.options.items()}

    def rules(self, choices: Mapping[str, str]) -> str:
        """Make a record's rules from typed choices.

        An option that is left out takes its default.
        """
        options = self.options.items()
        chosen = {name: read_choice(choices, name, values) or values[0] for name, values in options}
        if self.check_rules:
            self.check_rules(chosen)
        changed = (name for name, values in options if chosen[name] != values[0])
        return "&".join(f"{name}={chosen[name]}" for name in changed)

    def with_pasted(self, fields: Mapping[str, str]) -> dict[str, str]:
        """Give the same fields, with any rules in the field `pasted` in place of those chosen."""
        others = {name: text for name, text in fields.items() if name != "pasted"}
        if not (self.read_pasted and plain(fields.get("pasted", ""))):
            return others
        return others | self.main_choices("") | self.read_pasted(fields["pasted"])

    def seats_to_deal(self, record: Record) -> tuple[Seat, ...]:
        """Give the people's seats, and then any computers'."""
        people = record.places
        wanted = int(len(people) == 1) if self.computer_move else record.computers
        return people + computer_seats(min(wanted, self.seats[-1] - len(people)))

    def has_spent(self, record: Record, size: int) -> bool:
        """Say whether the shoe must be replaced before the round that this record opens."""
        is_spent, seats = self.shoe_is_spent, len(self.seats_to_deal(record))
        return bool(is_spent and is_spent(size, record.position, seats, record.penetration))

    def knows(self, rules: str) -> bool:
        named = _named_in(rules).items()
        return all(value in self.options[name] for name, value in named if name in self.options)

    def side_bet(self, rules: str) -> str | None:
        """Name the side bet that a table with these rules offers, if it offers one."""
        name = _named_in(rules).get("side_bet", "none")
        return None if name == "none" else name

    def main_choices(self, rules: str) -> dict[str, str]:
        """Give every option's value but the side bet's, which leaves the game itself alone."""
        return {name: value for name, value in self.choices(rules).items() if name != "side_bet"}

    def main_rules(self, rules: str) -> str:
        """Give these rules without their side bet."""
        return self.rules(self.main_choices(rules)) if self.side_bet(rules) else rules

    def changed_to(self, rules: str, main_rules: str) -> str:
        """Give `main_rules`, with the side bet that `rules` has."""
        return self.rules(self.choices(rules) | self.main_choices(main_rules))

    def decks(self, rules: str) -> int:
        return int(self.choices(rules).get("decks", 1))


def _named_in(rules: str) -> dict[str, str]:
    return dict(pair.partition("=")[::2] for pair in rules.split("&"))


class Game(Protocol[State]):
    """A game is a module with these names."""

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


def require_legal(move: Move, legal: tuple[str, ...]) -> None:
    if move.name not in legal:
        instead = f"You can: {', '.join(legal)}." if legal else "The round is over."
        raise IllegalMove(f"{quoted(move.name)} is not allowed now. {instead}")


def outcomes_by_merit(merits: list[int]) -> list[str]:
    """Give each seat's outcome. The best merit wins, or pushes if it is shared."""
    best = max(merits)
    top = "win" if merits.count(best) == 1 else "push"
    return [top if merit == best else "lose" for merit in merits]


Item = TypeVar("Item")


def replaced(items: tuple[Item, ...], index: int, *new: Item) -> tuple[Item, ...]:
    return (*items[:index], *new, *items[index + 1 :])
