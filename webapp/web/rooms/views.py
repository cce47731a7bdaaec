"""A table with friends: its page, its one form and its events."""

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from webapp.friends import updates, visible
from webapp.friends.commands import Asker, Overtaken
from webapp.friends.room import Room
from webapp.identity import linked
from webapp.model.errors import Refusal
from webapp.store import rooms
from webapp.web.duel.table_presenter import present_duel
from webapp.web.http import device, reach, session
from webapp.web.http.fields import about, messages
from webapp.web.http.headers import SCRIPT_HEADER
from webapp.web.http.notes import MOVED_ON
from webapp.web.http.responses import refuse, see_again, see_with
from webapp.web.lobby.preferences_form import read_preferences
from webapp.web.people.coach_modes import coach_modes, switch_at_a_table
from webapp.web.people.rivalry_presenter import after_a_match
from webapp.web.rooms import events
from webapp.web.rooms.form import RoomForm
from webapp.web.rooms.opening_views import require_room_for, usual_name
from webapp.web.rooms.presenter import present_room, room_scene
from webapp.web.site import site
from webapp.web.table.drafts import Typed, drafts
from webapp.words import Words, _

pages = Blueprint("room", __name__)


@pages.get("/t/<code:code>")
def show(code: str) -> ResponseReturnValue:
    room = updates.load(site().store, code)
    if request.args.get("since") == str(room.version):
        return "", 204
    return _render(room, request.args), 410 if room.ended else 200


@pages.get("/t/<code:code>/events")
def changes(code: str) -> ResponseReturnValue:
    with site().store.reading() as db:
        row = rooms.one(db, code)
    if row is None:
        raise updates.NoRoom
    return events.stream(code, row.version, may_change=not row.ended)


@pages.get("/t/<code:code>/invitation.svg")
def qr_code(code: str) -> Response:
    return reach.qr_picture(url_for(".show", code=code))


@pages.post("/t/<code:code>")
def act(code: str) -> ResponseReturnValue:
    store = site().store
    if "move" not in request.form and (chosen := read_preferences(request.form)):
        switch_at_a_table(chosen)
        room = updates.load(store, code)
        return _answer(room, drafts(request.form, "", room.table))
    # A seat's own button names it in the address that it posts to.
    form = RoomForm(MultiDict([*request.args.items(), *request.form.items(multi=True)]))
    try:
        if form.fields.get("move") == "sit":
            with about("name"):
                require_room_for(form.name())
            device.visitor_or_new()
        asker = Asker(device.identity().device, _linked_devices(), session.counting())
        room = updates.change(store, code, lambda room: form.applied_to(room, asker))
    except Overtaken as late:
        return see_again(
            _("Too late: someone else got there first. It cost you nothing.")
            if late.lost_a_race
            else MOVED_ON
        )
    except Refusal as refusal:
        return refuse(_render(updates.load(store, code), request.form, messages(refusal)), refusal)
    events.announce_a_change()
    return _answer(room, drafts(request.form, form.action(room), room.table))


@pages.errorhandler(updates.NoRoom)
def no_room(__: updates.NoRoom) -> ResponseReturnValue:
    return render_template("rooms/ended.html", why=None, shoes=()), 404


def _linked_devices() -> set[str]:
    who = device.identity()
    return set(linked.own_devices(site().store, who)) - {who.device}


def _answer(room: Room, typed: Typed) -> ResponseReturnValue:
    if SCRIPT_HEADER in request.headers and not room.ended:
        return _render(room, typed)
    return see_with(url_for(".show", code=room.code), typed.items(multi=True))


def _render(room: Room, typed: Typed, errors: dict[str, Words] | None = None) -> str:
    if room.ended:
        return render_template(
            "rooms/ended.html", why=room.ended, shoes=visible.retired_shoes(room)
        )
    seen = visible.view_for(room, device.identity().device, _linked_devices())
    chosen, is_waiting, coaching = session.preferences(), room.phase == "waiting", None
    if room.info.coached and not (is_waiting or room.duel):
        coaching = visible.coaching(room, seen, coach_modes(), session.count_shown())
    action, is_newcomer = url_for(".show", code=room.code), "sit" in seen.moves and not seen.mine
    name = (seen.last_name or usual_name()) if is_newcomer else ""
    scene = room_scene(room, seen, chosen, typed, errors or {}, coaching)
    screen, shown = present_room(room, seen, scene, action, name)
    layout, duel = "rooms/waiting.html" if is_waiting else "rooms/table.html", None
    if room.duel and not is_waiting:
        layout = "duel/table.html"
        screen, duel = present_duel(room, seen, screen, coach_modes(), chosen["chances"])
    return render_template(
        f"table/games/{room.game}.html",
        layout=layout,
        duel=duel,
        info=room.info,
        table=screen,
        room=shown,
        invitation=reach.invitation(action),
        kept=after_a_match(room) if seen.finale else None,
    )
