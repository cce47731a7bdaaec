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
_WHEN_OFF = (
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


class Switches(NamedTuple):
    modes: tuple[str, ...]
    mode: str
    set_for: str  # a player, if that mode is their own
    offers_count: bool
    shows_count: bool


class CoachPanel(NamedTuple):
    """A small screen shows the headlines in a strip, which opens what a wide one has beside it."""

    headlines: Sequence[Words]
    idle_headline: Message | None
    opener: Message
    switches: Switches
    counted: Count | None
    hint: Remark | None
    verdict: Remark | None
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
    coaching: Coaching, people: Sequence[Words], preferences: Mapping[str, str], is_match: bool
) -> CoachPanel:
    hint, verdict, standard = coaching.hint, coaching.verdict, preferences["standard"]
    idle_headline, idle_note = _WHEN_OFF if coaching.mode == "off" else _WHEN_IDLE
    headlines = _headlines(coaching, people, standard)
    bets = [
        Remark(
            _whose(people, bet.seat, coach_says.bet(bet)),
            "yes" if bet.is_right else "no",
            is_announced=not (bet.is_right or verdict),
        )
        for bet in coaching.bets
    ]
    return CoachPanel(
        headlines=headlines,
        idle_headline=None if headlines else idle_headline,
        opener=(_("Why") if verdict or hint else _("Coach")),
        switches=_switches(coaching, preferences, is_match),
        counted=coaching.counted,
        hint=Remark(coach_says.hint(hint, standard), "", bars_of(hint, standard)) if hint else None,
        verdict=_verdict(verdict, people, standard, has_bars=not hint) if verdict else None,
        bets=bets,
        idle_note=None if verdict or hint or bets else idle_note,
    )


def _verdict(said: Verdict, people: Sequence[Words], standard: str, has_bars: bool) -> Remark:
    return Remark(
        _whose(people, said.seat, coach_says.verdict(said, standard)),
        coach_says.correctness(said, standard),
        bars_of(said, standard) if has_bars else (),
    )


def _headlines(coaching: Coaching, people: Sequence[Words], standard: str) -> list[Words]:
    """Choose what the strip says. It has room for two lines."""
    lines: list[Words] = []
    if verdict := coaching.verdict:
        lines.append(_whose(people, verdict.seat, coach_says.headline(verdict, standard)))
    if coaching.hint:
        lines.append(coach_says.hint_headline(coaching.hint, standard))
    if wrong_bet := next((bet for bet in coaching.bets if not bet.is_right), None):
        lines.append(_whose(people, wrong_bet.seat, coach_says.bet(wrong_bet)))
    return lines[:2]


def _switches(coaching: Coaching, preferences: Mapping[str, str], is_match: bool) -> Switches:
    """Offer the coach's modes. A match has no hints and no count."""
    modes = tuple(mode for mode in PREFERENCES["coach"] if not (is_match and mode == "hints"))
    mode = coaching.mode if coaching.mode in modes else "review"
    return Switches(modes, mode, coaching.set_for, not is_match, preferences["count"] == "yes")


def _whose(people: Sequence[Words], seat: int, text: Words) -> Words:
    whose = Markup("<span class='whose seat-%d'><bdi>%s</bdi>:</span> %s")
    return whose % (seat + 1, people[seat], text) if people[1:] else text
