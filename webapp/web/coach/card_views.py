"""The pocket card: a page to print, and the card itself as an image."""

from flask import Blueprint, Response, abort, render_template

from webapp.coach.chart.rows import rows_under
from webapp.model.games.blackjack.rules import Rules
from webapp.web.coach import card_presenter
from webapp.web.coach.rules_presenter import chart_cells
from webapp.web.http.lanes import in_lane
from webapp.web.training.studying import rules_wanted

pages = Blueprint("card", __name__)


@pages.get("/strategy/card")
@in_lane("study")
def show() -> str:
    rules = rules_wanted()
    return render_template("coach/card.html", rules=rules, cards=_cards(rules))


@pages.get("/strategy/card-<int:number>.svg")
@in_lane("study")
def image(number: int) -> Response:
    cards = _cards(rules_wanted())
    if not 1 <= number <= len(cards):
        abort(404)
    svg = render_template("coach/card.svg", card=cards[number - 1], size=card_presenter)
    return Response(svg, mimetype="image/svg+xml")


def _cards(rules: Rules) -> list[card_presenter.Card]:
    return card_presenter.cards(rules, chart_cells(rules, rows_under(rules)))
