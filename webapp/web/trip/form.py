"""The planner's form: up to three tables, and the night that is to be spent at one."""

from typing import NamedTuple
from urllib.parse import parse_qsl

from webapp.coach.night import SYSTEMS, Night
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import PENETRATION_CHOICES, PRESETS, Rules
from webapp.model.reading.text import plain, read_choice
from webapp.model.record import USUAL_PENETRATION, Record
from webapp.web.coach.read_as import with_pasted
from webapp.web.http.fields import Fields
from webapp.web.http.forms import AmountField, ChoiceField, Form, HoursField
from webapp.web.rendering.figures import to_type
from webapp.words import Words, _

# The fields of the second and third tables end in these.
SUFFIXES = ("", "-2", "-3")
USUAL_MAX_BET = 500
DEFAULTS = {"bet": "15", "cash": "300", "hours": "4", "rounds_an_hour": "80", "betting": "flat"}
FIRST_TABLE = PRESETS["six-decks"]  # casinos deal it at the usual bet
_OF_A_TABLE = ("table", "written", "bet", "side_bet", "side")
_FIELDS = (*DEFAULTS, "max_bet", *(name + end for end in SUFFIXES for name in _OF_A_TABLE))


class NightForm(Form):
    cash = AmountField((0.1, 1e6), _("Cash is from %(lowest)s to %(highest)s."), ("money",))
    max_bet = AmountField(
        (0.1, 1e6), _("A table's limit is from %(lowest)s to %(highest)s."), ("money",)
    )
    hours = HoursField((0.1, 48), _("The number of hours is from %(lowest)s to %(highest)s."))
    rounds_an_hour = AmountField(
        (10, 200), _("The number of rounds an hour is from %(lowest)s to %(highest)s.")
    )
    betting = ChoiceField(SYSTEMS)


class BetsForm(Form):
    bet = AmountField((0.1, 1e5), _("A bet is from %(lowest)s to %(highest)s."), ("money",))
    side = AmountField((0, 1e5), _("A side bet is from %(lowest)s to %(highest)s."), ("money",))


class TripPlan(NamedTuple):
    nights: dict[str, Night]  # by the suffix of their table's fields
    hours: float
    rounds_an_hour: float


def table_value(rules: Rules, penetration: int) -> str:
    """Spell a table as its list in the form does. It is never empty, which means no table."""
    spelled = rules.main.text or f"decks={rules.decks}"
    return spelled if penetration == USUAL_PENETRATION else f"{spelled}&penetration={penetration}"


def filled_in(fields: Fields, own: Record) -> dict[str, str]:
    """Give what was typed, with the value that will be used in each field that was left out.

    The first table is that of any rule fields in the address, or else the visitor's own. The
    usual rules are a high-limit table's, so with those, a plan that is not begun gets another.
    """
    if not (own.rules or any(name in fields for name in (*_FIELDS, *Rules.OPTIONS))):
        own = own._replace(rules=FIRST_TABLE.text)
    named = {name: fields[name] for name in Rules.OPTIONS if fields.get(name)}
    first = named or dict(parse_qsl(table_value(Rules.parse(own.rules), own.penetration)))
    first |= {name: fields[name] for name in ("penetration",) if fields.get(name)}
    given = {name: fields[name] for name in _FIELDS if plain(fields.get(name, ""))}
    return DEFAULTS | {"table": "&".join(map("=".join, first.items()))} | given


def as_understood(typed: Fields, plan: TripPlan) -> dict[str, str]:
    """Give the same fields, with the time and any written rules as they were read."""
    kept = {name: text for name, text in typed.items() if not name.startswith("written")}
    kept["hours"], tables = to_type(f"{round(plan.hours, 2):g}"), plan.nights.items()
    return kept | {f"table{end}": table_value(each.rules, each.penetration) for end, each in tables}


def read_plan(fields: Fields) -> TripPlan:
    form, bets = NightForm(fields), {end: BetsForm(fields, end) for end in SUFFIXES}
    errors, nights = form.problems(), {}
    hours, rounds_an_hour = form.hours.number, form.rounds_an_hour.number
    for end in SUFFIXES:
        errors.messages |= bets[end].problems().messages
        if not any(name + end in fields for name in ("table", "written", "bet")):
            continue
        with errors.about(f"written{end}" if f"written{end}" in fields else f"table{end}"):
            nights[end] = Night(
                *_read_table(fields, end),
                bet=bets[end].bet.number,
                side=bets[end].side.number,
                cash=form.cash.number,
                rounds=round(hours * rounds_an_hour),
                betting=form.betting.data,
                max_bet=form.max_bet.number or max(USUAL_MAX_BET, bets[end].bet.number),
            )
    errors.check()
    for end, night in nights.items():
        errors.messages |= _problems(night, end)
    errors.check()
    return TripPlan(nights, hours, rounds_an_hour)


def _read_table(fields: Fields, end: str) -> tuple[Rules, int]:
    if not (f"table{end}" in fields or f"written{end}" in fields):
        raise Refusal(_("This table has a bet but no rules. Choose its rules, or clear the bet."))
    chosen = dict(parse_qsl(fields.get(f"table{end}", "")))
    chosen = with_pasted(INFO, chosen | {"pasted": fields.get(f"written{end}", "")})
    penetration = read_choice(chosen, "penetration", PENETRATION_CHOICES)
    rules = Rules.chosen(chosen | {"side_bet": fields.get(f"side_bet{end}", "")})
    return rules, int(penetration or USUAL_PENETRATION)


def _problems(night: Night, end: str) -> dict[str, Words]:
    if not night.bet:
        return {f"bet{end}": _("Type this table's minimum bet.")}
    if night.bet > night.cash:
        return {f"bet{end}": _("This bet is more than your cash, so you could not play one round.")}
    if night.bet > night.max_bet:
        return {"max_bet": _("The table's limit is less than its minimum bet.")}
    if night.side and not night.rules.side_bet:
        return {f"side{end}": _("Choose which side bet this is for, or clear the amount.")}
    return {}
