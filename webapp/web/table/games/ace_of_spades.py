from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.cards import CARDS, Card
from webapp.model.choices import Choices
from webapp.model.games.ace_of_spades import INFO
from webapp.model.record import Seat
from webapp.model.view import HandView, View
from webapp.web.rendering.sentences import about
from webapp.web.table.games.seats import plain_hand, seats_without_chips, spoken_name
from webapp.web.table.scene import Scene
from webapp.web.table.screen import HandShown, Passage, TableScreen
from webapp.words import Message, _, ngettext

__all__ = ["INFO", "present", "result"]
_RESULTS = {
    "win": (
        _("Your card is %(card)s. You are the winner!"),
        _("%(name)s: Your card is %(card)s. You are the winner!"),
    ),
    "lose": (_("Your card is %(card)s."), _("%(name)s: Your card is %(card)s.")),
}


class LatestDraws(NamedTuple):
    heading: Message
    cards: Sequence[Card]


class Felt(NamedTuple):
    latest_draws: Sequence[LatestDraws]  # by seat


def present(scene: Scene) -> TableScreen:
    view = scene.view
    return TableScreen(
        status=result(view, scene.seats, scene.rules)
        if view
        else [Passage(_("Deal to draw a card. Only one of the 52 wins."))],
        seats=seats_without_chips(scene, _hand, _tally),
        felt=Felt(_latest_draws(scene)),
    )


def result(view: View, seats: Sequence[Seat], rules: Choices) -> list[Passage]:
    said = []
    for index, seat in enumerate(view["seats"]):
        hand = seat["hands"][0]
        card = CARDS[hand["cards"][0]].name
        said.append(about(spoken_name(seats, index), *_RESULTS[hand["outcome"]], card=card))
    return [Passage(sentence, "unbroken") for sentence in said]


def _hand(__: int, hand: HandView) -> HandShown:
    return plain_hand(hand, has_badge=hand["outcome"] == "win")


def _tally(seat: Seat) -> Message:
    return ngettext(
        "%(wins)s in %(num)s draw · odds 1 in 52",
        "%(wins)s in %(num)s draws · odds 1 in 52",
        seat.standing.rounds,
        wins=seat.standing.wins,
    )


def _latest_draws(scene: Scene) -> list[LatestDraws]:
    latest = scene.table.scoreboard["latest"] if scene.table else []
    by_seat = zip(*(glance["seats"] for glance in latest), strict=True)
    return [
        LatestDraws(
            about(
                spoken_name(scene.seats, index),
                _("Your latest draws:"),
                _("%(name)s's latest draws:"),
            ),
            [CARDS[draw["first_card"]] for draw in draws],
        )
        for index, draws in enumerate(by_seat)
    ]
