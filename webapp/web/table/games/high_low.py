"""This module presents a table of High-Low."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.cards import CARDS
from webapp.model.choices import Choices
from webapp.model.games.high_low import INFO, HighLowView
from webapp.model.record import Seat
from webapp.web.rendering.messages import Blank, Catalogue
from webapp.web.table.games.seats import plain_hand, seats_without_chips
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Passage, TableScreen

__all__ = ["INFO", "present", "result"]
say = Catalogue(INFO.slug)


class Felt(NamedTuple):
    wins: Sequence[int]  # by seat; a replay has no score
    log: Sequence[Blank]  # newest first


def present(scene: Scene) -> TableScreen:
    view = scene.view
    return TableScreen(
        status=result(view, scene.seats, scene.rules) if view else [Passage(say("start"))],
        seats=seats_without_chips(scene, lambda _, hand: plain_hand(hand)),
        felt=Felt((scene.table.scoreboard["wins"] or (0, 0)) if scene.table else (), _log(scene)),
    )


def result(view: HighLowView, seats: Sequence[Seat], rules: Choices) -> list[Passage]:
    winner = view["winner"]
    card = str(CARDS[view["seats"][winner or 0]["hands"][0]["cards"][0]])
    if winner is None:
        return [Passage(say("tie", card=card))]
    return [Passage(say("win", name=seats[winner].name, card=card))]


def _log(scene: Scene) -> list[Blank]:
    if not (scene.table and scene.table.scoreboard["latest"]):
        return list(scene.view["log"][1:]) if scene.view else []
    scoreboard = scene.table.scoreboard
    lines = [glance["line"] for glance in scoreboard["latest"]]
    unlisted = scoreboard["rounds"] - len(lines)
    return [*lines, say.counting(unlisted, "unlisted") if unlisted else say("started")]
