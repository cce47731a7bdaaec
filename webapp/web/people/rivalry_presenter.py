"""Two people side by side, and the way to their next match."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import url_for

from webapp.friends import rights
from webapp.friends.room import Room
from webapp.history import matches
from webapp.history.matches import Score, Two
from webapp.history.pairs import Pair, Share
from webapp.model.match import Match
from webapp.model.reading.names import name_key, shown_name
from webapp.store import matches as stored_matches
from webapp.store import players
from webapp.web.http import device
from webapp.web.rooms.opening_views import new_nonce
from webapp.web.site import site
from webapp.words import Words, _

ENOUGH_TO_BE_LEVEL = 1000  # rounds: a gap that has not shown by then is a small one


class Rematch(NamedTuple):
    label: Words
    address: str
    fields: dict[str, str]  # of its form; a plain link has none


class Rivals(NamedTuple):
    """Two people's matches."""

    names: Two
    score: Score
    rematch: Rematch | None = None


class Together(NamedTuple):
    """Two people's rounds, in the order in which the page has them."""

    rounds: int
    with_chips: int
    since: int
    shares: Sequence[Share]
    evenings: Sequence[int]  # won by each
    level_evenings: int
    run: int  # of evenings, for the first, or below zero for the second


class Kept(NamedTuple):
    """A room's last match, in this device's history."""

    id: str
    rivals: Rivals | None


def together(pair: Pair, names: Two) -> Together:
    way = 1 if name_key(names[0]) == name_key(pair.names[0]) else -1
    level, *won = pair.evenings
    shares, run = pair.shares[::way], way * pair.run
    return Together(pair.rounds, pair.with_chips, pair.first_at, shares, won[::way], level, run)


def who_plays_better(played: Together, names: Two) -> Words:
    skills = [share.skill for share in played.shares]
    for name, own, other in zip(names, skills, skills[::-1], strict=True):
        if own.is_better_than(other):
            said = _("<bdi>%(name)s</bdi> plays better, by more than chance explains.")
            return said.fill(name=shown_name(name))
    if not played.with_chips:
        return _("Play blackjack together to see who plays it better.")
    if played.with_chips >= ENOUGH_TO_BE_LEVEL:
        return _("It is too close to tell who plays better.")
    if not any(skill.lost for skill in skills):
        return _("Neither has made a mistake, so it is too early to tell who plays better.")
    return _("It is too early to tell who plays better.")


def rematch(match: Match, rooms: Sequence[Room]) -> Rematch:
    """Their table, if it is still open, since a friend may be looking at it. Or else a new one."""
    names = {name_key(person.name) for person in match.people}
    for room in rooms:
        if room.rounds and {name_key(chair.name) for chair in room.present} == names:
            address = url_for("room.show", code=room.code)
            if room.phase != "over":
                return Rematch(_("Go on with the match"), address, {})
            if room.token != match.id:
                continue
            if "rematch" in rights.moves_for(room, device.identity().device):
                return Rematch(_("Rematch"), address, {"step": room.step, "move": "rematch"})
            return Rematch(_("Back to your table"), address, {})
    return _at_a_new_table(match)


def after_a_match(room: Room) -> Kept | None:
    with site().store.reading() as db:
        if not (match := stored_matches.one(db, visitor := device.visitor(), room.token)):
            return None
        roster = players.roster(db, visitor)
        two = matches.as_now(match, roster).two
        return Kept(match.id, two and Rivals(two, matches.score(db, visitor, roster, two)))


def _at_a_new_table(match: Match) -> Rematch:
    own = [person.name for person in match.people if person.player]
    fields = {f"player-{number}": name for number, name in enumerate(own, 1)} | match.rules
    fields |= {"game": match.game, "rounds": str(match.length), "nonce": new_nonce()}
    fields |= {"penetration": str(match.penetration), "move": "open"}
    fields |= {"here": ""} if len(own) == len(match.people) else {"clock": str(match.clock)}
    return Rematch(_("Rematch"), url_for("friends.show"), fields)
