"""The lobby, the preferences and the health check."""

import json

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.model.games import GAMES
from webapp.model.record import load_record
from webapp.store import Unavailable, tables, upkeep
from webapp.web import session
from webapp.web.forms.preferences import read_preferences
from webapp.web.site import page, see, site

pages = Blueprint("lobby", __name__)


@pages.get("/")
def lobby() -> str:
    with site().store.reading() as db:
        rows = tables.of_visitor(db, session.visitor())
    in_use = {row.game: row for row in sorted(rows, key=lambda row: row.practice)}
    in_play = [game for game, row in in_use.items() if load_record(json.loads(row.record)).moves]
    return page("lobby.html", in_play=in_play)


@pages.get("/preferences")
def preferences() -> str:
    return page("preferences.html")


@pages.post("/preferences")
def save_preferences() -> ResponseReturnValue:
    session.prefer(read_preferences(request.form))
    game = request.form.get("game", "")
    return see(f"/{game}") if game in GAMES else see("/preferences", note="saved")


@pages.get("/healthz")
def health() -> ResponseReturnValue:
    text = {"Content-Type": "text/plain; charset=utf-8"}
    try:
        upkeep.check_health(site().store)
    except Unavailable:
        return "The database does not answer.\n", 503, text
    return "ok\n", 200, text
