"""This presenter works out what each table of a plan comes to, and says which is cheapest."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.coach.night import SYSTEMS, Night, walk
from webapp.coach.night.results import ABOUT_EVEN, edge_as_dealt
from webapp.coach.side_bets import side_edge
from webapp.history.recent_form import MistakeCost
from webapp.model.games.blackjack.rules import Rules
from webapp.training.strategy.differences import Differences, differences
from webapp.web.http.slow_work import stop_if_abandoned
from webapp.web.rendering.messages import Blank, Catalogue, Message, joined
from webapp.web.rendering.wording import money
from webapp.web.table.games.blackjack_rules import short_name
from webapp.web.trip import pictures
from webapp.web.trip.form import SUFFIXES, TripPlan

say = Catalogue("trip")
MOST_MISTAKES = 0.9  # of each bet; no chances can be tilted to lose all of it


class Figures(NamedTuple):
    cost_an_hour: float
    lasting_cash: float
    outcome: walk.Outcome


class TableShown(NamedTuple):
    suffix: str
    title: Message
    night: Night
    edge: float
    side_edge: float
    perfect: Figures
    with_mistakes: Figures | None
    differences: Differences


class Planner(NamedTuple):
    verdict: Blank
    tables: Sequence[TableShown]
    scale: pictures.Scale
    bars: Sequence[Sequence[pictures.Bar]]
    cheapest: str  # its suffix


class SystemShown(NamedTuple):
    name: str
    outcome: walk.Outcome
    lines: Sequence[tuple[str, bool]]
    bars: Sequence[pictures.Bar]


class Systems(NamedTuple):
    edge: float
    systems: Sequence[SystemShown]
    scale: pictures.Scale
    path_scale: pictures.Scale

    @property
    def is_about_even(self) -> bool:
        return abs(self.edge) < ABOUT_EVEN


def present_plan(plan: TripPlan, learned_rules: Rules, mistakes: MistakeCost | None) -> Planner:
    tables = [_table(plan, suffix, learned_rules, mistakes) for suffix in plan.nights]
    nights, endings = list(plan.nights.values()), [each.perfect.outcome.endings for each in tables]
    scale = pictures.scale_of(endings, nights[0].cash, min(night.bet for night in nights))
    by_cost = sorted(tables, key=lambda table: table.perfect.cost_an_hour)
    return Planner(
        verdict=_verdict(by_cost, plan.rounds_an_hour),
        tables=tables,
        scale=scale,
        bars=[pictures.bars(own, scale, n.bet) for own, n in zip(endings, nights, strict=True)],
        cheapest=by_cost[0].suffix,
    )


def _table(plan: TripPlan, suffix: str, learned: Rules, mistakes: MistakeCost | None) -> TableShown:
    night = plan.nights[suffix]

    def figures(night: Night) -> Figures:
        outcome = _played(night)
        cost_an_hour = outcome.loss_a_round * plan.rounds_an_hour
        return Figures(cost_an_hour, walk.cash_that_lasts(night), outcome)

    share = min(round(mistakes.share, 4), MOST_MISTAKES) if mistakes else 0.0
    number, name = SUFFIXES.index(suffix) + 1, short_name(night.rules)
    return TableShown(
        suffix=suffix,
        title=say("title", number=number, name=name, bet=money(night.bet)),
        night=night,
        edge=edge_as_dealt(night.rules, night.penetration),
        side_edge=side_edge(night.rules),
        perfect=figures(night),
        with_mistakes=figures(night._replace(mistakes=share)) if share else None,
        differences=differences(learned, night.rules.main),
    )


def _verdict(by_cost: Sequence[TableShown], rounds_an_hour: float) -> Blank:
    """Say which table is cheapest, and if it is not also the one that needs the least cash."""
    best, *others = by_cost
    cost, cash = best.perfect.cost_an_hour, money(best.perfect.lasting_cash)
    number, amount = SUFFIXES.index(best.suffix) + 1, money(abs(cost))
    if abs(cost) < ABOUT_EVEN * best.night.bet * rounds_an_hour:
        return say("even", number=number, cash=cash)
    if cost < 0:
        return say("pays", number=number, amount=amount, cash=cash)
    if not others:
        return say("only", amount=amount, loss=money(best.perfect.outcome.loss), cash=cash)
    next_best = money(others[0].perfect.cost_an_hour)
    if next_best == amount:
        return say(
            "level", number=number, other=SUFFIXES.index(others[0].suffix) + 1, amount=amount
        )
    said = say("cheapest", number=number, amount=amount, next=next_best)
    least = min(by_cost, key=lambda table: table.perfect.lasting_cash)
    if least is best:
        return joined([said, say("least-cash", cash=cash)], "space")
    other, less = SUFFIXES.index(least.suffix) + 1, money(least.perfect.lasting_cash)
    return joined([said, say("more-cash", cash=cash, other=other, less=less)], "space")


def present_systems(night: Night) -> Systems:
    outcomes = {name: _played(night._replace(betting=name, side=0)) for name in SYSTEMS}
    cash, bet = night.cash, night.bet
    scale = pictures.scale_of([each.endings for each in outcomes.values()], cash, bet)
    path_scale = pictures.scale_of(
        [each.paths for each in outcomes.values()], cash, bet, rarest=0.005
    )
    systems = [
        SystemShown(
            name,
            each,
            pictures.lines(each.paths, path_scale),
            pictures.bars(each.endings, scale, bet),
        )
        for name, each in outcomes.items()
    ]
    return Systems(edge_as_dealt(night.rules, night.penetration), systems, scale, path_scale)


def _played(night: Night) -> walk.Outcome:
    stop_if_abandoned()
    return walk.play(night)
