"""What every view shares."""

from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from flask import Response, current_app, request

from webapp.history import grading
from webapp.model.games import GAMES
from webapp.store import Conflict, Store
from webapp.store.search import NO_LIMIT
from webapp.store.upkeep import Sweeper
from webapp.tables import play, practice, seating
from webapp.tables.play import Table
from webapp.web import session
from webapp.web.files import VERSION
from webapp.web.limits import Limits

GAME_PATH = f"/<any({', '.join(map(repr, GAMES))}):game>"
ID = f"int(max={NO_LIMIT})"
REFUSED = 422
GRADING_MOMENT = 0.06  # seconds


class Site(NamedTuple):
    store: Store
    limits: Limits
    sweeper: Sweeper


def site() -> Site:
    current: Site = current_app.extensions["upcard"]
    return current


def page(template: str, **context: Any) -> str:
    root, preferences = request.script_root, session.preferences()
    return current_app.jinja_env.get_template(template).render(
        root=root,
        static=f"{root}/static/{VERSION}",
        images=f"{root}/cards/{VERSION}/{preferences['deck']}",
        preferences=preferences,
        note=request.query_string and request.args.get("note"),
        **context,
    )


def see(path: str, **query: Any) -> Response:
    address = quote(request.script_root + path) + (f"?{urlencode(query)}" if query else "")
    return Response(status=303, headers={"Location": address})


def find_table(game: str) -> Table | None:
    return play.find_table(site().store, session.visitor(), game, session.remembered(game))


def table_as_seen(game: str) -> Table:
    """The table that the posted form was for. Raises Conflict if it has moved on or is gone."""
    table = find_table(game)
    if table is None:
        raise Conflict
    play.require_step(table, request.form.get("step", ""))
    return table


def open_table(game: str) -> Table:
    """The visitor's table, which is made on their first visit."""
    table = find_table(game)
    if table is None:
        site().limits.count("new tables")
        site().sweeper.sweep_if_due()
        table = seating.first_table(site().store, session.ensure_visitor(), game)
    return table


def open_practice(round_id: int, frame: int = 0, drill: int | None = None) -> Response:
    """Make a practice table from a past round, and go to it."""
    site().limits.count("new tables")
    table = practice.try_again(site().store, session.visitor(), round_id, frame, drill)
    session.remember(table)
    return see(f"/{table.key.game}")


def grade_a_few() -> bool:
    """Spend a moment on rounds that were played with the coach off. True if more are waiting."""
    with site().limits.coach_if_free() as is_free:
        return grading.catch_up(site().store, session.visitor(), GRADING_MOMENT if is_free else 0)
