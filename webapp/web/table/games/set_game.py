"""This module presents a table of Set."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from webapp.model.choices import Choices
from webapp.model.games.set_game import INFO, LastCall, Score, SetView
from webapp.model.record import Seat
from webapp.web.rendering.messages import Catalogue, Message, joined
from webapp.web.rendering.wording import clock
from webapp.web.table.games.seats import plain_hand, seats_without_chips, spoken_name, usual_tally
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button, HandShown, Passage, TableScreen

__all__ = ["INFO", "present", "result"]
say = Catalogue(INFO.slug)
KEYS = {"claim": "C", "more": "M", "hint": "H"}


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
        buttons=[
            Button(move, say(f"move.{move}"), key, move in moves) for move, key in KEYS.items()
        ],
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
    return [Passage(say(f"over.{why}")), Passage(_final_score(view, seats))]


def _final_score(view: SetView, seats: Sequence[Seat]) -> Message:
    hands = [seat["hands"][0] for seat in view["seats"]]
    totals = [hand["total"] for hand in hands]
    if len(hands) == 1:
        return say.counting(hands[0]["sets"], "found", score=totals[0])
    best, second = sorted(totals, reverse=True)[:2]
    if best == second:
        return say("tie", score=best)
    return say("win", name=seats[totals.index(best)].name, score=best, second=second)


def _layout(scene: Scene) -> list[CardLaidOut]:
    picked = scene.typed.getlist("pick")
    return [
        CardLaidOut(words, words.replace(" ", "-"), words in picked, words == scene.view["hint"])
        for words in scene.view["layout"]
    ]


def _hand(scene: Scene, _: int, hand: Score) -> HandShown:
    score = say("score", score=str(hand["total"]).replace("-", "−"))
    return plain_hand(hand, has_badge=len(scene.occupants) > 1)._replace(label=score, spread="none")


def _tally(scene: Scene, seat: Seat) -> Message:
    times = seat.standing.best_times
    if times and len(scene.occupants) == 1:
        return say("best-times", times=joined(map(clock, times), "dot"))
    return usual_tally(seat)


def _status(scene: Scene) -> list[Passage]:
    view, seats = scene.view, scene.seats
    if not view:
        return [Passage(say("start"))]
    if not view["legal"]:
        praise = [Passage(say("best-time"))] if _is_best_time(scene) else []
        return result(view, seats, scene.rules) + praise
    said = [_last_move(view, view["last"], seats) if view["last"] else say("pick")]
    if "more" in view["legal"]:
        said.append(say("add-more"))
    return [*map(Passage, said), Passage(say("left", cards=view["left"]))]


def _is_best_time(scene: Scene) -> bool:
    is_solo = scene.is_live and not scene.is_shared and len(scene.occupants) == 1
    if not is_solo or scene.view["given_up"]:
        return False
    return scene.seats[0].standing.best_times[:1] == (scene.seconds,)


def _last_move(view: SetView, last: LastCall, seats: Sequence[Seat]) -> Message:
    player = spoken_name(seats, last["seat"] or 0)
    if last["flaw"]:
        feature, shared, odd = last["flaw"]
        flaw = say(f"flaw.{feature}", shared=say(f"value.{shared}"), odd=say(f"value.{odd}"))
        return say.about(player, "missed", flaw=flaw)
    if last["move"] == "claim":
        return say.about(player, "scored")
    return say("hinted", card=view["hint"] or "") if last["move"] == "hint" else say("added")
