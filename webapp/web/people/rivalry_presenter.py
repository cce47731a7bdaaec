"""Two people side by side, and the way to their next match."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import url_for

from webapp.coach.duel.levels import LEVELS
from webapp.friends import rights
from webapp.friends.room import Room
from webapp.history import matches
from webapp.history.matches import Against, Score, Two
from webapp.history.pairs import Pair, Share
from webapp.model.match import Match
from webapp.model.reading.names import name_key, shown_name
from webapp.store import Db, players
from webapp.store import matches as stored_matches
from webapp.store.players import Roster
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


class Rung(NamedTuple):
    """A player's duels with one computer, after one of them."""

    computer: str
    so_far: Against
    has_outplayed: bool  # in this one
    next: Rematch | None


class Kept(NamedTuple):
    """A match in this device's history, and the record that it is part of."""

    id: str
    rivals: Rivals | None
    rung: Rung | None


def together(pair: Pair, names: Two) -> Together:
    way = 1 if name_key(names[0]) == name_key(pair.names[0]) else -1
    level, *won = pair.evenings
    shares, run = pair.shares[::way], way * pair.run
    return Together(pair.rounds, pair.with_chips, pair.first_at, shares, won[::way], level, run)


def who_plays_better(played: Together, names: Two) -> Words:
    skills = [share.skill for share in played.shares]
    in_duels = [share.in_duels for share in played.shares]
    for both, said in (
        (skills, _("<bdi>%(name)s</bdi> plays better, by more than chance explains.")),
        (in_duels, _("<bdi>%(name)s</bdi> duels better, by more than chance explains.")),
    ):
        for name, own, other in zip(names, both, both[::-1], strict=True):
            if own.is_better_than(other):
                return said.fill(name=shown_name(name))
    if not (played.with_chips or in_duels[0].bet):
        return _("Play blackjack together to see who plays it better.")
    if played.with_chips >= ENOUGH_TO_BE_LEVEL:
        return _("It is too close to tell who plays better.")
    if not any(skill.lost for skill in (*skills, *in_duels)):
        return _("Neither has made a mistake, so it is too early to tell who plays better.")
    return _("It is too early to tell who plays better.")


def rematch(match: Match, rooms: Sequence[Room]) -> Rematch:
    """Their table, if it is still open, since a friend may be looking at it. Or else a new one."""
    names = {name_key(person.name) for person in match.people}
    for room in rooms:
        if room.rounds and {name_key(chair.name) for chair in room.present} == names:
            address = url_for("room.show", code=room.code)
            if room.phase != "over":
                going_on = _("Go on with the duel") if room.duel else _("Go on with the match")
                return Rematch(going_on, address, {})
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
        return as_kept(db, visitor, roster, matches.as_now(match, roster))


def as_kept(db: Db, visitor: str, roster: Roster, match: Match) -> Kept:
    rivals = match.two and Rivals(match.two, matches.score(db, visitor, roster, match.two))
    if not (match.duel and (level := match.duel.level) and match.people):
        return Kept(match.id, rivals, None)
    person, onward = match.people[0], None
    if match.winner == person and (harder := LEVELS.get(level + 1)):
        label = _("Next: %(name)s", name=shown_name(harder.name))
        onward = _a_duel(label, match, {"player-1": person.name, "level": str(level + 1)})
    so_far = matches.against_computers(db, visitor, person.name)[level]
    return Kept(
        match.id, rivals, Rung(LEVELS[level].name, so_far, match.has_outplayed_the_computer, onward)
    )


def _a_duel(label: Words, like: Match, fields: dict[str, str]) -> Rematch:
    fields |= {"rounds": str(like.length), "clock": str(like.clock)}
    return Rematch(label, url_for("duel.show"), fields | {"nonce": new_nonce(), "move": "open"})


def _at_a_new_table(match: Match) -> Rematch:
    own = [person for person in match.people if person.player]
    fields = {f"player-{number}": person.name for number, person in enumerate(own, 1)}
    if match.duel:
        fields |= {"level": str(match.duel.level or ""), "seat": str(3 - own[0].number)}
        return _a_duel(_("Rematch"), match, fields)
    fields |= match.rules
    fields |= {"game": match.game, "rounds": str(match.length), "nonce": new_nonce()}
    fields |= {"penetration": str(match.penetration), "move": "open"}
    fields |= {"here": ""} if len(own) == len(match.people) else {"clock": str(match.clock)}
    return Rematch(_("Rematch"), url_for("friends.show"), fields)
