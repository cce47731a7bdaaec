"""The statistics, and practice of the mistakes that they list."""

from datetime import UTC
from typing import NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.history import grading, stats, weeks
from webapp.history.recent_form import recent_form
from webapp.model.reading.names import name_key, read_name
from webapp.tables import practice
from webapp.training.strategy import trainer
from webapp.web.history.filters_form import list_address
from webapp.web.http import device, session
from webapp.web.http.fields import whole_number
from webapp.web.http.lanes import in_lane
from webapp.web.http.responses import see
from webapp.web.http.zones import browser_zone
from webapp.web.rendering.luck_chart import plot
from webapp.web.site import site
from webapp.web.table.own_table import go_practise
from webapp.web.training.studying import own_rules
from webapp.words import _

pages = Blueprint("stats", __name__)
GRADING_SECONDS = 3
MOST_RIVALRIES = 10  # for each game
_GRADED_PAGES = {
    "history": "history.listing",
    "session": "history.last_session",
    "mistakes": ".mistakes",
}


@pages.get("/stats")
@in_lane("study")
def show() -> str:
    all_totals, rivalries = stats.overview(site().store, device.visitor())
    coached = stats.coached_players(all_totals)
    coached |= dict.fromkeys(stats.watchers(site().store, device.visitor(), coached), 0)
    asked = name_key(read_name(request.args.get("player", "")))
    named = [totals for totals in coached if name_key(totals.name) == asked]
    learning = [totals for totals in coached if totals.player == session.learner()]
    chosen = max(named or learning or coached, key=coached.__getitem__, default=None)
    study, form, trend, ungraded = None, None, None, False
    standard, zone = session.standard(), browser_zone() or UTC
    by_count = standard == "index" or bool(session.ramp())
    if chosen:
        ungraded = grading.catch_up(site().store, device.visitor(), grading.MOMENT)
        form = recent_form(site().store, chosen.player, chosen.game, standard, by_count)
        if coached[chosen]:
            study = stats.study(site().store, chosen, coached[chosen], standard, by_count)
            trend = weeks.trend(site().store, device.visitor(), chosen, standard, zone)
    return render_template(
        "history/stats.html",
        all_totals=all_totals,
        rivalries=rivalries,
        most_rivalries=MOST_RIVALRIES,
        coached=coached,
        chosen=chosen,
        pairs=stats.pairs_in(rivalries),
        trend=trend,
        study=study,
        form=form,
        by_count=by_count,
        ungraded=ungraded,
        chart=plot(study.luck) if study and study.luck and study.luck[1:] else None,
    )


@pages.post("/stats")
@in_lane("study")
def grade_more() -> ResponseReturnValue:
    grading.catch_up(site().store, device.visitor(), GRADING_SECONDS)
    back = _GRADED_PAGES.get(request.form.get("page", ""), ".show")
    return see(back, **list_address(request.form))


@pages.get("/mistakes")
@in_lane("study")
def mistakes() -> str:
    store, visitor = site().store, device.visitor()
    ungraded = grading.catch_up(store, visitor, grading.MOMENT)
    chosen = read_name(request.args.get("player", ""))
    all_totals, __ = stats.overview(store, visitor)
    worst = practice.costliest_mistakes(store, visitor, session.standard(), chosen)
    return render_template(
        "history/mistakes.html",
        mistakes=worst,
        offers=_trainer_offers(worst),
        names=[totals.name for totals in stats.coached_players(all_totals)],
        chosen=chosen,
        ungraded=ungraded,
    )


class TrainerOffer(NamedTuple):
    asks: int  # how many of the mistakes
    deck: str
    whose: str


def _trainer_offers(mistakes: list[practice.Mistake]) -> list[TrainerOffer]:
    """List the trainer's decks that can ask any of these, by player, under the visitor's rules."""
    standard, offers = session.standard(), []
    for whose in dict.fromkeys(mistake.name for mistake in mistakes):
        missed = [each.verdict.fact_missed(standard) for each in mistakes if each.name == whose]
        for deck in trainer.decks_for_mistakes(standard, own_rules()):
            if askable := trainer.askable(missed, deck, own_rules(), session.system()):
                offers.append(TrainerOffer(sum(fact in askable for fact in missed), deck, whose))
    return offers


@pages.post("/mistakes")
@in_lane("study")
def practise() -> ResponseReturnValue:
    number = whole_number(request.form, "number") or 1
    if "player" in request.form:  # the list's form says whose; the table's goes on with the same
        session.practise_mistakes_of(read_name(request.form["player"]))
    whose = session.whose_mistakes()
    worst = practice.costliest_mistakes(site().store, device.visitor(), session.standard(), whose)
    if number > len(worst):
        practice.close_mistake_tables(site().store, device.visitor())
        return see(
            ".mistakes",
            saying=_("That was the last of them. Your real table is back in its place."),
            player=whose or None,
        )
    return go_practise(worst[number - 1].round_id, worst[number - 1].frame, mistake_number=number)
