"""A room's ranking, and its match as the histories keep it."""

import time
from collections.abc import Sequence
from dataclasses import replace

from webapp.coach import judge, side_bets
from webapp.coach.duel.review import Review, review
from webapp.friends.room import Chair, Room
from webapp.model import match
from webapp.model.match import Contender, Finale, Match


def standings(
    room: Room, chairs: Sequence[Chair], edges: tuple[float, float] = (0, 0)
) -> list[Contender]:
    ranked = [room.points(chair) for chair in chairs if room.may_win(chair)]
    contenders = []
    for chair in chairs:
        place = 1 + sum(more > room.points(chair) for more in ranked)
        contenders.append(_contender(room, chair, place if room.may_win(chair) else None, edges))
    return sorted(contenders, key=lambda each: (each.place is None, -each.points, each.number))


def finale(room: Room) -> Finale:
    return match.finale(standings(room, room.finalists, _edges(room)), room.info.coached)


def as_match(room: Room) -> tuple[Match, dict[int, Chair]]:
    """A match that is over, with the chair of each seat. Leaving early is no way out of it."""
    chairs, edges = {chair.number: chair for chair in room.finalists}, _edges(room)
    seats = standings(room, room.finalists, edges)
    for chair in (*room.away, *(chair for chair in room.chairs if chair.has_left)):
        if chair.seat.standing.rounds:
            number = max(chairs) + 1 if chair.number in chairs else chair.number
            chairs[number] = chair
            seats.append(replace(_contender(room, chair, None, edges), number=number, left=True))
    if room.duel:
        reviewed = review(room.duel, room.rounds)
        seats = [_as_reviewed(seat, reviewed) for seat in seats]
    kept = Match(
        id=room.token,
        finished_at=int(time.time()),
        game=room.game,
        rules=room.rules.fields,
        penetration=room.record.penetration,
        length=room.rounds,
        clock=room.clock,
        rounds=room.round_tokens,
        seats=tuple(seats),
        duel=room.duel,
    )
    return kept, chairs


def _as_reviewed(seat: Contender, reviewed: Review) -> Contender:
    own = reviewed.of_seat(seat.number)
    return replace(
        seat,
        decisions=len(own),
        errors=sum(each.is_mistake for each in own),
        loss=reviewed.gave(seat.number),
        luck=reviewed.luck(seat.number),
    )


def _edges(room: Room) -> tuple[float, float]:
    is_by_the_chart = room.info.coached and not room.duel
    return judge.edge(room.rules) if is_by_the_chart else 0, side_bets.side_edge(room.rules)


def _contender(
    room: Room, chair: Chair, place: int | None, edges: tuple[float, float]
) -> Contender:
    points, (edge, side_edge) = room.points(chair), edges
    start, since_its_last = (
        room.buy_in * room.info.wagers,
        [points] * (room.played - len(chair.trail)),
    )
    expected_loss = edge * chair.staked + side_edge * chair.side_bets + chair.cost
    return Contender(
        place=place,
        number=chair.number,
        name=chair.name,
        points=points,
        trail=(start, *chair.trail, *since_its_last) if room.rounds else (),
        decisions=chair.decisions,
        errors=chair.errors,
        loss=max(chair.cost, 0.0) / max(chair.staked, 1),
        luck=chair.seat.standing.net + expected_loss,
        computer=chair.seat.computer,
    )
