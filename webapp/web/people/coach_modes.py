"""The coach's mode is a preference, unless a player has one of their own."""

from flask import request

from webapp.identity import people
from webapp.model.reading.names import name_key
from webapp.store import players
from webapp.tables.advice import Modes
from webapp.web.http import device, session
from webapp.web.site import site


def coach_modes() -> Modes:
    own = {}
    if device.identity().has_own_coaches:
        with site().store.reading() as db:
            known = players.of_visitor(db, device.visitor())
        own = {player.name_key: player.coach for player in known if player.coach}
    return Modes(session.preferences()["coach"], own)


def switch_at_a_table(chosen: dict[str, str]) -> None:
    """Save what a table's switch chose. The coach's goes to the player that it was showing."""
    if "coach" in chosen and (whose := request.form.get("coach_for")):
        store, visitor = site().store, device.visitor()
        with store.reading() as db:
            known = players.of_visitor(db, visitor)
        for player in known:
            if player.name_key == name_key(whose):
                people.set_coach(store, visitor, player.id, chosen["coach"])
    else:
        device.prefer(chosen)
