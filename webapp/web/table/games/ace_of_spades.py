"""This module presents a table of Ace of Spades."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.cards import CARDS, Card
from webapp.model.choices import Choices
from webapp.model.games.ace_of_spades import INFO
from webapp.model.record import Seat
from webapp.model.view import HandView, View
from webapp.web.rendering.messages import Catalogue, Message
from webapp.web.table.games.seats import plain_hand, seats_without_chips, spoken_name
from webapp.web.table.scene import Scene
from webapp.web.table.screen import HandShown, Passage, TableScreen

__all__ = ["INFO", "present", "result"]
say = Catalogue(INFO.slug)


class LatestDraws(NamedTuple):
    heading: Message
    cards: Sequence[Card]


class Felt(NamedTuple):
    latest_draws: Sequence[LatestDraws]  # by seat


def present(scene: Scene) -> TableScreen:
    view = scene.view
    return TableScreen(
        status=result(view, scene.seats, scene.rules) if view else [Passage(say("start"))],
        seats=seats_without_chips(scene, _hand, _tally),
        felt=Felt(_latest_draws(scene)),
    )


def result(view: View, seats: Sequence[Seat], rules: Choices) -> list[Passage]:
    said = []
    for index, seat in enumerate(view["seats"]):
        hand = seat["hands"][0]
        card = str(CARDS[hand["cards"][0]])
        said.append(say.about(spoken_name(seats, index), hand["outcome"], card=card))
    return [Passage(sentence, "unbroken") for sentence in said]


def _hand(_: int, hand: HandView) -> HandShown:
    return plain_hand(hand, has_badge=hand["outcome"] == "win")


def _tally(seat: Seat) -> Message:
    return say.counting(seat.standing.rounds, "tally", wins=seat.standing.wins)


def _latest_draws(scene: Scene) -> list[LatestDraws]:
    latest = scene.table.scoreboard["latest"] if scene.table else []
    by_seat = zip(*(glance["seats"] for glance in latest), strict=True)
    return [
        LatestDraws(
            say.about(spoken_name(scene.seats, index), "latest"),
            [CARDS[draw["first_card"]] for draw in draws],
        )
        for index, draws in enumerate(by_seat)
    ]
