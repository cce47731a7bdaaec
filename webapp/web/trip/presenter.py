"""What each table of a plan comes to, and which is cheapest."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.coach.night import SYSTEMS, Night, walk
from webapp.coach.night.results import ABOUT_EVEN, edge_as_dealt
from webapp.coach.side_bets import side_edge
from webapp.history.recent_form import MistakeCost
from webapp.model.games.blackjack.rules import Rules
from webapp.training.strategy.differences import Differences, differences
from webapp.web.rendering.figures import money
from webapp.web.rendering.sentences import in_a_row
from webapp.web.table.games.blackjack_rules import short_name
from webapp.web.trip import pictures
from webapp.web.trip.form import SUFFIXES, TripPlan
from webapp.web.trip.playing import Unfinished, lasting_cash, outcome_of, play_some
from webapp.words import Words, _

MOST_MISTAKES = 0.9  # of each bet; no chances can be tilted to lose all of it


class Figures(NamedTuple):
    cost_an_hour: float
    lasting_cash: float
    outcome: walk.Outcome


class TableShown(NamedTuple):
    suffix: str
    title: Words
    night: Night
    edge: float
    side_edge: float
    perfect: Figures
    with_mistakes: Figures | None
    differences: Differences


class Planner(NamedTuple):
    verdict: Words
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
    systems: Sequence[SystemShown]
    scale: pictures.Scale
    path_scale: pictures.Scale


def present_plan(
    plan: TripPlan, learned_rules: Rules, mistakes: MistakeCost | None
) -> Planner | Unfinished:
    nights = list(plan.nights.values())
    share = min(round(mistakes.share, 4), MOST_MISTAKES) if mistakes else 0.0
    as_played = [night._replace(mistakes=share) for night in nights]
    if unfinished := play_some([*nights, *as_played], with_cash=True):
        return unfinished
    tables = [_table(plan, suffix, learned_rules, share) for suffix in plan.nights]
    endings = [each.perfect.outcome.endings for each in tables]
    scale = pictures.scale_of(endings, nights[0].cash, min(night.bet for night in nights))
    by_cost = sorted(tables, key=lambda table: table.perfect.cost_an_hour)
    return Planner(
        verdict=_verdict(by_cost, plan.rounds_an_hour),
        tables=tables,
        scale=scale,
        bars=[pictures.bars(own, scale, n.bet) for own, n in zip(endings, nights, strict=True)],
        cheapest=by_cost[0].suffix,
    )


def _table(plan: TripPlan, suffix: str, learned: Rules, share: float) -> TableShown:
    night = plan.nights[suffix]

    def figures(night: Night) -> Figures:
        outcome = outcome_of(night)
        cost_an_hour = outcome.loss_a_round * plan.rounds_an_hour
        return Figures(cost_an_hour, lasting_cash(night), outcome)

    number, name = SUFFIXES.index(suffix) + 1, short_name(night.rules)
    return TableShown(
        suffix=suffix,
        title=_(
            "Table %(number)s: %(name)s, at %(bet)s", number=number, name=name, bet=money(night.bet)
        ),
        night=night,
        edge=edge_as_dealt(night.rules, night.penetration),
        side_edge=side_edge(night.rules),
        perfect=figures(night),
        with_mistakes=figures(night._replace(mistakes=share)) if share else None,
        differences=differences(learned, night.rules.main),
    )


def _verdict(by_cost: Sequence[TableShown], rounds_an_hour: float) -> Words:
    """Say which table is cheapest, and if it is not also the one that needs the least cash."""
    best, *others = by_cost
    cost, cash = best.perfect.cost_an_hour, money(best.perfect.lasting_cash)
    number, amount = SUFFIXES.index(best.suffix) + 1, money(abs(cost))
    if abs(cost) < ABOUT_EVEN * best.night.bet * rounds_an_hour:
        return _(
            "Table %(number)s is about even, so check its rules: casinos seldom deal such a game. "
            "It still needs %(cash)s in cash to last 19 nights in 20.",
            number=number,
            cash=cash,
        )
    if cost < 0:
        return _(
            "The rules of table %(number)s favour you, by %(amount)s an hour, so check them: "
            "casinos seldom deal such a game. It still needs %(cash)s in cash to last 19 nights "
            "in 20.",
            number=number,
            amount=amount,
            cash=cash,
        )
    if not others:
        return _(
            "On average this table costs %(amount)s an hour of play, and %(loss)s for the night. "
            "%(cash)s in cash lasts 19 nights in 20.",
            amount=amount,
            loss=money(best.perfect.outcome.loss),
            cash=cash,
        )
    next_best = money(others[0].perfect.cost_an_hour)
    if next_best == amount:
        return _(
            "Tables %(number)s and %(other)s are the cheapest: each costs %(amount)s an hour on "
            "average.",
            number=number,
            other=SUFFIXES.index(others[0].suffix) + 1,
            amount=amount,
        )
    said = _(
        "Table %(number)s is the cheapest: %(amount)s an hour on average, where the next costs "
        "%(next)s.",
        number=number,
        amount=amount,
        next=next_best,
    )
    least = min(by_cost, key=lambda table: table.perfect.lasting_cash)
    if least is best:
        return in_a_row(
            [said, _("No other needs less cash: %(cash)s lasts 19 nights in 20.", cash=cash)]
        )
    other, less = SUFFIXES.index(least.suffix) + 1, money(least.perfect.lasting_cash)
    return in_a_row(
        [
            said,
            _(
                "But it needs more cash to last: %(cash)s, where table %(other)s needs %(less)s.",
                cash=cash,
                other=other,
                less=less,
            ),
        ]
    )


def present_systems(night: Night) -> Systems | Unfinished:
    nights = {name: night._replace(betting=name, side=0) for name in SYSTEMS}
    if unfinished := play_some(nights.values(), with_cash=False):
        return unfinished
    outcomes = {name: outcome_of(each) for name, each in nights.items()}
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
    return Systems(systems, scale, path_scale)
