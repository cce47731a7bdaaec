"""This presenter makes the scene of a table with friends, and what only such a table has."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from webapp.friends.room import Notice, Room
from webapp.friends.visible import RoomView
from webapp.model.money import spoken
from webapp.tables.advice import Coaching
from webapp.tables.table import Occupant
from webapp.web.rendering.messages import Blank, Catalogue, Message, joined
from webapp.web.rendering.wording import listing
from webapp.web.rooms import standings_presenter
from webapp.web.rooms.standings_presenter import FinaleShown, StandingsRow
from webapp.web.table.drafts import Typed
from webapp.web.table.presenter import present
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button, Field, Passage, TableScreen, field

say = Catalogue("rooms")
MOST_NAMES, MOST_NAMES_IN_A_BANNER = 7, 3


class NoticeShown(NamedTuple):
    kind: str
    text: Blank


class Banner(NamedTuple):
    lines: Sequence[Message]
    is_mine: bool  # the table is waiting for this device
    leader: str
    seconds_left: float | None
    whole_seconds_left: int


class WaitingRoom(NamedTuple):
    terms: Blank
    seats_taken: Message
    status: Sequence[Message]


class RoomScreen(NamedTuple):
    """These are the parts of the page that only a table with friends has."""

    title: Message
    name_of_table: Message
    version: int
    phase: str
    seconds_to_renew: float | None
    renews_itself: bool  # without the script, while there is nothing to do or type
    is_host: bool
    is_seated: bool
    seats_friends: bool
    notices: Sequence[NoticeShown]
    banner: Banner
    sheet_title: Message
    standings: Sequence[StandingsRow]
    buttons: Mapping[str, Button]  # by move, those on offer
    name: Field | None  # for someone who may sit down
    watching_note: Message | None
    match_rule: Message | None
    rematch_note: Message
    retired_shoes: Sequence[Mapping[str, object]]
    waiting: WaitingRoom | None
    finale: FinaleShown | None


def room_scene(
    room: Room,
    seen: RoomView,
    preferences: Mapping[str, str],
    typed: Typed,
    errors: Mapping[str, str],
    coaching: Coaching | None = None,
) -> Scene:
    is_between, featured = not room.in_round, seen.featured
    is_a_new_shoe = is_between and not room.record.position
    return Scene(
        info=room.info,
        rules=room.rules,
        view=seen.view,
        occupants=seen.occupants,
        preferences=preferences,
        position=room.record.position,
        seconds=room.table.seconds_played,
        featured=featured.number if featured else None,
        table=room.table,
        moves=seen.moves,
        typed=typed,
        errors=errors,
        is_shared=True,
        is_match=room.rounds > 0,
        takes_bets=room.is_between_rounds,
        prompt=None if seen.view else _prompt(room, seen),
        was_shuffled=is_a_new_shoe and bool(seen.shoes) and not seen.finale,
        placed_cut=None if seen.is_my_turn else seen.cut,
        coaching=coaching,
    )


def present_room(
    room: Room, seen: RoomView, scene: Scene, action: str, usual_name: str = ""
) -> tuple[TableScreen, RoomScreen]:
    screen = present(scene, "room", action, seen.last_round, _deal_button(seen))
    if seen.finale and not seen.view:
        screen = screen._replace(status=[Passage(say("match-over"))])
    if not seen.view and (rule := _match_rule(room)) and not seen.finale:  # the felt has room now
        screen = screen._replace(status=[*screen.status, Passage(rule)])
    errors, moves, is_seated = scene.errors, seen.moves, bool(seen.mine)
    has_something_to_do = seen.is_my_turn or "claim" in moves or "start" in moves
    name = field("name", scene.typed.get("name", usual_name), errors)
    may_sit = "sit" in moves or "name" in errors
    return screen, RoomScreen(
        title=_title(room, seen),
        name_of_table=_name(room),
        version=seen.version,
        phase=seen.phase,
        seconds_to_renew=seen.seconds_to_take_over,
        renews_itself=is_seated and not (errors or has_something_to_do or seen.finale),
        is_host=seen.is_host,
        is_seated=is_seated,
        seats_friends=not room.rivals,
        notices=[NoticeShown(each.kind, _notice(each, room.game)) for each in seen.notices],
        banner=_banner(room, seen),
        sheet_title=say("sheet.scores" if seen.rounds else "sheet.players"),
        standings=standings_presenter.rows(seen, room.info),
        buttons={button.move: button for button in _buttons(seen) if button.move in moves},
        name=name if may_sit else None,
        watching_note=_watching_note(seen, may_sit),
        match_rule=_match_rule(room),
        rematch_note=_rematch_note(seen),
        retired_shoes=seen.shoes,
        waiting=_waiting_room(room, seen) if seen.phase == "waiting" else None,
        finale=standings_presenter.finale(seen.finale, room.info) if seen.finale else None,
    )


def _prompt(room: Room, seen: RoomView) -> Message:
    if room.rivals:
        return say("place-bets.open")
    return say("place-bets.secret" if seen.has_others else "place-bets")


def _match_rule(room: Room) -> Message | None:
    if not room.rounds or room.rivals:
        return None
    return say("match-rule", needed=ceil(room.rounds / 2), rounds=room.rounds)


def _rematch_note(seen: RoomView) -> Message:
    """Say who can call a rematch, to a device that cannot."""
    if not seen.has_host:
        return say("rematch.sit-down")
    return say("rematch.host-first" if seen.mine else "rematch.host")


def _names(occupants: Sequence[Occupant], most: int) -> str:
    return listing((occupant.seat.name for occupant in occupants), most)


def _name(room: Room) -> Message:
    return say("name.match" if room.rounds else "name", game=room.info.title)


def _title(room: Room, seen: RoomView) -> Message:
    if not seen.is_my_turn:
        return _name(room)
    return say("title.your-turn" if room.in_round else "title.your-bet", table=_name(room))


def _deal_button(seen: RoomView) -> Button:
    if "bet" not in seen.moves:
        label = say("move.next-round" if seen.view else "move.deal")
        return Button("deal", label, "Enter", "deal" in seen.moves)
    if seen.is_my_turn:
        return Button("bet", say("move.bet"), "Enter", id="do-deal")
    staked = sum(occupant.seat.bet + occupant.seat.side for occupant in seen.mine)
    placed = say("placed", amount=spoken(staked))
    return Button("bet", say("move.change-bet"), "Enter", note=placed, style="placed", id="do-deal")


def _buttons(seen: RoomView) -> list[Button]:
    move_here = "move.seats-here" if seen.has_seats_elsewhere else "move.host-here"
    return [
        Button("start", say("move.start-match" if seen.rounds else "move.start"), style="primary"),
        Button("rematch", say("move.rematch"), style="primary"),
        Button("skip", say("move.skip", names=_names(seen.waiting_for, MOST_NAMES_IN_A_BANNER))),
        Button("take-over", say("move.take-over")),
        Button("move-here", say(move_here)),
        Button("lock", say("move.lock")),
        Button("unlock", say("move.unlock")),
        Button("close", say("move.close"), style="danger"),
    ]


def _notice(notice: Notice, game: str) -> Blank:
    names = listing(notice.names, MOST_NAMES)
    said = say(f"notice.{notice.kind}", names=names)
    if notice.kind not in ("timed-out", "skipped"):
        return said
    done = say("dealt-without", names=names)
    if notice.move:
        done = Catalogue(game)(f"absent.{notice.move}", names=names)
    return joined([said, done], "space")


def _banner(room: Room, seen: RoomView) -> Banner:
    leaders = [each.name for each in seen.standings if each.place == 1]
    has_leader = seen.rounds and seen.played and not seen.finale and len(leaders) == 1
    return Banner(
        lines=[line for line in (_which_round(seen), _who_is_awaited(room, seen)) if line],
        is_mine=seen.is_my_turn,
        leader=leaders[0] if has_leader else "",
        seconds_left=seen.seconds_left,
        whole_seconds_left=ceil(seen.seconds_left or 0),
    )


def _which_round(seen: RoomView) -> Message | None:
    if seen.finale:
        return say("round.was-last")
    if seen.played + 1 == seen.rounds:
        return say("round.last")
    return say("round", number=seen.played + 1, rounds=seen.rounds) if seen.rounds else None


def _who_is_awaited(room: Room, seen: RoomView) -> Message | None:
    if seen.is_my_turn and not room.in_round:
        return say("your-bet")
    if seen.is_my_turn:
        return say.about(seen.waiting_for[0].seat.name if seen.mine[1:] else None, "your-turn")
    if seen.waiting_for:
        return say("waiting-for", names=_names(seen.waiting_for, MOST_NAMES_IN_A_BANNER))
    if seen.mine and room.in_round and seen.view and seen.moves.isdisjoint(seen.view["legal"]):
        return say("in-next-round")
    return None


def _watching_note(seen: RoomView, may_sit: bool) -> Message | None:
    if not may_sit and seen.has_played:
        return say("watching.has-played")
    if not may_sit:
        return say("watching.locked" if seen.is_locked else "watching.full")
    return say("too-late-to-win") if seen.is_too_late_to_win and not seen.last_name else None


def _waiting_room(room: Room, seen: RoomView) -> WaitingRoom:
    terms = [say("terms.match", rounds=seen.rounds) if seen.rounds else say("terms.no-end")]
    if not room.info.timed:
        terms.append(
            say("terms.clock", seconds=room.clock) if room.clock else say("terms.no-clock")
        )
    if seen.is_locked:
        terms.append(say("terms.locked"))
    present, status = seen.present, [say("here.nobody")]
    if present:
        status = [say.counting(len(present), "here", names=_names(present, MOST_NAMES))]
    if "start" in seen.moves:
        status.append(say("you-start"))
    elif not seen.is_host:
        status.append(say("host-starts"))
    seats_taken = say("seats-taken", taken=len(present), seats=seen.most_seats)
    return WaitingRoom(joined(terms, "dot"), seats_taken, status)
