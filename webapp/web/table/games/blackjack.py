"""A blackjack table: the dealer, the shoe, and the moves on offer."""

from collections.abc import Collection
from typing import NamedTuple

from webapp.coach.verdict import Verdict
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import Rules
from webapp.model.games.blackjack.visible import BlackjackView, BoxView, free_moves, unaffordable
from webapp.model.money import CHIP
from webapp.model.reading.names import shown_name
from webapp.web.coach import messages as coach_says
from webapp.web.coach.messages import MOVE_NAMES
from webapp.web.rendering.figures import as_running, signed, spoken
from webapp.web.rendering.sentences import OUTCOME_NAMES, graded
from webapp.web.table.games import blackjack_seats
from webapp.web.table.games.blackjack_status import (
    boxes_of_people,
    dealers_state,
    is_even_money,
    people_in,
    result,
    status,
    total_of,
)
from webapp.web.table.scene import Scene
from webapp.web.table.screen import Badge, Button, Field, Passage, TableScreen, classes, field
from webapp.words import Words, _, ngettext, pgettext

__all__ = ["INFO", "present", "result"]
KEYS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
LOCAL_KEYS = {  # so that they match the chart's letters
    "hit": pgettext("key", "H"),
    "stand": pgettext("key", "S"),
    "double": pgettext("key", "D"),
    "split": pgettext("key", "P"),
    "surrender": pgettext("key", "R"),
}
BIG_WIN = 100 * CHIP
MOST_AT_A_SMALL_TABLE = 4  # on a phone, more seats than this take a row each
_FREE_MOVES = {"double": _("Free double"), "split": _("Free split")}
_NO_MOVES = tuple(Button(move, MOVE_NAMES[move], is_enabled=False) for move in KEYS)


class Dealer(NamedTuple):
    cards: tuple[str, ...]
    label: Words
    is_bust: bool = False


class ShoeShown(NamedTuple):
    """The round on the felt is in neither the shoe nor the discard tray."""

    size: int
    left: int
    discards: int
    label: Words | None


class Decision(NamedTuple):
    player: Words | None  # if there are several
    hand: Words
    against: Words


class CheckResult(NamedTuple):
    is_right: bool
    text: Words


class Felt(NamedTuple):
    rules: Rules
    dealer: Dealer
    side_bet: str | None
    shoe: ShoeShown
    headline: Badge | None  # it takes the place of the sign on the felt
    limits: tuple[int, int]  # of a bet, in whole chips
    has_rack: bool
    decision: Decision | None
    count_field: Field | None  # the table is asking for the running count
    check_result: CheckResult | None
    was_shuffled: bool
    last_shoe: str


def present(scene: Scene) -> TableScreen:
    view, check = scene.view, scene.check
    shows_totals = scene.preferences["totals"] == "show" or not scene.is_live
    is_deciding = bool(view) and any(move in scene.moves for move in view["legal"])
    said = status(view, scene.seats, scene.rules, shows_totals) if view else []
    is_asking = check is not None and check.said is None
    running = field("running", scene.typed.get("running", ""), scene.errors)
    is_over = bool(view) and view["phase"] == "over"
    headline = _headline(scene) if is_over else None
    return TableScreen(
        status=[*said, Passage(scene.prompt)] if scene.prompt else said,
        seats=blackjack_seats.present(scene, shows_totals),
        buttons=_buttons(scene) if is_deciding else _NO_MOVES,
        felt=Felt(
            rules=scene.rules,
            dealer=dealer(view, scene.rules),
            side_bet=scene.rules.side_bet,
            shoe=_shoe(scene),
            headline=headline,
            limits=scene.limits,
            has_rack="bet" in scene.moves and not scene.is_duel,
            decision=_decision(scene, shows_totals) if is_deciding else None,
            count_field=running if is_asking else None,
            check_result=_check_result(scene),
            was_shuffled=scene.was_shuffled,
            last_shoe=scene.last_shoe,
        ),
        sound=_sound(scene, headline) if is_over else "",
        classes=classes(in_rows=_needs_rows(scene)),
    )


def move_label(move: str, free: Collection[str]) -> Words:
    return _FREE_MOVES[move] if move in free else MOVE_NAMES[move]


def dealer(view: BlackjackView | None, rules: Rules) -> Dealer:
    if view is None:
        return Dealer((), _("Dealer"))
    hand = view["dealer"]
    if view["phase"] == "over":
        return Dealer(tuple(hand["cards"]), total_of(hand), dealers_state(hand, rules) == "bust")
    shows = _("Shows an ace") if hand["soft"] else _("Shows %(total)s", total=hand["total"])
    return Dealer(tuple(hand["cards"]), shows)


def _needs_rows(scene: Scene) -> bool:
    """For a table of few seats this is an estimate, which the script replaces by measuring."""
    splits = sum(len(box["hands"][1:]) for box in scene.view["seats"]) if scene.view else 0
    seats = len(scene.occupants)
    return seats > 1 and seats + 2 * splits > MOST_AT_A_SMALL_TABLE


def _shoe(scene: Scene) -> ShoeShown:
    size = 52 * scene.rules.decks
    left = size - scene.position if scene.is_between_rounds else scene.view["left"]
    label = None
    if left == size:
        label = _("Fresh shoe")
    elif scene.preferences["cards_left"] == "show" or not scene.is_live:
        label = ngettext("%(num)s card left", "%(num)s cards left", left)
    return ShoeShown(size, left, scene.position, label)


def _headline(scene: Scene) -> Badge | None:
    """Pick the most striking thing about a finished round, if it has one."""
    played = [box for __, box in boxes_of_people(scene.view, scene.seats) if box["hands"]]
    if not played:
        return None
    if (on_the_side := max(box.get("side_net", 0) for box in played)) > 0:
        return Badge("big-win", _("Side bet %(amount)s", amount=signed(on_the_side)))
    if any(box["hands"][0]["outcome"] == "blackjack" and not box["insurance"] for box in played):
        return Badge("blackjack", _("Blackjack!"))
    best = max(people_in(scene.view, scene.seats), key=lambda each: each.result.net)
    net, bet = best.result.net, sum(best.bets)
    if doubled := max(map(_won_by_a_double, played)):
        return Badge("big-win", _("Double wins %(amount)s", amount=spoken(doubled)))
    if net > 0 and net >= min(2 * bet, BIG_WIN):
        return Badge("big-win", _("Big win %(amount)s", amount=signed(net)))
    if any("charlie" in hand and hand["net"] > 0 for box in played for hand in box["hands"]):
        return Badge("blackjack", _("Charlie!"))
    if (state := dealers_state(scene.view["dealer"], scene.rules)) in ("bust", "22"):
        return Badge(f"dealer-{state}", (_("Dealer busts") if state == "bust" else _("22 pushes")))
    if all(hand["outcome"] == "bust" for box in played for hand in box["hands"]):
        return Badge("bust", OUTCOME_NAMES["bust"])
    return None


def _won_by_a_double(box: BoxView) -> int:
    [hand, *others] = box["hands"]
    return max(hand["net"], 0) if hand["ended_by"] == "double" and not others else 0


def _sound(scene: Scene, headline: Badge | None) -> str:
    """Name the sound of a finished round, by how this device's players did."""
    if headline and headline.outcome in ("blackjack", "big-win"):
        return "grand"
    people = people_in(scene.view, scene.seats)
    mine = {occupant.seat.name for occupant in scene.occupants if occupant.is_mine}
    nets = [each.result.net for each in people if not mine or each.seat.name in mine] or [0]
    return "win" if max(nets) > 0 else "lose" if min(nets) < 0 else "push"


def _decision(scene: Scene, shows_totals: bool) -> Decision:
    view, people = scene.view, {seat.name for seat in scene.seats if not seat.computer}
    player = shown_name(scene.seats[view["turn"]].name) if len(people) > 1 else None
    hand, up = view["seats"][view["turn"] or 0]["hands"][view["hand"] or 0], view["dealer"]
    against = _("against ace") if up["soft"] else _("against %(total)s", total=up["total"])
    return Decision(player, total_of(hand) if shows_totals else _("Your hand"), against)


def _check_result(scene: Scene) -> CheckResult | None:
    check = scene.check
    if check is None or check.said is None:
        return None
    count, said = as_running(check.running), as_running(check.said)
    return CheckResult(
        check.is_right,
        (
            graded("best", _("Right"), _("The count is %(count)s.", count=count))
            if check.is_right
            else graded(
                "blunder",
                _("Wrong"),
                _("The count is %(count)s, not %(said)s.", count=count, said=said),
            )
        ),
    )


def _buttons(scene: Scene) -> list[Button]:
    view, rules = scene.view, scene.rules
    box, hint = view["seats"][view["turn"]], scene.coaching and scene.coaching.hint
    free = free_moves(view, rules)
    offered = [Button(move, move_label(move, free), key) for move, key in KEYS.items()]
    if view["phase"] == "insurance":
        insure = _("Insure %(amount)s", amount=spoken(box["bet"] // 2))
        if is_even_money(box["hands"][0], scene.rules):
            insure = _("Even money")
        offered[:0] = [Button("insure", insure, "I"), Button("decline", _("No thanks"), "N")]
    buttons, short_of = [], unaffordable(view, rules)
    for button in offered:
        if button.move in short_of:
            needs = _("needs %(amount)s chips", amount=spoken(box["bet"]))
            buttons.append(button._replace(key="", is_enabled=False, note=needs, style="short"))
        elif button.move not in view["legal"]:
            buttons.append(button._replace(is_enabled=False))
        else:
            buttons.append(_with_hint(button, hint, scene.preferences["standard"]))
    return buttons


def _with_hint(button: Button, hint: Verdict | None, standard: str) -> Button:
    if not (hint and hint.values):
        return button
    return button._replace(
        note=coach_says.on_a_button(hint, button.move, standard),
        style="best" if button.move == hint.right_move(standard) else "",
        worth=hint.values[button.move],
    )
