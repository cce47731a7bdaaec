from collections.abc import Mapping
from urllib.parse import urlencode

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import validate_csrf
from wtforms import ValidationError

from webapp.model.errors import Refusal
from webapp.model.reading.names import shown_name
from webapp.model.reading.text import read_choice
from webapp.tables import lifecycle, roster, setup
from webapp.tables.seating import NameRefused
from webapp.tables.table import Table
from webapp.web.http import device, session
from webapp.web.http.fields import messages
from webapp.web.http.responses import refuse, see, see_again, see_with
from webapp.web.site import site
from webapp.web.table.own_table import table_or_first
from webapp.web.table.setup_form import naming_boxes, read_set_up, seating_one_more
from webapp.web.table.setup_presenter import present_set_up
from webapp.words import Words, _

pages = Blueprint("setup", __name__)
LONGEST_REDIRECT = 1000  # with the cookie and the other headers, within the 4 KB that proxies allow
_NOT_TYPED = ("csrf_token", "step", "preset", "sit", "practice")


@pages.get("/<game:game>/setup")
def show(game: str) -> str:
    table = table_or_first(game)
    # A friend, in a round that is tried again, must not come along to the real table.
    names = {
        f"player-{n}": str(shown_name(s.name)) if s.player else ""
        for n, s in enumerate(table.record.people, 1)
    }
    hands = {f"hands-{n}": str(len(seat.places)) for n, seat in enumerate(table.record.people, 1)}
    saved = names | hands | table.rules.fields | {"cards": table.cards}
    saved |= {name: str(getattr(table.record, name)) for name in table.info.set_up.table_options}
    return _render(table, saved | (request.args.to_dict() or naming_boxes(table)))


@pages.post("/<game:game>/setup")
def save(game: str) -> ResponseReturnValue:
    form = request.form
    if _is_from_another_site() and not _is_signed():
        return see_again(note="expired")
    table = table_or_first(game)
    try:
        if not _is_signed():
            raise Refusal(
                _("This form was from an earlier visit, so nothing was saved. Save it again.")
            )
        if preset := read_choice(form, "preset", table.info.set_up.presets):
            chosen = table.info.set_up.presets[preset].main_fields | {"pasted": ""}
            return _fill_in(table, form.to_dict() | chosen, "#rules")
        if name := form.get("sit"):
            return _fill_in(table, seating_one_more(form.to_dict(), table.info, name))
        wanted = read_set_up(form, table)
        if form.get("step") == table.step:
            if wanted.practice:
                site().rates.count("tables")
            table = setup.set_up(site().store, table, wanted)
        elif not setup.is_already(table, wanted):
            raise Refusal(_("The table has changed since this form was opened. Save it again."))
    except NameRefused as refusal:
        errors = {f"player-{refusal.seat + 1}": str(refusal)}
        return refuse(_render(table, form.to_dict(), errors), refusal)
    except Refusal as refusal:
        return refuse(_render(table, form.to_dict(), messages(refusal)), refusal)
    session.remember(table)
    return see("table.show", game=game)


@pages.post("/<game:game>/setup/leave")
def leave_practice(game: str) -> ResponseReturnValue:
    table = table_or_first(game)
    if table.key.practice and request.form.get("step") == table.step:
        session.remember(lifecycle.leave_practice(site().store, table))
    return see(".show", game=game)


@pages.get("/<game:game>/setup/leave")
def back_to_set_up(game: str) -> ResponseReturnValue:
    """An expired form leads here."""
    return see(".show", game=game, note=request.args.get("note"))


def _fill_in(table: Table, typed: dict[str, str], anchor: str = "") -> ResponseReturnValue:
    """Show the form again, unsaved. If it is short, it gets an address that Back can return to."""
    fields = {name: text for name, text in typed.items() if name not in _NOT_TYPED}
    if len(urlencode(fields)) > LONGEST_REDIRECT:
        return _render(table, fields)
    return see_with(url_for(".show", game=table.key.game), fields.items(), anchor)


def _is_from_another_site() -> bool:
    origin = request.headers.get("Origin")
    return (
        not device.visitor() and origin is not None and origin.partition("://")[2] != request.host
    )


def _is_signed() -> bool:
    try:
        validate_csrf(request.form.get("csrf_token"))
    except ValidationError:
        return False
    return True


def _render(table: Table, typed: dict[str, str], errors: Mapping[str, Words] | None = None) -> str:
    return render_template(
        "table/setup.html",
        info=table.info,
        step=table.step,
        in_round=table.in_round,
        practice=table.key.practice,
        absent=roster.absent_players(site().store, table),
        form=present_set_up(table, typed, errors or {}),
        typed=typed,
        errors=errors or {},
    )
