"""A room's ranking: who won a match, who played best and who was luckiest."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.coach import judge, side_bets
from webapp.friends.room import Chair, Room
from webapp.model.money import BUY_IN


class Contender(NamedTuple):
    place: int | None  # ties share one, and a seat that plays too few rounds has none
    number: int
    name: str
    points: int
    trail: Sequence[int]  # from the start
    decisions: int
    errors: int
    loss: float  # to moves off the chart, as a share of the bets: betting little is no skill
    luck: float  # the chips won, beyond what those bets and moves earn on average


class Finale(NamedTuple):
    contenders: list[Contender]
    winners: list[Contender]
    best: list[Contender]  # these two in a game with a coach
    luckiest: list[Contender]


def standings(
    room: Room, chairs: Sequence[Chair], edge: float = 0.0, side_edge: float = 0.0
) -> list[Contender]:
    start = BUY_IN if room.info.wagers else 0
    ranked = [room.points(chair) for chair in chairs if room.may_win(chair)]
    contenders = [
        Contender(
            place=1 + sum(more > room.points(chair) for more in ranked)
            if room.may_win(chair)
            else None,
            number=chair.number,
            name=chair.name,
            points=room.points(chair),
            trail=(start, *chair.trail, *[room.points(chair)] * (room.played - len(chair.trail)))
            if room.rounds
            else (),
            decisions=chair.decisions,
            errors=chair.errors,
            loss=max(chair.cost, 0.0) / max(chair.staked, 1),
            luck=chair.seat.standing.net + _expected_loss(chair, edge, side_edge),
        )
        for chair in chairs
    ]
    return sorted(
        contenders,
        key=lambda contender: (contender.place is None, -contender.points, contender.number),
    )


def _expected_loss(chair: Chair, edge: float, side_edge: float) -> float:
    return edge * chair.staked + side_edge * chair.side_bets + chair.cost


def finale(room: Room) -> Finale:
    edge, rules = 0.0, room.rules
    if room.info.coached:
        edge = judge.edge(rules)
    contenders = standings(room, room.finalists, edge, side_bets.side_edge(rules))
    ranked = [contender for contender in contenders if contender.place]
    graded = [contender for contender in ranked if contender.decisions]
    best = [
        contender for contender in graded if all(contender.loss <= other.loss for other in graded)
    ]
    luckiest = [
        contender for contender in ranked if all(contender.luck >= other.luck for other in ranked)
    ]
    winners = [contender for contender in contenders if contender.place == 1]
    return Finale(contenders, winners, best, luckiest if room.info.coached else [])
