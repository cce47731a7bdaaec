"""The coach at a table, and the values of a decision as bars."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from webapp.coach.counting.count import Count
from webapp.coach.verdict import Verdict
from webapp.identity.preferences import PREFERENCES
from webapp.tables.advice import Coaching
from webapp.web.coach import messages as coach_says
from webapp.words import Message, Words, _

ZERO_AT = 50  # a bar's box is 100 wide
_WHEN_IDLE = (
    _("The coach will grade each move."),
    _("After each move the coach says whether it was right, and why."),
)
WHEN_OFF = (
    _("The coach is off."),
    _("The coach is off. Your history is still graded when you look at it."),
)


class Bar(NamedTuple):
    move: str
    value: float
    is_gain: bool
    x: float
    width: float
    star: str  # the standard by which it is the right move, if it is
    is_played: bool


class Remark(NamedTuple):
    text: Words
    correct: str = ""  # "yes", "no", or empty if it is neither
    bars: tuple[Bar, ...] = ()
    is_announced: bool = True


class Person(NamedTuple):
    number: int  # of their seat
    name: Words


class SeatReview(NamedTuple):
    """One seat's moves in this round."""

    player: Person
    marks: tuple[str, ...]  # as in a `Remark`
    moves: tuple[tuple[Words, Words], ...]  # each one's situation and verdict

    @property
    def correct(self) -> str:
        return "no" if "no" in self.marks else "yes" if set(self.marks) == {"yes"} else ""


class Switches(NamedTuple):
    modes: tuple[str, ...]
    mode: str
    set_for: str  # a player, if that mode is their own
    offers_count: bool
    shows_count: bool
    chances: str = ""  # the preference, in a duel


class CoachPanel(NamedTuple):
    """A small screen shows the headlines in a strip, which opens what a wide one has beside it."""

    headlines: Sequence[Words]
    idle_headline: Message | None
    opener: Message
    switches: Switches
    counted: Count | None
    hint: Remark | None
    verdict: Remark | None
    reviews: Sequence[SeatReview]  # where several seats are coached
    earlier_mistakes: Sequence[Remark]  # the other seats'
    bets: Sequence[Remark]
    idle_note: Message | None


def bars(
    values: Mapping[str, float], best: str | None, played: str | None = None, star: str = "best"
) -> tuple[Bar, ...]:
    """Lay out each move's expected value as a bar from a line at zero, the best first."""
    reach = max(1, *map(abs, values.values()))
    laid_out = []
    for move, value in sorted(values.items(), key=lambda item: item[1], reverse=True):
        width = ZERO_AT * abs(value) / reach
        x = ZERO_AT if value > 0 else ZERO_AT - width
        mark = star if move == best else ""
        laid_out.append(
            Bar(move, value, value > 0, round(x, 2), round(width, 2), mark, move == played)
        )
    return tuple(laid_out)


def bars_of(said: Verdict, standard: str) -> tuple[Bar, ...]:
    star = "best" if standard == "exact" else standard
    return bars(said.values, said.right_move(standard), said.move, star) if said.values else ()


def coach_panel(
    coaching: Coaching,
    people: Mapping[int, Person],
    preferences: Mapping[str, str],
    is_match: bool,
    is_over: bool,
) -> CoachPanel:
    """`people` is by place in the view, and has no computer."""
    hint, verdict, standard = coaching.hint, coaching.verdict, preferences["standard"]
    idle_headline, idle_note = WHEN_OFF if coaching.mode == "off" else _WHEN_IDLE
    by_seat = {said.seat: list[Verdict]() for said in coaching.verdicts if len(people) > 1}
    for said in coaching.verdicts if by_seat else ():
        by_seat[said.seat].append(said)
    # A seat's mistake must not be hidden by a later move of its own, or of the next seat.
    telling = [max(own[::-1], key=lambda s: max(s.loss(standard), 0)) for own in by_seat.values()]
    telling.sort(key=lambda said: not said.is_wrong(standard))
    latest = telling if is_over and telling else [verdict] if verdict else []
    headlines = _headlines(coaching, latest, people, standard)
    missed = [said for said in telling if is_over and said != verdict and said.is_wrong(standard)]
    bets = [
        Remark(
            whose(people, bet.seat, coach_says.bet(bet)),
            "yes" if bet.is_right else "no",
            is_announced=not (bet.is_right or verdict),
        )
        for bet in coaching.bets
    ]
    return CoachPanel(
        headlines=headlines,
        idle_headline=None if headlines else idle_headline,
        opener=(_("Why") if latest or hint else _("Coach")),
        switches=_switches(coaching, preferences, is_match),
        counted=coaching.counted,
        hint=Remark(coach_says.hint(hint, standard), "", bars_of(hint, standard)) if hint else None,
        verdict=_verdict(verdict, people, standard, has_bars=not hint) if verdict else None,
        reviews=[_review(own, people[seat], standard) for seat, own in by_seat.items()],
        earlier_mistakes=[
            _verdict(said, people, standard, has_bars=False)._replace(correct="") for said in missed
        ],
        bets=bets,
        idle_note=None if latest or hint or bets else idle_note,
    )


def _review(own: Sequence[Verdict], player: Person, standard: str) -> SeatReview:
    marks = tuple(coach_says.correctness(said, standard) for said in own)
    moves = tuple((coach_says.situation(said), coach_says.verdict(said, standard)) for said in own)
    return SeatReview(player, marks, moves)


def _verdict(said: Verdict, people: Mapping[int, Person], standard: str, has_bars: bool) -> Remark:
    return Remark(
        whose(people, said.seat, coach_says.verdict(said, standard)),
        coach_says.correctness(said, standard),
        bars_of(said, standard) if has_bars else (),
    )


def _headlines(
    coaching: Coaching, latest: Sequence[Verdict], people: Mapping[int, Person], standard: str
) -> list[Words]:
    """What the strip says. It has two lines, so anything that must share them is in brief."""
    hint, wrong_bets = coaching.hint, [bet for bet in coaching.bets if not bet.is_right][:1]
    is_brief = (
        bool(coaching.counted) or len(people) > 1 or len([*latest, *wrong_bets]) + bool(hint) > 1
    )
    lines = [
        whose(people, said.seat, coach_says.headline(said, standard, is_brief)) for said in latest
    ]
    lines += [coach_says.hint_headline(hint, standard, is_brief)] if hint else []
    lines += [whose(people, bet.seat, coach_says.bet(bet, is_brief)) for bet in wrong_bets]
    return lines[:2]


def _switches(coaching: Coaching, preferences: Mapping[str, str], is_match: bool) -> Switches:
    """Offer the coach's modes. A match has no hints and no count."""
    modes = tuple(mode for mode in PREFERENCES["coach"] if not (is_match and mode == "hints"))
    mode = coaching.mode if coaching.mode in modes else "review"
    return Switches(modes, mode, coaching.set_for, not is_match, preferences["count"] == "yes")


def whose(people: Mapping[int, Person], seat: int, text: Words) -> Words:
    named = Markup("<span class='whose seat-%d'><bdi>%s</bdi>:</span> %s")
    return named % (*people[seat], text) if len(people) > 1 else text
