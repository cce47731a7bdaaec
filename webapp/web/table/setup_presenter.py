"""What the set-up form shows at once, and what it folds away."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from webapp.model.choices import Choices
from webapp.model.errors import Refusal
from webapp.model.game import Info
from webapp.model.money import BUY_IN
from webapp.model.record import Seat
from webapp.tables.table import Table
from webapp.words import Words


class SeatField(NamedTuple):
    number: int
    seated: Seat | None  # the real player who has this seat now


class SetUpForm(NamedTuple):
    seats: Sequence[SeatField]
    spare_seats: Sequence[SeatField]
    may_start_afresh: Sequence[SeatField]
    is_starting_afresh: bool
    has_extra_seats: bool
    rules: Choices | None  # as the form shows them, if they can be read


def present_set_up(
    table: Table, typed: Mapping[str, str], errors: Mapping[str, Words]
) -> SetUpForm:
    """Show the seats that have a name or a problem, and fold the empty ones after them away."""
    info, seated = table.info, {} if table.key.practice else dict(enumerate(table.record.people, 1))
    seats = [SeatField(number, seated.get(number)) for number in range(1, info.seats[-1] + 1)]
    in_use = [
        seat.number
        for seat in seats
        if typed.get(f"player-{seat.number}") or f"player-{seat.number}" in errors
    ]
    shown, rules = max(*in_use, info.seats[0], 2), _rules_shown(info, typed)
    return SetUpForm(
        seats=seats[:shown],
        spare_seats=seats[shown:],
        may_start_afresh=[
            s for s in seats if info.wagers and s.seated and s.seated.chips != BUY_IN
        ],
        is_starting_afresh=any(typed.get(f"afresh-{seat.number}") for seat in seats),
        has_extra_seats=any(typed.get(f"hands-{seat.number}", "1") != "1" for seat in seats),
        rules=rules,
    )


def _rules_shown(info: Info, typed: Mapping[str, str]) -> Choices | None:
    with suppress(Refusal):
        return info.rules.chosen(typed)
    return None
