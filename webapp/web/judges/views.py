"""Ranking typed hands of poker and of Camel Cards."""

from hashlib import sha256
from random import SystemRandom
from typing import NamedTuple

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from webapp.model import poker_hands
from webapp.model.errors import Refusal
from webapp.model.ranking import camel_cards
from webapp.model.reading.camel_text import read_list
from webapp.model.reading.poker_text import Judged, read_showdowns
from webapp.model.reading.text import decode
from webapp.web.http.lanes import in_lane
from webapp.web.http.responses import refuse
from webapp.web.table.games.poker_words import explain
from webapp.words import Message, _

pages = Blueprint("judges", __name__)
RANDOM_HANDS = 12


@pages.after_request
def keep_for_back(response: Response) -> Response:
    """Let the browser store an answer, so that Back shows it without posting it again."""
    response.headers["Cache-Control"] = "private, max-age=0"
    return response


@pages.route("/poker/judge", methods=["GET", "POST"])
@in_lane("study")
def poker() -> ResponseReturnValue:
    typed = request.values.get("hands")
    if typed is None:
        return render_template("judges/poker.html", typed="")
    try:
        reading = read_showdowns(typed)
    except Refusal as refusal:
        return refuse(render_template("judges/poker.html", typed=typed, problem=refusal), refusal)
    showdowns = [_ranked(hands) for hands in reading.showdowns]
    return render_template("judges/poker.html", typed=typed, reading=reading, showdowns=showdowns)


class Showdown(NamedTuple):
    hands: list[Judged]
    places: list[int]
    reason: Message


def _ranked(judged: list[Judged]) -> Showdown:
    hands = [
        hand._replace(name=hand.name or str(_("Hand %(number)s", number=n)))
        for n, hand in enumerate(judged, 1)
    ]
    best = [hand.best for hand in hands]
    reason = explain([hand.name for hand in hands], best)
    return Showdown(hands, poker_hands.places(best), reason)


@pages.route("/camel-cards", methods=["GET", "POST"])
@in_lane("study")
def camel() -> ResponseReturnValue:
    typed, upload = request.form.get("hands", ""), request.files.get("file")
    if request.method != "POST":
        return render_template("judges/camel.html", typed=typed)
    replaceable = ""  # the text that a random list may replace: its own, or one asked about
    try:
        if upload:
            typed = decode(upload.read())
        if request.form.get("move") == "deal":
            if typed.strip() and request.form.get("replaceable") != _fingerprint(typed):
                asking = {"replaceable": _fingerprint(typed), "is_asking": True}
                return render_template("judges/camel.html", typed=typed, **asking)
            dealt = camel_cards.random_bids(SystemRandom(), RANDOM_HANDS)
            typed = "\n".join(f"{hand} {amount}" for hand, amount in dealt)
            replaceable = _fingerprint(typed)
        reading = read_list(typed)
    except Refusal as refusal:
        return refuse(render_template("judges/camel.html", typed=typed, problem=refusal), refusal)
    rankings = {
        rules: (ranked, camel_cards.winnings(ranked))
        for rules in ("plain", "jokers")
        for ranked in [camel_cards.rank_hands(reading.bids, jokers=rules == "jokers")]
    }
    return render_template(
        "judges/camel.html",
        typed=typed,
        reading=reading,
        rankings=rankings,
        replaceable=replaceable,
    )


def _fingerprint(text: str) -> str:
    """Hash text so that the result is the same after a browser has changed its line ends."""
    return sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:16]
