"""Whose training this device shows: the one it last switched to, or else the first seat's."""

from typing import Any, NamedTuple, cast
from urllib.parse import quote, urlencode

from flask import g, request

from webapp.model.reading.names import default_name, is_default_name, name_key
from webapp.store import Conflict, players
from webapp.store.identity import ownership
from webapp.store.training.attempts import Learner
from webapp.tables import roster
from webapp.web.http import device, session
from webapp.web.site import site
from webapp.web.training.studying import blackjack_table

_OF_ONE_LEARNER = ("player", "answered", "note")


class Learners(NamedTuple):
    current: Any  # a player, or None in a history that has none
    everyone: list[Any]

    @property
    def are_several(self) -> bool:
        return len(self.everyone) > 1

    @property
    def named(self) -> dict[str, str]:
        """The field that names the learner in an address. Someone alone needs none."""
        return {"player": self.current.name} if self.are_several else {}


def learners() -> Learners:
    if "learners" not in g:
        g.learners = _find()
    return cast(Learners, g.learners)


def learner() -> Learner:
    current = learners().current
    return Learner(device.visitor(), current.id if current else 0)


def learner_or_new() -> Learner:
    """For a request that will write. A new visitor is counted as a new table is."""
    if not device.visitor():
        site().rates.count("tables")
    visitor = device.visitor_or_new()
    if not learner().player:
        with site().store.writing(visitor) as db:
            if not ownership.owned(db, visitor):  # it was erased or merged away just now
                raise Conflict
            roster.player_named(db, visitor, default_name(1))
        g.pop("learners")
    return learner()


def switch_to(name: str) -> bool:
    """Make the player with this name the learner, and say whether there is one."""
    found = learners()
    for player in found.everyone:
        if player.name_key == name_key(name):
            session.learn_as(player.id)
            g.learners = found._replace(current=player)
            return True
    return False


def page_for_anyone() -> str:
    """This page's path, without what belongs to one learner's work."""
    kept = [each for each in request.args.items(multi=True) if each[0] not in _OF_ONE_LEARNER]
    return f"{quote(request.path)}?{urlencode(kept)}".rstrip("?")


def _find() -> Learners:
    with site().store.reading() as db:
        known = players.learners(db, device.visitor())
    seated = [seat.player for seat in blackjack_table().people] if known[1:] else []
    # A game for two names a second player by itself, and that makes nobody less alone.
    everyone = [p for p in known if p.has_begun or p.id in seated or not is_default_name(p.name)]
    by_id = {player.id: player for player in everyone or known[:1]}
    wanted = (session.learner(), *seated, *by_id)
    return Learners(next((by_id[each] for each in wanted if each in by_id), None), everyone)
