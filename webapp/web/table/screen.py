"""What a presenter hands to `templates/table/shell.html`, which prints it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from webapp.web.coach.presenter import CoachPanel
from webapp.words import Words


class Field(NamedTuple):
    """A text box, with what was typed into it and what is wrong with that."""

    name: str
    value: str
    problem: Words = ""
    has_focus: bool = False


class Button(NamedTuple):
    """A button makes one move. One that is not enabled keeps its place."""

    move: str
    label: Words
    key: str = ""  # on the keyboard
    is_enabled: bool = True
    note: Words | None = None
    style: str = ""  # a CSS class
    worth: float | None = None  # the move's expected value, when hints are on
    id: str = ""  # if it is not `do-MOVE`


class Passage(NamedTuple):
    """A part of the status line. Some are only heard, and some only seen."""

    text: Words
    style: Literal["plain", "unbroken", "heard", "seen"] = "plain"


class Badge(NamedTuple):
    outcome: str  # a CSS class
    text: Words


class HandShown(NamedTuple):
    cards: tuple[str, ...]
    label: Words = ""
    badge: Badge | None = None
    total: int | None = None
    outcome: str = ""
    classes: str = "hand"
    position: Words | None = None  # among a seat's split hands
    category: str = ""  # of a poker hand
    spread: Literal["fan", "spelled", "row", "marked", "picker", "none"] = "fan"
    marked: tuple[str, ...] = ()  # the cards that decide a showdown, or that are picked


class Plate(NamedTuple):
    """The sign under a seat. It has chips or a tally, as the game has."""

    name: str
    chips: int | None = None
    tally: Words | None = None
    recent: str = ""  # a letter for each of the last results
    swing: Badge | None = None


class Stakes(NamedTuple):
    """The stakes are a seat's chips on the felt: a pile for the bet and each double or split."""

    bet: int
    piles: int
    total: int
    insurance: int
    free: int = 0  # what the house has staked, which is a token for each bet


class SideBet(NamedTuple):
    """A seat's spot for its side bet: a field between rounds, and then the stake."""

    name: str
    field: Field | None = None
    player: Words = ""
    last: int = 0
    placed: str | None = None  # as its field shows it, once the seat has bet
    stake: int = 0
    has_hit: bool = False


class BetField(NamedTuple):
    field: Field
    player: Words
    last: int
    most: int  # in whole chips
    is_placed: bool
    is_broke: bool


class NetLine(NamedTuple):
    """A net line sums up a seat that had several stakes, or says that its side bet has hit."""

    badge: Badge
    parts: Words


class Mark(NamedTuple):
    """How a seat has played this round. A tap on its plate opens the coach's review."""

    correct: str  # "yes", "no", or empty if it is neither


class SeatShown(NamedTuple):
    number: int
    hands: tuple[HandShown, ...]
    classes: str = "seat"
    plate: Plate | None = None
    mark: Mark | None = None
    is_to_act: bool = False
    is_scrolled_to: bool = False  # by a browser that runs no script
    is_computer: bool = False
    is_shared: bool = False  # it is at a table with friends
    is_mine: bool = False
    chips: int | None = None  # the rest are for a game with bets
    net: int | None = None
    absence: Words | None = None
    net_line: NetLine | None = None
    stakes: Stakes | None = None
    readiness: Words | None = None
    may_rebuy: bool = False
    bet_field: BetField | None = None
    side_bet: SideBet | None = None
    chance: float | None = None  # of winning a duel


class FairPanel(NamedTuple):
    commitment: str
    is_open: bool
    cut: Field | None
    placed_cut: str | None
    may_shuffle: bool


class TableScreen(NamedTuple):
    """A table screen is everything that the shell shows of any table."""

    status: Sequence[Passage] = ()
    seats: Sequence[SeatShown] = ()
    buttons: Sequence[Button] = ()
    felt: object = None  # what only this game's own template shows
    classes: str = ""
    pack: str = "standard"  # which card images the script loads ahead
    action: str = ""  # where the form posts; a replay has no form
    step: str = ""
    turn: str = ""  # the script watches these two, to animate what changed
    finished: str = ""
    sound: str = ""  # of a finished round with chips; the script finds the others' by their hands
    status_classes: str = "status"  # `late` hides it until the cards have been dealt
    dock_classes: str = "dock"
    problem: Words = ""
    deal: Button | None = None
    coach: CoachPanel | None = None
    fair: FairPanel | None = None


def classes(*always: str, **when: object) -> str:
    """Spell a `class` attribute from these names, and those keywords that are true."""
    chosen = [name.replace("_", "-") for name, is_on in when.items() if is_on]
    return " ".join([*filter(None, always), *chosen])


def field(name: str, value: str, errors: Mapping[str, Words]) -> Field:
    """Make a field. The first one that has a problem takes the focus."""
    return Field(name, value, errors.get(name, ""), name == next(iter(errors), None))
