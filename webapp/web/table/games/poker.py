"""This module presents a table of five-card draw."""

from collections.abc import Sequence
from functools import partial

from webapp.model.cards import CARDS
from webapp.model.choices import Choices
from webapp.model.games.poker import INFO, PokerHandView, PokerView
from webapp.model.record import Seat
from webapp.web.rendering.messages import Blank, Catalogue, Message, common, joined
from webapp.web.table.games.seats import plain_hand, seats_without_chips, spoken_name
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button, HandShown, Passage, TableScreen

__all__ = ["INFO", "present", "result"]
say = Catalogue(INFO.slug)


def present(scene: Scene) -> TableScreen:
    return TableScreen(
        status=_status(scene),
        seats=seats_without_chips(scene, partial(_hand, scene)),
        buttons=[Button("draw", say("move.draw"), "D", "draw" in scene.moves)],
        classes="in-rows",
    )


def result(view: PokerView, seats: Sequence[Seat], rules: Choices) -> list[Passage]:
    return [Passage(view["reason"])]


def _hand(scene: Scene, index: int, hand: PokerHandView) -> HandShown:
    shown = plain_hand(hand, has_badge=len(scene.occupants) > 1)._replace(
        label=hand["name"].capitalize() if "name" in hand else say("face-down"),
        category=hand.get("category", ""),
    )
    if not scene.view["legal"]:
        return shown._replace(spread="marked", marked=tuple(hand["counting"]))
    if scene.turn == index and "draw" in scene.moves:
        picked = set(scene.typed.getlist("discard"))
        return shown._replace(spread="picker", marked=tuple(sorted(picked & set(shown.cards))))
    return shown._replace(spread="row")


def _status(scene: Scene) -> list[Passage]:
    view, seats = scene.view, scene.seats
    if not view:
        has_computer = any(seat.computer for seat in seats)
        return [Passage(say("start.with-computer" if has_computer else "start"))]
    status = [_last_draw(view, seats)] if view["drawn"] else []
    if view["legal"]:
        return [*status, Passage(_whose_turn(scene, view["turn"]))]
    return status + result(view, seats, scene.rules)


def _player(seats: Sequence[Seat], index: int) -> Blank | None:
    """Name a seat in a sentence. A lone person is "you", though the computer sits there too."""
    people = [seat for seat in seats if not seat.computer]
    return spoken_name(seats if seats[index].computer else people, index)


def _last_draw(view: PokerView, seats: Sequence[Seat]) -> Passage:
    index, drawn = len(view["drawn"]) - 1, view["drawn"][-1]
    player, is_computer = _player(seats, index), seats[index].computer
    if not drawn:
        said = say.about(player, "kept-all")
    elif is_computer or "back" in drawn:
        said = say.counting(len(drawn), "drew-hidden", name=seats[index].name)
    else:
        said = say.about(player, "drew", cards=joined(CARDS[code].with_article for code in drawn))
    return Passage(said, "unbroken" if view["legal"] or is_computer else "heard")


def _whose_turn(scene: Scene, turn: int) -> Message:
    occupant = scene.occupants[turn]
    if occupant.seat.computer:
        return say("turn.computer")
    if not occupant.is_mine:
        return common.about(occupant.seat.name, "turn")
    return say.about(_player(scene.seats, turn), "pick")
