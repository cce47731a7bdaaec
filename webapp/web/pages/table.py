"""Every game's table: one page to show it, and one form post for every move."""

from collections.abc import Callable

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.model.errors import Refusal
from webapp.model.record import RESULTS
from webapp.store import Store, rounds, search
from webapp.tables import advice, play, seating
from webapp.tables.play import Table
from webapp.web import session
from webapp.web.forms.fields import about, messages
from webapp.web.forms.moves import read_deal, read_move, read_seat
from webapp.web.headers import SCRIPT_HEADER
from webapp.web.site import GAME_PATH, REFUSED, open_table, page, see, site, table_as_seen

pages = Blueprint("table", __name__)


@pages.get(GAME_PATH)
def show(game: str) -> str:
    table = open_table(game)
    session.remember(table)
    return _render(table)


@pages.post(GAME_PATH)
def act(game: str) -> ResponseReturnValue:
    table = table_as_seen(game)
    try:
        table = _ACTIONS.get(request.form.get("move", ""), _move)(site().store, table)
    except Refusal as refusal:
        return _render(table, messages(refusal)), REFUSED
    session.remember(table)
    return _render(table) if SCRIPT_HEADER in request.headers else see(f"/{game}")


def _move(store: Store, table: Table) -> Table:
    return play.move(store, table, read_move(request.form, table))


def _deal(store: Store, table: Table) -> Table:
    play.require_between_rounds(table)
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
    "shuffle": seating.shuffle,
    "leave": seating.leave_practice,
}


def _render(table: Table, errors: dict[str, str] | None = None) -> str:
    info, record, view = table.info, table.record, table.view()
    coach = None
    if info.coached:
        chosen = session.preferences()
        coach = advice.at_table(
            site().store, table, view, chosen["coach"], chosen["count"] == "yes"
        )
    return page(
        f"games/{info.slug}.html",
        layout="table.html",
        live=True,
        between=not table.in_round,
        info=info,
        rules=record.rules,
        seats=record.seats,
        view=view,
        practice=table.key.practice,
        drill=table.drill,
        action=f"{request.script_root}/{info.slug}",
        token=session.csrf_token(),
        step=table.step,
        commitment=table.shoe.commitment,
        shoe_size=table.shoe.size,
        position=record.position,
        may_cut=table.may_cut,
        last_round=table.last_round,
        earlier=_earlier_rounds(table) if info.lookback else (),
        coach=coach,
        errors=errors or {},
        typed=request.form if errors else {},
    )


def _earlier_rounds(table: Table) -> list[rounds.Entry]:
    """The latest rounds that these same players played at this table, newest first."""
    seats, (visitor, game, practice) = table.record.seats, table.key
    seated = [seat.player for seat in seats]
    most = min(table.info.lookback, *(seat.standing.rounds for seat in seats))
    with site().store.reading() as db:
        ids = search.find(db, search.Search(visitor, (game,), RESULTS, (seated[0],)), 3 * most)
        entries = rounds.entries(db, visitor, ids)
    return [
        entry
        for entry in entries
        if entry.receipt["practice"] == practice
        and [seat["player"] for seat in entry.receipt["seats"]] == seated
    ][:most]
