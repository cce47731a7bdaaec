"""Opening a challenge, and its own page: the invitation, and the board."""

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.challenges import playing, results
from webapp.challenges.challenge import ROUNDS, Challenge, challenge_in
from webapp.challenges.deals import DEALS
from webapp.challenges.playing import NoChallenge, Visit
from webapp.history.spreadsheet import csv_line, spreadsheet_text
from webapp.model.commitment import commitment
from webapp.model.errors import IllegalMove, Refusal, quoted
from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules
from webapp.model.money import decimal
from webapp.model.reading.names import read_name
from webapp.model.reading.text import read_choice
from webapp.store import challenges
from webapp.store.jobs import Kind
from webapp.web.coach.read_as import with_pasted
from webapp.web.http import device, reach
from webapp.web.http.fields import Fields, about, messages, whole_number
from webapp.web.http.lanes import in_lane
from webapp.web.http.responses import refuse, see, see_again
from webapp.web.rooms.opening_views import code_for, new_nonce, usual_name
from webapp.web.site import site
from webapp.web.training.studying import own_rules
from webapp.words import Words, _

pages = Blueprint("challenge", __name__)
MOST_LISTED = 40
RECORDING_SECONDS = 0.3  # one entrant's rounds take less, and the worker does any others
COLUMNS = ("place", "name", "rounds", "given_away", "mistakes", "chips")


@pages.get("/challenge")
def new() -> str:
    return _opening_page(own_rules().fields | request.args.to_dict(), {})


@pages.post("/challenge")
@in_lane("study")
def open_one() -> ResponseReturnValue:
    try:
        with about("pasted"):
            fields = with_pasted(blackjack.INFO, request.form)
        rules, kind = Rules.chosen(fields).main, read_choice(fields, "deals", DEALS) or DEALS[0]
        rounds = int(read_choice(fields, "rounds", ROUNDS) or ROUNDS[0])
        site().rates.count("friends")
        visitor = device.visitor_or_new()
        code = code_for((rules.text, kind, rounds))
        playing.open_challenge(site().store, code, visitor, rules, kind, rounds)
    except Refusal as refusal:
        return refuse(_opening_page(request.form, messages(refusal)), refusal)
    return see(".show", code=code)


@pages.get("/c/<code:code>")
def show(code: str) -> ResponseReturnValue:
    if "since" in request.args:
        challenge = playing.visit(site().store, code, "").challenge
        if request.args["since"] == str(challenge.version):
            return "", 204
    return _page(visit(code), {}, {})


@pages.post("/c/<code:code>")
def act(code: str) -> ResponseReturnValue:
    store, found, move = site().store, visit(code), request.form.get("move", "")
    try:
        if move == "enter":
            site().rates.count("tables")
            with about("name"):
                name = read_name(request.form.get("name", ""))
                entrant = playing.enter(store, code, device.visitor_or_new(), name)
            return see("entrant.table", code=code, entrant_id=entrant)
        if move == "close":
            playing.close(store, found)
        elif move == "remove":
            playing.remove(store, found, whole_number(request.values, "entrant") or 0)
        else:
            raise IllegalMove(_("%(typed)s is not allowed now.", typed=quoted(move)))
    except Refusal as refusal:
        return refuse(_page(visit(code), request.form, messages(refusal)), refusal)
    record_own_rounds()
    return see_again()


@pages.get("/c/<code:code>/invitation.svg")
def qr_code(code: str) -> Response:
    return reach.qr_picture(url_for(".show", code=code))


@pages.get("/c/<code:code>/results.csv")
def download(code: str) -> Response:
    lines = ["\ufeff" + csv_line(COLUMNS)]  # the mark tells Excel that this is UTF-8
    for each in board_of(visit(code).challenge):
        figures = (decimal(each.gave), each.mistakes, decimal(each.chips))
        row = each.place, spreadsheet_text(each.name), each.rounds
        lines.append(csv_line([*row, *(figure if each.place else "" for figure in figures)]))
    attachment = {"Content-Disposition": "attachment; filename=results.csv"}
    return Response("".join(lines), mimetype="text/csv", headers=attachment)


@pages.app_errorhandler(NoChallenge)
def no_challenge(missing: NoChallenge) -> ResponseReturnValue:
    page = render_template(
        "challenges/gone.html", is_gone=missing.is_gone, days=challenges.KEPT_DAYS
    )
    return page, 410 if missing.is_gone else 404


def visit(code: str) -> Visit:
    return playing.visit(site().store, code, device.visitor())


def board_of(challenge: Challenge) -> list[results.Standing]:
    with site().store.reading() as db:
        return results.board(challenges.board(db, challenge.code), challenge.rounds)


def own_challenges(most: int) -> list[Challenge]:
    with site().store.reading() as db:
        return list(map(challenge_in, challenges.of_visitor(db, device.visitor(), most)))


def record_own_rounds() -> None:
    site().worker.wait_for(Kind.RECORD, device.visitor(), RECORDING_SECONDS)


def _opening_page(typed: Fields, errors: dict[str, Words]) -> str:
    return render_template(
        "challenges/open.html",
        typed=typed,
        errors=errors,
        nonce=new_nonce(),
        rounds=ROUNDS,
        deals=[kind for kind in DEALS if kind != "all"],  # which is much the same as tricky
        own=own_challenges(MOST_LISTED),
        open_days=challenges.OPEN_DAYS,
        most=playing.MOST_ENTRANTS,
    )


def _page(found: Visit, typed: Fields, errors: dict[str, Words]) -> str:
    challenge, action = found.challenge, url_for(".show", code=found.challenge.code)
    is_new = challenge.is_open and found.visitor and not found.own
    return render_template(
        "challenges/board.html",
        visit=found,
        challenge=challenge,
        board=board_of(challenge),
        action=action,
        invitation=reach.invitation(action),
        commitment=commitment(challenge.terms.seed),
        typed=typed or {"name": usual_name() if is_new else ""},
        errors=errors,
    )
