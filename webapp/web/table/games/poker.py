from collections.abc import Sequence
from functools import partial

from webapp.model.cards import CARDS
from webapp.model.choices import Choices
from webapp.model.games.poker import INFO, PokerHandView, PokerView
from webapp.model.poker_hands import PokerHand, best_hand
from webapp.model.reading.names import shown_name
from webapp.model.record import Seat
from webapp.web.rendering.sentences import about, capitalized, whose_move, with_commas
from webapp.web.table.games.poker_words import describe, explain
from webapp.web.table.games.seats import plain_hand, seat_name, seats_without_chips, spoken_name
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button, HandShown, Passage, TableScreen
from webapp.words import Words, _, ngettext

__all__ = ["INFO", "present", "result"]


def present(scene: Scene) -> TableScreen:
    return TableScreen(
        status=_status(scene),
        seats=seats_without_chips(scene, partial(_hand, scene)),
        buttons=[Button("draw", _("Draw"), "D", "draw" in scene.moves)],
        classes="in-rows",
    )


def result(view: PokerView, seats: Sequence[Seat], rules: Choices) -> list[Passage]:
    hands = [_ranked(seat["hands"][0]) for seat in view["seats"]]
    is_you = any(seat.computer for seat in seats)
    players = [None if is_you and not seat.computer else shown_name(seat.name) for seat in seats]
    return [Passage(explain(players[: len(hands)], hands))]


def _ranked(hand: PokerHandView) -> PokerHand:
    return best_hand([CARDS[code] for code in hand["cards"]])


def _hand(scene: Scene, index: int, hand: PokerHandView) -> HandShown:
    shown = plain_hand(hand, has_badge=len(scene.occupants) > 1)._replace(
        label=capitalized(describe(_ranked(hand))) if "category" in hand else _("Face down"),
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
        return [
            Passage(
                _("Deal five cards each, to you and the computer.")
                if has_computer
                else _("Deal five cards each.")
            )
        ]
    status = [_last_draw(view, seats)] if view["drawn"] else []
    if view["legal"]:
        return [*status, Passage(_whose_turn(scene, view["turn"]))]
    return status + result(view, seats, scene.rules)


def _player(seats: Sequence[Seat], index: int) -> Words | None:
    """Name a seat in a sentence. A lone person is "you", though the computer sits there too."""
    people = [seat for seat in seats if not seat.computer]
    return spoken_name(seats if seats[index].computer else people, index)


def _last_draw(view: PokerView, seats: Sequence[Seat]) -> Passage:
    index, drawn = len(view["drawn"]) - 1, view["drawn"][-1]
    player, is_computer = _player(seats, index), seats[index].computer
    if not drawn:
        said = about(player, _("You keep all five."), _("%(name)s keeps all five."))
    elif is_computer or "back" in drawn:
        said = ngettext(
            "<bdi>%(name)s</bdi> draws %(num)s card.",
            "<bdi>%(name)s</bdi> draws %(num)s cards.",
            len(drawn),
            name=seat_name(seats, index),
        )
    else:
        said = about(
            player,
            _("You draw %(cards)s."),
            _("%(name)s draws %(cards)s."),
            cards=with_commas(CARDS[code].with_article for code in drawn),
        )
    return Passage(said, "unbroken" if view["legal"] or is_computer else "heard")


def _whose_turn(scene: Scene, turn: int) -> Words:
    occupant = scene.occupants[turn]
    if occupant.seat.computer:
        return _("<b>The computer to play.</b>")
    if not occupant.is_mine:
        return whose_move(shown_name(occupant.seat.name))
    return about(
        _player(scene.seats, turn),
        _("<b>Your move:</b> pick any cards to exchange."),
        _("<b>%(name)s to play:</b> pick any cards to exchange."),
    )
