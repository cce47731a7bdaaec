"""The lab's form: a game, and how it is to be bet."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from webapp.coach.counting.plays import is_countable, require_countable
from webapp.coach.counting.ramp import Ramp, usual_ramp
from webapp.coach.lab import MOST_OTHERS, Game
from webapp.identity.preferences import choosing
from webapp.model.errors import Refusal
from webapp.model.games.blackjack.rules import PENETRATION_CHOICES, USUAL_RULES, Rules
from webapp.model.reading.numbers import Kind
from webapp.model.reading.text import plain
from webapp.model.record import Record
from webapp.web.counting import ramp_form
from webapp.web.counting.system_form import read_system
from webapp.web.http import session
from webapp.web.http.fields import Fields, FormErrors
from webapp.web.http.forms import AmountField, ChoiceField, Form
from webapp.words import _

HIGHEST_BET = 1000  # units
MONEY_OR_UNITS: tuple[Kind, ...] = ("money", "units")
DEFAULTS = {
    "indices": "yes",
    "others": "0",
    "unit": "1",
    "bankroll": "1000",
    "rounds_an_hour": "100",
    "risk": "5",
    "hours": "16",
}
OTHERS = tuple(map(str, range(MOST_OTHERS + 1)))
# `usual_ramp` has the ramp that the form offered, so that an untouched one follows the count.
_MAY_BE_BLANK = ("ramp", "ramp_from", "usual_ramp", "spread", "cash", "two_hands_from", "beside")


class LabForm(Form):
    unit = AmountField(
        (0.01, 1e6), _("A unit is from %(lowest)s to %(highest)s."), ("money",), example="1"
    )
    bankroll = AmountField(
        (1, 1e12), _("A bankroll is from %(lowest)s to %(highest)s."), MONEY_OR_UNITS, "1000"
    )
    rounds_an_hour = AmountField(
        (1, 1000), _("The number of rounds an hour is from %(lowest)s to %(highest)s."), (), "100"
    )
    risk = AmountField(
        (0.01, 99), _("A risk, in per cent, is from %(lowest)s to %(highest)s."), ("per cent",), "5"
    )
    hours = AmountField((0.25, 1e5), _("A trip, in hours, is from %(lowest)s to %(highest)s."))
    cash = AmountField(
        (1, 1e12), _("The cash for a trip is from %(lowest)s to %(highest)s."), MONEY_OR_UNITS
    )
    spread = AmountField(
        (1, HIGHEST_BET), _("The top bet is from %(lowest)s to %(highest)s."), MONEY_OR_UNITS, "8"
    )
    penetration = ChoiceField(PENETRATION_CHOICES)
    indices = ChoiceField(("yes", "no"))
    others = ChoiceField(OTHERS)


class BettingPlan(NamedTuple):
    game: Game
    ramp: Ramp
    unit: float
    bankroll: float  # in units
    rounds_an_hour: float
    risk: float  # of ruin, as a share
    spread: float  # the top bet of a suggested ramp
    hours: float  # these two of one trip
    cash: float  # in units

    @property
    def rounds_of_a_trip(self) -> float:
        return self.hours * self.rounds_an_hour


def filled_in(fields: Fields, table: Record) -> dict[str, str]:
    """Give what was typed, with the value that will be used in each field that was left out."""
    usual = (
        DEFAULTS | Rules.parse(table.rules).main_fields | {"penetration": str(table.penetration)}
    )
    usual |= {name: session.preferences()[name] for name in ("system", "tags")}
    given = {name: fields[name] for name in (*usual, *_MAY_BE_BLANK) if plain(fields.get(name, ""))}
    # If the ramp's table was posted, a blank line does not ask for the default.
    if any(name in fields for name in ramp_form.CELLS):
        given |= {name: fields.get(name, "") for name in ramp_form.FIELDS}
    with suppress(Refusal):  # the form will say what is wrong
        if not is_countable(Rules.chosen(usual | given)):
            usual["indices"] = "no"
    return usual | given


def as_understood(typed: Fields, plan: BettingPlan) -> dict[str, str]:
    """Give the same fields, with the ramp in both its table and its line as it was read."""
    usual = {"usual_ramp": _spelled(_usual_for(plan.game))}
    return ramp_form.with_ramp(typed, plan.ramp) | choosing(plan.game.system) | usual


def as_one_field(understood: Fields) -> str:
    """Pack a plan into the field `beside`, which keeps it while another is worked out."""
    left_out = ("beside", "usual_ramp", "ramp_shown", *ramp_form.CELLS)
    usual = DEFAULTS | USUAL_RULES.main_fields
    kept = {name: text for name, text in understood.items() if text and text != usual.get(name)}
    return urlencode({name: text for name, text in kept.items() if name not in left_out})


def read_plan_beside(fields: Fields) -> BettingPlan | None:
    if "beside" not in fields:
        return None
    try:
        return read_plan(filled_in(dict(parse_qsl(fields["beside"])), Record(seats=())))
    except Refusal as refusal:
        raise FormErrors(
            {"beside": _("The game to compare with cannot be read. %(refusal)s", refusal=refusal)}
        ) from None


def read_plan(fields: Fields) -> BettingPlan:
    form = LabForm(fields)
    errors, unit = form.problems(), form.unit.number or 1
    with errors.gathering():
        system = read_system(fields)
        with errors.gathering():
            ramp = ramp_form.read_ramp_fields(fields, system, unit, MONEY_OR_UNITS, HIGHEST_BET)
        rules, uses_indices = Rules.chosen(fields).main, form.indices.data == "yes"
        if uses_indices:
            require_countable(rules, instead=_("Set Index plays to No."))
        two_hands_from = ramp_form.read_two_hands_from(fields, system)
    errors.check()
    penetration, others = int(form.penetration.data), int(form.others.data)
    game = Game(rules, penetration, uses_indices, system, others, two_hands_from)
    if ramp is None or _spelled(ramp) == fields.get("usual_ramp"):
        ramp = _usual_for(game)
    return BettingPlan(
        game=game,
        ramp=ramp,
        unit=unit,
        bankroll=form.bankroll.data.in_units(unit),
        rounds_an_hour=form.rounds_an_hour.number,
        risk=form.risk.number / 100,
        spread=form.spread.data.in_units(unit) if form.spread.data else max(ramp.bets),
        hours=form.hours.number,
        cash=(form.cash.data or form.bankroll.data).in_units(unit),
    )


def _usual_for(game: Game) -> Ramp:
    return usual_ramp(game.system, game.rules.decks)


def _spelled(ramp: Ramp) -> str:
    return f"{ramp.start}: {' '.join(map(ramp_form.spelled, ramp.bets))}"
