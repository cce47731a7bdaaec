"""Every game's table: one page shows it, and one form posts every move."""

from collections.abc import Callable, Mapping
from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.identity import linked, people
from webapp.model.errors import Refusal
from webapp.model.money import decimal, read_bet
from webapp.model.reading.numbers import read_count
from webapp.store import Store
from webapp.store.training.count_checks import Check
from webapp.tables import advice, checks, lifecycle, play, seating
from webapp.tables.table import Table
from webapp.web.http import device, session
from webapp.web.http.fields import Fields, FormErrors, about, messages
from webapp.web.http.headers import SCRIPT_HEADER
from webapp.web.http.notes import note
from webapp.web.http.responses import refuse, see_with
from webapp.web.lobby.preferences_form import read_preferences
from webapp.web.people.coach_modes import coach_modes, switch_at_a_table
from webapp.web.site import site
from webapp.web.table.drafts import Typed, own_drafts
from webapp.web.table.form import (
    read_action,
    read_deal,
    read_hands,
    read_move,
    read_seat,
    read_sheet,
)
from webapp.web.table.own_presenter import own_scene, present_own
from webapp.web.table.own_table import table_as_seen, table_or_first
from webapp.words import Words, _

pages = Blueprint("table", __name__)


@pages.get("/<game:game>")
def show(game: str) -> str:
    table = table_or_first(game)
    session.remember(table)
    return _render(table, request.args)


@pages.post("/<game:game>")
def act(game: str) -> ResponseReturnValue:
    if "move" not in request.form and (chosen := read_preferences(request.form)):
        switch_at_a_table(chosen)  # which needs no step
        table = table_or_first(game)
        return _answer(table, own_drafts(request.form, "", table, table))
    before = table_as_seen(game)
    action = read_action(request.form, before)
    if action == "deal" and any(read_sheet(request.form, before, action)):
        return _seat_and_deal(before)
    try:
        table = _ACTIONS.get(action, _move)(site().store, before)
    except Refusal as refusal:
        return refuse(_render(before, request.form, messages(refusal)), refusal)
    return _answer(table, own_drafts(request.form, action, before, table))


@pages.get("/bet")
def bet_in_digits() -> ResponseReturnValue:
    """Read a typed bet for the script, which adds chips to it."""
    return decimal(read_bet(request.args.get("typed", ""))), {"Content-Type": "text/plain"}


def _seat_and_deal(before: Table) -> ResponseReturnValue:
    """Save the Players sheet and then deal, so that whoever the sheet shows is who plays."""
    store, table = site().store, before
    typed: Typed = request.form
    try:
        _answer_any_check(store, before)
        table = _save_sheet(store, before, "deal")
        typed = own_drafts(request.form, "join", before, table)
        # A new shoe's commitment shows before it deals, and the form's bets go by seats' numbers.
        if (table.shoe_id, table.record.numbers[0]) != (before.shoe_id, before.record.numbers[0]):
            return _answer(table, typed)
        return _answer(_deal(store, table), Typed())
    except Refusal as refusal:
        return refuse(_render(table, typed, messages(refusal)), refusal)


def _answer(table: Table, typed: Typed) -> ResponseReturnValue:
    session.remember(table)
    if SCRIPT_HEADER in request.headers:
        return _render(table, typed)
    return see_with(url_for(".show", game=table.key.game), typed.items(multi=True))


def _with_seat() -> Fields:
    """Give the form with the address's fields, since a seat's own button names its seat there."""
    return request.args.to_dict() | request.form.to_dict()


def _move(store: Store, table: Table) -> Table:
    is_coached = set(map(coach_modes().of, table.record.people)) != {"off"}
    return play.move(store, table, read_move(request.form, table), graded=is_coached)


def _deal(store: Store, table: Table) -> Table:
    table.require_between_rounds()
    bets, cut = read_deal(request.form, table)
    _answer_any_check(store, table)
    return play.deal(store, table, bets, cut, session.counting())


def _answer_any_check(store: Store, table: Table) -> None:
    """Take a count that was typed, though Deal was pressed in place of Check."""
    if request.form.get("running", "").strip() and checks.asked_after(table):
        is_right = _answer_check(store, table).is_right
        note(
            _("Your count was right.")
            if is_right
            else _("Your count was wrong. The coach's panel can show you the right one.")
        )


def _answer_check(store: Store, table: Table) -> Check:
    with about("running"):
        said = read_count(request.form.get("running", ""))
        return checks.answer(store, table, session.system(), said)


def _check(store: Store, table: Table) -> Table:
    _answer_check(store, table)
    return table


def _save_sheet(store: Store, table: Table, action: str) -> Table:
    try:
        saved = seating.save_sheet(store, table, read_sheet(request.form, table, action))
    except seating.NameRefused as refusal:
        numbers = table.record.numbers
        field = f"name-{numbers[refusal.seat]}" if refusal.seat < len(numbers) else "new-name"
        raise FormErrors({field: refusal.message}) from None
    names = {seat.player: seat.name for seat in saved.record.people}
    for seat in table.record.people:
        if seat.player and names.get(seat.player, seat.name) != seat.name:
            own_devices = linked.own_devices(store, device.identity())
            people.follow_new_name(
                store, table.key.visitor, own_devices, seat.name, names[seat.player]
            )
    return saved


def _unseat(store: Store, table: Table) -> Table:
    return seating.stand_up(store, table, read_seat(_with_seat(), table))


def _take_seats(store: Store, table: Table) -> Table:
    fields = _with_seat()
    if (hands := read_hands(fields, "hands")) is None:
        raise Refusal(_("Say how many hands to play."))
    return seating.take_seats(store, table, read_seat(fields, table), hands)


def _rebuy(store: Store, table: Table) -> Table:
    fields, broke = _with_seat(), table.record.broke
    index = broke[0] if broke and "seat" not in fields else read_seat(fields, table)
    return seating.rebuy(store, table, index)


_ACTIONS: dict[str, Callable[[Store, Table], Table]] = {
    "deal": _deal,
    "check": _check,
    "join": partial(_save_sheet, action="join"),
    "rename": partial(_save_sheet, action="rename"),
    "unseat": _unseat,
    "hands": _take_seats,
    "rebuy": _rebuy,
    "shuffle": lifecycle.shuffle,
    "leave": lifecycle.leave_practice,
}


def _render(table: Table, typed: Typed, errors: Mapping[str, Words] | None = None) -> str:
    info, chosen = table.info, session.preferences()
    coaching, check, shown = None, None, session.count_shown()
    if info.coached:
        has_ramp = bool(session.ramp())
        coaching = advice.at_table(site().store, table, coach_modes(), shown, has_ramp)
        if chosen["checks"] == "on" and not shown:
            check = checks.at_table(site().store, table, session.system())
    last_shoe = url_for("fairness.listing", replaced_by=table.shoe_id) if table.was_shuffled else ""
    scene = own_scene(table, chosen, typed, errors or {}, coaching, check, last_shoe)
    screen, own = present_own(table, scene, url_for(".show", game=info.slug))
    return render_template(
        f"table/games/{info.slug}.html", layout="table/own.html", info=info, table=screen, own=own
    )
