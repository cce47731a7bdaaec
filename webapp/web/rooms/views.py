"""A table with friends: its page, its one form post, and its events."""

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from webapp.friends import screen, updates
from webapp.friends.room import Room
from webapp.identity import linked
from webapp.model.errors import Refusal
from webapp.model.reading.names import read_name
from webapp.store import rooms
from webapp.web.http import device, reach, session
from webapp.web.http.fields import about, messages
from webapp.web.http.headers import SCRIPT_HEADER
from webapp.web.http.responses import refuse, see_again, see_with
from webapp.web.lobby.preferences_form import read_preferences
from webapp.web.rendering.match_chart import plot
from webapp.web.rooms import events
from webapp.web.rooms.form import Overtaken, Request
from webapp.web.rooms.opening_views import require_room_for, usual_name
from webapp.web.site import site
from webapp.web.table.drafts import LONGEST_DRAFT, Typed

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
    picture = reach.qr_picture(reach.invitation(url_for(".show", code=code)).address)
    return Response(picture, mimetype="image/svg+xml")


@pages.post("/t/<code:code>")
def act(code: str) -> ResponseReturnValue:
    store = site().store
    if "move" not in request.form and (chosen := read_preferences(request.form)):
        device.prefer(chosen)
        return _answer(updates.load(store, code), _drafts())
    # A seat's own button names it in the address that it posts to.
    fields: Typed = MultiDict([*request.args.items(), *request.form.items(multi=True)])
    try:
        if fields.get("move") == "sit":
            with about("name"):
                require_room_for(read_name(fields.get("name", "")))
            device.visitor_or_new()
        own, linked_devices = device.identity().device, _linked_devices()
        asked = Request(fields, own, linked_devices, session.standard() == "index")
        room = updates.change(store, code, asked)
    except Overtaken as note:
        return see_again(note=str(note))
    except Refusal as refusal:
        return refuse(_render(updates.load(store, code), request.form, messages(refusal)), refusal)
    is_used = "entered" in fields or fields.get("move") in ("bet", *room.info.card_fields)
    return _answer(room, MultiDict() if is_used else _drafts())


@pages.errorhandler(updates.NoRoom)
def no_room(_: updates.NoRoom) -> ResponseReturnValue:
    return render_template("rooms/ended.html", why=None, shoes=()), 404


def _linked_devices() -> set[str]:
    who = device.identity()
    return set(linked.own_devices(site().store, who)) - {who.device}


def _drafts() -> Typed:
    """What was typed or picked, and is not for the button that was pressed."""
    kept = ("bet-", "cut", "pick", "discard")
    typed = request.form.items(multi=True)
    return MultiDict((name, text[:LONGEST_DRAFT]) for name, text in typed if name.startswith(kept))


def _answer(room: Room, typed: Typed) -> ResponseReturnValue:
    if SCRIPT_HEADER in request.headers and not room.ended:
        return _render(room, typed)
    return see_with(url_for(".show", code=room.code), typed.items(multi=True))


def _render(room: Room, typed: Typed, errors: dict[str, str] | None = None) -> str:
    if room.ended:
        return render_template("rooms/ended.html", why=room.ended, shoes=screen.retired_shoes(room))
    party, chosen = (
        screen.screen_for(room, device.identity().device, _linked_devices()),
        session.preferences(),
    )
    coach = None
    if room.info.coached and room.phase != "waiting":
        coach = screen.coaching(room, party, chosen["coach"], chosen["count"] == "yes")
    action = url_for(".show", code=room.code)
    return render_template(
        f"table/games/{room.game}.html",
        layout="rooms/waiting.html" if room.phase == "waiting" else "rooms/table.html",
        live=True,
        between=not room.in_round,
        info=room.info,
        rules=room.record.rules,
        seats=[place.seat for place in party.places],
        view=party.view,
        offered=party.moves,
        practice=False,
        table=room.table,
        party=party,
        clock=room.clock,
        action=action,
        invitation=reach.invitation(action),
        usual_name=(party.last_name or usual_name())
        if "sit" in party.moves and not party.mine
        else "",
        chart=plot(party.finale.lines) if party.finale else None,
        coach=coach,
        errors=errors or {},
        typed=typed,
    )
