"""A visitor's shoes: each commitment, and a retired shoe's seed and order."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.model.cards import codes
from webapp.model.games import SHOE_GAMES
from webapp.model.reading.text import read_choice
from webapp.store import Conflict, shoes
from webapp.store.search import NO_LIMIT
from webapp.tables import dealing, lifecycle
from webapp.tables.table import Table, load_tables
from webapp.web.http import device, session
from webapp.web.http.fields import whole_number
from webapp.web.http.responses import see
from webapp.web.site import site

pages = Blueprint("fairness", __name__)
PAGE = 20


@pages.get("/fairness")
def listing() -> str:
    before = whole_number(request.args, "before") or NO_LIMIT
    in_use = {table.shoe_id: table for game in SHOE_GAMES for table in _tables(game)}
    with site().store.reading() as db:
        found = shoes.older(db, device.visitor(), SHOE_GAMES, before, PAGE + 1)
        new_shoe = whole_number(request.args, "replaced_by")
        retired = shoes.replaced_by(db, device.visitor(), new_shoe) if new_shoe else None
    return render_template(
        "history/fairness.html",
        shoes=found[:PAGE],
        just_retired=retired if retired and retired["game"] in SHOE_GAMES else None,
        has_older=len(found) > PAGE,
        in_use=in_use,
    )


@pages.post("/fairness")
def retire() -> ResponseReturnValue:
    game = read_choice(request.form, "game", SHOE_GAMES) or SHOE_GAMES[0]
    for table in _tables(game):
        if table.step == request.form.get("step"):
            shuffled = lifecycle.shuffle(site().store, table)
            session.remember(shuffled)
            return see(".listing", replaced_by=shuffled.shoe_id)
    raise Conflict


def _tables(game: str) -> list[Table]:
    """Load the visitor's tables, including a real one that a practice table covers."""
    with site().store.reading() as db:
        return load_tables(db, device.visitor(), game)


@pages.get("/fairness/<id:shoe_id>")
def order(shoe_id: int) -> str:
    with site().store.reading() as db:
        listed = shoes.one(db, device.visitor(), shoe_id)
    if not listed or not listed["seed"] or listed["game"] not in SHOE_GAMES:
        abort(404)
    stack = " ".join(listed["stack"])
    shoe = dealing.load_shoe(listed["seed"], listed["decks"], listed["cut"], stack)
    cards = shoe.deal(0, max(shoe.size, listed["dealt"] or 0))
    return render_template("history/shoe.html", shoe=listed, order=codes(cards))
