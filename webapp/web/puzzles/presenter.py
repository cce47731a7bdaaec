"""A puzzle on the table's felt."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast
from urllib.parse import urlencode

from markupsafe import Markup

from webapp.coach.chart.cells import row_at
from webapp.model import duel
from webapp.model.cards import CARDS
from webapp.model.games.blackjack.hand import Hand, count
from webapp.model.games.blackjack.rules import Rules
from webapp.model.money import CHIP
from webapp.training.puzzles.puzzle import Puzzle
from webapp.web.duel.study_form import fields_of, spelled_pips
from webapp.web.rendering.sentences import in_a_row, whose_move, with_dots
from webapp.web.table.games import blackjack_rules
from webapp.web.table.games.blackjack import Dealer
from webapp.web.table.games.blackjack_status import spelled, total_in_words
from webapp.web.table.screen import (
    BetField,
    Button,
    Field,
    HandShown,
    Passage,
    SeatShown,
    Stakes,
    TableScreen,
)
from webapp.web.training.presenter import NEXT, move_buttons, study_table
from webapp.words import Words, _, pgettext


class PuzzleFelt(NamedTuple):
    marks: Mapping[str, str]  # for programs
    dealer: Dealer | None
    seen: Sequence[str]
    offered: Sequence[int]  # bets
    small_print: Words


def asked(puzzle: Puzzle, action: str, step: str, bet: Field | None = None) -> TableScreen:
    """`bet` has what was typed, if that was refused."""
    table = _laid_out(puzzle, study_table(action, step, "puzzle"), _marks(puzzle))
    if puzzle.hand:
        status = [*table.status, Passage(whose_move(None))]
        return table._replace(status=status, buttons=move_buttons(puzzle.choices))
    field = BetField(bet or Field("bet-1", ""), _("you"), 0, duel.BETS[-1], False, False)
    return table._replace(
        status=[*table.status, Passage(_("<b>Your bet</b>, from 10 to 100 in tens."))],
        seats=[*table.seats, SeatShown(1, (), "seat seat-1", bet_field=field)],
        buttons=[Button("bet", pgettext("button", "Bet"), "Enter", id="do-deal")],
        felt=cast(PuzzleFelt, table.felt)._replace(offered=duel.BETS),
    )


def answered(puzzle: Puzzle, action: str, step: str) -> TableScreen:
    """It stays on the felt while it is explained."""
    table = study_table(action, step, "puzzle correcting")
    return _laid_out(puzzle, table, {})._replace(buttons=[NEXT])


def calculator_fields(puzzle: Puzzle) -> dict[str, str]:
    cards = {"hand": puzzle.hand, "up": (puzzle.up,), "seen": puzzle.seen}
    return {
        name: spelled_pips(tuple(CARDS[c].pips for c in codes)) for name, codes in cards.items()
    }


def setting(puzzle: Puzzle) -> Words:
    """All that decides it, but for the cards."""
    if not puzzle.score:
        return blackjack_rules.differing(Rules.parse(puzzle.rules))
    position = puzzle.position
    lead, (theirs, *__) = position.own_lead, position.bets or (0,)
    standing = (
        _("The last round of a duel. You are <b>%(lead)s ahead</b>.")
        if lead > 0
        else _("The last round of a duel. You are <b>%(lead)s behind</b>.")
        if lead
        else _("The last round of a duel. You are <b>level</b>.")
    )
    other = _("The other has bet <b>%(bet)s</b>.") if theirs else _("The other will bet after you.")
    if puzzle.hand:
        other = _(
            "You bet %(own)s. The other bet %(bet)s, and stood on %(total)s.",
            own=position.bets[1],
            total=count(position.hands[0][0])[0],
        )
    return in_a_row([standing.fill(lead=abs(lead)), other.fill(bet=theirs)])


def _laid_out(puzzle: Puzzle, table: TableScreen, marks: Mapping[str, str]) -> TableScreen:
    status = [Passage(Markup("<span class='setting'>%s</span>") % (setting(puzzle),))]
    seats = [_seat(1, puzzle.hand, _("You"))] if puzzle.hand else []
    if puzzle.hand:
        heard = _("You have %(cards)s against the dealer's %(up)s.")
        status.append(
            Passage(heard.fill(cards=spelled(puzzle.hand), up=spelled([puzzle.up])), "heard")
        )
    if puzzle.hand and puzzle.score:
        seats = [
            seat._replace(stakes=Stakes(bet * CHIP, 1, bet * CHIP, 0))
            for seat, bet in zip(
                [_seat(2, puzzle.seen, _("Other")), *seats], puzzle.score[1:], strict=True
            )
        ]
    rules = duel.RULES if puzzle.score else Rules.parse(puzzle.rules)
    felt = PuzzleFelt(
        marks=marks,
        dealer=Dealer((puzzle.up,), _("Dealer")) if puzzle.up else None,
        seen=() if puzzle.score else sorted(puzzle.seen, key=lambda code: CARDS[code].pips),
        offered=(),
        small_print=blackjack_rules.all_rules(rules),
    )
    return table._replace(status=status, seats=seats, felt=felt)


def _seat(number: int, cards: tuple[str, ...], who: Words) -> SeatShown:
    hand = Hand(tuple(CARDS[code] for code in cards))
    label = with_dots([who, total_in_words(hand.total, hand.is_soft, False)])
    return SeatShown(number, (HandShown(cards, label, total=hand.total),))


def _marks(puzzle: Puzzle) -> dict[str, str]:
    if puzzle.score:
        return {"puzzle": puzzle.kind, "position": urlencode(fields_of(puzzle.position))}
    marks = {
        "puzzle": puzzle.kind,
        "rules": puzzle.rules,
        "question": "",
        "row": row_at(puzzle.spot),
    }
    return marks | calculator_fields(puzzle)
