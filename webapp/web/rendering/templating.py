"""What every template has: filters, constants and the visitor's preferences."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask, request, url_for
from flask.templating import Environment
from jinja2 import pass_context
from jinja2.ext import Extension

from webapp.coach.chart.rows import read_row
from webapp.coach.counting import systems
from webapp.coach.counting.plays import countable
from webapp.coach.night import SYSTEMS
from webapp.history.export import iso_time
from webapp.identity.device_names import device_title
from webapp.identity.preferences import PREFERENCES, choosing
from webapp.model import money
from webapp.model.cards import CARDS
from webapp.model.games import GAMES
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, INSURANCE_PAYS
from webapp.model.games.blackjack.side_bets import PAY_TABLES
from webapp.model.games.set_cards import card_name
from webapp.model.reading.names import shown_name
from webapp.training.counting.drills import DRILLS
from webapp.training.lessons.curriculum import LESSONS
from webapp.web.coach import messages as coach_says
from webapp.web.coach.rules_presenter import chart_cells, chart_tables, presets
from webapp.web.counting import ramp_form
from webapp.web.counting.drill_presenter import cards_by_tag, spelled_answer
from webapp.web.http import session
from webapp.web.http.csrf import csrf_token
from webapp.web.http.notes import note_in_the_address
from webapp.web.http.zones import browser_zone
from webapp.web.rendering import figures, navigation, sentences
from webapp.web.rendering.assets import card_addresses
from webapp.web.rendering.files import SCRIPTS
from webapp.web.rendering.language import NAMES as LANGUAGE_NAMES
from webapp.web.rendering.language import cached_words, language_code
from webapp.web.table.games import blackjack_rules
from webapp.web.table.games.blackjack import LOCAL_KEYS
from webapp.web.table.games.poker_words import describe
from webapp.web.table.games.side_bet_words import LINES, SIDE_BETS
from webapp.web.training import presenter as trainer_says
from webapp.web.training.learners import learners, page_for_anyone
from webapp.web.training.studying import is_unasked_where, own_rules
from webapp.words import _, ngettext, pgettext

CHIP_VALUES = (100, 25, 5, 1)
TALLEST_PILE = 7


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Put the globals in one flat map.

        Ours never change, and a chain of maps slows every import.
        """
        return {**self.globals, **(d or {})}


class Unindented(Extension):
    """Keeps indentation out of pages, and any line that has only a tag such as `{% if %}`."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        lines = (line.lstrip(" ") for line in source.split("\n"))
        # Jinja drops the line break after any tag, which would join two words or attributes.
        return "\n".join(f"{line} " if _has_text_before_a_tag(line) else line for line in lines)


def _has_text_before_a_tag(line: str) -> bool:
    return line.endswith("{% endtrans %}") or (line.endswith("%}") and line.rfind("{%") > 0)


def configure(app: Flask) -> None:
    app.context_processor(_for_this_request)
    templates = app.jinja_env
    templates.trim_blocks = True
    templates.add_extension(Unindented)
    templates.add_extension("jinja2.ext.i18n")
    templates.policies["ext.i18n.trimmed"] = True
    templates.newstyle_gettext = True  # type: ignore[attr-defined]
    templates.filters.update({each.__name__: _when_printed(each) for each in _FILTERS})
    templates.filters.update(
        card=CARDS.__getitem__,
        exactly="{:.9f}".format,
        direction=lambda amount: "up" if amount > 0 else "down" if amount else "",
        looked_up=lambda keys, table: [table[key] for key in keys],
        tag=lambda code, system: system.tag(CARDS[code].pips),
    )
    templates.globals.update(
        _=_,
        gettext=_,
        ngettext=ngettext,
        pgettext=pgettext,
        language_code=language_code,
        weekdays=figures.weekdays,
        note_in_the_address=note_in_the_address,
        GAMES={slug: game.INFO for slug, game in GAMES.items()},
        PREFERENCES=PREFERENCES,
        LANGUAGE_NAMES=LANGUAGE_NAMES,
        LOCAL_KEYS=LOCAL_KEYS,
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
        | {systems.OWN: _("Your own")},
        with_ramp=ramp_form.with_ramp,
        ramp_cells=ramp_form.cells_to_show,
        GAME_TITLES={slug: game.INFO.title for slug, game in GAMES.items()},
        OUTCOME_NAMES=sentences.OUTCOME_NAMES,
        MOVE_NAMES=coach_says.MOVE_NAMES,
        coach_says=coach_says,
        trainer_says=trainer_says,
        rules_say=blackjack_rules,
        SIDE_BETS=SIDE_BETS,
        LINES=LINES,
        address=lru_cache(1024)(_address),
        chart_cells=chart_cells,
        chart_tables=chart_tables,
        read_row=read_row,
        presets=presets,
        PAY_TABLES=PAY_TABLES,
        MAX_SIDE_BET=money.MAX_SIDE_BET,
        cards_by_tag=cards_by_tag,
        spelled_answer=spelled_answer,
        cached_macro=cached_words,
        own_rules=own_rules,
        countable=countable,
        is_unasked_where=is_unasked_where,
        learners=learners,
        page_for_anyone=page_for_anyone,
        browser_zone=browser_zone,
        csrf_token=csrf_token,
        SECTIONS=navigation.SECTIONS,
        site_root=lambda: request.script_root,
        tab_rows=navigation.tab_rows,
        SECTION_NAMES=navigation.SECTION_NAMES,
        SYSTEMS=SYSTEMS,
    )


def _when_printed(a_filter: Callable[..., object]) -> Callable[..., object]:
    """Jinja would work out `0.5|percent` once, as it compiles, in the first visitor's language."""
    return pass_context(lambda __, *values, **options: a_filter(*values, **options))


def _for_this_request() -> dict[str, Any]:
    session.drop_expired_code()
    preferences, root = session.preferences(), request.script_root
    return {
        "root": root,
        "section": navigation.location().section,
        "preferences": preferences,
        "images": card_addresses(preferences["deck"], root),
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


_FILTERS: tuple[Callable[..., object], ...] = (
    *(figures.number, figures.whole, figures.fixed, figures.percent, figures.money, figures.clock),
    *(figures.spoken, figures.signed, figures.in_chips, money.decimal),
    *(figures.as_count, figures.as_running, figures.halves),
    *(figures.long_date, figures.day_and_month, figures.month_and_year),
    *(figures.utc_date, figures.utc_time, iso_time),
    *(sentences.capitalized, sentences.listing, sentences.with_commas, sentences.up_cards),
    *(sentences.names, shown_name, device_title, card_name, describe),
    *(tuple, chip_pile, choosing),
)
