"""A finished duel: its graph, its luck and decisions, and what mattered most."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from webapp.coach.duel.review import Judged, Review, mattered_most, review
from webapp.model.match import Match
from webapp.model.reading.names import default_name, shown_name
from webapp.web.coach.messages import GRADES
from webapp.web.duel import messages as says
from webapp.web.duel.study_form import address_of
from webapp.web.rendering.sentences import graded
from webapp.words import Words

KEY_DECISIONS = 3


class Account(NamedTuple):
    """How a seat's chance got from the start to the end."""

    number: int
    name: str
    start: float
    luck: float
    gave: float
    was_given: float
    end: float


class DecisionShown(NamedTuple):
    round: int
    number: int
    name: str
    situation: Words
    verdict: Words
    address: str
    at: tuple[float, float]  # on the graph, in per cent across and down


class ReviewShown(NamedTuple):
    line: str  # of a polyline in a square of 100: seat 1's chance
    length: int
    is_whole: bool
    accounts: Sequence[Account]
    key: Sequence[DecisionShown]
    decisions: Sequence[DecisionShown]


def review_of(match: Match) -> ReviewShown | None:
    if not match.duel:
        return None
    names = {n: default_name(n) for n in (1, 2)} | {seat.number: seat.name for seat in match.seats}
    own = [seat.number for seat in match.seats if seat.player]
    computers = [seat.number for seat in match.seats if seat.computer]
    return present_review(review(match.duel, match.length), names, own, computers)


def present_review(
    reviewed: Review, names: Mapping[int, str], own: Collection[int], computers: Collection[int]
) -> ReviewShown:
    steps = dict(_steps(reviewed))
    played = 1 + reviewed.length - reviewed.decisions[-1].decision.position.rounds
    points = [*(point for step in steps.values() for point in step)]
    points.append((100 * played / reviewed.length, 100 * (1 - reviewed.end)))

    def shown(judged: Judged, verdict: Words) -> DecisionShown:
        position, number = judged.decision.position, reviewed.number(judged)
        return DecisionShown(
            round=1 + reviewed.length - position.rounds,
            number=number,
            name=names[number],
            situation=says.situation(position),
            verdict=verdict,
            address=address_of(position, judged.decision.choice),
            at=steps[judged][1],
        )

    def story(judged: Judged) -> Words:
        number = reviewed.number(judged)
        player = None if list(own) == [number] else shown_name(names[number])
        return graded(judged.grade, GRADES[judged.grade], says.story(judged, player))

    of_people = [each for each in reviewed.decisions if reviewed.number(each) not in computers]
    return ReviewShown(
        line=" ".join(f"{across:.1f},{down:.1f}" for across, down in points),
        length=reviewed.length,
        is_whole=played == reviewed.length,
        accounts=[_account(reviewed, number, name) for number, name in names.items()],
        key=[shown(each, story(each)) for each in mattered_most(of_people, KEY_DECISIONS)],
        decisions=[shown(each, says.headline(each)) for each in reviewed.decisions],
    )


def _account(reviewed: Review, number: int, name: str) -> Account:
    start, end = (c if number == 1 else 1 - c for c in (reviewed.start, reviewed.end))
    luck, gave, was_given = reviewed.luck(number), reviewed.gave(number), reviewed.gave(3 - number)
    return Account(number, name, start, luck, gave, was_given, end)


def _steps(reviewed: Review) -> Iterator[tuple[Judged, list[tuple[float, float]]]]:
    """Where the line is before and after each decision. Every round is as wide as the others."""
    for left, group in groupby(reviewed.decisions, lambda each: each.decision.position.rounds):
        in_round = list(group)
        for index, judged in enumerate(in_round):
            step = []
            for part, chance in ((0, judged.most), (0.5, judged.chance)):
                across = reviewed.length - left + (index + part) / (len(in_round) + 1)
                down = 1 - chance if reviewed.number(judged) == 1 else chance
                step.append((round(100 * across / reviewed.length, 1), round(100 * down, 1)))
            yield judged, step
