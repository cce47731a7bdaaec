"""The lab's form: a game, and how it is to be bet."""

from typing import NamedTuple

from webapp.coach.count import LONGEST_RAMP, USUAL_RAMP
from webapp.coach.lab import Game
from webapp.model.errors import Refusal
from webapp.model.figures import has_currency, read_amount, read_ramp
from webapp.model.games.blackjack import INFO
from webapp.model.record import Record
from webapp.model.text import plain, read_choice
from webapp.web.forms.fields import Fields, FormErrors

HIGHEST_BET = 1000  # units
DEFAULTS = {
    "ramp": " ".join(map(str, USUAL_RAMP)),
    "indices": "yes",
    "unit": "1",
    "bankroll": "1,000",
    "rounds_an_hour": "100",
    "risk": "5",
}
_LIMITS = {  # what each is called, its lowest and its highest
    "unit": ("A unit", 0.01, 1e6),
    "bankroll": ("A bankroll", 1, 1e12),
    "rounds_an_hour": ("The number of rounds an hour", 1, 1000),
    "risk": ("A risk, in per cent,", 0.01, 99),
    "spread": ("The top bet", 1, HIGHEST_BET),
}


class Plan(NamedTuple):
    game: Game
    ramp: tuple[float, ...]
    unit: float
    bankroll: float  # in units
    rounds_an_hour: float
    risk: float  # of ruin, as a share
    spread: float  # the top bet of a suggested ramp


def filled_in(fields: Fields, table: Record) -> dict[str, str]:
    """What was typed, and for the rest what will be taken."""
    usual = DEFAULTS | INFO.choices(table.rules) | {"penetration": str(table.penetration)}
    return usual | {
        name: fields[name] for name in (*usual, "spread") if plain(fields.get(name, ""))
    }


def read_plan(fields: Fields) -> Plan:
    errors, amounts = FormErrors(), dict[str, float]()
    with errors.about("ramp"):
        ramp = read_ramp(fields["ramp"], LONGEST_RAMP, HIGHEST_BET)
    for name in _LIMITS:
        with errors.about(name):
            if name in fields:
                amounts[name] = _amount(fields[name], name)
    with errors.about(""):
        penetration = read_choice(fields, "penetration", INFO.table_options["penetration"])
        uses_indices = read_choice(fields, "indices", ("yes", "no")) == "yes"
        game = Game(INFO.rules(fields), int(penetration), uses_indices)
    errors.check()
    unit = amounts["unit"]
    return Plan(
        game=game,
        ramp=ramp,
        unit=unit,
        bankroll=amounts["bankroll"] / (unit if has_currency(fields["bankroll"]) else 1),
        rounds_an_hour=amounts["rounds_an_hour"],
        risk=amounts["risk"] / 100,
        spread=amounts.get("spread", max(ramp)),
    )


def _amount(typed: str, name: str) -> float:
    what, lowest, highest = _LIMITS[name]
    amount = read_amount(typed, DEFAULTS.get(name, "8"))
    if not lowest <= amount <= highest:
        raise Refusal(f"{what} is from {lowest:g} to {highest:,.0f}.")
    return amount
