"""A table's seats and rules."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import validate_csrf
from wtforms import ValidationError

from webapp.model.errors import Refusal
from webapp.model.names import name_key
from webapp.tables import seating
from webapp.tables.table import Table
from webapp.web import session
from webapp.web.cookie import is_foreign_post
from webapp.web.forms.fields import messages
from webapp.web.forms.setup import SetUp, read_set_up
from webapp.web.own_table import table_or_first
from webapp.web.responses import refuse, see, see_again
from webapp.web.site import site

pages = Blueprint("setup", __name__)


@pages.get("/<game:game>/setup")
def show(game: str) -> str:
    table = table_or_first(game)
    names = {f"player-{n}": seat.name for n, seat in enumerate(table.record.seats, 1)}
    return _render(table, names | table.info.choices(table.record.rules))


@pages.post("/<game:game>/setup")
def save(game: str) -> ResponseReturnValue:
    form = request.form
    if is_foreign_post() and not _is_signed():
        return see_again(note="expired")
    table = table_or_first(game)
    try:
        if not _is_signed():
            raise Refusal(
                "This form was from an earlier visit, so nothing was saved. Save it again."
            )
        if (preset := table.info.presets.get(form.get("preset", ""))) is not None:
            return _render(table, form.to_dict() | table.info.choices(preset))
        wish = read_set_up(form, table)
        if form.get("step") == table.step:
            if wish.stack:
                site().rates.count("tables")
            table = seating.set_up(site().store, table, wish.names, wish.rules, wish.stack)
        elif not _is_already(table, wish):  # as it is after a double click
            raise Refusal("The table has changed since this form was opened. Save it again.")
    except Refusal as refusal:
        return refuse(_render(table, form.to_dict(), messages(refusal)), refusal)
    session.prefer(wish.preferences)
    session.remember(table)
    return see("table.show", game=game)


def _is_signed() -> bool:
    try:
        validate_csrf(request.form.get("csrf_token"))
    except ValidationError:
        return False
    return True


def _is_already(table: Table, wish: SetUp) -> bool:
    seated = [name_key(seat.name) for seat in table.record.seats]
    same_seats = seated == list(map(name_key, wish.names))
    same_cards = (table.key.practice, table.shoe.stack) == (bool(wish.stack), wish.stack)
    return same_seats and same_cards and table.record.rules == wish.rules


def _render(table: Table, typed: dict[str, str], errors: dict[str, str] | None = None) -> str:
    return render_template(
        "setup.html",
        info=table.info,
        step=table.step,
        in_round=table.in_round,
        practice=table.key.practice,
        typed=typed,
        errors=errors or {},
    )
