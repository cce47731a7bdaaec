"""What the coach says at a live table."""

from collections.abc import Collection, Container, Mapping, Sequence
from typing import NamedTuple

from webapp.coach import judge
from webapp.coach.counting.count import Count, count_at_the_bet, count_in_round
from webapp.coach.counting.systems import System, stored_system
from webapp.coach.verdict import Verdict
from webapp.history import grading
from webapp.model.reading.names import name_key
from webapp.model.record import Seat
from webapp.model.view import View
from webapp.store import Store
from webapp.tables.table import Table


class BetVerdict(NamedTuple):
    seat: int
    is_right: bool
    wanted: int
    working_count: float  # at the bet
    hands: int | None = None  # that the ramp plays, if this verdict is on their number


class Modes(NamedTuple):
    """How much the coach says to each person."""

    usual: str
    own: Mapping[str, str]  # by the key of a player's name

    def of(self, seat: Seat) -> str:
        return self.own.get(name_key(seat.name), self.usual) if self.own else self.usual

    def switch_for(self, seat: Seat | None) -> tuple[str, str]:
        """The mode that the table's switch shows, and the name of whoever it is set for, if any."""
        is_own = seat and self.own and name_key(seat.name) in self.own
        return (self.of(seat), seat.name) if seat and is_own else (self.usual, "")


class Coaching(NamedTuple):
    mode: str
    set_for: str  # a player whose own mode that is
    hint: Verdict | None  # on the decision now open
    verdicts: Sequence[Verdict]  # on this round so far
    verdict: Verdict | None  # on the move just made
    counted: Count | None
    bets: Sequence[BetVerdict] = ()  # of the round on the felt


def at_table(
    store: Store, table: Table, modes: Modes, shown: System | None, has_ramp: bool
) -> Coaching:
    """Coach a table. `shown` is the count to show, if any is."""
    own = {index: seat for index, seat in enumerate(table.seats_shown) if not seat.computer}
    in_turn = own[(table.view["turn"] or 0) if table.in_round and table.view else min(own)]
    coached = {index for index, seat in own.items() if modes.of(seat) != "off"}
    said = _verdicts(store, table, own) if coached else []
    bets = _bets(table) if has_ramp and not table.is_retry else ()
    return Coaching(
        *modes.switch_for(in_turn),
        hint=hint_now(table) if modes.of(in_turn) == "hints" else None,
        verdicts=[each for each in said if each.seat in coached],
        verdict=said[-1] if said and said[-1].seat in coached else None,
        counted=count_now(table, shown) if shown else None,
        bets=[bet for bet in bets if bet.seat in coached],
    )


def hint_now(table: Table) -> Verdict | None:
    if not (table.in_round and table.view):
        return None
    return judge.hint(table.view, table.rules, system_to_act(table, table.view))


def system_to_act(table: Table, view: View) -> System:
    """Give the count of the seat to act, as it was noted at the deal."""
    return stored_system(table.record.seats[view["turn"] or 0].system)


def verdicts_so_far(
    table: Table, own: Collection[int], forced: Container[int] = ()
) -> list[Verdict]:
    """Grade these seats' moves in the round in play. One seat alone needs only its last."""
    said = []
    for number in reversed(range(1, len(table.record.moves))):
        before, move = table.game.view(table.states[number - 1]), table.record.moves[number].name
        if before["turn"] in own:
            said.append(
                judge.pass_over(before, table.rules, move)
                if number in forced
                else judge.grade(before, table.rules, move, system_to_act(table, before))
            )
            if len(own) == 1:
                break
    return said[::-1]


def _verdicts(store: Store, table: Table, own: Collection[int]) -> list[Verdict]:
    if not table.has_dealt:  # on a retry, the verdict on the move before could give the answer away
        return []
    if not (finished := table.finished):
        return verdicts_so_far(table, own)
    said = finished.verdicts
    if not said and finished.receipt["moves"][1:]:
        said = grading.verdicts_of_all(store, table.key.visitor, [finished.id]).get(finished.id, ())
    return [each for each in said if each.seat in own]


def count_now(table: Table, system: System) -> Count:
    if table.in_round and table.view:
        return count_in_round(table.view, system)
    return table.count_before_the_round(system)


def _bets(table: Table) -> list[BetVerdict]:
    if table.view is None:
        return []
    verdicts = []
    for first, player in zip(table.record.numbers, table.record.people, strict=True):
        judged = [
            each for each in enumerate(player.all_bets, first - 1) if each[1].right_bet is not None
        ]
        if not judged:
            continue
        count = count_at_the_bet(table.view, stored_system(player.system)).working
        own = [BetVerdict(n, bet == wanted, wanted or 0, count) for n, (bet, _, wanted) in judged]
        if player.right_hands:  # then no bet is said to fit
            own = [
                BetVerdict(first - 1, False, 0, count, player.right_hands),
                *(each for each in own if not each.is_right),
            ]
        verdicts += own
    return verdicts
