"""The scene of a table with friends, and what only such a table has."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from webapp.friends.room import Notice, Room
from webapp.friends.visible import RoomView
from webapp.model.reading.names import shown_name
from webapp.tables.advice import Coaching
from webapp.tables.table import Occupant
from webapp.web.rendering.figures import spoken
from webapp.web.rendering.sentences import about, in_a_row, names, with_dots
from webapp.web.rooms import standings_presenter
from webapp.web.rooms.standings_presenter import FinaleShown, StandingsRow
from webapp.web.table.drafts import Typed
from webapp.web.table.presenter import present
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Button, Field, Passage, TableScreen, field
from webapp.words import Words, _, ngettext, pgettext

MOST_NAMES, MOST_NAMES_IN_A_BANNER = 7, 3
_NOTICES = {
    "timed-out": _("Time ran out."),
    "skipped": _("The host did not wait."),
    "removed": _("The host removed <bdi>%(names)s</bdi> from the table."),
    "host": _("You are now the host."),
    "taken-over": _("<bdi>%(names)s</bdi> took over as host while you were away."),
    "late": _("<bdi>%(names)s</bdi> can play, but not win: too few rounds of this match are left."),
    "no-bets": _("Everyone bet 0, so no cards were dealt. Someone must bet."),
    "resumed": _("The site could not be reached for a while, so the clock started again."),
}
_MADE_FOR = {
    "stand": _("The table stood for <bdi>%(names)s</bdi>."),
    "decline": _("The table declined insurance for <bdi>%(names)s</bdi>."),
    "draw": _("The table kept all five cards for <bdi>%(names)s</bdi>."),
    "bet": _("The table made the smallest bet for <bdi>%(names)s</bdi>."),
    "": _("The round was dealt without <bdi>%(names)s</bdi>."),
}


class NoticeShown(NamedTuple):
    kind: str
    text: Words


class Banner(NamedTuple):
    lines: Sequence[Words]
    is_mine: bool  # the table is waiting for this device
    leader: str
    seconds_left: float | None
    whole_seconds_left: int


class WaitingRoom(NamedTuple):
    terms: Words
    seats_taken: Words
    status: Sequence[Words]


class RoomScreen(NamedTuple):
    """The parts of the page that only a table with friends has."""

    title: Words
    name_of_table: Words
    version: int
    phase: str
    seconds_to_renew: float | None
    renews_itself: bool  # without the script, while there is nothing to do or type
    is_host: bool
    is_seated: bool
    invites: Words | None
    notices: Sequence[NoticeShown]
    banner: Banner
    sheet_title: Words
    standings: Sequence[StandingsRow]
    buttons: Mapping[str, Button]  # by move, those on offer
    name: Field | None  # for someone who may sit down
    watching_note: Words | None
    match_rule: Words | None
    rematch_note: Words
    retired_shoes: Sequence[Mapping[str, object]]
    waiting: WaitingRoom | None
    finale: FinaleShown | None


def room_scene(
    room: Room,
    seen: RoomView,
    preferences: Mapping[str, str],
    typed: Typed,
    errors: Mapping[str, Words],
    coaching: Coaching | None = None,
) -> Scene:
    is_between, featured = not room.in_round, seen.featured
    is_a_new_shoe = is_between and not (room.record.position or room.duel)  # or else every round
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
        is_duel=bool(room.duel),
        takes_bets=room.is_between_rounds,
        bettor=seen.in_turn if is_between else None,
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
        over = _("The duel is over.") if room.duel else _("The match is over.")
        screen = screen._replace(status=[Passage(over)])
    if not seen.view and (rule := _match_rule(room)) and not seen.finale:  # the felt has room now
        screen = screen._replace(status=[*screen.status, Passage(rule)])
    errors, moves, is_seated = scene.errors, seen.moves, bool(seen.mine)
    has_something_to_do = seen.is_my_turn or "claim" in moves or "start" in moves
    name = field("name", scene.typed.get("name", usual_name), errors)
    may_sit = "sit" in moves or "name" in errors
    return screen, RoomScreen(
        title=_title(room, seen),
        name_of_table=name_of(room),
        version=seen.version,
        phase=seen.phase,
        seconds_to_renew=seen.seconds_to_take_over,
        renews_itself=is_seated and not (errors or has_something_to_do or seen.finale),
        is_host=seen.is_host,
        is_seated=is_seated,
        invites=_invites(room),
        notices=[NoticeShown(each.kind, _notice(each)) for each in seen.notices],
        banner=_banner(room, seen),
        sheet_title=(_("Scores") if seen.rounds else _("Players")),
        standings=standings_presenter.rows(seen, room.info),
        buttons={button.move: button for button in _buttons(room, seen) if button.move in moves},
        name=name if may_sit else None,
        watching_note=_watching_note(seen, may_sit),
        match_rule=_match_rule(room),
        rematch_note=_rematch_note(room, seen),
        retired_shoes=seen.shoes,
        waiting=_waiting_room(room, seen) if seen.phase == "waiting" else None,
        finale=standings_presenter.finale(seen.finale, room.info, bool(room.duel))
        if seen.finale
        else None,
    )


def _invites(room: Room) -> Words | None:
    if room.rivals or room.is_one_screen:
        return None
    return _("Invite others to watch") if room.duel else _("Invite more friends")


def _prompt(room: Room, seen: RoomView) -> Words:
    if room.duel:
        return _("Bet in turn. The most chips after %(rounds)s rounds win.", rounds=room.rounds)
    if room.rivals:
        return _("Place your bet. You can see the computers' bets.")
    return (
        _("Place your bets. Other devices cannot see them until the deal.")
        if seen.has_others
        else _("Place your bets.")
    )


def _match_rule(room: Room) -> Words | None:
    if not room.rounds or room.rivals:
        return None
    if room.duel:
        return None if room.is_one_screen else _("Whoever leaves the duel loses it.")
    rule = _("To win, play at least %(needed)s of the %(rounds)s rounds.")
    said = rule.fill(needed=ceil(room.rounds / 2), rounds=room.rounds)
    if room.is_one_screen:
        return said
    return in_a_row([said, _("A device that has played cannot add a seat.")])


def _rematch_note(room: Room, seen: RoomView) -> Words:
    """Say who can call a rematch, to a device that cannot."""
    if not seen.has_host:
        return _("Everyone has left. Sit down to call a rematch.")
    if room.duel and not room.has_enough_players:
        return _("A rematch needs two players.")
    return (
        _("The host can call a rematch. If they are away for three minutes, so can you.")
        if seen.mine
        else _("The host can call a rematch.")
    )


def _names(occupants: Sequence[Occupant], most: int) -> str:
    return names((occupant.seat.name for occupant in occupants), most)


def name_of(room: Room) -> Words:
    if room.duel:
        return _("Duel")
    return (
        _("%(game)s match", game=room.info.title)
        if room.rounds
        else _("%(game)s with friends", game=room.info.title)
    )


def _title(room: Room, seen: RoomView) -> Words:
    if not seen.is_my_turn:
        return name_of(room)
    return (
        _("▶ Your turn · %(table)s", table=name_of(room))
        if room.in_round
        else _("▶ Your bet · %(table)s", table=name_of(room))
    )


def _deal_button(seen: RoomView) -> Button:
    if "bet" not in seen.moves:
        label = _("Next round") if seen.view else _("Deal")
        return Button("deal", label, "Enter", "deal" in seen.moves)
    if seen.is_my_turn:
        return Button("bet", pgettext("button", "Bet"), "Enter", id="do-deal")
    staked = sum(occupant.seat.bet + occupant.seat.side for occupant in seen.mine)
    placed = _("%(amount)s is placed", amount=spoken(staked))
    return Button("bet", _("Change bet"), "Enter", note=placed, style="placed", id="do-deal")


def _buttons(room: Room, seen: RoomView) -> list[Button]:
    is_match = room.rounds and not room.duel
    move_here = (
        _("Move my seats from my other device")
        if seen.has_seats_elsewhere
        else _("Be the host on this device")
    )
    return [
        Button("start", (_("Start the match") if is_match else _("Start")), style="primary"),
        Button("rematch", _("Rematch"), style="primary"),
        Button(
            "skip",
            _("Go on without %(names)s", names=_names(seen.waiting_for, MOST_NAMES_IN_A_BANNER)),
        ),
        Button("take-over", _("Take over as host")),
        Button("move-here", move_here),
        Button("lock", _("Lock the table")),
        Button("unlock", _("Unlock the table")),
        Button("close", _("Close the table"), style="danger"),
    ]


def _notice(notice: Notice) -> Words:
    said = [_NOTICES[notice.kind]]
    if notice.kind in ("timed-out", "skipped"):
        said.append(_MADE_FOR[notice.move])
    return in_a_row(sentence.fill(names=names(notice.names)) for sentence in said)


def _banner(room: Room, seen: RoomView) -> Banner:
    leaders = [each.name for each in seen.standings if each.place == 1]
    has_leader = seen.rounds and seen.played and not seen.finale and len(leaders) == 1
    which_round = None if room.duel and not seen.finale else _which_round(seen)  # its score does
    return Banner(
        lines=[line for line in (which_round, _who_is_awaited(room, seen)) if line],
        is_mine=seen.is_my_turn,
        leader=leaders[0] if has_leader and not room.duel else "",
        seconds_left=seen.seconds_left,
        whole_seconds_left=ceil(seen.seconds_left or 0),
    )


def _which_round(seen: RoomView) -> Words | None:
    if seen.finale:
        return _("<b>The last round</b>")
    if seen.played + 1 == seen.rounds:
        return _("<b class='last-round'>Last round!</b>")
    return (
        _(
            "<span>Round %(number)s of %(rounds)s.</span>",
            number=seen.played + 1,
            rounds=seen.rounds,
        )
        if seen.rounds
        else None
    )


def _who_is_awaited(room: Room, seen: RoomView) -> Words | None:
    if seen.is_my_turn and not room.in_round:
        name = shown_name(seen.waiting_for[0].seat.name) if room.duel and seen.mine[1:] else None
        return about(name, _("<b>Your bet.</b>"), _("<b>Your bet, %(name)s.</b>"))
    if seen.is_my_turn:
        return about(
            shown_name(seen.waiting_for[0].seat.name) if seen.mine[1:] else None,
            _("<b>Your turn.</b>"),
            _("<b>Your turn, %(name)s.</b>"),
        )
    if seen.waiting_for:
        return _(
            "<span>Waiting for %(names)s.</span>",
            names=_names(seen.waiting_for, MOST_NAMES_IN_A_BANNER),
        )
    if seen.mine and room.in_round and seen.view and seen.moves.isdisjoint(seen.view["legal"]):
        return _("<span>You are in from the next round.</span>")
    return None


def _watching_note(seen: RoomView, may_sit: bool) -> Words | None:
    if not may_sit and seen.has_played:
        return _("You are watching. Your seat in this match is on another device.")
    if not may_sit:
        return (
            _("You are watching. The table is locked.")
            if seen.is_locked
            else _("You are watching. The table is full.")
        )
    return (
        _("A new player is too late to win this match.")
        if seen.is_too_late_to_win and not seen.last_name
        else None
    )


def _waiting_room(room: Room, seen: RoomView) -> WaitingRoom:
    length = _("A duel of %(rounds)s rounds") if room.duel else _("A match of %(rounds)s rounds")
    terms = [length.fill(rounds=seen.rounds) if seen.rounds else _("No end")]
    if not room.info.timed:
        terms.append(
            _("%(seconds)s seconds a turn", seconds=room.clock) if room.clock else _("No clock")
        )
    if seen.is_locked:
        terms.append(_("Locked"))
    present, status = seen.present, [_("Nobody has sat down yet.")]
    if present:
        status = [
            ngettext(
                "%(names)s is here.",
                "%(names)s are here.",
                len(present),
                names=_names(present, MOST_NAMES),
            )
        ]
    if room.duel and not room.has_enough_players:
        status.append(_("A duel needs two players."))
    elif "start" in seen.moves:
        status.append(_("Start when everyone is."))
    elif not seen.is_host:
        status.append(_("The host will start the game."))
    seats_taken = _("%(taken)s of %(seats)s seats taken", taken=len(present), seats=seen.most_seats)
    return WaitingRoom(with_dots(terms), seats_taken, status)
