"""The table of the visitor who sent the request."""

from flask import abort, request
from werkzeug import Response

from webapp.store import Conflict
from webapp.tables import lifecycle, practice, repair
from webapp.tables.table import Table, find_table
from webapp.web.http import device, session
from webapp.web.http.responses import see, see_again
from webapp.web.site import site
from webapp.words import _


def table_if_any(game: str) -> Table | None:
    """Find the table. A damaged one is repaired, and the request ends with a note that says so."""
    identity, table = find_table(site().store, session.device(), game, session.remembered(game))
    device.recognise(identity)
    if table and repair.flaw(table):
        session.remember(repair.repair(site().store, table))
        abort(
            see_again(
                _(
                    "That round could no longer be played, so it is void. Every stake is "
                    "returned, and the cards are fresh."
                )
                if table.in_round
                else _(
                    "This table's saved seats or rules were damaged, and have been repaired. "
                    "Nobody lost a chip."
                )
            )
        )
    return table


def table_as_seen(game: str) -> Table:
    """Find the table that the posted form was for. Raise Conflict if it has moved on or is gone."""
    table = table_if_any(game)
    if table is None:
        raise Conflict
    table.require_step(request.form.get("step", ""))
    return table


def table_or_first(game: str) -> Table:
    """Find the table, or open it on a first visit."""
    if table := table_if_any(game):
        return table
    site().rates.count("tables")
    return lifecycle.first_table(site().store, device.visitor_or_new(), game)


def go_practise(round_id: int, frame: int = 0, mistake_number: int = 0) -> Response:
    """Make a practice table from a past round, and go to it."""
    site().rates.count("tables")
    table = practice.try_again(site().store, device.visitor(), round_id, frame, mistake_number)
    session.remember(table)
    return see("table.show", game=table.key.game)
