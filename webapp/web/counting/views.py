"""These views show the index plays, and the cards of a table's shoe counted one by one."""

from flask import Blueprint, render_template

from webapp.coach.plays import Uncountable
from webapp.model.cards import codes
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import read_rules
from webapp.web.http.lanes import in_lane
from webapp.web.table.own_table import table_if_any
from webapp.web.training.studying import rules_wanted

pages = Blueprint("counting", __name__)


@pages.get("/indices")
@in_lane("study")
def indices() -> str:
    from webapp.coach.index_table import TOP, index_table

    rules = rules_wanted()
    try:
        table = index_table(read_rules(rules))
    except Uncountable as why_not:
        return render_template("counting/no_indices.html", rules=rules, why_not=why_not)
    return render_template("counting/indices.html", rules=rules, table=table, top=TOP)


@pages.get("/count/replay")
def replay() -> str:
    """Count the cards of the finished rounds only, since all of those have been shown."""
    table = table_if_any(INFO.slug)
    seen = codes(table.shoe.deal(0, table.record.position)) if table else []
    return render_template("counting/replay.html", seen=seen)
