"""A lesson's round or multiple-choice question, on a table."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.coach.chart.rows import ROWS
from webapp.coach.verdict import Verdict
from webapp.model.games.blackjack.rules import DEALER_STANDS_ON, Rules
from webapp.model.games.blackjack.visible import BlackjackView
from webapp.training.lessons import figures
from webapp.training.lessons.curriculum import RULES, MultipleChoice, Round
from webapp.training.lessons.lesson import LEARNER, Bookmark, hand_of
from webapp.web.coach import messages as coach_says
from webapp.web.coach.presenter import Remark
from webapp.web.rendering.figures import percent
from webapp.web.rendering.sentences import graded, in_a_row, with_dots
from webapp.web.table.games import blackjack, blackjack_rules, blackjack_seats, blackjack_status
from webapp.web.table.screen import Button, HandShown, Passage, SeatShown, TableScreen, classes
from webapp.web.training.presenter import NEXT, move_buttons, study_table, why_not
from webapp.words import Words, _, ngettext

PLAYED_BY_SIGNAL = "casino"  # the lesson whose buttons are pictures
_QUESTIONS = {
    "total": _("What is this hand worth?"),
    "dealer": _("You have stood. What does the dealer do?"),
    "outcome": _("You have stood, and the dealer is done. How does it end?"),
    "table": _("Two tables have a seat free. Which is cheaper to play?"),
}
_TOTALS = {
    "soft": _("It is %(total)s: the ace counts 11, since that fits."),
    "hard-ace": _("It is %(total)s: the ace counts 1, since 11 would bust."),
    "court": _("It is %(total)s: a jack, queen or king counts 10."),
}
_DEALERS_MOVES = {
    "draws": _(
        "The dealer has %(dealer)s and must draw, as always below %(limit)s. Your %(total)s makes "
        "no difference."
    ),
    "stands": _(
        "The dealer has %(dealer)s and must stand, as always from %(limit)s. Your %(total)s makes "
        "no difference."
    ),
}
_OUTCOMES = {
    "bust": _("The dealer busts with %(dealer)s, so any hand that is still in wins."),
    "compared": _("You have %(total)s and the dealer has %(dealer)s."),
    "push": _(
        "You have %(total)s and the dealer has %(dealer)s. A tie is a push, and you keep your bet."
    ),
}
_OPTIONS = {
    "draws": _("Draws"),
    "stands": _("Stands"),
    "win": _("You win"),
    "push": _("Push"),
    "lose": _("You lose"),
}


class RoundFelt(NamedTuple):
    dealer: blackjack.Dealer
    remark: Remark | None  # without one, the lesson's own text speaks
    cue: str  # the name of that text's macro
    moves_made: int | None  # what the macro is given, until the round is over
    decision: Verdict | None  # the open one, if the chart has its row
    has_signals: bool


class Placard(NamedTuple):
    headline: Words
    small_print: Words


class ChoiceFelt(NamedTuple):
    id: str
    dealer: Sequence[str]
    placards: Sequence[Placard]
    remark: Remark
    options: Sequence[Button]


def present_round(
    bookmark: Bookmark, page: Round, view: BlackjackView, action: str, step: str
) -> TableScreen:
    box, is_over = view["seats"][0], view["phase"] == "over"
    is_by_signal, is_playing = bookmark.slug == PLAYED_BY_SIGNAL, view["phase"] == "play"
    kind = classes("lesson", between=is_over, signalling=is_by_signal)
    seat = SeatShown(
        number=1,
        hands=tuple(blackjack_seats.hands_of(box, view["hand"], RULES)),
        classes=classes("seat", split=len(box["hands"]) > 1),
        net=box.get("net"),
        stakes=blackjack_seats.stakes_of(box),
    )
    moves = move_buttons(bookmark.legal_moves, is_even_money=box["hands"][0]["blackjack"])
    return study_table(action, step, kind)._replace(
        status=blackjack_status.status(view, [LEARNER], RULES),
        seats=[seat],
        buttons=[NEXT] if is_over else moves,
        status_classes="status late",
        finished=step if is_over else "",
        felt=RoundFelt(
            dealer=blackjack.dealer(view, RULES),
            remark=_remark_on_round(bookmark, page),
            cue=f"{page.cue}_end" if is_over else page.cue,
            moves_made=None if is_over else len(bookmark.moves),
            decision=bookmark.hint if is_playing and bookmark.hint.row in ROWS else None,
            has_signals=is_by_signal and is_playing,
        ),
    )


def present_choice(bookmark: Bookmark, page: MultipleChoice, action: str, step: str) -> TableScreen:
    hands = {
        _("You have %(cards)s."): page.hand.split(),
        _("The dealer has %(cards)s."): page.dealer.split(),
    }
    heard = [
        has.fill(cards=blackjack_status.spelled(cards)) for has, cards in hands.items() if cards
    ]
    options = [
        Button(option, _option_label(page, option), str(number), id=f"option-{number}")
        for number, option in enumerate(page.options, 1)
    ]
    return study_table(action, step, "lesson quiz between")._replace(
        status=[Passage(sentence, "heard") for sentence in heard],
        seats=[SeatShown(1, (HandShown(tuple(page.hand.split()), _("You")),))] if page.hand else [],
        buttons=[NEXT] if bookmark.moves else [],
        felt=ChoiceFelt(
            id=page.name.replace(" ", ""),
            dealer=page.dealer.split(),
            placards=[] if page.hand else [_placard(Rules.parse(each)) for each in page.options],
            remark=_remark_on_choice(bookmark, page),
            options=[] if bookmark.moves else options,
        ),
    )


def _remark_on_round(bookmark: Bookmark, page: Round) -> Remark | None:
    if page.cue and not bookmark.wrong:
        return None
    said = bookmark.verdict
    if said is None:
        return Remark(graded("asking", _("Check"), _("You choose this move.")))
    if bookmark.wrong:
        return Remark(
            (
                graded("blunder", _("Not that"), why_not(said))
                if page.cue
                else graded(
                    "blunder",
                    _("Not that"),
                    _("%(why)s This hand will come back.", why=why_not(said)),
                )
            ),
            "no",
        )
    return Remark(graded("best", _("Right"), coach_says.why_right(said, said.move)), "yes")


def _remark_on_choice(bookmark: Bookmark, page: MultipleChoice) -> Remark:
    if bookmark.wrong:
        return Remark(
            graded(
                "blunder",
                _("Not that"),
                _("%(why)s This one will come back.", why=_because(bookmark, page)),
            ),
            "no",
        )
    if bookmark.moves:
        return Remark(graded("best", _("Right"), _because(bookmark, page)), "yes")
    return Remark(graded("asking", _("Check"), _QUESTIONS[page.about]))


def _because(bookmark: Bookmark, page: MultipleChoice) -> Words:
    hand, dealer, answer = hand_of(page.hand), hand_of(page.dealer), bookmark.right_move
    match page.about:
        case "total":
            kind = "soft" if hand.is_soft else "hard-ace" if "A" in page.hand else "court"
            return _TOTALS[kind].fill(total=hand.total)
        case "dealer":
            total = _("soft %(total)s", total=dealer.total) if dealer.is_soft else dealer.total
            return _DEALERS_MOVES[answer or ""].fill(
                dealer=total, limit=DEALER_STANDS_ON, total=hand.total
            )
        case "outcome":
            kind = "bust" if dealer.is_bust else "push" if answer == "push" else "compared"
            return _OUTCOMES[kind].fill(total=hand.total, dealer=dealer.total)
        case "table":
            return in_a_row(map(_house_edge, map(Rules.parse, page.options)))


def _house_edge(rules: Rules) -> Words:
    return _(
        "With %(table)s, the house keeps %(edge)s.",
        table=_table_sign(rules),
        edge=percent(figures.edge(rules), 2),
    )


def _table_sign(rules: Rules) -> Words:
    return ngettext(
        "%(num)s deck, blackjack pays %(odds)s",
        "%(num)s decks, blackjack pays %(odds)s",
        rules.decks,
        odds=blackjack_rules.odds(rules),
    )


def _placard(rules: Rules) -> Placard:
    small_print = [blackjack_rules.soft_17(rules), blackjack_rules.surrender(rules)]
    return Placard(_table_sign(rules), with_dots(small_print))


def _option_label(page: MultipleChoice, option: str) -> Words:
    if page.about == "table":
        return _table_sign(Rules.parse(option))
    return option if page.about == "total" else _OPTIONS[option]
