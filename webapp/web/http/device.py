"""The device that sent a request, and the visitor that it belongs to."""

from flask import g, request

from webapp.identity import linked
from webapp.identity.device_names import device_name
from webapp.identity.preferences import without_defaults
from webapp.store.identity import devices
from webapp.store.identity.devices import Identity
from webapp.web.http import session
from webapp.web.http.notes import note
from webapp.web.rendering import language
from webapp.web.site import site
from webapp.words import _

_NOBODY = Identity("", "")


def identity() -> Identity:
    """Identify the device. The store is asked in every request, so that unlinking holds at once."""
    if "identity" not in g:
        recognise(_ask_the_store() if session.device() else _NOBODY)
    found: Identity = g.identity
    return found


def recognise(found: Identity) -> None:
    if found.device and not found.visitor:
        session.forget_everything()
        note(
            _(
                "This browser starts again: it was unlinked from its history, or that history was "
                "deleted."
            )
        )
        found = _NOBODY
    if found.preferences is not None:
        _keep_preferences(found.preferences)
    linked.note_use(site().store, found)
    g.identity = found


def visitor() -> str:
    """Give the visitor's id. For a browser with no history it is empty, which matches no row."""
    return identity().visitor


def visitor_now() -> str:
    """Ask again, after this request has joined the device to another history."""
    g.pop("identity", None)
    return visitor()


def visitor_or_new() -> str:
    if not visitor():
        first = session.new_device()
        g.identity = Identity(first, first)
    return visitor()


def browser() -> linked.Browser:
    who, name = identity(), device_name(request.user_agent.string)
    return linked.Browser(who.device, who.visitor, name, session.chosen_preferences())


def prefer(choices: dict[str, str]) -> None:
    """Save these preferences on every linked device."""
    who = identity()
    chosen = without_defaults(session.chosen_preferences() | choices)
    if who.is_listed and chosen != who.preferences:
        with site().store.writing(who.visitor) as db:
            devices.save_preferences(db, who.visitor, chosen)
    _keep_preferences(chosen)


def _keep_preferences(chosen: dict[str, str]) -> None:
    if chosen != session.chosen_preferences():
        session.keep_preferences(chosen)
        language.choose()


def _ask_the_store() -> Identity:
    with site().store.reading() as db:
        return devices.identify(db, session.device())
