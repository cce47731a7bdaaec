"""A history's players: adding, renaming and joining them, and choosing who is learning."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.identity import linked, people
from webapp.identity.preferences import PREFERENCES
from webapp.model.errors import Refusal, Unreadable
from webapp.model.reading.names import read_name, shown_name
from webapp.model.reading.text import read_choice
from webapp.store import Conflict
from webapp.web.devices.merges import is_still_merging
from webapp.web.http import device
from webapp.web.http.fields import about, messages, whole_number
from webapp.web.http.lanes import in_lane
from webapp.web.http.notes import note
from webapp.web.http.responses import go_on, refuse, see
from webapp.web.rooms import events
from webapp.web.site import site
from webapp.web.training.learners import switch_to
from webapp.words import Words, _

pages = Blueprint("players", __name__)


@pages.post("/learner")
def switch() -> ResponseReturnValue:
    name = read_name(request.form.get("player", ""))
    if not switch_to(name):
        note(_("No player here is called %(name)s, so nothing changed.", name=shown_name(name)))
    return go_on(request.form.get("next", ""))


@pages.get("/learner")
def back_to_the_lessons() -> ResponseReturnValue:
    """An expired form leads here."""
    return see("learn.listing", note=request.args.get("note"))


@pages.get("/players")
def show() -> str:
    return _page({})


@pages.post("/players")
@in_lane("study")
def act() -> ResponseReturnValue:
    """Every button saves the names and coaches as they were typed, so none is lost."""
    try:
        move = read_choice(request.form, "move", ("save", "join"))
        _save()
        if move == "join":
            with about("one"):
                one, other = _two_to_join()
            return see(".confirm_joining", one=one.id, other=other.id)
    except Refusal as refusal:
        return refuse(_page(messages(refusal)), refusal)
    return see(".show", saying=_("Players saved."))


@pages.get("/players/join")
@in_lane("study")
def confirm_joining() -> ResponseReturnValue:
    try:
        return render_template("people/join.html", two=_two_to_join())
    except Refusal as refusal:
        return see(".show", saying=refusal.message)


@pages.post("/players/join")
@in_lane("study")
def join() -> ResponseReturnValue:
    staying, joined = (whole_number(request.form, name) or 0 for name in ("staying", "joined"))
    try:
        people.join(site().store, device.visitor(), _own_devices(), staying, joined)
    except Refusal as refusal:
        return see(".show", saying=refusal.message)
    events.announce_a_change()
    is_still_merging(device.visitor())
    return see(".show", saying=_("They are one player now."))


@pages.errorhandler(Conflict)
def show_as_they_are(__: Conflict) -> ResponseReturnValue:
    return see(".show", saying=_("The players had changed since that page. This is how it is now."))


def _save() -> None:
    """Save what differs from what the form showed, so that an old tab undoes nothing."""
    store, form = site().store, request.form
    for player in _profiles():
        name, coach = f"name-{player.id}", f"coach-{player.id}"
        if name in form and form[name] != form.get(f"shown-{name}"):
            with about(name):
                typed = read_name(form[name])
                people.rename(store, device.visitor(), _own_devices(), player.id, typed)
            events.announce_a_change()
        if coach in form and form[coach] != form.get(f"shown-{coach}"):
            mode = read_choice(form, coach, PREFERENCES["coach"]) or None
            people.set_coach(store, device.visitor(), player.id, mode)
    with about("new-name"):
        if newcomer := read_name(form.get("new-name", "")):
            if not device.visitor():
                site().rates.count("tables")
            people.add(store, device.visitor_or_new(), newcomer)


def _two_to_join() -> tuple[people.Profile, people.Profile]:
    known = {player.id: player for player in _profiles()}
    one, other = (whole_number(request.values, name) for name in ("one", "other"))
    if not (one and other):
        raise Unreadable(_("Choose two different players."))
    with site().store.reading() as db:
        people.require_joinable(db, device.visitor(), one, other)
    return known[one], known[other]


def _profiles() -> list[people.Profile]:
    with site().store.reading() as db:
        return people.profiles(db, device.visitor())


def _own_devices() -> set[str]:
    return set(linked.own_devices(site().store, device.identity()))


def _page(errors: dict[str, Words]) -> str:
    return render_template(
        "people/players.html", players=_profiles(), typed=request.form, errors=errors
    )
