"""What the lessons, the trainer, the test and the daily ten share."""

from collections.abc import Callable
from typing import cast

from flask import Blueprint, g, redirect, request
from flask.typing import ResponseReturnValue

from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import Rules
from webapp.model.reading.text import plain, read_choice
from webapp.model.record import Record
from webapp.store import Conflict
from webapp.tables.table import Waiting, waiting_tables
from webapp.web.http import device, session
from webapp.web.http.headers import SCRIPT_HEADER
from webapp.web.http.notes import note
from webapp.web.site import site
from webapp.words import _


def own_tables() -> Waiting:
    """The visitor's tables, as they were when this request first asked."""
    if "own_tables" not in g:
        g.own_tables = waiting_tables(site().store, device.visitor())
    return cast(Waiting, g.own_tables)


def blackjack_table() -> Record:
    """Give the real table's record, or else one with no seats and the default rules."""
    record = own_tables().records.get(INFO.slug)
    return record if record and INFO.knows(record) else Record(seats=())


def rules_asked() -> dict[str, str]:
    """Give the rule fields in the address. Links between these pages pass them on."""
    asked = {
        name: read_choice(request.args, name, values) for name, values in Rules.OPTIONS.items()
    }
    return {name: value for name, value in asked.items() if value}


def own_rules() -> Rules:
    """The rules of the visitor's real blackjack table, without its side bet."""
    return Rules.parse(blackjack_table().rules).main


def rules_wanted() -> Rules:
    """Give the rules in the address, or with none there, those of the visitor's table."""
    return Rules.chosen(request.args).main if rules_asked() else own_rules()


def is_unasked_where() -> bool:
    """Whether to ask where they will play: once, and only if no rules have been chosen."""
    waiting = own_tables()  # first, since it brings what a linked device has saved
    is_busy = INFO.slug in (*waiting.in_play, *waiting.practice)  # then its rules cannot change
    has_rules = bool(blackjack_table().rules or rules_asked())
    return session.preferences()["venue"] == "ask" and not (is_busy or has_rules)


def posted(field: str) -> str:
    return plain(request.form.get(field, ""))


def on_a_repeated_answer(
    pages: Blueprint, address_now: Callable[[bool], str], says_so: bool = True
) -> None:
    """Answer a second tap, or a form from an older question, by showing how things stand now.

    `address_now` is told whether an answer was refused.
    """

    @pages.errorhandler(Conflict)
    def show_as_it_stands(__: Conflict) -> ResponseReturnValue:
        was_an_answer = request.method == "POST" and not is_a_start()
        if was_an_answer and says_so:
            note(
                _("That question was already answered, or was another player's. Nothing changed.")
                if session.learner()
                else _("That question was already answered, so nothing changed.")
            )
        return answer_with(address_now(was_an_answer))


def is_a_start() -> bool:
    return posted("move") == "start" or "again" in request.form


def answer_with(address: str, felt: Callable[[], str] | None = None) -> ResponseReturnValue:
    """Send the script a page that has a `felt` to patch in. Otherwise redirect to the address."""
    if felt and SCRIPT_HEADER in request.headers:
        return felt(), {"Content-Location": address}  # so that a reload shows the same
    return redirect(address, 303)
