"""A table's seats, rules and practice cards."""

from __future__ import annotations

import re
from typing import NamedTuple

from webapp.model.cards import Card
from webapp.model.errors import Refusal
from webapp.model.game import Info
from webapp.model.names import name_key, read_name
from webapp.model.notation import read_cards
from webapp.model.shoe import check_copies
from webapp.tables.table import Table
from webapp.web.forms.fields import Fields, FormErrors, card_list
from webapp.web.forms.preferences import read_preferences


class SetUp(NamedTuple):
    names: list[str]
    rules: str
    stack: tuple[Card, ...]
    preferences: dict[str, str]


def read_set_up(fields: Fields, table: Table) -> SetUp:
    info, errors = table.info, FormErrors()
    names = _names(fields, info, errors)
    rules = table.record.rules
    stack: tuple[Card, ...] = ()
    chosen: dict[str, str] = {}
    with errors.about(""):
        rules = info.rules(info.choices(rules) | dict(fields.items()))
        chosen = read_preferences(fields)
    with errors.about("cards"):
        stack = read_cards(card_list(fields, "cards")) if info.practice else ()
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
