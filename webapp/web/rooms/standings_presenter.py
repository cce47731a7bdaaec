"""Who is at a table with friends, and how a match ended."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from webapp.friends.visible import RoomView
from webapp.model.game import Info
from webapp.model.match import Contender, Finale
from webapp.model.money import decimal
from webapp.model.reading.names import shown_name
from webapp.tables.table import Occupant
from webapp.web.rendering.figures import spoken
from webapp.web.rendering.match_chart import plot
from webapp.web.rendering.sentences import names, with_commas
from webapp.words import Words, _, ngettext

_ROLES = {"you": _("you"), "host": _("host"), "unranked": _("too few rounds")}


class Unseating(NamedTuple):
    """The button that gives up a seat. If it has warnings, it asks first."""

    move: str
    label: Words
    query: str
    warnings: tuple[Words, ...]


class StandingsRow(NamedTuple):
    number: int
    place: str
    name: str
    points: Words
    unranked_for: Words | None
    roles: Words = ""
    is_mine: bool = False
    chips: str = ""  # for programs, in a game with bets
    unseating: Unseating | None = None


class Trail(NamedTuple):
    number: int
    points: str  # of a polyline


class FinaleShown(NamedTuple):
    headline: Words
    has_cup: bool
    winners: str  # their seats' numbers
    standings: Sequence[StandingsRow]
    chart_label: Words
    ticks: Sequence[tuple[str, float]]  # an amount, and how far down the chart it is
    trails: Sequence[Trail]  # the winner's is last, so it is drawn on top
    by_round: Sequence[Sequence[str]]
    played_best: str
    luck_title: Words | None  # only a game with a coach has awards
    luckiest: str
    contenders: Sequence[Contender]


def rows(seen: RoomView, info: Info) -> list[StandingsRow]:
    """List everyone who is ranked: by standing once play has begun, and by seat before."""
    present, listed = {occupant.number: occupant for occupant in seen.present}, []
    for contender in seen.standings:
        row = _row(contender, info)
        occupant = present.get(contender.number)  # the computer has no chair
        roles = {
            "you": occupant and occupant.is_mine,
            "host": occupant and occupant.is_host,
            "unranked": row.unranked_for,
        }
        held = [_ROLES[role] for role, is_held in roles.items() if is_held]
        if seen.phase == "waiting":
            row = row._replace(place=str(row.number), points="")
        listed.append(
            row._replace(
                roles=with_commas(held) if held else "",
                is_mine=bool(roles["you"]),
                chips=decimal(contender.points) if info.wagers else "",
                unseating=_unseating(occupant, seen) if occupant else None,
            )
        )
    return listed


def finale(ended: Finale, info: Info, is_duel: bool) -> FinaleShown:
    contenders, winners, chart = ended.contenders, ended.winners, plot(ended.contenders)
    amount = spoken if info.wagers else str
    # A lone player has beaten nobody, unless the other has left their duel.
    is_won = bool(winners) and (len(contenders) > 1 or is_duel)
    trails = zip(contenders, chart.lines if chart else (), strict=True)
    by_round = zip(*(contender.trail[1:] for contender in contenders), strict=True)
    luck_title = None
    if ended.luckiest:
        luck_title = _("Luckiest") if ended.luckiest[0].luck > 0 else _("Least unlucky")
    won = ngettext(
        "<bdi>%(names)s</bdi> wins the match",
        "<bdi>%(names)s</bdi> share the match",
        len(winners),
    )
    if is_duel:
        won = _("The duel is a tie") if winners[1:] else _("<bdi>%(names)s</bdi> wins the duel")
    over = _("The duel is over") if is_duel else _("The match is over")
    return FinaleShown(
        headline=won.fill(names=_names(winners)) if is_won else over,
        has_cup=is_won,
        winners=" ".join(map(str, sorted(winner.number for winner in winners))),
        standings=[_row(contender, info) for contender in contenders],
        chart_label=(
            _("Chips, round by round. The same figures follow as a table.")
            if info.wagers
            else _("Wins, round by round. The same figures follow as a table.")
        ),
        ticks=[(amount(points), down) for points, down in chart.ticks] if chart else [],
        trails=[Trail(contender.number, points) for contender, points in trails][::-1],
        by_round=[[amount(points) for points in each] for each in by_round],
        played_best=_names(ended.best),
        luck_title=luck_title,
        luckiest=_names(ended.luckiest),
        contenders=contenders,
    )


def _names(contenders: Sequence[Contender]) -> str:
    return names(contender.name for contender in contenders)


def _row(contender: Contender, info: Info) -> StandingsRow:
    points = (
        spoken(contender.points)
        if info.wagers
        else ngettext("%(num)s win", "%(num)s wins", contender.points)
    )
    place = str(contender.place or "–")
    why = None if contender.place else _("left") if contender.left else _ROLES["unranked"]
    return StandingsRow(contender.number, place, contender.name, points, why)


def _unseating(occupant: Occupant, seen: RoomView) -> Unseating | None:
    name, seat = occupant.seat.name, {"seat": str(occupant.number)}
    warnings = []
    if seen.view and seen.view["legal"]:
        warnings.append(
            _(
                "The round in play goes on without <bdi>%(name)s</bdi>, or ends if nobody is left.",
                name=shown_name(name),
            )
        )
    if seen.rounds and seen.phase == "playing":
        warnings.append(_("Only those who are seated when the match ends can win it."))
    if occupant.is_mine:
        return Unseating("leave", _("Stand up"), urlencode(seat), tuple(warnings))
    if "remove" in seen.moves:
        return Unseating("remove", _("Remove"), urlencode(seat | {"who": name}), tuple(warnings))
    return None
