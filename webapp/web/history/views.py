"""A visitor's rounds: listed, replayed, exported and deleted."""

from collections.abc import Iterator
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.friends import updates
from webapp.history import export, grading, sessions
from webapp.history.matches import as_now
from webapp.identity import linked
from webapp.importing import progress
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.model.reading.names import name_key, shown_name
from webapp.store import Db, players, rounds, search
from webapp.store.identity import weaving
from webapp.store.jobs import Kind
from webapp.store.upkeep import erasure
from webapp.web.devices.merges import is_still_merging
from webapp.web.history.filters_form import Filters, list_address, read_filters
from webapp.web.history.list_presenter import SessionShown, present_session, round_rows
from webapp.web.history.replay_presenter import present_replay
from webapp.web.http import device, session
from webapp.web.http.fields import whole_number
from webapp.web.http.lanes import in_lane
from webapp.web.http.rates import TryLater
from webapp.web.http.responses import refuse, see
from webapp.web.site import site
from webapp.web.table.own_table import go_practise
from webapp.words import _

pages = Blueprint("history", __name__)
PAGE = 20
ERASING_SECONDS = 0.2  # a longer history is out of sight by then, and a job removes the rest


def _search(filters: Filters) -> search.Search:
    visitor, who = device.visitor(), None
    if filters.player:
        with site().store.reading() as db:
            known = players.of_visitor(db, visitor)
        who = tuple(player.id for player in known if player.name_key == name_key(filters.player))
    return search.Search(
        visitor,
        games=(filters.game,) if filters.game else tuple(GAMES),
        result=filters.result,
        players=who,
        marks=rounds.wrong_by(session.standard()) if filters.mistake else (),
        since=filters.since,
        until=filters.until,
        counted_only=filters.counted_only,
    )


@pages.get("/history")
def listing() -> ResponseReturnValue:
    visitor, typed = device.visitor(), request.args
    is_merging = is_still_merging(visitor)
    with site().store.reading() as db:
        known = [player.name for player in players.of_visitor(db, visitor)]
    names = {name: shown_name(name) for name in (*known, typed.get("player")) if name}
    try:
        filters = read_filters(typed)
        before, after = whole_number(typed, "before"), whole_number(typed, "after")
    except Refusal as refusal:
        page = render_template("history/list.html", names=names, query=typed, problem=refusal)
        return refuse(page, refusal)
    needs_grades = filters.mistake or not filters.query  # a session's summary counts right moves
    ungraded = needs_grades and _catch_up()
    wanted, going_back = _search(filters), after is not None
    with site().store.reading() as db:
        ids = search.find(db, wanted, PAGE + 1, before or search.NO_LIMIT, after or 0, going_back)
        has_more, ids = len(ids) > PAGE, sorted(ids[:PAGE], reverse=True)
        entries = rounds.entries(db, visitor, ids)
        shown = _sessions(db, entries, with_summaries=not filters.query)
    return render_template(
        "history/list.html",
        names=names,
        query=filters.query,
        problem=None,
        here=list_address(typed),
        entries=entries,
        sessions=shown,
        ungraded=ungraded,
        is_merging=is_merging,
        importing=progress.current(site().store, visitor),
        has_older=has_more or going_back,
        has_newer=has_more if going_back else bool(before),
    )


@pages.get("/history/session")
def last_session() -> ResponseReturnValue:
    """Sum up the latest session, for a player who is leaving the table."""
    store, visitor = site().store, device.visitor()
    _catch_up()
    with store.reading() as db:
        ids = search.find(db, _search(read_filters({})), PAGE)
        shown = _sessions(db, rounds.entries(db, visitor, ids), with_summaries=True, most=1)
    if not shown:
        return see(".listing")
    return render_template("history/session.html", shown=shown[0])


def _catch_up() -> bool:
    """Grade the newest rounds that wait, and say whether any still do."""
    try:
        return grading.catch_up(site().store, device.visitor(), grading.MOMENT)
    except TryLater:  # the list is still worth showing
        return True


def _sessions(
    db: Db, entries: list[rounds.Entry], with_summaries: bool, most: int = PAGE
) -> list[SessionShown]:
    visitor, standard = device.visitor(), session.standard()
    verdicts = grading.stored_verdicts(db, [entry.id for entry in entries])
    roster, shown = players.roster(db, visitor), []
    for each in sessions.grouped(db, visitor, entries)[:most]:
        summary = sessions.summary(db, visitor, each, standard) if with_summaries else None
        rows = round_rows(each.entries, roster, verdicts, standard)
        kept = sessions.matches_in(db, visitor, each, summary) if summary else []
        shown.append(present_session(each, summary, rows, [as_now(m, roster) for m in kept]))
    return shown


@pages.get("/history/<id:round_id>")
def one_round(round_id: int) -> ResponseReturnValue:
    store, visitor = site().store, device.visitor()
    with store.reading() as db:
        past, roster = rounds.one(db, visitor, round_id), players.roster(db, visitor)
    if past is None:
        return _to_its_new_address(round_id) or abort(404)
    verdicts, asked = grading.verdicts_of(store, visitor, past), whole_number(request.args, "move")
    past = past._replace(receipt=roster.brought_up_to_date(past.receipt))
    screen, replay = present_replay(past, asked, verdicts, session.preferences())
    info = GAMES[past.receipt["game"]].INFO
    return render_template(
        f"table/games/{info.slug}.html",
        layout="history/round.html",
        info=info,
        table=screen,
        replay=replay,
        came_from=list_address(request.args),
    )


def _to_its_new_address(round_id: int) -> ResponseReturnValue | None:
    """Lead on to a round whose id changed when older rounds were imported, if this one's did."""
    with site().store.reading() as db:
        is_here = rounds.is_there(db, device.visitor(), round_id)
        new_id = None if is_here else weaving.new_id_of(db, device.visitor(), round_id)
    if new_id is None:
        return None
    address = url_for(".one_round", round_id=new_id)
    return redirect(f"{address}?{urlencode(request.args)}".rstrip("?"), 307)  # a form stays a form


@pages.post("/history/<id:round_id>")
def try_again(round_id: int) -> ResponseReturnValue:
    frame = whole_number(request.form, "frame") or 0
    return _to_its_new_address(round_id) or go_practise(round_id, frame)


@pages.get("/history.<any(csv, json):kind>")
@in_lane("study")
def download(kind: str) -> Response:
    filters, store = read_filters(request.args), site().store
    if is_still_merging(device.visitor()):  # the file would have some rounds twice
        raise TryLater(_("Two histories are still being merged. Download them in a moment."))
    chunks: Iterator[str]
    if kind == "csv":
        chunks, mimetype = export.as_csv(store, _search(filters)), "text/csv"
    else:
        chunks = export.as_json(
            store, _search(filters), filters.query, session.chosen_preferences()
        )
        mimetype = "application/json"
    attachment = {"Content-Disposition": f"attachment; filename=history.{kind}"}
    return Response(chunks, mimetype=mimetype, headers=attachment)


@pages.get("/history/delete")
@in_lane("study")
def confirm_delete() -> str:
    listed = linked.overview(site().store, device.browser())
    return render_template("history/delete.html", listed=listed)


@pages.post("/history/delete")
@in_lane("study")
def delete() -> ResponseReturnValue:
    if session.device() and not device.visitor():  # it is shut out, and may delete nothing
        return see(".listing")
    store, own_devices = site().store, linked.own_devices(site().store, device.identity())
    updates.forget_everywhere(store, own_devices)  # first, so that a crash leaves no seat behind
    if visitor := device.visitor():
        erasure.erase(store, visitor)
        site().worker.wait_for(Kind.ERASE, visitor, ERASING_SECONDS)
    updates.forget_everywhere(store, own_devices)  # and again, for one that sat down meanwhile
    session.forget_everything()
    return see(".listing", saying=_("Everything was deleted, and your preferences are reset."))
