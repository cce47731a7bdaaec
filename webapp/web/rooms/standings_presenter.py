"""This presenter lists who is at a table with friends, and how a match ended."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from webapp.friends.standings import Contender, Finale
from webapp.friends.visible import RoomView
from webapp.model.game import Info
from webapp.model.money import decimal, spoken
from webapp.tables.table import Occupant
from webapp.web.rendering.match_chart import plot
from webapp.web.rendering.messages import Blank, Catalogue, Message, joined
from webapp.web.rendering.wording import listing

say = Catalogue("rooms")
MOST_NAMES = 7


class Unseating(NamedTuple):
    """An unseating is the button that gives up a seat. If it has warnings, it asks first."""

    move: str
    label: Message
    query: str
    warnings: Sequence[Message]


class StandingsRow(NamedTuple):
    number: int
    place: str
    name: str
    points: Blank
    is_unranked: bool
    roles: Blank = ""
    is_mine: bool = False
    chips: str = ""  # for programs, in a game with bets
    unseating: Unseating | None = None


class Trail(NamedTuple):
    number: int
    points: str  # of a polyline


class FinaleShown(NamedTuple):
    headline: Message
    has_cup: bool
    winners: str  # their seats' numbers
    standings: Sequence[StandingsRow]
    chart_label: Message
    ticks: Sequence[tuple[str, float]]  # an amount, and how far down the chart it is
    trails: Sequence[Trail]  # the winner's is last, so it is drawn on top
    by_round: Sequence[Sequence[str]]
    played_best: str
    luck_title: Message | None  # only a game with a coach has awards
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
            "unranked": row.is_unranked,
        }
        held = [say(f"role.{role}") for role, is_held in roles.items() if is_held]
        if seen.phase == "waiting":
            row = row._replace(place=str(row.number), points="")
        listed.append(
            row._replace(
                roles=joined(held) if held else "",
                is_mine=bool(roles["you"]),
                chips=decimal(contender.points) if info.wagers else "",
                unseating=_unseating(occupant, seen) if occupant else None,
            )
        )
    return listed


def finale(ended: Finale, info: Info) -> FinaleShown:
    contenders, winners, chart = ended.contenders, ended.winners, plot(ended.contenders)
    amount = spoken if info.wagers else str
    is_won = bool(winners) and len(contenders) > 1  # a lone player has beaten nobody
    trails = zip(contenders, chart.lines if chart else (), strict=True)
    by_round = zip(*(contender.trail[1:] for contender in contenders), strict=True)
    luck_title = None
    if ended.luckiest:
        luck_title = say("luckiest" if ended.luckiest[0].luck > 0 else "least-unlucky")
    won = say.counting(len(winners), "match-won", names=_names(winners))
    return FinaleShown(
        headline=won if is_won else say("match-won.nobody"),
        has_cup=is_won,
        winners=" ".join(map(str, sorted(winner.number for winner in winners))),
        standings=[_row(contender, info) for contender in contenders],
        chart_label=say("chart.chips" if info.wagers else "chart.wins"),
        ticks=[(amount(points), down) for points, down in chart.ticks] if chart else [],
        trails=[Trail(contender.number, points) for contender, points in trails][::-1],
        by_round=[[amount(points) for points in each] for each in by_round],
        played_best=_names(ended.best),
        luck_title=luck_title,
        luckiest=_names(ended.luckiest),
        contenders=contenders,
    )


def _names(contenders: Sequence[Contender]) -> str:
    return listing((contender.name for contender in contenders), MOST_NAMES)


def _row(contender: Contender, info: Info) -> StandingsRow:
    points = spoken(contender.points) if info.wagers else say.counting(contender.points, "wins")
    place = str(contender.place or "–")
    return StandingsRow(contender.number, place, contender.name, points, contender.place is None)


def _unseating(occupant: Occupant, seen: RoomView) -> Unseating | None:
    name, seat = occupant.seat.name, {"seat": str(occupant.number)}
    warnings = []
    if seen.view and seen.view["legal"]:
        warnings.append(say("warning.in-play", name=name))
    if seen.rounds and seen.phase == "playing":
        warnings.append(say("warning.match"))
    if occupant.is_mine:
        return Unseating("leave", say("move.leave"), urlencode(seat), warnings)
    if "remove" in seen.moves:
        return Unseating("remove", say("move.remove"), urlencode(seat | {"who": name}), warnings)
    return None
