from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.cards import CARDS
from webapp.model.choices import Choices
from webapp.model.games.high_low import INFO, HighLowView, Log, play
from webapp.model.record import COMPUTER, Seat
from webapp.model.scoreboard import new_scoreboard
from webapp.web.table.games.seats import plain_hand, seat_name, seats_without_chips
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Passage, TableScreen
from webapp.words import Words, _, ngettext

__all__ = ["INFO", "present", "result"]


class Felt(NamedTuple):
    wins: Sequence[int]  # by seat; a replay has no score
    log: Sequence[Words]  # newest first


def present(scene: Scene) -> TableScreen:
    view = scene.view
    return TableScreen(
        status=result(view, scene.seats, scene.rules)
        if view
        else [Passage(_("Deal, and each player draws a card."))],
        seats=seats_without_chips(scene, lambda __, hand: plain_hand(hand)),
        felt=Felt((scene.table.scoreboard["wins"] or (0, 0)) if scene.table else (), _log(scene)),
    )


def result(view: HighLowView, seats: Sequence[Seat], rules: Choices) -> list[Passage]:
    winner = view["winner"]
    card = CARDS[view["seats"][winner or 0]["hands"][0]["cards"][0]].name
    if winner is None:
        return [Passage(_("Round ends in a tie with %(card)s.", card=card))]
    return [
        Passage(
            _("<bdi>%(name)s</bdi> wins with %(card)s.", name=seat_name(seats, winner), card=card)
        )
    ]


def _log(scene: Scene) -> list[Words]:
    scoreboard = scene.table.scoreboard if scene.table else new_scoreboard()
    draws = [
        [*(seat["first_card"] for seat in each["seats"]), each.get("computer_card")][:2]
        for each in scoreboard["latest"]
    ]
    if not draws and scene.view:
        draws = [[seat["hands"][0]["cards"][0] for seat in scene.view["seats"]]]
    log, names = Log(), [*(seat.name for seat in scene.seats), COMPUTER.name]
    play(([CARDS[code or ""] for code in drawn] for drawn in draws), log, names[:2])
    started, *lines = log.lines
    if not scoreboard["latest"]:
        return list(lines)
    unlisted = scoreboard["rounds"] - len(lines)
    return [
        *lines,
        ngettext(
            "%(num)s earlier round is in the history.",
            "%(num)s earlier rounds are in the history.",
            unlisted,
        )
        if unlisted
        else started,
    ]
