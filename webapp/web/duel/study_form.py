"""Any position of a duel, as a form and as an address."""

from functools import partial
from itertools import combinations
from typing import Any

from flask import url_for

from webapp.coach.duel.odds import ACE, TEN
from webapp.model import duel
from webapp.model.cards import Rank
from webapp.model.duel import FIRST, SECOND, Cards, Position
from webapp.model.errors import Refusal, Unreadable
from webapp.model.games.blackjack.hand import count
from webapp.model.money import CHIP, read_bet
from webapp.model.notation import Typed, rank_named
from webapp.model.reading.numbers import read_amount
from webapp.model.reading.table_talk import Total, read_hand, read_up_card
from webapp.model.reading.text import plain
from webapp.web.http.fields import FormErrors, about
from webapp.web.http.forms import ChoiceField, Form, TypedField
from webapp.words import _

SEATS = ("first", "second")
INSURED = {
    "none": (False, False),
    "first": (True, False),
    "second": (False, True),
    "both": (True, True),
}
MOST_LEAD = 2 * duel.BUY_IN // CHIP
MOST_CARDS = 22


def _read_rounds(typed: str) -> int:
    rounds = read_amount(typed, "3").value
    if rounds not in range(1, max(duel.ROUNDS) + 1):
        raise Refusal(_("A duel has 1 to %(most)s rounds left.", most=max(duel.ROUNDS)))
    return int(rounds)


def _read_lead(typed: str) -> int:
    lead = read_amount(typed, "-45", kinds=("money",)).value
    if abs(lead) > MOST_LEAD:
        raise Refusal(_("A lead is at most %(most)s either way.", most=MOST_LEAD))
    if lead % duel.STEP:
        raise Refusal(_("With bets in tens, a lead is a multiple of %(step)s.", step=duel.STEP))
    return int(lead)


def _read_bet(typed: str) -> int:
    duel.check_bet(bet := read_bet(typed))
    return bet // CHIP


def _read_cards(typed: str, fewest: int = 2) -> list[Typed]:
    if len(typed) > 20 * MOST_CARDS:
        raise Unreadable(_("That is more than a hand can hold."))
    only = rank_named(plain(typed)) if fewest == 1 else None
    hand: Total | list[Typed] = [(only, None)] if only else read_hand(typed)
    if isinstance(hand, Total):
        return [(Rank(pips), None) for pips in _cards_for(*hand)]
    if not fewest <= len(hand) <= MOST_CARDS:
        raise Unreadable(
            _("A hand has 2 to 22 cards, such as T 6, or is a total, such as soft 18.")
        )
    return hand


def _cards_for(total: int, is_soft: bool) -> Cards:
    """Any will do, since only the total counts. They are a pair only if nothing else is."""
    if total == 21:
        return (ACE, 4, 6) if is_soft else (TEN, 5, 6)
    high = ACE if is_soft else min(total - 2, TEN)
    return high, total - (11 if is_soft else high)


class StudyForm(Form):
    rounds = TypedField(_read_rounds, default=1)
    lead = TypedField(_read_lead, default=0)
    first_bet = TypedField(_read_bet)
    second_bet = TypedField(_read_bet)
    first = TypedField(_read_cards)
    second = TypedField(_read_cards)
    up = TypedField(read_up_card)
    turn = ChoiceField(SEATS, default=SEATS[FIRST])
    first_split = TypedField(partial(_read_cards, fewest=1))
    second_split = TypedField(partial(_read_cards, fewest=1))
    first_ended = ChoiceField(("stand", "double", "surrender"), default="stand")
    insured = ChoiceField(INSURED, default="none")
    asked = ChoiceField(("move", "insurance"), default="move")

    @property
    def is_unusual(self) -> bool:
        """Whether it says anything of a double, a split or insurance."""
        rare = self.first_split, self.second_split, self.first_ended, self.insured, self.asked
        return any(field.data != field.default or field.errors for field in rare)

    def hands(self, seat: str) -> list[list[Typed]]:
        return [hand for name in (seat, f"{seat}_split") if (hand := self[name].data)]

    def position(self) -> Position:
        self.problems().check()
        opening = Position(self.rounds.data, self.lead.data)
        if not (self.hands("first") or self.hands("second") or self.up.data):
            if self.second_bet.data:
                self._require("first_bet", "second_bet", "first", "second", "up")
            return opening.after_bets(*filter(None, [self.first_bet.data]))
        self._require("first_bet", "second_bet", "first", "second", "up")
        position = opening._replace(
            bets=(self.first_bet.data, self.second_bet.data),
            turn=SEATS.index(self.turn.data),
            up=self.up.data[0].pips,
            hands=tuple(
                tuple(tuple(rank.pips for rank, __ in hand) for hand in self.hands(seat))
                for seat in SEATS
            ),
            first_ended="" if self.first_ended.data == "stand" else self.first_ended.data,
            insured=INSURED[self.insured.data],
            is_insuring=self.asked.data == "insurance",
        )
        _check(position)
        return position

    def _require(self, *names: str) -> None:
        said = _("A move needs both bets, both hands and the up card.")
        FormErrors({name: said for name in names if not self[name].data}).check()


def address_of(position: Position, played: str = "") -> str:
    return url_for("duel.study", **fields_of(position), played=played or None)


def fields_of(position: Position) -> dict[str, Any]:
    fields: dict[str, object] = {"rounds": position.rounds, "lead": position.lead}
    fields |= {f"{seat}_bet": bet for seat, bet in zip(SEATS, position.bets, strict=False)}
    for seat, hands in zip(SEATS, position.hands, strict=False):
        fields |= zip((seat, f"{seat}_split"), map(spelled_pips, hands), strict=False)
    if position.hands:
        insured = next(name for name, both in INSURED.items() if both == position.insured)
        fields |= {"up": spelled_pips((position.up,)), "turn": SEATS[position.turn]}
        fields |= {
            "first_ended": position.first_ended,
            "insured": any(position.insured) and insured,
        }
        fields |= {"asked": position.is_insuring and "insurance"}
    return {name: value for name, value in fields.items() if value or name == "lead"}


def spelled_pips(cards: Cards) -> str:
    return " ".join({ACE: "A", TEN: "T"}.get(pips, str(pips)) for pips in cards)


def _check(position: Position) -> None:
    """Refuse what no round can come to."""
    with about("up"):
        if position.up != ACE and (position.is_insuring or any(position.insured)):
            raise Refusal(_("Insurance is offered only against an ace."))
    if position.is_insuring and any(position.insured[position.turn :]):
        raise Refusal(_("A seat that has yet to answer cannot be insured."))
    has_first_played = position.turn == SECOND and not position.is_insuring
    if position.first_ended and not (has_first_played and len(position.hands[FIRST]) == 1):
        raise Refusal(_("The first has doubled or surrendered only with one hand, after its turn."))
    for seat, hands in enumerate(position.hands):
        with about(SEATS[seat]):
            _check_hands(position, seat, hands)


def _could_be_drawn(hand: Cards) -> bool:
    """People type cards in any order, so any of them may have come last."""
    return any(count(before)[0] < 21 for before in combinations(hand, len(hand) - 1))


def _check_hands(position: Position, seat: int, hands: tuple[Cards, ...]) -> None:
    if not all(map(_could_be_drawn, hands)):
        raise Refusal(_("A hand takes no card once it has 21 or more."))
    if len({hand[0] for hand in hands}) > 1:
        raise Refusal(_("The two hands of a split begin with the same card."))
    if position.is_insuring or seat > position.turn:
        if list(map(len, hands)) != [2]:
            raise Refusal(_("This seat has not played yet, so it has just two cards."))
    elif seat < position.turn:
        if len(hands[-1]) < 2:
            raise Refusal(_("This seat has played, so each of its hands has two cards or more."))
    elif count(position.in_play)[0] >= 21:
        raise Refusal(_("A hand of 21 or more has no move to make."))
    elif hands[1:] and hands[0][0] == ACE:
        raise Refusal(_("Split aces get one card each, and have no move to make."))
