"""A finished round on its own table, one frame at a time."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from webapp.coach.duel.review import judge
from webapp.coach.verdict import Verdict
from webapp.model.duel import decisions_in
from webapp.model.games import GAMES
from webapp.model.receipt import RoundReceipt, record_of, seats_of
from webapp.model.record import Seat
from webapp.store.rounds import PastRound
from webapp.tables import practice
from webapp.tables.table import occupants_of
from webapp.web.coach import messages as coach_says
from webapp.web.coach.presenter import Remark, bars_of
from webapp.web.duel import messages as duel_says
from webapp.web.duel.study_form import address_of
from webapp.web.rendering.sentences import names
from webapp.web.table.games import PRESENTERS
from webapp.web.table.games.seats import seat_name
from webapp.web.table.presenter import present
from webapp.web.table.scene import Scene, number_to_act
from webapp.web.table.screen import Passage, TableScreen
from webapp.words import Message, Words, _, pgettext

_FRAME_LINKS = {
    "first": pgettext("beginning", "Start"),
    "back": _("← Back"),
    "next": _("Next →"),
    "last": _("End"),
}


class FrameLink(NamedTuple):
    id: str
    label: Message
    frame: int | None  # None if there is nowhere to go
    key: str = ""
    rel: str = ""


class DecisionShown(NamedTuple):
    frame: int
    is_current: bool
    player: Words
    situation: Words
    remark: Remark
    study: str = ""  # in a duel, the address of its position


class Replay(NamedTuple):
    """The parts of the page that only a replay has."""

    past: PastRound
    is_practice: bool
    frame: int  # from 0
    frames: int
    back: Sequence[FrameLink]
    onward: Sequence[FrameLink]
    next_verdict: Words
    may_try: bool
    may_try_from_here: bool
    own_players: str  # in a round with friends
    decisions: Sequence[DecisionShown]


def present_replay(
    past: PastRound, asked: int | None, verdicts: Sequence[Verdict], preferences: Mapping[str, str]
) -> tuple[TableScreen, Replay]:
    """Present the frame that was asked for, or else the end of the round."""
    receipt, views = past.receipt, [*past.frames, past.receipt["table"]]
    info, last, standard = GAMES[receipt["game"]].INFO, len(past.frames), preferences["standard"]
    record, frame = record_of(info, receipt), last if asked is None else min(asked, last)
    scene = Scene(
        info=info,
        rules=info.rules_of(record),
        view=views[frame],
        occupants=occupants_of(record.seats),
        preferences=preferences,
        position=record.position,
        seconds=receipt.get("seconds"),
        featured=number_to_act(views[frame]),
        is_match="duel" in receipt,
        is_duel="duel" in receipt,
        is_challenge="challenge" in receipt,
    )
    is_decision, others = frame in practice.decisions(past), set(range(len(views))) - {frame}
    decisions = (
        _duels_decisions(receipt, record.seats, frame)
        if scene.is_duel
        else _decisions(verdicts, record.seats, frame, standard)
    )
    may_try = info.set_up.practice and not scene.is_duel  # practice has no score
    own = [seat["name"] for seat in receipt["seats"] if seat.get("mine")]
    return present(scene, "replay"), Replay(
        past=past,
        is_practice=receipt["practice"],
        frame=frame,
        frames=len(views),
        back=[_link("first", 0, others), _link("back", frame - 1, others, "ArrowLeft", "prev")],
        onward=[
            _link("next", frame + 1, others, "ArrowRight", "next"),
            _link("last", last, others),
        ],
        next_verdict=next((each.remark.text for each in decisions if each.is_current), ""),
        may_try=may_try,
        may_try_from_here=may_try and is_decision and frame > 0,
        own_players=names(own),
        decisions=decisions,
    )


def result_of(receipt: RoundReceipt) -> list[Passage]:
    """Say how a round ended, for the list of rounds."""
    rules = GAMES[receipt["game"]].INFO.rules.chosen(receipt["rules"])
    return PRESENTERS[receipt["game"]].result(receipt["table"], seats_of(receipt), rules)


def count_mistakes(receipt: RoundReceipt, verdicts: Sequence[Verdict], standard: str) -> int:
    """Count the wrong moves of the visitor's own players, and not of friends or computers."""
    own = (said for said in verdicts if receipt["seats"][said.seat]["player"])
    return sum(said.is_wrong(standard) for said in own)


def _link(name: str, frame: int, others: Container[int], key: str = "", rel: str = "") -> FrameLink:
    return FrameLink(name, _FRAME_LINKS[name], frame if frame in others else None, key, rel)


def _decisions(
    verdicts: Sequence[Verdict], seats: Sequence[Seat], current: int, standard: str
) -> list[DecisionShown]:
    return [
        DecisionShown(
            frame=frame,
            is_current=frame == current,
            player=seat_name(seats, said.seat),
            situation=coach_says.situation(said),
            remark=Remark(
                coach_says.verdict(said, standard),
                coach_says.correctness(said, standard),
                bars_of(said, standard),
            ),
        )
        for frame, said in enumerate(verdicts)
        if not seats[said.seat].computer
    ]


def _duels_decisions(
    receipt: RoundReceipt, seats: Sequence[Seat], current: int
) -> list[DecisionShown]:
    shown = []
    for frame, decision in enumerate(decisions_in(receipt), -len(seats)):  # the bets come before
        position, judged = decision.position, judge(decision)
        shown.append(
            DecisionShown(
                frame=max(frame, 0),
                is_current=frame == current,
                player=seat_name(seats, position.turn),
                situation=duel_says.situation(position),
                remark=Remark(duel_says.verdict(judged), duel_says.correctness(judged)),
                study=address_of(position, decision.choice),
            )
        )
    return shown
