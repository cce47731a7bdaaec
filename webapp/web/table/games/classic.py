from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.cards import CARDS
from webapp.model.choices import Choices
from webapp.model.games.classic import INFO, ClassicHand, ClassicView, LastTurn
from webapp.model.record import Seat
from webapp.web.rendering.sentences import about, whose_move
from webapp.web.table.games.seats import (
    badge,
    plain_hand,
    seat_name,
    seats_without_chips,
    spoken_name,
)
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button, HandShown, Passage, TableScreen
from webapp.words import Message, Words, _

__all__ = ["INFO", "present", "result"]
_RESULTS = {
    "exactly-21": (_("You win with exactly 21."), _("%(name)s wins with exactly 21.")),
    "win": (
        _("You win: %(total)s beats the computer's %(computer)s."),
        _("%(name)s wins: %(total)s beats the computer's %(computer)s."),
    ),
    "push": (
        _("You tie with the computer on %(total)s."),
        _("%(name)s ties with the computer on %(total)s."),
    ),
    "lose": (
        _("You lose: the computer's %(computer)s beats %(total)s."),
        _("%(name)s loses: the computer's %(computer)s beats %(total)s."),
    ),
    "bust": (_("You lose: %(total)s is over 21."), _("%(name)s loses: %(total)s is over 21.")),
}
_STATUSES = {"Continue": _("Continue"), "BlackJack": _("BlackJack"), "Bust": _("Bust")}


class Felt(NamedTuple):
    computer: str  # its score, once that is drawn
    small_print: Message


def present(scene: Scene) -> TableScreen:
    view = scene.view or {}
    return TableScreen(
        status=_status(scene),
        seats=seats_without_chips(scene, _hand),
        buttons=[
            Button("hit", _("Hit me"), "H", "hit" in scene.moves),
            Button("stand", _("Pass"), "S", "stand" in scene.moves),
        ],
        felt=Felt(
            str(view.get("computer", "?")),
            _("An ace counts %(ace)s · The computer draws 14 to 21", ace=scene.rules["ace"]),
        ),
    )


def result(view: ClassicView, seats: Sequence[Seat], rules: Choices) -> list[Passage]:
    said = [
        _seat_result(spoken_name(seats, index), seat["hands"][0], view.get("computer") or 0)
        for index, seat in enumerate(view["seats"])
    ]
    if len(seats) > 1:
        better = view["better"]
        said.append(
            _("Neither player did better.")
            if better is None
            else _("<bdi>%(name)s</bdi> did better.", name=seat_name(seats, better))
        )
    return [Passage(sentence, "unbroken") for sentence in said]


def _hand(__: int, hand: ClassicHand) -> HandShown:
    shown = plain_hand(hand)._replace(label=str(hand["total"]), spread="spelled")
    return shown._replace(badge=badge("bust")) if hand["total"] > 21 else shown


def _status(scene: Scene) -> list[Passage]:
    view, seats = scene.view, scene.seats
    if not view:
        return [
            Passage(
                _("Deal to start. You begin with no cards.")
                if len(seats) == 1
                else _("Deal to start. Everyone begins with no cards.")
            )
        ]
    status = [Passage(_last_move(view, view["last"], seats))] if view["last"] else []
    if view["legal"]:
        return [*status, Passage(whose_move(spoken_name(seats, view["turn"])))]
    status += result(view, seats, scene.rules)
    return [*status, Passage(_("Play again?"))] if scene.is_live else status


def _last_move(view: ClassicView, last: LastTurn, seats: Sequence[Seat]) -> Message:
    player, hand = spoken_name(seats, last["seat"]), view["seats"][last["seat"]]["hands"][0]
    if last["move"] != "hit":
        return about(
            player,
            _("You pass on %(total)s."),
            _("%(name)s passes on %(total)s."),
            total=hand["total"],
        )
    card = CARDS[hand["cards"][-1]].with_article
    return about(
        player,
        _("You draw %(card)s: %(total)s. <b>%(status)s</b>."),
        _("%(name)s draws %(card)s: %(total)s. <b>%(status)s</b>."),
        card=card,
        total=hand["total"],
        status=_STATUSES[hand["status"]],
    )


def _seat_result(player: Words | None, hand: ClassicHand, computer: int) -> Message:
    key = "exactly-21" if hand["total"] == 21 else hand["outcome"]
    return about(player, *_RESULTS[key], total=hand["total"], computer=computer)
