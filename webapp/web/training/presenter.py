"""This presenter puts a quiz's question on a table, and says why an answer was wrong."""

from collections.abc import Collection
from typing import NamedTuple

from webapp.coach.counting.plays import INSURANCE
from webapp.coach.verdict import Verdict
from webapp.model.cards import CARDS
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.hand import Hand
from webapp.model.games.blackjack.rules import Rules
from webapp.training.questions import Answered, Question, Quiz
from webapp.web.coach import messages as coach_says
from webapp.web.rendering.messages import Blank, Catalogue, Message, common, joined
from webapp.web.rendering.wording import as_count, percent
from webapp.web.table.games.blackjack import KEYS, Dealer, move_label
from webapp.web.table.games.blackjack_status import spelled
from webapp.web.table.screen import Button, HandShown, Passage, SeatShown, TableScreen, classes

say, blackjack_says = Catalogue("training"), Catalogue(INFO.slug)
NEXT = Button("next", say("move.next"), "Enter")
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
        insure = blackjack_says("move.even-money" if is_even_money else "move.insure")
        decline = blackjack_says("move.decline")
        return [Button("insure", insure, "I"), Button("decline", decline, "N")]
    return [Button(move, move_label(move, free), key, move in legal) for move, key in KEYS.items()]


def open_question(table: TableScreen, quiz: Quiz, shows_total: bool = True) -> TableScreen:
    question, number = quiz.question, len(quiz.answers) + 1
    heard = say(
        "question" if shows_total else "question.no-total",
        number=number,
        total=_total(question),
        cards=spelled(question.hand),
        up=spelled([question.up_card]),
    )
    status = [Passage(heard, "heard")]
    if question.play:
        system = question.play.counted_by
        count = say("count", kind=system.goes_by, count=_count(question))
        status.append(Passage(count))
    if question.section.is_free:
        status.append(Passage(say("free-hand")))
    if charlie := quiz.rules.charlie:
        status.append(Passage(say("charlie", cards=charlie)))
    prompt = say("insurance") if question.row == INSURANCE else common.about(None, "turn")
    return table._replace(
        status=[*status, Passage(prompt)],
        seats=[_seat(question, shows_total)],
        buttons=move_buttons(quiz.legal_moves, free=quiz.free_moves),
        felt=QuestionFelt(_dealer(question), question, number, True, quiz.rules),
    )


def corrected_question(table: TableScreen, quiz: Quiz) -> TableScreen:
    """Leave the last question on the table while its wrong answer is explained."""
    question, move, _ = quiz.answered[-1]
    return table._replace(
        status=[Passage(say("chose", move=coach_says.order(move)))],
        seats=[_seat(question, shows_total=True)],
        buttons=[NEXT],
        felt=QuestionFelt(_dealer(question), question, len(quiz.answers), False, quiz.rules),
    )


def situation(question: Question) -> Message:
    """Describe a question, as in "hard 16 in 3 cards against a 10 at +1"."""
    cards = len(question.hand)  # a row that is near a Charlie says this itself
    key = "situation.long" if cards > 2 and not question.section.cards else "situation"
    if question.row == INSURANCE:
        said = say("situation.insurance")
    else:
        hand, up = coach_says.row(question.row), coach_says.up_card(question.up)
        said = say(key, hand=hand, cards=cards, up=up)
    return say("at-count", situation=said, count=_count(question)) if question.play else said


def verdict(answered: Answered) -> Blank:
    question = answered.question
    asked, answer = situation(question), coach_says.order(question.answer)
    if answered.is_right:
        return say("right", situation=asked, answer=answer)
    if play := question.play:
        instead = coach_says.order(play.instead)
        why: Blank = say("index-rule", play=coach_says.index_play(play), instead=instead)
    else:
        why = why_not(answered.verdict)
    return say("wrong", situation=asked, answer=answer, why=why)


def confirmation(answered: Answered) -> Message:
    """Confirm a right answer, once the next question is already on the table."""
    answer = coach_says.order(answered.move)
    return say("that-was", situation=situation(answered.question), answer=answer)


def why_not(said: Verdict) -> Blank:
    share = said.loss("chart") / said.bet
    key = "costs" if share >= SMALLEST_SHARE else "costs.tiny"
    cost = say(key, doing=coach_says.doing(said.move), share=percent(share, 1))
    return joined([coach_says.reason(said, said.chart, said.move), cost], "space")


def _count(question: Question) -> str:
    count = question.true_count or 0
    return as_count(count, places=1 if count % 1 else 0)


def _hand(question: Question) -> Hand:
    return Hand(tuple(CARDS[code] for code in question.hand))


def _total(question: Question) -> Message:
    hand = _hand(question)
    return blackjack_says("total.soft" if hand.is_soft else "total.hard", total=hand.total)


def _dealer(question: Question) -> Dealer:
    return Dealer((question.up_card,), blackjack_says("dealer"))


def _seat(question: Question, shows_total: bool) -> SeatShown:
    label = _total(question) if shows_total else say("you")
    return SeatShown(1, (HandShown(question.hand, label, total=_hand(question).total),))
