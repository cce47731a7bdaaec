"""This visitor's rounds: the list, one round step by step, the exports, and deleting it all."""

from collections.abc import Iterator

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from webapp.history import export, grading
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.model.names import name_key
from webapp.model.receipt import record_of
from webapp.model.record import RESULTS
from webapp.store import grades, players, rounds, search, upkeep
from webapp.web import session
from webapp.web.forms.fields import whole_number
from webapp.web.forms.filters import RESULT_GROUPS, Filters, read_filters
from webapp.web.site import ID, REFUSED, grade_a_few, open_practice, page, see, site

pages = Blueprint("history", __name__)
PAGE = 20


def _search(filters: Filters) -> search.Search:
    visitor, who = session.visitor(), None
    if filters.player:
        with site().store.reading() as db:
            known = players.of_visitor(db, visitor)
        who = tuple(player.id for player in known if player.name_key == name_key(filters.player))
    return search.Search(
        visitor,
        games=(filters.game,) if filters.game else tuple(GAMES),
        results=RESULT_GROUPS.get(filters.result, (*RESULTS, "rebuy")),
        players=who,
        marks=(rounds.MISTAKE,) if filters.mistake else rounds.MARKS,
        since=filters.since,
        until=filters.until,
    )


@pages.get("/history")
def listing() -> ResponseReturnValue:
    visitor, typed = session.visitor(), request.args
    with site().store.reading() as db:
        names = [player.name for player in players.of_visitor(db, visitor)]
    try:
        filters = read_filters(typed)
        before, after = whole_number(typed, "before"), whole_number(typed, "after")
    except Refusal as refusal:
        return page("history/list.html", names=names, query=typed, problem=refusal), REFUSED
    ungraded = filters.mistake and grade_a_few()
    wanted, going_back = _search(filters), after is not None
    with site().store.reading() as db:
        ids = search.find(db, wanted, PAGE + 1, before or search.NO_LIMIT, after or 0, going_back)
        has_more, ids = len(ids) > PAGE, sorted(ids[:PAGE], reverse=True)
        entries, verdicts = rounds.entries(db, visitor, ids), grades.verdicts(db, ids)
    return page(
        "history/list.html",
        names=names,
        query=filters.query,
        entries=entries,
        verdicts=verdicts,
        ungraded=ungraded,
        has_older=has_more or going_back,
        has_newer=has_more if going_back else bool(before),
    )


@pages.get(f"/history/<{ID}:round_id>")
def one_round(round_id: int) -> str:
    store, visitor = site().store, session.visitor()
    with store.reading() as db:
        found = rounds.with_frames(db, visitor, round_id)
    if found is None or found[0].receipt["kind"] != "round":
        abort(404)
    entry, frames = found
    receipt = entry.receipt
    info = GAMES[receipt["game"]].INFO
    record = record_of(info, receipt)
    asked = whole_number(request.args, "move")
    frame = len(frames) if asked is None else min(asked, len(frames))
    return page(
        f"games/{info.slug}.html",
        layout="history/round.html",
        live=False,
        between=False,
        info=info,
        rules=record.rules,
        seats=record.seats,
        view=[*frames, receipt["table"]][frame],
        practice=receipt["practice"],
        entry=entry,
        frame=frame,
        last_frame=len(frames),
        verdicts=grading.of_round(store, visitor, round_id) if info.coached and frames else {},
        errors={},
    )


@pages.post(f"/history/<{ID}:round_id>")
def try_again(round_id: int) -> ResponseReturnValue:
    return open_practice(round_id)


@pages.get("/history.<any(csv, json):kind>")
def download(kind: str) -> Response:
    filters, store = read_filters(request.args), site().store
    if filters.mistake:
        grade_a_few()
    chunks: Iterator[str]
    if kind == "csv":
        chunks, mimetype = export.as_csv(store, _search(filters)), "text/csv"
    else:
        chunks = export.as_json(store, _search(filters), filters.query)
        mimetype = "application/json"
    attachment = {"Content-Disposition": f"attachment; filename=history.{kind}"}
    return Response(chunks, mimetype=mimetype, headers=attachment)


@pages.get("/history/delete")
def confirm_delete() -> str:
    return page("history/delete.html")


@pages.post("/history/delete")
def delete() -> ResponseReturnValue:
    upkeep.erase(site().store, session.visitor())
    session.forget_everything()
    return see("/history", note="deleted")
