"""What every template is given: filters, constants, and the visitor's preferences."""

import re
from collections.abc import Callable, MutableMapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from flask import Flask, request
from flask.templating import Environment
from jinja2.ext import Extension

from webapp.coach.count import USUAL_RAMP, tag
from webapp.coach.verdict import Verdict
from webapp.history.export import iso_time
from webapp.model import money
from webapp.model.cards import CARDS
from webapp.model.games import GAMES
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, INSURANCE_PAYS, read_rules
from webapp.model.games.blackjack.visible import unaffordable
from webapp.model.ranking.poker_words import describe
from webapp.model.receipt import SeatPlayed
from webapp.model.record import Seat
from webapp.training.counting.drills import DRILLS
from webapp.training.lessons.curriculum import LESSONS
from webapp.training.lessons.lesson import hand_of
from webapp.web.counting import ramp_form
from webapp.web.http import session
from webapp.web.http.zones import browser_zone
from webapp.web.rendering import wording
from webapp.web.rendering.assets import card_addresses
from webapp.web.rendering.files import SCRIPTS
from webapp.web.training.studying import own_rules

CHIP_VALUES = (100, 25, 5, 1)
TALLEST_STACK = 7


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Flat, as ours never change. Every import looks up each one, which in a chain is slow."""
        return {**self.globals, **(d or {})}


class Unindented(Extension):
    """Indentation is for whoever reads the template, and is not sent."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


def kept(macro: Callable[..., str]) -> Callable[..., str]:
    """A macro that remembers its output. It must depend on its few, plain arguments alone."""
    return lru_cache(512)(lambda *arguments: macro(*arguments))


def configure(app: Flask) -> None:
    app.context_processor(_for_this_request)
    templates = app.jinja_env
    templates.trim_blocks = True
    templates.add_extension(Unindented)
    templates.filters.update(
        decimal=money.decimal,
        spoken=money.spoken,
        signed=money.signed,
        tuple=tuple,
        verb=wording.verb,
        counted=wording.counted,
        clock=wording.clock,
        listing=wording.listing,
        unaffordable=lambda view, rules: unaffordable(view, read_rules(rules)),
        as_fields=lambda rules: dict(parse_qsl(rules)),
        # An address with no rule field at all means the rules of the visitor's table.
        spelled_out=lambda rules: dict(parse_qsl(rules)) or {"decks": read_rules(rules).decks},
        card=CARDS.__getitem__,
        chip_stack=chip_stack,
        iso_time=iso_time,
        utc=lambda seconds: datetime.fromtimestamp(seconds, UTC).strftime("%d %b %Y, %H:%M UTC"),
        percent=lambda share, places=0: f"{share:.{places}%}",
        in_chips=lambda hundredths: f"{hundredths / money.CHIP:,.2f}".replace("-", "−"),
        ev=lambda value: f"{value:+.3f}".replace("-", "−"),
        share_of_bet=lambda value: f"{value:+.1%}".replace("-", "−"),
        describe=describe,
        as_hand=hand_of,
        up_cards=wording.up_cards,
        people=people,
        as_count=wording.as_count,
        halves=wording.halves,
        tag=lambda code: tag(CARDS[code].pips),
        as_bet=ramp_form.spelled,
        grouped="{:,}".format,
    )
    templates.tests["naming"] = lambda field: field.startswith(("new-name", "name-"))
    templates.tests["own_among"] = lambda verdict, seats: bool(seats[verdict.seat]["player"])
    templates.tests["wrong_by"] = Verdict.is_wrong
    templates.globals.update(
        GAMES={slug: game.INFO for slug, game in GAMES.items()},
        PREFERENCES=session.PREFERENCES,
        SCRIPTS=SCRIPTS,
        BUY_IN=money.BUY_IN,
        CHIP=money.CHIP,
        CHIP_VALUES=CHIP_VALUES,
        MAX_BET=money.MAX_BET,
        DEALER_STANDS_ON=DEALER_STANDS_ON,
        INSURANCE_PAYS=INSURANCE_PAYS,
        LESSONS=LESSONS,
        DRILLS=DRILLS,
        USUAL_RAMP=USUAL_RAMP,
        RAMP_CELLS=ramp_form.CELLS,
        party=None,  # a table with friends has its `Screen` here
        check=None,  # a private table may be asking for the count
        read_rules=read_rules,
        chart_row=chart_row,
        kept=kept,
        own_rules=own_rules,
        browser_zone=browser_zone,
    )


def _for_this_request() -> dict[str, Any]:
    session.drop_expired_code()
    preferences, root = session.preferences(), request.script_root
    return {
        "root": root,
        "preferences": preferences,
        "images": card_addresses(preferences["deck"], root),
        "note": session.take_once("note") or request.args.get("note"),
    }


def people(seats: Sequence[Seat | SeatPlayed]) -> list[Seat | SeatPlayed]:
    """Of a table's seats, or a receipt's."""
    return [s for s in seats if not (s.computer if isinstance(s, Seat) else s.get("computer"))]


def chart_row(rules: str, row: str) -> list[str]:
    from webapp.coach.chart import chart

    return [cell.move for cell in chart(read_rules(rules)).cells[row]]


def chip_stack(amount: int) -> list[int]:
    """The chips that make up a stake, from the bottom, as many as fit."""
    stack: list[int] = []
    left = amount // money.CHIP
    for value in CHIP_VALUES:
        copies, left = divmod(left, value)
        stack += [value] * copies
    return stack[:TALLEST_STACK]
