"""A challenge's hands, beside what its entrants did with them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

from flask import url_for

from webapp.challenges import results
from webapp.challenges.challenge import Challenge, Hand, Play
from webapp.challenges.results import Line
from webapp.coach import judge
from webapp.model.games.blackjack.visible import BlackjackView
from webapp.web.coach import messages as coach_says
from webapp.web.rendering.sentences import capitalized
from webapp.words import Words, _

MOST_TRAPS = 5
_DID = {
    "hit": _("%(times)s of %(reached)s hit here."),
    "stand": _("%(times)s of %(reached)s stood here."),
    "double": _("%(times)s of %(reached)s doubled here."),
    "split": _("%(times)s of %(reached)s split here."),
    "surrender": _("%(times)s of %(reached)s surrendered here."),
    "insure": _("%(times)s of %(reached)s insured here."),
    "decline": _("%(times)s of %(reached)s declined insurance here."),
}


class Choice(NamedTuple):
    move: str
    times: int
    is_right: bool
    is_played: bool
    address: str


class DecisionShown(NamedTuple):
    number: int  # of the hand, from 1
    cards: Sequence[str]
    up_card: str
    situation: Words
    verdict: Words
    choices: Sequence[Choice]
    address: str
    headline: Words = ""


def address_of(code: str, index: int, line: Sequence[str] = (), frame: int = 0) -> str:
    moves = "-".join(line) or None
    return url_for("hands.replay", code=code, number=index + 1, line=moves, move=frame or None)


def telling_frame(hand: Hand) -> int:
    """Its costliest move, or else its first that is not about insurance."""
    if any(hand.costs):
        return hand.costs.index(max(hand.costs))
    return int(hand.moves[:1] == ("decline",) and len(hand.moves) > 1)


def decision(
    challenge: Challenge, index: int, line: Line, frame: int, made: Mapping[Line, Counter[str]]
) -> DecisionShown:
    """One frame of a line of play. Past the line's end, the chart's move is judged."""
    before, code = line[:frame], challenge.code
    view = cast(BlackjackView, challenge.table(index, before).view)
    cards, up_card = (
        view["seats"][0]["hands"][view["hand"] or 0]["cards"],
        view["dealer"]["cards"][0],
    )
    address = address_of(code, index, line, frame)
    if not view["legal"]:
        return DecisionShown(index + 1, cards, up_card, _("No decision"), "", (), address)
    right = judge.by_the_chart(view, challenge.rules)
    played = line[frame] if line[frame:] else right
    said, times = judge.grade(view, challenge.rules, played), made.get(before, Counter())
    return DecisionShown(
        number=index + 1,
        cards=cards,
        up_card=up_card,
        situation=capitalized(coach_says.situation(said)),
        verdict=coach_says.verdict(said, "chart"),
        choices=[
            Choice(
                move=move,
                times=times[move],
                is_right=move == right,
                is_played=move == played,
                address=address_of(
                    code, index, line if move == played else (*before, move), frame + 1
                ),
            )
            for move in view["legal"]
        ],
        address=address,
    )


def own_hands(challenge: Challenge, own: Play, plays: Sequence[Play]) -> list[DecisionShown]:
    return [
        decision(challenge, index, hand.moves, telling_frame(hand), results.choices(plays, index))
        for index, hand in enumerate(own.hands)
    ]


def traps(challenge: Challenge, plays: Sequence[Play]) -> list[DecisionShown]:
    """The hands that most got wrong."""
    found = filter(None, (results.trap(plays, index) for index in range(challenge.rounds)))
    shown = []
    for index, line, move, times, reached in sorted(found, key=lambda t: -t.times)[:MOST_TRAPS]:
        made = decision(challenge, index, (*line, move), len(line), results.choices(plays, index))
        shown.append(made._replace(headline=_DID[move].fill(times=times, reached=reached)))
    return shown
