"""A quiz's question on a table, and why an answer was wrong."""

from collections.abc import Collection
from typing import NamedTuple

from markupsafe import Markup

from webapp.coach.counting.plays import INSURANCE
from webapp.coach.verdict import Verdict
from webapp.model.cards import CARDS
from webapp.model.games.blackjack.hand import Hand
from webapp.model.games.blackjack.rules import Rules
from webapp.training.questions import Answered, Question, Quiz
from webapp.web.coach import messages as coach_says
from webapp.web.rendering.figures import as_count, percent
from webapp.web.rendering.sentences import capitalized, graded, in_a_row, whose_move
from webapp.web.table.games.blackjack import KEYS, Dealer, move_label
from webapp.web.table.games.blackjack_status import spelled
from webapp.web.table.screen import Button, HandShown, Passage, SeatShown, TableScreen, classes
from webapp.words import Words, _

NEXT = Button("next", _("Next"), "Enter")
SMALLEST_SHARE = 0.0005  # of a bet; anything less would be shown as 0.0%


class QuestionFelt(NamedTuple):
    dealer: Dealer
    question: Question
    number: int
    is_open: bool
    rules: Rules


def study_table(action: str, step: str, kind: str = "") -> TableScreen:
    """Begin the screen of a lesson, a quiz or a drill. `kind` has its own CSS classes."""
    return TableScreen(
        classes=classes("table study of-1", kind), action=action, step=step, turn=step
    )


def move_buttons(
    legal: Collection[str], is_even_money: bool = False, free: Collection[str] = ()
) -> list[Button]:
    if "insure" in legal:
        insure = _("Even money") if is_even_money else _("Insure")
        decline = _("No thanks")
        return [Button("insure", insure, "I"), Button("decline", decline, "N")]
    return [Button(move, move_label(move, free), key, move in legal) for move, key in KEYS.items()]


def open_question(table: TableScreen, quiz: Quiz, shows_total: bool = True) -> TableScreen:
    question, number = quiz.question, len(quiz.answers) + 1
    heard = (
        _("Question %(number)s. %(total)s (%(cards)s) against the dealer's %(up)s.")
        if shows_total
        else _("Question %(number)s. You have (%(cards)s) against the dealer's %(up)s.")
    ).fill(
        number=number,
        total=_total(question),
        cards=spelled(question.hand),
        up=spelled([question.up_card]),
    )
    status = [Passage(heard, "heard")]
    if question.play:
        system = question.play.counted_by
        count = Markup("<span class='true-count'>%s <b>%s</b></span>")
        status.append(Passage(count % (capitalized(system.goes_by), _count(question))))
    if question.section.is_free:
        status.append(Passage(_("This is a free hand.")))
    if charlie := quiz.rules.charlie:
        status.append(Passage(_("%(cards)s cards win.", cards=charlie)))
    prompt = _("<b>Insurance?</b>") if question.row == INSURANCE else whose_move(None)
    return table._replace(
        status=[*status, Passage(prompt)],
        seats=[_seat(question, shows_total)],
        buttons=move_buttons(quiz.legal_moves, free=quiz.free_moves),
        felt=QuestionFelt(_dealer(question), question, number, True, quiz.rules),
    )


def corrected_question(table: TableScreen, quiz: Quiz) -> TableScreen:
    """Leave the last question on the table while its wrong answer is explained."""
    question, move, __ = quiz.answered[-1]
    return table._replace(
        status=[Passage(_("You chose to %(move)s.", move=coach_says.order(move)))],
        seats=[_seat(question, shows_total=True)],
        buttons=[NEXT],
        felt=QuestionFelt(_dealer(question), question, len(quiz.answers), False, quiz.rules),
    )


def situation(question: Question) -> Words:
    """Describe a question, as in "hard 16 in 3 cards against a 10 at +1"."""
    cards = len(question.hand)  # a row that is near a Charlie says this itself
    against = (
        _("%(hand)s in %(cards)s cards against %(up)s")
        if cards > 2 and not question.section.cards
        else _("%(hand)s against %(up)s")
    )
    if question.row == INSURANCE:
        said = _("insurance")
    else:
        hand, up = coach_says.row(question.row), coach_says.up_card(question.up)
        said = against.fill(hand=hand, cards=cards, up=up)
    return (
        _("%(situation)s at %(count)s", situation=said, count=_count(question))
        if question.play
        else said
    )


def verdict(answered: Answered) -> Words:
    question = answered.question
    asked, answer = situation(question), coach_says.order(question.answer)
    if answered.is_right:
        return graded(
            "best", _("Right"), _("%(situation)s: %(answer)s.", situation=asked, answer=answer)
        )
    if play := question.play:
        instead = coach_says.order(play.instead)
        why: Words = _(
            "%(play)s; below that, %(instead)s.", play=coach_says.index_play(play), instead=instead
        )
    else:
        why = why_not(answered.verdict)
    return graded(
        "blunder",
        _("Wrong"),
        _("<b>%(situation)s: %(answer)s.</b> %(why)s", situation=asked, answer=answer, why=why),
    )


def confirmation(answered: Answered) -> Words:
    """Confirm a right answer, once the next question is already on the table."""
    answer = coach_says.order(answered.move)
    return graded(
        "best",
        _("Right"),
        _(
            "That was %(situation)s: %(answer)s.",
            situation=situation(answered.question),
            answer=answer,
        ),
    )


def why_not(said: Verdict) -> Words:
    share = said.loss("chart") / said.bet
    cost = (
        _("%(doing)s costs %(share)s of the bet.")
        if share >= SMALLEST_SHARE
        else _("%(doing)s costs under 0.1%% of the bet.")
    )
    cost = cost.fill(doing=coach_says.doing(said.move), share=percent(share, 1))
    return in_a_row([coach_says.reason(said, said.chart, said.move), capitalized(cost)])


def _count(question: Question) -> str:
    count = question.true_count or 0
    return as_count(count, places=1 if count % 1 else 0)


def _hand(question: Question) -> Hand:
    return Hand(tuple(CARDS[code] for code in question.hand))


def _total(question: Question) -> Words:
    hand = _hand(question)
    return (
        _("Soft %(total)s", total=hand.total)
        if hand.is_soft
        else _("Hard %(total)s", total=hand.total)
    )


def _dealer(question: Question) -> Dealer:
    return Dealer((question.up_card,), _("Dealer"))


def _seat(question: Question, shows_total: bool) -> SeatShown:
    label = _total(question) if shows_total else _("You")
    return SeatShown(1, (HandShown(question.hand, label, total=_hand(question).total),))
