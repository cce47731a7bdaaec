"""This module presents a table of Classic 21."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.cards import CARDS
from webapp.model.choices import Choices
from webapp.model.games.classic import INFO, ClassicHand, ClassicView, LastTurn
from webapp.model.record import Seat
from webapp.web.rendering.messages import Blank, Catalogue, Message, common
from webapp.web.table.games.seats import badge, plain_hand, seats_without_chips, spoken_name
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button, HandShown, Passage, TableScreen

__all__ = ["INFO", "present", "result"]
say = Catalogue(INFO.slug)


class Felt(NamedTuple):
    computer: str  # its score, once that is drawn
    small_print: Message


def present(scene: Scene) -> TableScreen:
    view = scene.view or {}
    return TableScreen(
        status=_status(scene),
        seats=seats_without_chips(scene, _hand),
        buttons=[
            Button("hit", say("move.hit"), "H", "hit" in scene.moves),
            Button("stand", say("move.stand"), "S", "stand" in scene.moves),
        ],
        felt=Felt(str(view.get("computer", "?")), say("small-print", ace=scene.rules["ace"])),
    )


def result(view: ClassicView, seats: Sequence[Seat], rules: Choices) -> list[Passage]:
    said = [
        _seat_result(spoken_name(seats, index), seat["hands"][0], view.get("computer") or 0)
        for index, seat in enumerate(view["seats"])
    ]
    if len(seats) > 1:
        better = view["better"]
        said.append(say("level") if better is None else say("better", name=seats[better].name))
    return [Passage(sentence, "unbroken") for sentence in said]


def _hand(_: int, hand: ClassicHand) -> HandShown:
    shown = plain_hand(hand)._replace(label=str(hand["total"]), spread="spelled")
    return shown._replace(badge=badge("bust")) if hand["total"] > 21 else shown


def _status(scene: Scene) -> list[Passage]:
    view, seats = scene.view, scene.seats
    if not view:
        return [Passage(say("start.alone" if len(seats) == 1 else "start.together"))]
    status = [Passage(_last_move(view, view["last"], seats))] if view["last"] else []
    if view["legal"]:
        return [*status, Passage(common.about(spoken_name(seats, view["turn"]), "turn"))]
    status += result(view, seats, scene.rules)
    return [*status, Passage(say("again"))] if scene.is_live else status


def _last_move(view: ClassicView, last: LastTurn, seats: Sequence[Seat]) -> Message:
    player, hand = spoken_name(seats, last["seat"]), view["seats"][last["seat"]]["hands"][0]
    if last["move"] != "hit":
        return say.about(player, "passed", total=hand["total"])
    card = CARDS[hand["cards"][-1]].with_article
    return say.about(player, "drew", card=card, total=hand["total"], status=hand["status"])


def _seat_result(player: Blank | None, hand: ClassicHand, computer: int) -> Message:
    key = "exactly-21" if hand["total"] == 21 else hand["outcome"]
    return say.about(player, key, total=hand["total"], computer=computer)
