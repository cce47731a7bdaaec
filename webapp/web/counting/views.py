"""The index plays, the counts side by side, and a table's shoe card by card."""

from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.coach.counting.index_table import TOP, index_table
from webapp.coach.counting.plays import Uncountable
from webapp.coach.counting.ramp import usual_ramp
from webapp.coach.counting.systems import SYSTEMS
from webapp.identity.preferences import choosing, own_system_in
from webapp.model.cards import codes
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import PENETRATION_CHOICES, USUAL_RULES
from webapp.model.reading.text import read_choice
from webapp.training.counting import lab
from webapp.training.counting.comparison import SPREADS, compare
from webapp.web.counting.asking import ask_for
from webapp.web.counting.system_form import read_system
from webapp.web.http import device, session
from webapp.web.http.fields import messages
from webapp.web.http.lanes import in_lane
from webapp.web.http.responses import refuse, see
from webapp.web.site import site
from webapp.web.table.own_table import table_if_any
from webapp.web.training.studying import blackjack_table, rules_wanted

pages = Blueprint("counting", __name__)


@pages.get("/indices")
@in_lane("study")
def indices() -> ResponseReturnValue:
    rules = rules_wanted()
    device.identity()  # this brings what a linked device has saved
    typed = session.preferences() | request.args.to_dict()
    try:
        system = read_system(request.args)
        table = index_table(rules, system)
    except Refusal as refusal:
        page = render_template(
            "counting/no_indices.html", rules=rules, typed=typed, errors=messages(refusal)
        )
        return page if isinstance(refusal, Uncountable) else refuse(page, refusal)
    return render_template(
        "counting/indices.html",
        rules=rules,
        system=system,
        typed=typed | choosing(system),
        ramp=usual_ramp(system, rules.decks),
        table=table,
        top=TOP,
    )


@pages.get("/count/systems")
@in_lane("study")
def systems() -> str:
    rules, saved = rules_wanted(), blackjack_table()
    asked = read_choice(request.args, "penetration", PENETRATION_CHOICES)
    penetration = int(asked or saved.penetration)
    spread = int(read_choice(request.args, "spread", SPREADS) or SPREADS[0])
    chosen = session.preferences()
    counts = [*SYSTEMS.values(), *([own_system_in(chosen)] if chosen["tags"] else [])]
    return render_template(
        "counting/systems.html",
        comparison=compare(
            counts, rules, penetration, spread, partial(lab.known, site().store), ask_for
        ),
        rules=rules,
        penetration=penetration,
        spread=spread,
        spreads=SPREADS,
        own=session.system(),
    )


@pages.post("/count/systems")
def choose_a_system() -> ResponseReturnValue:
    device.identity()  # this brings what a linked device has saved
    device.prefer(choosing(read_system(request.form)))
    return see("school.listing")


@pages.get("/count/replay")
def replay() -> str:
    """Count the cards of the finished rounds only, since all of those have been shown."""
    table, system = table_if_any(INFO.slug), session.system()
    seen = codes(table.shoe.deal(0, table.record.position)) if table else []
    start = system.start((table.rules if table else USUAL_RULES).decks)
    return render_template("counting/replay.html", seen=seen, system=system, start=start)
