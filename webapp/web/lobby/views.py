"""The lobby and the preferences."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.coach.counting.systems import stored_system
from webapp.coach.duel.levels import LEVELS
from webapp.history.matches import against_computers, next_level
from webapp.identity.preferences import saved_ramp
from webapp.model.errors import IllegalMove, Refusal, Unreadable
from webapp.model.games import blackjack
from webapp.model.games.blackjack.rules import Rules
from webapp.model.reading.names import default_name
from webapp.model.reading.text import read_choice
from webapp.store import Conflict, grades, rounds
from webapp.tables import lifecycle, seating
from webapp.training.overview import overview
from webapp.web.challenges.views import own_challenges
from webapp.web.counting import ramp_form
from webapp.web.http import device, session
from webapp.web.http.fields import messages
from webapp.web.http.notes import ROUND_FIRST
from webapp.web.http.responses import refuse, see, see_again
from webapp.web.http.zones import browser_zone
from webapp.web.lobby.preferences_form import read_preferences, read_saved_ramp
from webapp.web.lobby.presenter import suggestions
from webapp.web.people.match_views import open_rooms, returning_pair
from webapp.web.rooms.opening_views import new_nonce
from webapp.web.site import site
from webapp.web.table.own_table import table_or_first
from webapp.web.training.learners import learner, learners
from webapp.web.training.studying import blackjack_table, own_tables
from webapp.words import Words, _

pages = Blueprint("lobby", __name__)
MOST_CHALLENGES = 3


@pages.get("/")
def show() -> str:
    store, visitor = site().store, device.visitor()
    waiting, table, rooms = own_tables(), blackjack_table(), open_rooms()
    rules, who = Rules.parse(table.rules), learner()
    names = [seat.name for seat in table.people] or [default_name(1)]
    so_far = overview(store, who, rules.main, browser_zone())
    with store.reading() as db:
        has_played = rounds.count(db, visitor) > 0
        has_mistakes = grades.has_a_mistake(db, who.player, session.standard())
        level = next_level(against_computers(db, visitor, names[0]))
    return render_template(
        "lobby/lobby.html",
        in_play=waiting.in_play,
        practice=waiting.practice,
        has_played=any(seat.standing.rounds for seat in table.seats),
        is_returning=has_played or so_far.has_trained or bool(waiting.in_play),
        names=names,
        level=level,
        opponent=LEVELS[level].name,
        rules=rules,
        penetration=table.penetration,
        nonce=new_nonce(),
        rooms=[
            (
                room.code,
                _("Duel") if room.duel else room.info.title,
                [c.name for c in room.contenders],
            )
            for room in rooms
        ],
        challenges=[each for each in own_challenges(MOST_CHALLENGES) if each.is_open],
        rivals=returning_pair(rooms),
        day=so_far.day,
        rating=so_far.rating,
        suggestions=suggestions(so_far, has_played, has_mistakes, learners().named),
    )


@pages.post("/")
def choose_players() -> ResponseReturnValue:
    """Go to the real blackjack table, with a second player or with its first one alone."""
    move = read_choice(request.form, "move", ("hot-seat", "alone"))
    if not move:
        raise Unreadable(_("No button was pressed."))
    store, table = site().store, table_or_first(blackjack.INFO.slug)
    try:
        if table.key.practice:
            table = lifecycle.leave_practice(store, table)
        seat_players = seating.seat_two if move == "hot-seat" else seating.seat_one
        session.remember(seat_players(store, table))
    except IllegalMove:
        return see("table.show", game=table.key.game, saying=ROUND_FIRST)
    except Conflict:  # a second tap lost the race to the first, which did the same
        pass
    return see("table.show", game=table.key.game, ask="names" if move == "hot-seat" else None)


@pages.get("/preferences")
def preferences() -> str:
    return _preferences_page({}, {})


@pages.post("/preferences")
def save_preferences() -> ResponseReturnValue:
    device.identity()  # this brings what a linked device has saved
    try:
        chosen = read_preferences(request.form)
        if any(name in request.form for name in ramp_form.FIELDS):
            chosen |= read_saved_ramp(request.form)
    except Refusal as refusal:
        return refuse(_preferences_page(request.form.to_dict(), messages(refusal)), refusal)
    device.prefer(chosen)
    return see_again(_("Preferences saved."))


def _preferences_page(typed: dict[str, str], errors: dict[str, Words]) -> str:
    is_linked = device.identity().is_listed  # first, since it brings the other devices' choices
    saved = session.preferences()
    return render_template(
        "lobby/preferences.html",
        is_linked=is_linked,
        typed=saved | (typed or ramp_form.fields_for(saved_ramp(saved))),
        errors=errors,
        system=session.system(),
        ramp_for=stored_system(saved["ramp_for"]) if saved["ramp"] else None,
    )
