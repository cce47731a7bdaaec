"""A challenge's board, and what its entrants did with each hand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from webapp.challenges.challenge import Challenge, Entrant, Play
from webapp.model.money import BUY_IN
from webapp.model.reading.names import name_key
from webapp.tables import settle

Line = tuple[str, ...]  # the moves so far. Whoever made the same ones has the same cards


class Standing(NamedTuple):
    """Someone who has not finished has no place, and their figures are nobody's to see."""

    id: int
    name: str
    rounds: int
    place: int | None = None
    gave: int = 0  # in hundredths of a chip, as it is shown
    mistakes: int = 0
    chips: int = 0


class Trap(NamedTuple):
    """The wrong move that most made in one hand."""

    hand: int  # from 0
    line: Line
    move: str
    times: int
    reached: int  # how many came to that decision


def board(rows: Sequence[Any], rounds: int) -> list[Standing]:
    """By value given away, and then by chips."""

    def merit(row: Any) -> tuple[int, int]:
        return round(row.gave), -row.net

    by_name = sorted(rows, key=lambda row: name_key(row.name))
    standings, places = [], dict[tuple[int, int], int]()
    for count, row in enumerate(sorted((r for r in by_name if r.rounds == rounds), key=merit), 1):
        figures = round(row.gave), row.mistakes, BUY_IN + row.net
        place = places.setdefault(merit(row), count)
        standings.append(Standing(row.id, row.name, rounds, place, *figures))
    playing = sorted((r for r in by_name if r.rounds < rounds), key=lambda row: -row.rounds)
    return standings + [Standing(row.id, row.name, row.rounds) for row in playing]


def choices(plays: Iterable[Play], index: int) -> dict[Line, Counter[str]]:
    """At each decision of one hand, how many made each move."""
    found: dict[Line, Counter[str]] = defaultdict(Counter)
    for hand in (hand for play in plays for hand in play.hands[index : index + 1]):
        for made, move in enumerate(hand.moves):
            found[hand.moves[:made]][move] += 1
    return found


def trap(plays: Sequence[Play], index: int) -> Trap | None:
    wrong = Counter(
        (hand.moves[:made], move)
        for play in plays
        for hand in play.hands[index : index + 1]
        for made, (move, cost) in enumerate(zip(hand.moves, hand.costs, strict=True))
        if cost
    )
    for (line, move), times in wrong.most_common(1):
        return Trap(index, line, move, times, choices(plays, index)[line].total())
    return None


def facts_missed(challenge: Challenge, entrant: Entrant) -> list[str]:
    """As the trainer names them."""
    facts = []
    for index, hand in enumerate(entrant.play.hands):
        if any(hand.costs):
            verdicts = settle.work_out(challenge.table(index, hand.moves), graded=True).verdicts
            facts += [said.fact for said in verdicts if said.is_wrong("chart")]
    return facts
