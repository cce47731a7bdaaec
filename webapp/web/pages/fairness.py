"""The visitor's shoes: commitments, and once a shoe is retired, its seed and order."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from webapp.model.cards import codes
from webapp.model.games import GAMES
from webapp.store import shoes
from webapp.store.search import NO_LIMIT
from webapp.tables import play, seating
from webapp.web import session
from webapp.web.forms.fields import whole_number
from webapp.web.site import ID, find_table, page, see, site, table_as_seen

pages = Blueprint("fairness", __name__)
PAGE = 20
[GAME] = [slug for slug, game in GAMES.items() if game.INFO.shoe_is_spent]


@pages.get("/fairness")
def listing() -> str:
    before = whole_number(request.args, "before") or NO_LIMIT
    with site().store.reading() as db:
        found = shoes.older(db, session.visitor(), GAME, before, PAGE + 1)
    table = find_table(GAME)
    return page(
        "history/fairness.html",
        shoes=found[:PAGE],
        has_older=len(found) > PAGE,
        in_use=table and table.shoe_id,
        in_round=table and table.in_round,
        step=table and table.step,
    )


@pages.post("/fairness")
def retire() -> ResponseReturnValue:
    session.remember(seating.shuffle(site().store, table_as_seen(GAME)))
    return see("/fairness")


@pages.get(f"/fairness/<{ID}:shoe_id>")
def order(shoe_id: int) -> str:
    with site().store.reading() as db:
        listed = shoes.one(db, session.visitor(), shoe_id)
    if not listed or not listed["seed"] or listed["game"] != GAME:
        abort(404)
    shoe = play.load_shoe(listed["seed"], listed["decks"], listed["cut"], " ".join(listed["stack"]))
    cards = shoe.deal(0, max(shoe.size, listed["dealt"]))
    return page("history/shoe.html", shoe=listed, order=codes(cards))
