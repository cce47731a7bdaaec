"""This module reads the lab's form: a game, and how it is to be bet."""

from typing import NamedTuple

from webapp.coach.count import USUAL_RAMP
from webapp.coach.lab import Game
from webapp.coach.plays import require_countable
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import read_rules
from webapp.model.reading.numbers import Amount, Kind, read_amount
from webapp.model.reading.text import plain, read_choice
from webapp.model.record import Record
from webapp.web.counting import ramp_form
from webapp.web.http.fields import Fields, FormErrors

HIGHEST_BET = 1000  # units
MONEY_OR_UNITS: tuple[Kind, ...] = ("money", "units")
DEFAULTS = {
    "ramp": " ".join(map(str, USUAL_RAMP)),
    "indices": "yes",
    "unit": "1",
    "bankroll": "1,000",
    "rounds_an_hour": "100",
    "risk": "5",
}


class _Limits(NamedTuple):
    called: str
    lowest: float
    highest: float
    kinds: tuple[Kind, ...] = ()  # what it may be in, besides a bare number


_LIMITS = {
    "unit": _Limits("A unit", 0.01, 1e6, ("money",)),
    "bankroll": _Limits("A bankroll", 1, 1e12, MONEY_OR_UNITS),
    "rounds_an_hour": _Limits("The number of rounds an hour", 1, 1000),
    "risk": _Limits("A risk, in per cent,", 0.01, 99, ("per cent",)),
    "spread": _Limits("The top bet", 1, HIGHEST_BET, MONEY_OR_UNITS),
}


class BettingPlan(NamedTuple):
    game: Game
    ramp: tuple[float, ...]
    unit: float
    bankroll: float  # in units
    rounds_an_hour: float
    risk: float  # of ruin, as a share
    spread: float  # the top bet of a suggested ramp


def filled_in(fields: Fields, table: Record) -> dict[str, str]:
    """Give what was typed, with the value that will be used in each field that was left out."""
    usual = DEFAULTS | INFO.main_choices(table.rules) | {"penetration": str(table.penetration)}
    given = {name: fields[name] for name in (*usual, "spread") if plain(fields.get(name, ""))}
    # If the ramp's table was posted, a blank line does not ask for the default.
    if any(name in fields for name in ramp_form.CELLS):
        given |= {name: fields.get(name, "") for name in ramp_form.FIELDS}
    return usual | given


def as_understood(typed: Fields, plan: BettingPlan) -> dict[str, str]:
    """Give the same fields, with the ramp in both its table and its line as it was read."""
    others = {name: text for name, text in typed.items() if name not in ramp_form.FIELDS}
    return others | ramp_form.fields_for(plan.ramp)


def read_plan(fields: Fields) -> BettingPlan:
    errors, amounts = FormErrors(), dict[str, Amount]()
    for name in _LIMITS:
        with errors.about(name):
            if name in fields:
                amounts[name] = _amount(fields[name], name)
    unit = float(amounts["unit"].value) if "unit" in amounts else 1
    try:
        bets = ramp_form.read_ramp_fields(fields, unit, MONEY_OR_UNITS, HIGHEST_BET) or USUAL_RAMP
    except FormErrors as in_the_ramp:
        errors.messages = in_the_ramp.messages | errors.messages
    with errors.about(""):
        penetration = read_choice(fields, "penetration", INFO.table_options["penetration"])
        uses_indices = read_choice(fields, "indices", ("yes", "no")) == "yes"
        game = Game(INFO.rules(fields), int(penetration), uses_indices)
        if uses_indices:
            require_countable(read_rules(game.rules), instead="Set Index plays to No.")
    errors.check()
    return BettingPlan(
        game=game,
        ramp=bets,
        unit=unit,
        bankroll=amounts["bankroll"].in_units(unit),
        rounds_an_hour=float(amounts["rounds_an_hour"].value),
        risk=float(amounts["risk"].value) / 100,
        spread=amounts["spread"].in_units(unit) if "spread" in amounts else max(bets),
    )


def _amount(typed: str, name: str) -> Amount:
    called, lowest, highest, kinds = _LIMITS[name]
    amount = read_amount(typed, DEFAULTS.get(name, "8"), kinds)
    if amount.value < 0:
        raise Refusal(f"{called} cannot be below zero.")
    if not lowest <= float(amount.value) <= highest:
        raise Refusal(f"{called} is from {lowest:g} to {highest:,.0f}.")
    return amount
