"""Every game's table: one page to show it, and one form post for every move."""

from collections.abc import Callable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.model.errors import Refusal
from webapp.store import Store
from webapp.tables import advice, lifecycle, play, seating
from webapp.tables.table import Table
from webapp.web import session
from webapp.web.forms.fields import about, messages
from webapp.web.forms.moves import read_deal, read_move, read_seat
from webapp.web.headers import SCRIPT_HEADER
from webapp.web.own_table import table_as_seen, table_or_first
from webapp.web.responses import refuse, see
from webapp.web.site import site

pages = Blueprint("table", __name__)


@pages.get("/<game:game>")
def show(game: str) -> str:
    table = table_or_first(game)
    session.remember(table)
    return _render(table)


@pages.post("/<game:game>")
def act(game: str) -> ResponseReturnValue:
    table = table_as_seen(game)
    try:
        table = _ACTIONS.get(request.form.get("move", ""), _move)(site().store, table)
    except Refusal as refusal:
        return refuse(_render(table, messages(refusal)), refusal)
    session.remember(table)
    return _render(table) if SCRIPT_HEADER in request.headers else see(".show", game=game)


def _move(store: Store, table: Table) -> Table:
    is_coached = session.preferences()["coach"] != "off"
    return play.move(store, table, read_move(request.form, table), graded=is_coached)


def _deal(store: Store, table: Table) -> Table:
    table.require_between_rounds()
    return play.deal(store, table, *read_deal(request.form, table))


def _join(store: Store, table: Table) -> Table:
    with about("join"):
        return seating.join(store, table, request.form.get("name", ""))


def _rename(store: Store, table: Table) -> Table:
    index = read_seat(request.form, table)
    with about(f"name-{index + 1}"):
        return seating.rename(store, table, index, request.form.get("name", ""))


def _unseat(store: Store, table: Table) -> Table:
    return seating.stand_up(store, table, read_seat(request.form, table))


def _rebuy(store: Store, table: Table) -> Table:
    return seating.rebuy(store, table, read_seat(request.form, table))


_ACTIONS: dict[str, Callable[[Store, Table], Table]] = {
    "deal": _deal,
    "join": _join,
    "rename": _rename,
    "unseat": _unseat,
    "rebuy": _rebuy,
    "shuffle": lifecycle.shuffle,
    "leave": lifecycle.leave_practice,
}


def _render(table: Table, errors: dict[str, str] | None = None) -> str:
    info, record, chosen = table.info, table.record, session.preferences()
    coach = None
    if info.coached:
        coach = advice.at_table(site().store, table, chosen["coach"], chosen["count"] == "yes")
    return render_template(
        f"games/{info.slug}.html",
        layout="table.html",
        live=True,
        between=not table.in_round,
        info=info,
        rules=record.rules,
        seats=record.seats,
        view=table.view,
        practice=table.key.practice,
        earlier=table.earlier,
        table=table,
        action=url_for(".show", game=info.slug),
        coach=coach,
        errors=errors or {},
        typed=request.form if errors else {},
    )
