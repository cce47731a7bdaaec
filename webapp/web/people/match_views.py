"""A history's matches, and its rivalries."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.friends import updates
from webapp.friends.room import Room
from webapp.history import grading, pairs, stats
from webapp.history.matches import as_now, last_of_a_pair, score
from webapp.identity import linked
from webapp.model.games import GAMES
from webapp.model.match import finale
from webapp.model.reading.names import name_key, read_name
from webapp.store import jobs, matches, players, rounds
from webapp.store.jobs import Kind
from webapp.web.duel.review_presenter import review_of
from webapp.web.history.list_presenter import round_rows
from webapp.web.http import device, session
from webapp.web.http.lanes import in_lane
from webapp.web.http.responses import see
from webapp.web.people.rivalry_presenter import Rivals, as_kept, rematch, together, who_plays_better
from webapp.web.rooms import standings_presenter
from webapp.web.site import site

pages = Blueprint("matches", __name__)
PAGE = 20
MOST_ROOMS = 6  # the latest, of those that are open
ADDING_SECONDS = 0.1  # an evening's new rounds take less, and a job adds up a long history


@pages.get("/matches")
def listing() -> str:
    visitor, after = device.visitor(), request.args.get("after", "")
    with site().store.reading() as db:
        roster = players.roster(db, visitor)
        found = [as_now(match, roster) for match in matches.page(db, visitor, PAGE + 1, after)]
    return render_template(
        "people/matches.html",
        matches=found[:PAGE],
        has_older=len(found) > PAGE,
        has_newer=bool(after),
        pairs=stats.pairs_in(stats.overview(site().store, visitor)[1]),
    )


@pages.get("/matches/<token>")
def one(token: str) -> str:
    visitor = device.visitor()
    with site().store.reading() as db:
        roster = players.roster(db, visitor)
        match = as_now(matches.one(db, visitor, token) or abort(404), roster)
        entries = rounds.entries(db, visitor, rounds.shared_as(db, visitor, match.rounds))
        verdicts = grading.stored_verdicts(db, [entry.id for entry in entries])
        kept = as_kept(db, visitor, roster, match)
    info = GAMES[match.game].INFO
    return render_template(
        "people/match.html",
        match=match,
        info=info,
        rules=info.rules.chosen(match.rules),
        finale=standings_presenter.finale(
            finale(match.seats, info.coached), info, bool(match.duel)
        ),
        review=review_of(match),
        rows=round_rows(entries, roster, verdicts, session.standard()),
        kept=kept,
        rematch=rematch(match, open_rooms()),
    )


@pages.get("/rivalry")
@in_lane("study")
def rivalry() -> ResponseReturnValue:
    one, other = asked = [read_name(request.args.get(name, "")) for name in ("one", "other")]
    if not all(asked) or name_key(one) == name_key(other):
        return see(".listing")
    visitor, is_adding = device.visitor(), _add_up_rounds()
    with site().store.reading() as db:
        pair = None if is_adding else pairs.pair(db, visitor, asked)
        roster, known = players.roster(db, visitor), matches.line_ups(db, visitor)
        spelled = {name_key(name): name for name in (pair.names if pair else asked)}
        names = spelled[name_key(one)], spelled[name_key(other)]
        last = last_of_a_pair(db, visitor, roster, known, names)
        so_far = score(db, visitor, roster, names, known)
    played, has_any = pair and together(pair, names), pair or is_adding or so_far.played
    page = render_template(
        "people/rivalry.html",
        rivals=Rivals(names, so_far, rematch(last, open_rooms()) if last else None),
        played=played,
        verdict=played and who_plays_better(played, names),
        is_adding=is_adding,
    )
    return page, 200 if has_any else 404


def returning_pair(rooms: list[Room]) -> Rivals | None:
    """The two who last had a match to themselves."""
    visitor = device.visitor()
    with site().store.reading() as db:
        if not (known := matches.line_ups(db, visitor)):
            return None
        roster = players.roster(db, visitor)
        if not ((last := last_of_a_pair(db, visitor, roster, known)) and last.two):
            return None
        return Rivals(last.two, score(db, visitor, roster, last.two, known), rematch(last, rooms))


def open_rooms() -> list[Room]:
    store = site().store
    return updates.rooms_of(store, linked.own_devices(store, device.identity()), MOST_ROOMS)


def _add_up_rounds() -> bool:
    """Say whether some are left, which a job then adds."""
    store, visitor = site().store, device.visitor()
    with store.reading() as db:
        if jobs.listed(db, kind=Kind.PAIRS, owner=visitor):
            return site().worker.wait_for(Kind.PAIRS, visitor, ADDING_SECONDS)
    if not pairs.catch_up(store, visitor, ADDING_SECONDS):
        return False
    with store.writing(visitor) as db:
        jobs.add(db, Kind.PAIRS, visitor, owner=visitor)
    site().worker.wake()
    return True
