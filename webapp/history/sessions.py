"""A session is a run of rounds with no long break. It is not stored, but found from the times."""

from collections.abc import Sequence
from itertools import accumulate, compress, groupby
from operator import itemgetter
from typing import NamedTuple

from webapp.model.games import GAMES
from webapp.model.match import Match
from webapp.store import Db, matches, players, sessions
from webapp.store.rounds import Entry
from webapp.store.sessions import Moment

LONGEST_BREAK = 30 * 60  # seconds
# These two bound the work. Each leap is about half an hour of play, so this follows twelve hours.
MOST_LEAPS = 24
MOST_ROUNDS = 1000
MOST_MATCHES = 20


class Swing(NamedTuple):
    """What one player won or lost in one round."""

    net: int
    round_id: int
    name: str


class PlayerSummary(NamedTuple):
    """A player has one of these for their own chips, and one for matches and friends' tables."""

    name: str
    is_shared: bool
    rounds: int
    net: int | None  # None if they played only games without chips
    graded: int
    errors: int
    is_waiting: bool  # some of their moves are yet to be graded
    trail: Sequence[int]  # their net at the start, and after each of the rounds with chips


class Summary(NamedTuple):
    """A summary counts a session's real rounds. Practice and rebuys are left out."""

    end: Moment
    rounds: int
    is_cut_short: bool  # it counts only the latest rounds of a very long session
    players: Sequence[PlayerSummary]
    best: Swing | None
    worst: Swing | None


class Session(NamedTuple):
    start: Moment
    entries: list[Entry]  # those of its rounds that are being listed, newest first


def grouped(db: Db, visitor: str, entries: Sequence[Entry]) -> list[Session]:
    """Group a page of the history, newest first, by the session that each round is in."""
    found: list[Session] = []
    for entry in entries:
        if not found or entry.finished_at < found[-1].start.time:
            found.append(Session(_start(db, visitor, Moment(entry.finished_at, entry.id)), []))
        found[-1].entries.append(entry)
    return found


def summary(db: Db, visitor: str, session: Session, standard: str) -> Summary:
    """Sum up a whole session, including its rounds that are on other pages."""
    newest, oldest = session.entries[0], session.entries[-1]
    end = _end(db, visitor, Moment(newest.finished_at, newest.id))
    first, last = min(session.start.round_id, oldest.id), max(end.round_id, newest.id)
    left_out = sessions.last_beyond(db, visitor, first, last, MOST_ROUNDS)
    first = left_out + 1 if left_out else first
    seats = sessions.real_seats(db, visitor, list(GAMES), first, last, standard)
    names = {player.id: player.name for player in players.of_visitor(db, visitor)}
    # A player is left out if the history has been deleted since the seats were read.
    played = [own for own in _by_player(seats) if own.players[0] in names]
    with_chips = sorted({id_ for own in played for id_ in compress(own.ids, own.bets)})
    swings = [
        Swing(*extreme(zip(own.nets, own.ids, strict=True)), names[own.players[0]])
        for own in played
        for extreme in (max, min)
    ]
    return Summary(
        end=end,
        rounds=len(set().union(*(own.ids for own in played))),
        is_cut_short=left_out is not None,
        players=[_player(names[own.players[0]], own, with_chips) for own in played],
        best=max((swing for swing in swings if swing.net > 0), default=None),
        worst=min((swing for swing in swings if swing.net < 0), default=None),
    )


def matches_in(db: Db, visitor: str, session: Session, summed: Summary) -> list[Match]:
    """A match can end after its last round, as when the other player leaves."""
    until = summed.end.time + LONGEST_BREAK
    return matches.between(db, visitor, session.start.time, until, MOST_MATCHES)


class _Played(NamedTuple):
    """One player's rounds. As columns, a long session is quick to add up."""

    players: Sequence[int]
    are_shared: Sequence[int]
    ids: Sequence[int]
    bets: Sequence[int]
    nets: Sequence[int]
    graded: Sequence[int]
    errors: Sequence[int]
    are_waiting: Sequence[int]


def _by_player(seats: Sequence[Sequence[int]]) -> list[_Played]:
    """Group the seats' rows, with the players in the order in which they first played."""
    runs = (_Played(*zip(*own, strict=True)) for _, own in groupby(seats, itemgetter(0, 1)))
    return sorted(runs, key=lambda own: own.ids[0])


def _player(name: str, own: _Played, with_chips: Sequence[int]) -> PlayerSummary:
    nets = dict(zip(own.ids, own.nets, strict=True))
    trail = list(accumulate((nets.get(round_id, 0) for round_id in with_chips), initial=0))
    return PlayerSummary(
        name=name,
        is_shared=bool(own.are_shared[0]),
        rounds=len(own.ids),
        net=trail[-1] if any(own.bets) else None,
        graded=sum(own.graded),
        errors=sum(own.errors),
        is_waiting=any(own.are_waiting),
        trail=trail if any(own.bets) else (),
    )


def _start(db: Db, visitor: str, moment: Moment) -> Moment:
    for _ in range(MOST_LEAPS):
        earlier = sessions.earliest(db, visitor, moment.time - LONGEST_BREAK, moment.time)
        if earlier is None or earlier == moment:
            break
        moment = earlier
    return moment


def _end(db: Db, visitor: str, moment: Moment) -> Moment:
    for _ in range(MOST_LEAPS):
        later = sessions.latest(db, visitor, moment.time, moment.time + LONGEST_BREAK)
        if later is None or later == moment:
            break
        moment = later
    return moment
