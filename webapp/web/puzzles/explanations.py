"""A puzzle's answer, its reason, and its values."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from flask import url_for

from webapp.coach.duel.review import judge
from webapp.coach.verdict import Verdict
from webapp.model.duel import Decision
from webapp.training.puzzles.puzzle import TENS, Puzzle, Solved, bust_risk
from webapp.web.coach import messages as coach_says
from webapp.web.coach.presenter import Bar, bars_of
from webapp.web.duel import messages as duel_says
from webapp.web.duel.study_form import address_of
from webapp.web.duel.study_presenter import Answer, answer
from webapp.web.puzzles.presenter import calculator_fields, setting
from webapp.web.rendering.figures import percent
from webapp.web.rendering.sentences import capitalized, graded, in_a_row
from webapp.words import Words, _

THEMES = {
    "hard": _("Hard totals"),
    "soft": _("Soft hands"),
    "pair": _("Pairs"),
    "long": _("Long soft hands"),
    "dealers-rule": _("The dealer's rules"),
    "players-rule": _("The player's rules"),
    "decks": _("One or two decks"),
    "own-cards": _("The cards in your hand"),
    "seen-cards": _("The cards on show"),
    "duel-move": _("Moves in a duel"),
    "duel-bet": _("Bets in a duel"),
}
_FEW_DECKS = _("With so few decks, the cards on the table change the odds of the next one.")
_RULES = {
    "soft17=hit": _(
        "A dealer who hits soft 17 is stronger with an ace, and busts more with a 2 to 6."
    ),
    "hole_card=none": _(
        "With no hole card, a dealer's blackjack takes your doubles and splits too."
    ),
    "dealer_22=pushes": _("When 22 pushes, waiting for the dealer to bust is worth less."),
    "das=no": _("With no double after a split, a split is worth less."),
    "charlie=5": _("When five cards win, each card that does not bust is worth more."),
    "decks=1": _FEW_DECKS,
    "decks=2": _FEW_DECKS,
}


class Explanation(NamedTuple):
    text: Words
    bars: tuple[Bar, ...]
    duel: Answer | None
    address: str


def headline(solved: Solved) -> Words:
    """It needs no values, so that a sprint can show it at once."""
    is_best = _("%(doing)s is best.")
    if solved.is_right:
        return graded("best", _("Right"), is_best.fill(doing=duel_says.doing(solved.answer)))
    better = is_best.fill(doing=capitalized(duel_says.doing(solved.puzzle.answers[0])))
    return graded("blunder", _("Wrong"), in_a_row([duel_says.did(solved.answer, None), better]))


def explain(solved: Solved) -> Explanation:
    puzzle, played = solved
    if puzzle.score:
        position = puzzle.position
        if solved.is_right:
            text = in_a_row([headline(solved), duel_says.why_best(position, played)])
        else:
            text = graded(
                "blunder", _("Wrong"), duel_says.story(judge(Decision(position, played)), None)
            )
        return Explanation(text, (), answer(position, played), address_of(position, played))
    said = solved.verdict
    fields: dict[str, Any] = calculator_fields(puzzle) | puzzle.spot.rules.query
    address = url_for("coach.calculator", **fields)
    why = _why(puzzle, said)
    return Explanation(in_a_row([headline(solved), why]), bars_of(said, "exact"), None, address)


def reviews(solved: Iterable[Solved]) -> list[tuple[Puzzle, Words, Explanation]]:
    return [(each.puzzle, setting(each.puzzle), explain(each)) for each in solved]


def _why(puzzle: Puzzle, said: Verdict) -> Words:
    if puzzle.kind == "chart" and said.move == said.best:
        return coach_says.why_right(said, said.best)
    if puzzle.kind == "chart":
        return coach_says.reason(said, said.best, said.move)
    if puzzle.is_by_the_chart:
        effect = _("That does not change the usual chart's move here.")
    else:
        effect = _("That changes the usual chart's move, which is to %(move)s.")
    return in_a_row([_cause(puzzle, said), effect.fill(move=coach_says.order(puzzle.usual))])


def _cause(puzzle: Puzzle, said: Verdict) -> Words:
    if puzzle.kind == "rule":
        return _RULES[puzzle.rules]
    if puzzle.theme == "own-cards":
        return _(
            "With these cards out of one deck, a hit busts %(risk)s of the time, where usually it "
            "is %(usual)s.",
            risk=percent(said.bust_risk or 0, 1),
            usual=percent(bust_risk(said.total), 1),
        )
    unseen = puzzle.spot.unseen
    share = unseen[-1] / sum(unseen)
    cause = (
        _("%(tens)s of the unseen cards are tens, not the usual %(usual)s, so draws run high.")
        if share > TENS
        else _(
            "Only %(tens)s of the unseen cards are tens, not the usual %(usual)s, so draws run low."
        )
    )
    return cause.fill(tens=percent(share), usual=percent(TENS))
