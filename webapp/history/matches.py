"""A history's matches under its players' present names, and the score of two who have met."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from operator import add
from typing import NamedTuple

from webapp.coach.duel.levels import LEVELS
from webapp.model.match import Match
from webapp.model.reading.names import name_key
from webapp.store import Db, matches, players
from webapp.store.matches import LineUp
from webapp.store.players import Roster

LONGEST_RUN = 99  # that is counted
Two = tuple[str, str]  # names


class Score(NamedTuple):
    played: int
    won: tuple[int, int]  # outright
    run: int  # wins in a row by the first, or below zero by the second


class Against(NamedTuple):
    """A player's duels with one computer."""

    played: int = 0
    won: int = 0
    outplayed: int = 0  # they gave away less than it did


def against_computers(db: Db, visitor: str, name: str) -> dict[int, Against]:
    """By level."""
    found = dict.fromkeys(LEVELS, Against())
    rows = matches.against_computers(db, visitor)
    roster = players.roster(db, visitor) if rows else None
    for people, level, *counts in rows:
        if roster and name_key(name) in (name_key(roster.name_of(*each)) for each in people):
            found[level] = Against(*map(add, found[level], counts))
    return found


def next_level(so_far: Mapping[int, Against]) -> int:
    """The first that they have yet to beat."""
    return next((level for level, against in so_far.items() if not against.won), max(so_far))


def as_now(match: Match, roster: Roster) -> Match:
    seats = (replace(seat, name=roster.name_of(seat.player, seat.name)) for seat in match.seats)
    return replace(match, seats=tuple(seats))


def score(
    db: Db, visitor: str, roster: Roster, two: Two, known: list[LineUp] | None = None
) -> Score:
    """A friend is known only by name, so one who has a player's name is taken for that player."""
    first, second = map(name_key, two)
    winners: dict[tuple[str, int | None], str | None] = {}
    theirs, won = [], Counter[str | None]()
    for each in matches.line_ups(db, visitor) if known is None else known:
        keys = _keys(each, roster)
        if first in keys and second in keys:
            winner = winners[each.key, each.winner] = (
                None if each.winner is None else keys[each.winner]
            )
            won[winner] += each.times
            theirs.append(each)
    latest = matches.latest(db, visitor, theirs, LONGEST_RUN) if theirs else ()
    in_turn = [winners.get((row.people, row.winner)) for row in latest]

    def run_of(key: str) -> int:
        return len(list(takewhile(lambda winner: winner == key, in_turn)))

    return Score(won.total(), (won[first], won[second]), run_of(first) - run_of(second))


def last_of_a_pair(
    db: Db, visitor: str, roster: Roster, known: list[LineUp], two: Two | None = None
) -> Match | None:
    """The latest match between just two people: these two, or any."""
    wanted = set(map(name_key, two or ()))
    of_two = [each for each in known if len(each.people) == 2 and wanted <= {*_keys(each, roster)}]
    for row in matches.latest(db, visitor, of_two, 1) if of_two else ():
        if found := matches.one(db, visitor, row.token):
            return as_now(found, roster)
    return None


def _keys(line_up: LineUp, roster: Roster) -> list[str]:
    return [name_key(roster.name_of(*person)) for person in line_up.people]
