"""This module gives every template its filters, its constants and the visitor's preferences."""

from collections.abc import Callable, MutableMapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from flask import Flask, request, url_for
from flask.templating import Environment
from jinja2.ext import Extension

from webapp.coach.chart.rows import read_row
from webapp.coach.counting import systems
from webapp.coach.night import SYSTEMS
from webapp.history.export import iso_time
from webapp.identity.preferences import PREFERENCES, choosing
from webapp.model import money
from webapp.model.cards import CARDS
from webapp.model.games import GAMES
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, INSURANCE_PAYS
from webapp.model.games.blackjack.side_bets import PAY_TABLES
from webapp.model.ranking.poker_words import describe
from webapp.model.record import OUTCOMES
from webapp.training.counting.drills import DRILLS
from webapp.training.lessons.curriculum import LESSONS
from webapp.web.coach import messages as coach_says
from webapp.web.coach.rules_presenter import chart_cells, chart_tables, presets
from webapp.web.counting import ramp_form
from webapp.web.counting.drill_presenter import cards_by_tag, spelled_answer
from webapp.web.http import session
from webapp.web.http.csrf import csrf_token
from webapp.web.http.zones import browser_zone
from webapp.web.rendering import navigation, wording
from webapp.web.rendering.assets import card_addresses
from webapp.web.rendering.files import SCRIPTS
from webapp.web.rendering.messages import Catalogue, common
from webapp.web.table.games import blackjack_rules
from webapp.web.training import presenter as trainer_says
from webapp.web.training.studying import own_rules

CHIP_VALUES = (100, 25, 5, 1)
TALLEST_PILE = 7


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Put the globals in one flat map.

        Ours never change, and a chain of maps slows every import.
        """
        return {**self.globals, **(d or {})}


class Unindented(Extension):
    """This keeps indentation out of pages, and any line that has only a tag such as `{% if %}`."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        lines = (line.lstrip(" ") for line in source.split("\n"))
        # Jinja drops the line break after any tag, which would join two words or attributes.
        return "\n".join(f"{line} " if _has_text_before_a_tag(line) else line for line in lines)


def _has_text_before_a_tag(line: str) -> bool:
    return line.endswith("%}") and line.rfind("{%") > 0


def cached_macro(macro: Callable[..., str]) -> Callable[..., str]:
    """Make a macro remember its output. It must depend on its few, plain arguments alone."""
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
        capitalize_first=lambda text: common("capitalized", text=text),
        counted=wording.counted,
        clock=wording.clock,
        listing=wording.listing,
        card=CARDS.__getitem__,
        chip_pile=chip_pile,
        iso_time=iso_time,
        utc=lambda seconds: datetime.fromtimestamp(seconds, UTC).strftime("%d %b %Y, %H:%M UTC"),
        utc_clock=lambda seconds: datetime.fromtimestamp(seconds, UTC).strftime("%H:%M UTC"),
        percent=wording.percent,
        money=wording.money,
        in_chips=wording.in_chips,
        exactly="{:.9f}".format,
        direction=lambda amount: "up" if amount > 0 else "down" if amount else "",
        looked_up=lambda keys, table: [table[key] for key in keys],
        ev=lambda value: f"{value:+.3f}".replace("-", "−"),
        share_of_bet=lambda value: f"{value:+.1%}".replace("-", "−"),
        describe=describe,
        up_cards=wording.up_cards,
        as_count=wording.as_count,
        halves=wording.halves,
        as_running=wording.as_running,
        tag=lambda code, system: system.tag(CARDS[code].pips),
        choosing=choosing,
        as_bet=ramp_form.spelled,
        grouped="{:,}".format,
    )
    templates.globals.update(
        GAMES={slug: game.INFO for slug, game in GAMES.items()},
        PREFERENCES=PREFERENCES,
        SCRIPTS=SCRIPTS,
        BUY_IN=money.BUY_IN,
        CHIP=money.CHIP,
        CHIP_VALUES=CHIP_VALUES,
        MAX_BET=money.MAX_BET,
        DEALER_STANDS_ON=DEALER_STANDS_ON,
        INSURANCE_PAYS=INSURANCE_PAYS,
        LESSONS=LESSONS,
        DRILLS=DRILLS,
        COUNT_TITLES={name: system.title for name, system in systems.SYSTEMS.items()}
        | {systems.OWN: "Your own"},
        with_ramp=ramp_form.with_ramp,
        ramp_cells=ramp_form.cells_to_show,
        GAME_TITLES={slug: game.INFO.title for slug, game in GAMES.items()},
        OUTCOME_NAMES={outcome: common(f"outcome.{outcome}") for outcome in OUTCOMES},
        coach_says=coach_says,
        trainer_says=trainer_says,
        rules_say=blackjack_rules,
        side_bet_says=Catalogue("side-bets"),
        address=lru_cache(1024)(_address),
        chart_cells=chart_cells,
        chart_tables=chart_tables,
        read_row=read_row,
        presets=presets,
        PAY_TABLES=PAY_TABLES,
        MAX_SIDE_BET=money.MAX_SIDE_BET,
        cards_by_tag=cards_by_tag,
        spelled_answer=spelled_answer,
        cached_macro=cached_macro,
        own_rules=own_rules,
        browser_zone=browser_zone,
        csrf_token=csrf_token,
        SECTIONS=navigation.SECTIONS,
        site_root=lambda: request.script_root,
        tab_links=navigation.tab_links,
        name_of=Catalogue("site"),
        trip_says=Catalogue("trip"),
        SYSTEMS=SYSTEMS,
    )


def _for_this_request() -> dict[str, Any]:
    session.drop_expired_code()
    preferences, root = session.preferences(), request.script_root
    return {
        "root": root,
        "section": navigation.location().section,
        "preferences": preferences,
        "images": card_addresses(preferences["deck"], root),
        "note": session.take_once("note") or request.args.get("note"),
        "read_as": session.take_once("read-as"),
    }


def _address(root: str, endpoint: str, **values: Any) -> str:
    """Build an address. `root` is what it starts with, so the arguments alone decide it."""
    return url_for(endpoint, **values)


def chip_pile(amount: int) -> list[int]:
    """List the chips that make up a stake, from the bottom, as many as fit in a pile."""
    pile: list[int] = []
    left = amount // money.CHIP
    for value in CHIP_VALUES:
        copies, left = divmod(left, value)
        pile += [value] * copies
    return pile[:TALLEST_PILE]
