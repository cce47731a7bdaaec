"""What a duel adds to a table with friends: its score, its chances, and its coach."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.coach.duel.review import Judged, chance_of, judge, review
from webapp.friends import duel
from webapp.friends.room import Room
from webapp.friends.visible import RoomView
from webapp.model.duel import BETS, Position
from webapp.model.reading.names import shown_name
from webapp.tables.advice import Modes
from webapp.web.coach.presenter import (
    WHEN_OFF,
    CoachPanel,
    Person,
    Remark,
    SeatReview,
    Switches,
    whose,
)
from webapp.web.duel import messages as says
from webapp.web.duel.review_presenter import ReviewShown, present_review
from webapp.web.rendering.sentences import in_a_row
from webapp.web.table.presenter import with_coach
from webapp.web.table.screen import TableScreen, classes
from webapp.words import Words, _, ngettext

_WHEN_IDLE = (
    _("The coach will grade each bet and move."),
    _("In a duel, the coach judges each bet and move by the chance of winning, not by the chart."),
)
# By whether the other's bet is known, what both hands do, and the sign of the lead that is left.
_STAKES = {
    (True, 1, 1): _("If you both win, you are %(lead)s ahead."),
    (True, 1, 0): _("If you both win, you are level."),
    (True, 1, -1): _("If you both win, you are %(lead)s behind."),
    (True, -1, 1): _("If you both lose, you are %(lead)s ahead."),
    (True, -1, 0): _("If you both lose, you are level."),
    (True, -1, -1): _("If you both lose, you are %(lead)s behind."),
    (False, 1, 1): _("If you both win, you are at least %(lead)s ahead."),
    (False, 1, 0): _("If you both win, you are at least level."),
    (False, 1, -1): _("If you both win, you are at worst %(lead)s behind."),
    (False, -1, 1): _("If you both lose, you are at least %(lead)s ahead."),
    (False, -1, 0): _("If you both lose, you are at least level."),
    (False, -1, -1): _("If you both lose, you are at worst %(lead)s behind."),
}


class Chance(NamedTuple):
    number: int
    name: str
    share: float
    text: str


class DuelShown(NamedTuple):
    score: Sequence[Words]
    chances: Sequence[Chance]  # by seat number; none if the bar is off
    offered: Sequence[int]  # bets, if it is this device's turn
    typed: str
    stakes: dict[int, Words]  # what each of them would do, in the last round
    review: ReviewShown | None


def present_duel(
    room: Room, seen: RoomView, screen: TableScreen, modes: Modes, chances: str
) -> tuple[TableScreen, DuelShown]:
    position, names = duel.position(room), duel.names(room)
    shares = {number: chance_of(number, position, room.rounds) for number in names}
    if seen.finale:  # which may be early
        winners = [winner.number for winner in seen.finale.winners] or list(names)
        shares = {number: (number in winners) / len(winners) for number in names}
    shares = shares if chances == "show" else {}
    fields = [seat.bet_field.field for seat in screen.seats if seat.bet_field]
    offered = BETS if fields else ()
    screen = screen._replace(
        classes=classes(screen.classes, "duel"),
        seats=[seat._replace(chance=shares.get(seat.number)) for seat in screen.seats],
    )
    return with_coach(screen, _coach(room, seen, modes, chances)), DuelShown(
        score=_score(position, room, names),
        chances=[Chance(n, names[n], share, says.chance(share)) for n, share in shares.items()],
        offered=offered,
        typed=fields[0].value if fields else "",
        stakes={bet: _stakes(position, bet) for bet in offered if position.rounds == 1},
        review=_review(room, seen, names),
    )


def _review(room: Room, seen: RoomView, names: dict[int, str]) -> ReviewShown | None:
    if not (room.duel and seen.finale):
        return None
    mine = [n for n, name in names.items() if name in (each.seat.name for each in seen.mine)]
    computers = [rival.number for rival in room.rivals]
    return present_review(review(room.duel, room.rounds), names, mine, computers)


def _score(position: Position, room: Room, names: dict[int, str]) -> list[Words]:
    first = position.after_bets().number(room.rounds)
    leader = first if position.lead > 0 else 3 - first
    lead = _("Level")
    if position.lead:
        lead = _("<bdi>%(name)s</bdi> leads by %(lead)s", name=shown_name(names[leader]))
    lead = lead.fill(lead=abs(position.lead))
    if room.phase == "over":
        return [_("The duel is over.")]
    left = ngettext("%(num)s round left", "%(num)s rounds left", position.rounds)
    return [
        left if position.rounds > 1 else _("<b class='last-round'>Last round!</b>"),
        lead,
        _("<bdi>%(name)s</bdi> is first", name=shown_name(names[first])),
    ]


def _stakes(position: Position, bet: int) -> Words:
    leads = {result: position.lead_if(bet, result, result) for result in (1, -1)}
    return in_a_row(
        _STAKES[bool(position.bets), result, (lead > 0) - (lead < 0)].fill(lead=abs(lead))
        for result, lead in leads.items()
    )


def _coach(room: Room, seen: RoomView, modes: Modes, chances: str) -> CoachPanel:
    people = {each.number: Person(each.number, shown_name(each.seat.name)) for each in seen.mine}
    coached = [each.number for each in seen.mine if modes.of(each.seat) != "off"]
    made, is_over = _latest(room, coached if seen.view or not room.played else [])
    # A seat's mistake must not be hidden by a later decision of its own, once the round is over.
    telling = {
        number: max(own[::-1], key=lambda each: each.cost) if is_over else own[-1]
        for number, own in made.items()
    }
    # Beside the next bet, a verdict on the last one must not pass for advice.
    when = _("Round %(number)s:", number=room.played) if is_over else ""
    remarks = [
        Remark(
            whose(people, number, in_a_row([when, says.verdict(judged)])), says.correctness(judged)
        )
        for number, judged in telling.items()
    ]
    in_turn = [each.seat for each in (*seen.waiting_for, *seen.mine) if each.is_mine]
    mode, set_for = modes.switch_for(next(iter(in_turn), None))
    mode = "off" if mode == "off" else "review"
    idle_headline, idle_note = WHEN_OFF if mode == "off" else _WHEN_IDLE
    return CoachPanel(
        headlines=[
            whose(people, number, says.headline(judged, is_brief=True))
            if len(people) > 1
            else in_a_row([when, says.headline(judged)])
            for number, judged in telling.items()
        ],
        idle_headline=None if made else idle_headline,
        opener=_("Why") if made else _("Coach"),
        switches=Switches(("review", "off"), mode, set_for, False, False, chances),
        counted=None,
        hint=None,
        verdict=remarks[-1] if remarks else None,
        reviews=[_seats_review(people[number], own) for number, own in made.items()],
        earlier_mistakes=[remark._replace(correct="") for remark in remarks[:-1]],
        bets=(),
        idle_note=None if made else idle_note,
    )


def _latest(room: Room, numbers: Sequence[int]) -> tuple[dict[int, list[Judged]], bool]:
    """These seats' decisions in this round, or else in the last, and whether it is the last."""
    rounds = [duel.decisions_so_far(room), *(r.decisions for r in duel.rounds_so_far(room)[-1:])]
    for age, decisions in enumerate(rounds):
        made: dict[int, list[Judged]] = {}
        for decision in decisions:
            if (number := decision.position.number(room.rounds)) in numbers:
                made[number] = [*made.pop(number, ()), judge(decision)]  # the latest goes last
        if made:
            return made, bool(age)
    return {}, False


def _seats_review(player: Person, own: Sequence[Judged]) -> SeatReview:
    moves = tuple((says.situation(each.decision.position), says.verdict(each)) for each in own)
    return SeatReview(player, tuple(map(says.correctness, own)), moves)
