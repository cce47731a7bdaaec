"""The price of each rule and each side bet, and rules that are pasted into a form."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.coach import judge
from webapp.coach.chart.rule_changes import prices
from webapp.coach.side_bets import odds
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.side_bets import PAY_TABLES
from webapp.web.coach.read_as import with_pasted
from webapp.web.http.lanes import in_lane
from webapp.web.http.responses import refuse, see_with
from webapp.web.training.studying import rules_wanted

pages = Blueprint("rules", __name__)
SECONDS_A_PAGE = 0.25  # of work, after which the page shows what there is so far


@pages.get("/rules")
@in_lane("study")
def costs() -> str:
    rules = rules_wanted()
    return render_template("coach/rules.html", rules=rules, prices=prices(rules, SECONDS_A_PAGE))


@pages.get("/side-bets")
@in_lane("study")
def side_bets() -> str:
    rules = rules_wanted()
    return render_template(
        "coach/side_bets.html",
        rules=rules,
        decks=rules.decks,
        edge=judge.edge(rules),
        odds={name: odds(name, rules.decks) for name in PAY_TABLES},
    )


@pages.before_app_request
def spell_out_pasted_rules() -> ResponseReturnValue | None:
    """Turn rules that are pasted into an address into its fields, so that every page reads them."""
    if not (request.args.get("pasted") and request.method == "GET" and request.endpoint):
        return None
    try:
        fields = with_pasted(INFO, request.args)
    except Refusal as refusal:
        page = render_template("coach/pasted.html", typed=request.args, problem=refusal)
        return refuse(page, refusal)
    return see_with(request.script_root + request.path, fields.items())
