"""Reads what was typed into forms and addresses. Each error is kept beside its field."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from werkzeug.datastructures import MultiDict

from webapp.coach.spot import Spot, spot_from_cards
from webapp.model.cards import Card
from webapp.model.errors import IllegalMove, Refusal, Unreadable, quoted
from webapp.model.game import Info
from webapp.model.games import GAMES
from webapp.model.games.blackjack.rules import read_rules
from webapp.model.money import check_bet, read_bet
from webapp.model.names import name_key, read_name
from webapp.model.notation import Typed, read_cards, read_ranks
from webapp.model.record import LOSSES, WINS, Move
from webapp.model.shoe import check_copies, check_cut
from webapp.model.text import plain, read_choice
from webapp.play import Table
from webapp.session import PREFERENCES

Fields = Mapping[str, str]
LONGEST_CARD_LIST = 10_000
RESULTS = {
    "win": WINS,
    "blackjack": ("blackjack",),
    "push": ("push",),
    "lose": LOSSES,
    "bust": ("bust",),
    "surrender": ("surrender",),
}


class FormErrors(Refusal):
    """Messages by field."""

    def __init__(self) -> None:
        self.messages: dict[str, str] = {}

    def __str__(self) -> str:
        return " ".join(self.messages.values())

    @contextmanager
    def about(self, field: str) -> Iterator[None]:
        try:
            yield
        except IllegalMove:
            raise  # no fault of the field, which may not even be on the page
        except Refusal as refusal:
            self.messages.setdefault(field, str(refusal))

    def check(self) -> None:
        if self.messages:
            raise self


def messages(refusal: Refusal) -> dict[str, str]:
    """By field; the key "" is for the form as a whole."""
    return refusal.messages if isinstance(refusal, FormErrors) else {"": str(refusal)}


@contextmanager
def about(field: str) -> Iterator[None]:
    """Puts a refusal beside this field."""
    errors = FormErrors()
    with errors.about(field):
        yield
    errors.check()


def whole_number(fields: Fields, name: str) -> int | None:
    text = plain(fields.get(name, ""))
    if text and not (text.isdecimal() and len(text) <= 18):
        raise Unreadable(f"{name} must be a whole number, not {quoted(text)}.")
    return int(text) if text else None


def preferences(fields: Fields) -> dict[str, str]:
    chosen = {name: read_choice(fields, name, values) for name, values in PREFERENCES.items()}
    return {name: value for name, value in chosen.items() if value}


def deal(fields: Fields, table: Table) -> tuple[list[int], str]:
    """The bets and the cut."""
    errors, bets = FormErrors(), []
    for number, seat in enumerate(table.record.seats if table.info.wagers else (), 1):
        field = f"bet-{number}"
        with errors.about(field):
            bets.append(read_bet(fields[field]) if field in fields else seat.next_bet)
            check_bet(bets[-1], seat.chips)
    if bets and not any(bets) and not errors.messages:
        errors.messages["bet-1"] = "Every seat is sitting out. Place a bet to deal."
    cut = fields.get("cut", "") if table.may_cut else ""
    if cut:
        with errors.about("cut"):
            check_cut(cut)
    errors.check()
    return bets, cut


def seat_index(fields: Fields, table: Table) -> int:
    number, seats = whole_number(fields, "seat"), len(table.record.seats)
    if number is None and seats == 1:
        return 0
    if number is None or not 1 <= number <= seats:
        raise Refusal(f"Say which player: a seat from 1 to {seats}.")
    return number - 1


def move(fields: MultiDict[str, str], table: Table) -> Move:
    name = fields.get("move", "")
    if name not in table.info.card_fields:
        return Move(name)
    cards = fields.getlist(table.info.card_fields[name])
    if len(cards) > 21 or any(len(card) > 40 for card in cards):
        raise Unreadable("That is more than the cards on the table.")
    return Move(name, tuple(cards), seat_index(fields, table) if fields.get("seat") else None)


class SetUp(NamedTuple):
    names: list[str]
    rules: str
    stack: tuple[Card, ...]
    preferences: dict[str, str]


def set_up(fields: Fields, table: Table) -> SetUp:
    info, errors = table.info, FormErrors()
    names = _names(fields, info, errors)
    rules = table.record.rules
    stack: tuple[Card, ...] = ()
    chosen: dict[str, str] = {}
    with errors.about(""):
        rules = info.rules(info.choices(rules) | dict(fields.items()))
        chosen = preferences(fields)
    with errors.about("cards"):
        stack = read_cards(_card_list(fields, "cards")) if info.practice else ()
        check_copies(stack, info.decks(rules))
    errors.check()
    return SetUp(names, rules, stack, chosen)


def _names(fields: Fields, info: Info, errors: FormErrors) -> list[str]:
    numbered = [field for field in fields if re.fullmatch(r"player-\d{1,3}", field, re.ASCII)]
    names: list[str] = []
    for field in sorted(numbered, key=lambda field: int(field[7:])):
        with errors.about(field if 1 <= int(field[7:]) <= info.seats[-1] else ""):
            if name := read_name(fields[field]):
                if name_key(name) in map(name_key, names):
                    raise Refusal(f"{name} is at this table already. Pick another name.")
                names.append(name)
    if len(names) > info.seats[-1]:
        errors.messages[""] = f"{info.title} has at most {info.seats[-1]} seats."
    elif len(names) < info.seats[0] and not errors.messages:
        needed = "one player" if info.seats[0] == 1 else f"{info.seats[0]} players"
        errors.messages["player-1"] = f"{info.title} needs at least {needed}."
    return names


def _card_list(fields: Fields, name: str) -> str:
    text = fields.get(name, "")
    if len(text) > LONGEST_CARD_LIST:
        raise Refusal(f"That is more than {LONGEST_CARD_LIST:,} characters of cards.")
    return text


def calculator(fields: Fields, rules: str) -> tuple[Spot, list[Typed]]:
    """The decision, and the hand followed by the up card, as they were typed."""
    errors = FormErrors()
    cards: dict[str, list[Typed]] = {}
    for name in ("hand", "up", "seen"):
        with errors.about(name):
            cards[name] = read_ranks(_card_list(fields, name))
    if "hand" in cards and not 2 <= len(cards["hand"]) <= 22:
        errors.messages["hand"] = "A hand has 2 to 22 cards, such as T 6 or A 4 3."
    if "up" in cards and len(cards["up"]) != 1:
        errors.messages["up"] = "The dealer shows one card, such as 7 or A."
    errors.check()
    spot = spot_from_cards(cards["hand"], cards["up"][0], cards["seen"], read_rules(rules))
    return spot, cards["hand"] + cards["up"]


class Filters(NamedTuple):
    game: str
    player: str
    result: str
    mistake: bool
    since: int | None
    until: int | None
    query: dict[str, str]  # the same, as an address spells it


def filters(fields: Fields) -> Filters:
    game, result = read_choice(fields, "game", GAMES), read_choice(fields, "result", RESULTS)
    player = read_name(fields.get("player", ""))
    on, off = ("1", "yes", "on", "true"), ("0", "no", "off", "false")
    mistake = read_choice(fields, "mistake", on + off) in on
    first, last = _day(fields, "from"), _day(fields, "to")
    if first and last and first > last:
        raise Refusal(f"The dates are the wrong way round: {first} is after {last}.")
    zone = _zone(plain(fields.get("tz", ""))) if first or last else UTC
    since = _midnight(first, zone) if first else None
    until = _midnight(last + timedelta(days=1), zone) if last else None
    spelled = {"game": game, "player": player, "result": result, "mistake": int(mistake)}
    spelled |= {"from": first, "to": last, "tz": zone is not UTC and zone}
    query = {name: str(value) for name, value in spelled.items() if value}
    return Filters(game, player, result, mistake, since, until, query)


def _midnight(day: date, zone: tzinfo) -> int:
    return int(datetime.combine(day, time(), zone).timestamp())


def _day(fields: Fields, name: str) -> date | None:
    text = plain(fields.get(name, ""))
    if not text:
        return None
    try:
        year, month, day = map(int, re.split(r"[-/. ]+", text[:20]))
        if 1970 < year < 9999:
            return date(year, month, day)
    except (ValueError, OverflowError):
        pass
    raise Unreadable(f"{quoted(text)} is not a date. Write the year first, as in 2026-03-31.")


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name) if name else UTC
    except (ValueError, KeyError, OSError, TypeError, ImportError):
        raise Unreadable(f"{quoted(name)} is not a time zone. Try Europe/Paris or UTC.") from None
