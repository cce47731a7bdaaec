"""What the coach says. A reason quotes only figures of that very decision."""

from collections.abc import Mapping

from webapp.coach.chart.rows import read_row
from webapp.coach.counting.plays import INSURANCE, Play
from webapp.coach.verdict import Verdict
from webapp.history.stats import Habit
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON
from webapp.model.money import CHIP
from webapp.tables.advice import BetVerdict
from webapp.web.rendering.figures import as_count, in_chips, percent, spoken
from webapp.web.rendering.sentences import capitalized, graded, in_a_row
from webapp.words import Words, _, ngettext, pgettext

SMALLEST_COST = 0.5  # in hundredths of a chip; anything less would be shown as 0.00
WEAK_DEALER_BUSTS = 0.3
NEAR_AN_INDEX = 2  # in counts of level 1
MOVE_NAMES = {
    "hit": _("Hit"),
    "stand": _("Stand"),
    "double": _("Double"),
    "split": _("Split"),
    "surrender": _("Surrender"),
    "insure": _("Insure"),
    "decline": _("Decline"),
}
_DOING = {
    "hit": _("hitting"),
    "stand": _("standing"),
    "double": _("doubling"),
    "split": _("splitting"),
    "surrender": _("surrendering"),
    "insure": _("insuring"),
    "decline": _("declining insurance"),
}
_ORDERS = {
    "hit": _("hit"),
    "stand": _("stand"),
    "double": _("double"),
    "split": _("split"),
    "surrender": _("surrender"),
    "insure": _("insure"),
    "decline": _("decline"),
}
_ROWS = {
    "hard": _("hard %(value)s"),
    "soft": _("soft %(value)s"),
    "pair": _("a pair of %(value)ss"),
}
_HIGH_PAIRS = {"T": _("a pair of tens"), "A": _("a pair of aces")}
_HABITS = {
    "hit": _("Hitting %(hand)s against %(up)s, instead of %(better)s"),
    "stand": _("Standing on %(hand)s against %(up)s, instead of %(better)s"),
    "double": _("Doubling %(hand)s against %(up)s, instead of %(better)s"),
    "split": _("Splitting %(hand)s against %(up)s, instead of %(better)s"),
    "surrender": _("Surrendering %(hand)s against %(up)s, instead of %(better)s"),
}
_INDEX_PLAYS = {
    "hit": _("Hit %(hand)s against %(up)s from %(count)s"),
    "stand": _("Stand on %(hand)s against %(up)s from %(count)s"),
    "double": _("Double %(hand)s against %(up)s from %(count)s"),
    "split": _("Split %(hand)s against %(up)s from %(count)s"),
    "surrender": _("Surrender %(hand)s against %(up)s from %(count)s"),
}
GRADES = {
    "best": _("Best"),
    "close": pgettext("grade", "Close"),
    "mistake": _("Mistake"),
    "blunder": _("Blunder"),
}
_OFF_THE = {"chart": _("Off the chart"), "index": _("Off the index")}
_PROBLEMS = {
    "absent": _("The table made this move for an absent player."),
    "duel": _("A duel is judged by the chance of winning, and not by the chart."),
    "few-cards": _("So few cards are left that the shoe could run out: no value is exact."),
}
_IS_THE_MOVE = {
    "chart": _("%(doing)s is the chart's move."),
    "index": _("%(doing)s is the index play."),
    "exact": _("%(doing)s is best."),
}
_STARS = {"chart": _("★ Chart's move"), "index": _("★ Index play"), "exact": _("★ Best move")}
_LATE_BLACKJACK = {
    "double": _(
        "The dealer makes a blackjack %(chance)s of the time, and with no hole card it takes the "
        "double too, so %(best)s."
    ),
    "split": _(
        "The dealer makes a blackjack %(chance)s of the time, and with no hole card it takes both "
        "bets, so %(best)s."
    ),
}
_FREE_MOVES = {
    "double": _(
        "The house pays for this double. You can win twice as much and lose no more, so double."
    ),
    "split": _(
        "The house pays for the new hand, which can win but cannot lose your chips, so split."
    ),
}
_NEAR_A_CHARLIE = {
    1: _("%(safe)s of the next cards make a Charlie, which wins, so hit."),
    2: _("Two more cards without a bust make a Charlie. With that chance, hitting is worth more."),
}
_FREE_HAND = {
    "hit": _(
        "On a free hand a bust costs nothing and a tie wins nothing. Hitting wins more often."
    ),
    "stand": _("On a free hand only a win counts, and standing wins most here."),
    "double": _("With nothing else to lose, one bet of your own can win two here, so double."),
    "no-double": _("Doubling is not worth it on this free hand, so %(best)s."),
}


def doing(move: str | None) -> Words:
    return _DOING[move or ""]


def order(move: str | None) -> Words:
    return _ORDERS[move or ""]


def up_card(value: int) -> Words:
    return {1: _("an ace"), 8: _("an 8")}.get(value, _("a %(value)s", value=value))


def row(name: str) -> Words:
    """Name a row of the chart, such as `soft-18` or `free-pair-8`."""
    section, kind, value = read_row(name)
    hand = _HIGH_PAIRS.get(value) or _ROWS[kind].fill(value=value)
    if section.cards:
        hand = _("%(hand)s in %(cards)s cards", hand=hand, cards=section.cards)
    return _("%(hand)s on a free hand", hand=hand) if section.is_free else hand


def situation(said: Verdict) -> Words:
    hand = _("blackjack") if said.total == 21 else row(said.row)
    return _("%(hand)s against %(up)s", hand=hand, up=up_card(said.up))


def cell(name: str, up: int) -> Words:
    """A cell of the chart in few words, as in "16 against ace"."""
    __, kind, value = read_row(name)
    hand = value if kind == "hard" else row(name)
    if kind == "pair":
        hand = {"T": _("two tens"), "A": _("two aces")}.get(value, _("two %(value)ss", value=value))
    return capitalized(_("%(hand)s against %(up)s", hand=hand, up=_("ace") if up == 1 else up))


def chips(cost: float) -> Words:
    return (
        _("%(amount)s chips", amount=in_chips(cost))
        if cost >= SMALLEST_COST
        else _("under 0.01 chips")
    )


def habit(found: Habit) -> Words:
    if found.row == "any":
        if found.move == "insure":
            return _("Insuring against the odds")
        return _("Declining insurance against the odds")
    habit = _HABITS[found.move]
    return habit.fill(hand=row(found.row), up=up_card(found.up), better=doing(found.better))


def index_play(play: Play) -> Words:
    count = as_count(play.from_count)
    if play.row == INSURANCE:
        return _("Insure from %(count)s", count=count)
    hand = play.row.removeprefix("hard-") if play.row.startswith("hard-") else row(play.row)
    up = up_card(play.up) if play.up == 1 else play.up
    return _INDEX_PLAYS[play.move].fill(hand=hand, up=up, count=count)


def bet(said: BetVerdict, is_brief: bool = False) -> Words:
    if said.is_right:
        return graded("best", _("Bet"), _("It fits your ramp."))
    if is_brief:
        hands = ngettext("play %(num)s hand", "play %(num)s hands", said.hands or 0)
        amount = _("should be %(amount)s", amount=spoken(said.wanted))
        return graded("mistake", _("Bet"), hands if said.hands else amount)
    if said.hands:
        instead = _("At %(count)s, your ramp plays one hand.")
        if said.hands > 1:
            instead = _("At %(count)s, your ramp plays two hands.")
    elif said.wanted == CHIP:
        instead = _("At %(count)s, bet %(amount)s to follow your ramp.")
    elif said.wanted:
        instead = _("At %(count)s, your ramp bets %(amount)s.")
    else:
        instead = _("At %(count)s, your ramp sits out.")
    instead = instead.fill(count=as_count(said.working_count), amount=spoken(said.wanted))
    return graded("mistake", _("Bet"), instead)


def correctness(said: Verdict, standard: str) -> str:
    """Give "yes" or "no", or nothing for a move that is off the standard but worth as much."""
    return "yes" if said.is_right(standard) else "no" if said.is_wrong(standard) else ""


def headline(said: Verdict, standard: str, is_brief: bool = False) -> Words:
    """Grade a move in a few words. In brief, it has only the grade and any cost."""
    if said.kind == "unanswerable":
        return graded("", _("Ungraded"))
    loss = said.loss(standard)
    cost = _("%(doing)s cost %(cost)s.")
    if standard == "exact":
        style = said.grade or "best"
        grade, more = GRADES[style], cost if loss else _("%(doing)s was right.")
    elif said.is_right(standard):
        style, grade, more = "best", _("Right"), _IS_THE_MOVE[_authority(said, standard)]
    elif loss > 0:
        style, grade, more = "blunder", _("Wrong"), cost
    else:
        style, grade = "close", _OFF_THE[standard]
        more = _("%(doing)s gained %(cost)s.") if loss else _("%(doing)s cost nothing.")
    if is_brief:
        return graded(style, grade, _("cost %(amount)s", amount=in_chips(loss)) if loss > 0 else "")
    return graded(style, grade, more.fill(doing=doing(said.move), cost=chips(abs(loss))))


def verdict(said: Verdict, standard: str) -> Words:
    """A move's grade, and why if there is more to say."""
    why = _problem(said) or _index_play_at_stake(said, standard) or _why_so_graded(said, standard)
    return in_a_row([headline(said, standard), why or ""])


def hint_headline(said: Verdict, standard: str, is_brief: bool = False) -> Words:
    if said.kind == "unanswerable":
        return graded("", _("Hint"), _("No exact answer."))
    if is_brief:
        return graded("", _("Hint"), MOVE_NAMES[said.right_move(standard) or ""])
    right_move = _IS_THE_MOVE[_authority(said, standard)]
    return graded("", _("Hint"), right_move.fill(doing=doing(said.right_move(standard))))


def hint(said: Verdict, standard: str) -> Words:
    why = _problem(said) or _index_play_at_stake(said, standard) or _why_so_hinted(said, standard)
    return in_a_row([hint_headline(said, standard), why])


def _problem(said: Verdict) -> Words | None:
    return _PROBLEMS.get(said.problem or "")


def on_a_button(said: Verdict, move: str, standard: str) -> Words:
    """Say that a move is the right one, or what it costs beside the right one."""
    if move == said.right_move(standard):
        return _STARS[_authority(said, standard)]
    cost = said.cost_of(move, standard)
    if abs(cost) < SMALLEST_COST:
        return _("about as good")
    return (
        _("costs %(amount)s", amount=in_chips(abs(cost)))
        if cost > 0
        else _("gains %(amount)s", amount=in_chips(abs(cost)))
    )


def why_right(said: Verdict, move: str | None) -> Words:
    """Set a right move against the next best. Surrender often is that, and teaches nothing."""
    values = said.values or {}
    others = (other for other in values if other not in (said.best, "surrender"))
    return reason(said, move, max(others, key=values.__getitem__, default=None))


def reason(said: Verdict, best: str | None, move: str | None) -> Words:
    """Say why `best` is better than `move`."""
    if said.kind == "insurance":
        return _(
            "%(tens)s of the unseen cards are tens, and insurance needs more than a third.",
            tens=percent(said.tens or 0, 1),
        )
    worth, up = said.values or {}, up_card(said.up)
    if best == "surrender":
        return _why_surrender(worth, move or "")
    instead = order(best)
    if move == "surrender":
        played_on = worth[best or ""]
        why = (
            _("Played on, it wins %(share)s of the bet on average, so %(best)s.")
            if played_on > 0
            else _("Played on, it loses only %(share)s of the bet on average, so %(best)s.")
        )
        return why.fill(share=percent(abs(played_on), 1), best=instead)
    if _is_spoiled_by_a_blackjack(said, best, move):
        why = _LATE_BLACKJACK[move or ""]
        return why.fill(chance=percent(said.late_blackjack or 0), best=instead)
    if best and best in (said.free_moves or ()):
        return _FREE_MOVES[best]
    if best == "hit" and said.to_charlie:
        return _NEAR_A_CHARLIE[said.to_charlie].fill(safe=percent(1 - (said.bust_risk or 0)))
    if read_row(said.row).section.is_free:
        return _FREE_HAND["no-double" if move == "double" else best or ""].fill(best=instead)
    if "split" in (best, move):
        why = (
            _("Two fresh hands do better than one %(total)s against %(up)s, so split.")
            if best == "split"
            else _("One %(total)s is worth more than two fresh hands against %(up)s, so %(best)s.")
        )
        return why.fill(total=said.total, up=up, best=instead)
    if best == "double":
        return _(
            "One more card wins often enough against %(up)s to be worth a second bet, so double.",
            up=up,
        )
    if move == "double" and best == "hit":
        return (
            _("One card loses more often than it wins here, so just hit.")
            if worth["double"] < 0
            else _("Being free to draw again is worth more than a second bet, so just hit.")
        )
    return _hit_or_stand(said, best)


def _why_surrender(worth: Mapping[str, float], move: str) -> Words:
    """Set surrender against the best way to play on, unless these cards make that the better."""
    played_on = max(value for other, value in worth.items() if other != "surrender")
    half = percent(-worth["surrender"], 1)
    if played_on > worth["surrender"]:
        return capitalized(
            _(
                "%(doing)s loses %(loss)s of the bet on average; surrendering loses %(half)s.",
                doing=doing(move),
                loss=percent(-worth[move], 1),
                half=half,
            )
        )
    return _(
        "Played on at its best, it loses %(loss)s of the bet on average; surrendering loses "
        "%(half)s.",
        loss=percent(-played_on, 1),
        half=half,
    )


def _is_spoiled_by_a_blackjack(said: Verdict, best: str | None, move: str | None) -> bool:
    """Say whether a second bet would pay, but for the blackjack that takes it too."""
    worth, chance = said.values or {}, said.late_blackjack
    if not (chance and best and move in ("double", "split")) or move in (said.free_moves or ()):
        return False
    return worth[best] - chance < worth[move] < worth[best]


def _hit_or_stand(said: Verdict, best: str | None) -> Words:
    risk, dealer_busts = said.bust_risk or 0, said.dealer_busts or 0
    needs_a_bust, is_weak = said.total < DEALER_STANDS_ON, dealer_busts >= WEAK_DEALER_BUSTS
    if best == "hit" and not risk:
        why = _("No card can bust this hand, and many improve it, so hit.")
    elif best == "hit":
        why = (
            _("Against %(up)s the dealer busts only %(busts)s of the time, so hit.")
            if needs_a_bust and not is_weak
            else _("A card busts you only %(risk)s of the time, so hit.")
        )
    elif risk:
        why = (
            _(
                "Showing %(up)s, the dealer busts %(busts)s of the time, so stand and leave the "
                "risk to them."
            )
            if needs_a_bust and is_weak
            else _("A card busts you %(risk)s of the time, so stand.")
        )
    else:
        why = (
            _("Another card does soft %(total)s more harm than good against %(up)s, so stand.")
            if said.soft
            else _("Another card does %(total)s more harm than good against %(up)s, so stand.")
        )
    up, busts = up_card(said.up), percent(dealer_busts)
    return why.fill(total=said.total, up=up, risk=percent(risk), busts=busts)


def _authority(said: Verdict, standard: str) -> str:
    if standard == "exact":
        return "exact"
    return "chart" if said.right_move(standard) == said.chart else "index"


def _index_play_at_stake(said: Verdict, standard: str) -> Words | None:
    """Name the index play, if the count has a say in what is right or in what was done."""
    play = said.index_play
    if standard != "index" or play is None:
        return None
    count, system = said.true_count or 0, said.counted_by
    is_one_of_its_moves = said.move in (None, play.move, play.instead)
    is_near = abs(count - play.from_count) < NEAR_AN_INDEX * system.level
    is_in_doubt = is_near or said.move not in (None, said.by_index)
    if said.by_index != said.chart or (is_one_of_its_moves and is_in_doubt):
        return _(
            "%(play)s; by %(system)s it is %(count)s.",
            play=index_play(play),
            system=system.title,
            count=as_count(count),
        )
    return None


def _why_so_graded(said: Verdict, standard: str) -> Words | None:
    is_the_charts = said.move == said.chart
    if not said.is_wrong(standard):
        why = (
            _("The chart says %(chart)s, but with the cards that are out, this is better.")
            if said.loss("chart")
            else _("The chart says %(chart)s, but with the cards that are out, this is as good.")
        )
        return None if is_the_charts else why.fill(chart=order(said.chart))
    if is_the_charts and said.kind == "play":
        return _(
            "It is the chart's move, but these exact cards favour %(doing)s.",
            doing=doing(said.best),
        )
    return reason(said, said.right_move(standard), said.move)


def _why_so_hinted(said: Verdict, standard: str) -> Words:
    if said.best == said.chart:
        return why_right(said, said.best)
    if standard == "exact":
        return _(
            "The chart says %(chart)s, but the cards gone make %(doing)s better.",
            chart=order(said.chart),
            doing=doing(said.best),
        )
    gain = chips(-said.cost_of(said.best, standard))
    return _(
        "With these exact cards out, %(doing)s would gain %(gain)s.",
        doing=doing(said.best),
        gain=gain,
    )
