"""The two pages that rank typed hands: poker and Camel Cards."""

from random import SystemRandom

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from webapp.model import camel_cards, poker_hands, poker_words
from webapp.model.errors import Refusal
from webapp.model.text import decode
from webapp.web.responses import refuse

pages = Blueprint("judges", __name__)
RANDOM_HANDS = 12


@pages.after_request
def keep_for_back(response: Response) -> Response:
    """The browser may store these answers, so that Back shows one without posting it again."""
    response.headers["Cache-Control"] = "private, max-age=0"
    return response


@pages.route("/poker/judge", methods=["GET", "POST"])
def poker() -> ResponseReturnValue:
    typed = request.values.get("hands")
    if typed is None:
        return render_template("judges/poker.html", typed="")
    try:
        read = poker_hands.read_hands(typed)
    except Refusal as refusal:
        return refuse(render_template("judges/poker.html", typed=typed, problem=refusal), refusal)
    hands = [hand for _, hand in read]
    reason, _ = poker_words.explain([f"Hand {n}" for n in range(1, len(hands) + 1)], hands)
    judged = [
        {"cards": cards, "best": hand, "name": poker_words.describe(hand), "place": place}
        for (cards, hand), place in zip(read, poker_hands.places(hands), strict=True)
    ]
    return render_template("judges/poker.html", typed=typed, judged=judged, reason=reason)


@pages.route("/camel-cards", methods=["GET", "POST"])
def camel() -> ResponseReturnValue:
    typed, upload = request.form.get("hands", ""), request.files.get("file")
    if request.method != "POST":
        return render_template("judges/camel.html", typed=typed)
    try:
        if request.form.get("move") == "deal":
            dealt = camel_cards.random_bids(SystemRandom(), RANDOM_HANDS)
            typed = "\n".join(f"{hand} {amount}" for hand, amount in dealt)
        elif upload:
            typed = decode(upload.read())
        bids = camel_cards.read_bids(typed)
    except Refusal as refusal:
        return refuse(render_template("judges/camel.html", typed=typed, problem=refusal), refusal)
    rankings = {
        rules: (ranked, camel_cards.winnings(ranked))
        for rules in ("plain", "jokers")
        for ranked in [camel_cards.rank_hands(bids, jokers=rules == "jokers")]
    }
    return render_template("judges/camel.html", typed=typed, rankings=rankings)
