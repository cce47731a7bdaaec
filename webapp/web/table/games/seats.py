"""What the seats of every game have in common."""

from collections.abc import Callable, Sequence
from typing import Any

from webapp.model.reading.names import shown_name
from webapp.model.record import Seat
from webapp.web.rendering.sentences import OUTCOME_NAMES
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Badge, HandShown, Plate, SeatShown, classes
from webapp.words import Message, Words, _


def spoken_name(seats: Sequence[Seat], index: int) -> Words | None:
    """Give the name by which a sentence calls a seat, or None for a lone one, which is "you"."""
    return None if len(seats) == 1 else seat_name(seats, index)


def seat_name(seats: Sequence[Seat], index: int) -> Words:
    """Name a seat by its player, and if they have several, by its number."""
    seat = seats[index]
    if not any(each.is_extra for each in seats[index : index + 2]):
        return shown_name(seat.name)
    is_alone = sum(not (each.is_extra or each.computer) for each in seats) == 1
    return (
        _("Seat %(number)s", number=index + 1)
        if is_alone
        else _("%(name)s (seat %(number)s)", name=shown_name(seat.name), number=index + 1)
    )


def seat_at(scene: Scene, index: int, hands: Sequence[HandShown], plate: Plate) -> SeatShown:
    occupant, is_to_act = scene.occupants[index], scene.turn == index
    number = occupant.number
    return SeatShown(
        number=number,
        hands=tuple(hands),
        classes=classes(
            f"seat seat-{number}",
            split=len(hands) > 1,
            large=number == scene.featured,
            gone=occupant.has_left,
        ),
        plate=plate,
        is_to_act=is_to_act,
        is_scrolled_to=is_to_act and scene.is_live and len(scene.occupants) > 2,
        is_computer=occupant.seat.computer,
        is_shared=scene.is_shared,
        is_mine=scene.is_shared and occupant.is_mine,
    )


def usual_tally(seat: Seat) -> Message:
    standing = seat.standing
    return _(
        "Won %(won)s · Tied %(tied)s · Lost %(lost)s",
        won=standing.wins,
        tied=standing.pushes,
        lost=standing.losses,
    )


def seats_without_chips(
    scene: Scene,
    show_hand: Callable[[int, Any], HandShown],
    tally: Callable[[Seat], Message] = usual_tally,
) -> list[SeatShown]:
    """Present the seats of a game in which each has one hand and no bet."""
    dealt = scene.view["seats"] if scene.view else []
    seats = []
    for index, seat in enumerate(scene.seats):
        hands = [show_hand(index, dealt[index]["hands"][0])] if index < len(dealt) else []
        plate = Plate(seat.name)
        if scene.is_live and not seat.computer:
            plate = Plate(seat.name, tally=tally(seat), recent=seat.standing.recent)
        seats.append(seat_at(scene, index, hands, plate))
    return seats


def plain_hand(hand: Any, has_badge: bool = True) -> HandShown:
    outcome = hand.get("outcome", "")
    return HandShown(
        cards=tuple(hand["cards"]),
        badge=badge(outcome) if outcome and has_badge else None,
        total=hand.get("total"),
        outcome=outcome,
    )


def badge(outcome: str) -> Badge:
    return Badge(outcome, _("Tie") if outcome == "push" else OUTCOME_NAMES[outcome])
