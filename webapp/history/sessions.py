"""A session is a run of rounds with no long break. It is not stored, but found from the times."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from webapp.model.games import GAMES
from webapp.store import Db, players, sessions
from webapp.store.rounds import Entry
from webapp.store.sessions import Moment

LONGEST_BREAK = 30 * 60  # seconds
# These two bound the work. Each leap is about half an hour of play, so this follows twelve hours.
MOST_LEAPS = 24
MOST_ROUNDS = 1000


class Swing(NamedTuple):
    """A swing is what one player won or lost in one round."""

    net: int
    round_id: int
    name: str


class PlayerSummary(NamedTuple):
    name: str
    rounds: int
    net: int | None  # None if they played only games without chips
    graded: int
    errors: int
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
    by_player = defaultdict(list)
    for round_id, player, *figures in seats:
        if player in names:  # unless the history has been deleted since the seats were read
            by_player[names[player]].append(_SeatRound(round_id, *figures))
    with_chips = sorted({seat.round_id for own in by_player.values() for seat in own if seat.bet})
    swings = [Swing(s.net, s.round_id, name) for name, own in by_player.items() for s in own]
    return Summary(
        end=end,
        rounds=len({swing.round_id for swing in swings}),
        is_cut_short=left_out is not None,
        players=[_player(name, own, with_chips) for name, own in by_player.items()],
        best=max((swing for swing in swings if swing.net > 0), default=None),
        worst=min((swing for swing in swings if swing.net < 0), default=None),
    )


class _SeatRound(NamedTuple):
    round_id: int
    bet: int
    net: int
    graded: int
    errors: int


def _player(name: str, own: Sequence[_SeatRound], with_chips: Sequence[int]) -> PlayerSummary:
    nets = {seat.round_id: seat.net for seat in own if seat.bet}
    trail = list(accumulate((nets.get(round_id, 0) for round_id in with_chips), initial=0))
    return PlayerSummary(
        name=name,
        rounds=len(own),
        net=trail[-1] if nets else None,
        graded=sum(seat.graded for seat in own),
        errors=sum(seat.errors for seat in own),
        trail=trail if nets else (),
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
