from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from webapp.model.choices import Choices
from webapp.model.games.set_cards import card_name
from webapp.model.games.set_game import INFO, LastCall, Score, SetView
from webapp.model.record import Seat
from webapp.web.rendering.figures import clock
from webapp.web.rendering.sentences import about, with_dots
from webapp.web.table.games.seats import (
    plain_hand,
    seat_name,
    seats_without_chips,
    spoken_name,
    usual_tally,
)
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button, HandShown, Passage, TableScreen
from webapp.words import Message, Words, _, ngettext

__all__ = ["INFO", "present", "result"]
KEYS = {"claim": "C", "more": "M", "hint": "H"}
_MOVES = {"claim": _("Claim set"), "more": _("Three more"), "hint": _("Hint")}
_ENDINGS = {
    "no-set": _("No set is left."),
    "resigned": _("Resigned."),
    "too-many-misses": _("Too many wrong claims."),
}
_FLAWS = {
    "number": _("Not a set: the number fails. Two cards show %(shared)s and one shows %(odd)s."),
    "colour": _("Not a set: the colour fails. Two cards are %(shared)s and one is %(odd)s."),
    "shading": _("Not a set: the shading fails. Two cards are %(shared)s and one is %(odd)s."),
    "shape": _("Not a set: the shape fails. Two cards show %(shared)s and one shows %(odd)s."),
}
_VALUES = {
    "green": _("green"),
    "red": _("red"),
    "purple": _("purple"),
    "empty": _("empty"),
    "solid": _("solid"),
    "half": _("half shaded"),
    "circle": _("circles"),
    "box": _("boxes"),
    "squiggle": _("squiggles"),
}


class CardLaidOut(NamedTuple):
    words: str
    id: str
    is_picked: bool
    is_hinted: bool


class Claimant(NamedTuple):
    number: int
    name: str
    is_chosen: bool


class Felt(NamedTuple):
    layout: Sequence[CardLaidOut] | None  # None before the first deal
    may_pick: bool
    claims_itself: bool  # the third card that is picked makes the claim
    claimants: Sequence[Claimant]  # empty unless this device has several players to choose from
    seconds: int | None
    is_running: bool
    may_resign: bool


def present(scene: Scene) -> TableScreen:
    moves, chosen = scene.moves, scene.typed.get("seat")
    own = [
        Claimant(each.number, each.seat.name, str(each.number) == chosen)
        for each in scene.occupants
        if each.is_mine
    ]
    return TableScreen(
        status=_status(scene),
        seats=seats_without_chips(scene, partial(_hand, scene), partial(_tally, scene)),
        buttons=[Button(move, _MOVES[move], key, move in moves) for move, key in KEYS.items()],
        felt=Felt(
            layout=_layout(scene) if scene.view else None,
            may_pick="claim" in moves,
            claims_itself=scene.is_live and len(own) == 1,
            claimants=own if len(own) > 1 else (),
            seconds=scene.seconds,
            is_running=scene.is_live and not scene.is_between_rounds,
            may_resign="resign" in moves,
        ),
        pack="set",
    )


def result(view: SetView, seats: Sequence[Seat], rules: Choices) -> list[Passage]:
    has_resigned = view["last"] is not None and view["last"]["move"] == "resign"
    why = "no-set" if not view["given_up"] else "resigned" if has_resigned else "too-many-misses"
    return [Passage(_ENDINGS[why]), Passage(_final_score(view, seats))]


def _final_score(view: SetView, seats: Sequence[Seat]) -> Words:
    hands = [seat["hands"][0] for seat in view["seats"]]
    totals = [hand["total"] for hand in hands]
    if len(hands) == 1:
        return ngettext(
            "You found %(num)s set and score %(score)s.",
            "You found %(num)s sets and score %(score)s.",
            hands[0]["sets"],
            score=totals[0],
        )
    best, second = sorted(totals, reverse=True)[:2]
    if best == second:
        return _("It is a tie at %(score)s.", score=best)
    return _(
        "<bdi>%(name)s</bdi> wins, %(score)s to %(second)s.",
        name=seat_name(seats, totals.index(best)),
        score=best,
        second=second,
    )


def _layout(scene: Scene) -> list[CardLaidOut]:
    picked = scene.typed.getlist("pick")
    return [
        CardLaidOut(words, words.replace(" ", "-"), words in picked, words == scene.view["hint"])
        for words in scene.view["layout"]
    ]


def _hand(scene: Scene, __: int, hand: Score) -> HandShown:
    score = _("Score %(score)s", score=hand["total"])
    return plain_hand(hand, has_badge=len(scene.occupants) > 1)._replace(label=score, spread="none")


def _tally(scene: Scene, seat: Seat) -> Message:
    times = seat.standing.best_times
    if times and len(scene.occupants) == 1:
        return _("Best times: %(times)s", times=with_dots(map(clock, times)))
    return usual_tally(seat)


def _status(scene: Scene) -> list[Passage]:
    view, seats = scene.view, scene.seats
    if not view:
        return [Passage(_("Deal twelve cards, and find three that make a set."))]
    if not view["legal"]:
        praise = [Passage(_("<b>Your best time!</b>"))] if _is_best_time(scene) else []
        return result(view, seats, scene.rules) + praise
    said = [
        _last_move(view, view["last"], seats)
        if view["last"]
        else _("Pick three cards that make a set.")
    ]
    if "more" in view["legal"]:
        said.append(_("There is no set here: add three more."))
    return [
        *map(Passage, said),
        Passage(_("<span class='quiet'>%(cards)s in the deck.</span>", cards=view["left"])),
    ]


def _is_best_time(scene: Scene) -> bool:
    is_solo = scene.is_live and not scene.is_shared and len(scene.occupants) == 1
    if not is_solo or scene.view["given_up"]:
        return False
    return scene.seats[0].standing.best_times[:1] == (scene.seconds,)


def _last_move(view: SetView, last: LastCall, seats: Sequence[Seat]) -> Words:
    player = spoken_name(seats, last["seat"] or 0)
    if last["flaw"]:
        feature, shared, odd = last["flaw"]
        flaw = _FLAWS[feature].fill(shared=_VALUES.get(shared, shared), odd=_VALUES.get(odd, odd))
        return about(
            player,
            _("%(flaw)s You lose a point."),
            _("%(flaw)s %(name)s loses a point."),
            flaw=flaw,
        )
    if last["move"] == "claim":
        return about(player, _("A set! You score a point."), _("A set! %(name)s scores a point."))
    return (
        _("Hint: “%(card)s” is part of a set.", card=card_name(view["hint"]))
        if last["move"] == "hint" and view["hint"]
        else _("Three more cards are on the table.")
    )
