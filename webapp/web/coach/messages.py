"""This module chooses what the coach says. A reason quotes only figures of that very decision."""

from collections.abc import Mapping

from webapp.coach.chart.rows import read_row
from webapp.coach.counting.plays import INSURANCE, Play
from webapp.coach.verdict import Verdict
from webapp.history.stats import Habit
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON
from webapp.model.money import CHIP, spoken
from webapp.tables.advice import BetVerdict
from webapp.web.rendering.messages import Blank, Catalogue, Message, joined
from webapp.web.rendering.wording import as_count, in_chips, percent

say = Catalogue("coach")
SMALLEST_COST = 0.5  # in hundredths of a chip; anything less would be shown as 0.00
WEAK_DEALER_BUSTS = 0.3
NEAR_AN_INDEX = 2  # in counts of level 1


def doing(move: str | None) -> Message:
    return say(f"doing.{move}")


def order(move: str | None) -> Message:
    return say(f"order.{move}")


def up_card(value: int) -> Message:
    return say({1: "up.ace", 8: "up.eight"}.get(value, "up"), value=value)


def row(name: str) -> Message:
    """Name a row of the chart, such as `soft-18` or `free-pair-8`."""
    section, kind, value = read_row(name)
    hand = say(f"row.pair-{value}" if value in ("A", "T") else f"row.{kind}", value=value)
    if section.cards:
        hand = say("row.in-cards", hand=hand, cards=section.cards)
    return say("row.free", hand=hand) if section.is_free else hand


def situation(said: Verdict) -> Message:
    hand = say("row.blackjack") if said.total == 21 else row(said.row)
    return say("situation", hand=hand, up=up_card(said.up))


def chips(cost: float) -> Message:
    return say("chips", amount=in_chips(cost)) if cost >= SMALLEST_COST else say("chips.tiny")


def habit(found: Habit) -> Message:
    if found.row == "any":
        return say("habit.insurance", doing=doing(found.move))
    return say(
        "habit.stand" if found.move == "stand" else "habit",
        doing=doing(found.move),
        hand=row(found.row),
        up=up_card(found.up),
        better=doing(found.better),
    )


def index_play(play: Play) -> Message:
    count = as_count(play.from_count)
    if play.row == INSURANCE:
        return say("index.insure", count=count)
    hand = play.row.removeprefix("hard-") if play.row.startswith("hard-") else row(play.row)
    up = up_card(play.up) if play.up == 1 else play.up
    return say(f"index.{play.move}", hand=hand, up=up, count=count)


def bet(said: BetVerdict) -> Message:
    if said.is_right:
        return say("bet.right")
    if said.hands:
        return say(f"bet.hands.{said.hands}", count=as_count(said.working_count))
    key = "bet.one" if said.wanted == CHIP else "bet.more" if said.wanted else "bet.none"
    return say(key, count=as_count(said.working_count), amount=spoken(said.wanted))


def correctness(said: Verdict, standard: str) -> str:
    """Give "yes" or "no", or nothing for a move that is off the standard but worth as much."""
    return "yes" if said.is_right(standard) else "no" if said.is_wrong(standard) else ""


def headline(said: Verdict, standard: str) -> Message:
    """Grade a move in a few words."""
    if said.kind == "unanswerable":
        return say("grade.none")
    move, loss = doing(said.move), said.loss(standard)
    if standard == "exact":
        key = "grade.exact.cost" if loss else "grade.exact.right"
        return say(key, grade=said.grade or "", doing=move, cost=chips(loss))
    if said.is_right(standard):
        return say("grade.chart" if said.move == said.chart else "grade.index", doing=move)
    if loss > 0:
        return say("grade.wrong", doing=move, cost=chips(loss))
    key = "grade.off.gained" if loss else "grade.off.level"
    return say(key, standard=standard, doing=move, gain=chips(-loss))


def verdict(said: Verdict, standard: str) -> Blank:
    """Grade a move, and say why if there is more to say."""
    why = said.problem or _index_play_at_stake(said, standard) or _why_so_graded(said, standard)
    return joined([headline(said, standard), why], "space") if why else headline(said, standard)


def hint_headline(said: Verdict, standard: str) -> Message:
    if said.kind == "unanswerable":
        return say("hint.none")
    return say(f"hint.{_authority(said, standard)}", doing=doing(said.right_move(standard)))


def hint(said: Verdict, standard: str) -> Blank:
    why = said.problem or _index_play_at_stake(said, standard) or _why_so_hinted(said, standard)
    return joined([hint_headline(said, standard), why], "space")


def on_a_button(said: Verdict, move: str, standard: str) -> Message:
    """Say that a move is the right one, or what it costs beside the right one."""
    if move == said.right_move(standard):
        return say(f"button.{_authority(said, standard)}")
    cost = said.cost_of(move, standard)
    if abs(cost) < SMALLEST_COST:
        return say("button.level")
    return say("button.costs" if cost > 0 else "button.gains", amount=in_chips(abs(cost)))


def why_right(said: Verdict, move: str | None) -> Message:
    """Set a right move against the next best. Surrender often is that, and teaches nothing."""
    values = said.values or {}
    others = (other for other in values if other not in (said.best, "surrender"))
    return reason(said, move, max(others, key=values.__getitem__, default=None))


def reason(said: Verdict, best: str | None, move: str | None) -> Message:
    """Say why `best` is better than `move`."""
    if said.kind == "insurance":
        return say("why.insurance", tens=percent(said.tens or 0, 1))
    worth, up = said.values or {}, up_card(said.up)
    if best == "surrender":
        return _why_surrender(worth, move or "")
    instead = order(best)
    if move == "surrender":
        played_on = worth[best or ""]
        key = "why.play-on.wins" if played_on > 0 else "why.play-on.loses"
        return say(key, share=percent(abs(played_on), 1), best=instead)
    if _is_spoiled_by_a_blackjack(said, best, move):
        return say(
            f"why.late-blackjack.{move}", chance=percent(said.late_blackjack or 0), best=instead
        )
    if best in (said.free_moves or ()):
        return say(f"why.free-{best}")
    if best == "hit" and said.to_charlie:
        return say(f"why.charlie.{said.to_charlie}", safe=percent(1 - (said.bust_risk or 0)))
    if read_row(said.row).section.is_free:
        return say(f"why.free-hand.{'no-double' if move == 'double' else best}", best=instead)
    if "split" in (best, move):
        key = "why.split" if best == "split" else "why.no-split"
        return say(key, total=said.total, up=up, best=instead)
    if best == "double":
        return say("why.double", up=up)
    if move == "double" and best == "hit":
        return say("why.no-double.loses" if worth["double"] < 0 else "why.no-double.draw-again")
    return _hit_or_stand(said, best)


def _why_surrender(worth: Mapping[str, float], move: str) -> Message:
    """Set surrender against the best way to play on, unless these cards make that the better."""
    played_on = max(value for other, value in worth.items() if other != "surrender")
    half = percent(-worth["surrender"], 1)
    if played_on > worth["surrender"]:
        return say(
            "why.surrender.move", doing=doing(move), loss=percent(-worth[move], 1), half=half
        )
    return say("why.surrender", loss=percent(-played_on, 1), half=half)


def _is_spoiled_by_a_blackjack(said: Verdict, best: str | None, move: str | None) -> bool:
    """Say whether a second bet would pay, but for the blackjack that takes it too."""
    worth, chance = said.values or {}, said.late_blackjack
    if not (chance and best and move in ("double", "split")) or move in (said.free_moves or ()):
        return False
    return worth[best] - chance < worth[move] < worth[best]


def _hit_or_stand(said: Verdict, best: str | None) -> Message:
    risk, dealer_busts = said.bust_risk or 0, said.dealer_busts or 0
    needs_a_bust, is_weak = said.total < DEALER_STANDS_ON, dealer_busts >= WEAK_DEALER_BUSTS
    if best == "hit" and not risk:
        key = "hit.safe"
    elif best == "hit":
        key = "hit.strong-dealer" if needs_a_bust and not is_weak else "hit.low-risk"
    elif risk:
        key = "stand.weak-dealer" if needs_a_bust and is_weak else "stand.high-risk"
    else:
        key = "stand.soft" if said.soft else "stand.hard"
    up, busts = up_card(said.up), percent(dealer_busts)
    return say(f"why.{key}", total=said.total, up=up, risk=percent(risk), busts=busts)


def _authority(said: Verdict, standard: str) -> str:
    if standard == "exact":
        return "exact"
    return "chart" if said.right_move(standard) == said.chart else "index"


def _index_play_at_stake(said: Verdict, standard: str) -> Message | None:
    """Name the index play, if the count has a say in what is right or in what was done."""
    play = said.index_play
    if standard != "index" or play is None:
        return None
    count, system = said.true_count or 0, said.counted_by
    is_one_of_its_moves = said.move in (None, play.move, play.instead)
    is_near = abs(count - play.from_count) < NEAR_AN_INDEX * system.level
    is_in_doubt = is_near or said.move not in (None, said.by_index)
    if said.by_index != said.chart or (is_one_of_its_moves and is_in_doubt):
        return say("index.now", play=index_play(play), system=system.title, count=as_count(count))
    return None


def _why_so_graded(said: Verdict, standard: str) -> Message | None:
    is_the_charts = said.move == said.chart
    if not said.is_wrong(standard):
        key = "off-chart.better" if said.loss("chart") else "off-chart.as-good"
        return None if is_the_charts else say(key, chart=order(said.chart))
    if is_the_charts and said.kind == "play":
        return say("cards-favour", doing=doing(said.best))
    return reason(said, said.right_move(standard), said.move)


def _why_so_hinted(said: Verdict, standard: str) -> Message:
    if said.best == said.chart:
        return why_right(said, said.best)
    if standard == "exact":
        return say("cards-gone", chart=order(said.chart), doing=doing(said.best))
    gain = chips(-said.cost_of(said.best, standard))
    return say("cards-would-gain", doing=doing(said.best), gain=gain)
