"""A duel: a match for two, with open bets. Its amounts are whole chips."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from webapp.model.cards import CARDS
from webapp.model.errors import Refusal
from webapp.model.game import replay
from webapp.model.games import blackjack
from webapp.model.games.blackjack.round import Round
from webapp.model.games.blackjack.rules import Rules
from webapp.model.money import CHIP, whole_chips
from webapp.model.receipt import RoundReceipt
from webapp.model.record import DEAL, Move, Record, Seat
from webapp.model.shoe import Shoe
from webapp.words import _

RULES = Rules.parse("das=no&split_hands=2")
ROUNDS = (5, 10)  # default first
BETS = range(10, 101, 10)
STEP = 5  # half the smallest bet, so every lead is a multiple of it
BUY_IN = 2500 * CHIP  # in hundredths. Ten rounds cannot take it all, even insured and doubled
FIRST, SECOND = 0, 1
Cards = tuple[int, ...]  # their pips


class Position(NamedTuple):
    """All that a chance depends on. Whatever comes in twos is in this round's order of play."""

    rounds: int  # left, with this one
    lead: int  # the first's, before this round
    bets: tuple[int, ...] = ()  # so far
    turn: int = FIRST
    up: int = 0  # from here on, once the cards are dealt
    hands: tuple[tuple[Cards, ...], ...] = ()  # a split's second has one card until it is reached
    first_ended: str = ""  # "double" or "surrender", if it did
    insured: tuple[bool, ...] = (False, False)
    is_insuring: bool = False

    @property
    def own_lead(self) -> int:
        return -self.lead if self.turn else self.lead

    @property
    def in_play(self) -> Cards:
        return [hand for hand in self.hands[self.turn] if hand[1:]][-1]

    def number(self, length: int) -> int:
        """The number of the seat to act, in a duel of this many rounds."""
        return (length - self.rounds + self.turn) % 2 + 1

    def lead_if(self, bet: int, own: int, theirs: int) -> int:
        """The bettor's, if each wins so many of its bets. An unknown bet is taken at its worst."""
        return min(self.own_lead + own * bet - theirs * other for other in self.bets or BETS)

    def after_bets(self, *bets: int) -> Position:
        return self._replace(bets=bets, turn=len(bets) % 2)

    def at_the_table(self, state: Round) -> Position:
        ended_by = state.boxes[FIRST].hands[0].ended_by
        return self._replace(
            bets=tuple(box.bet // CHIP for box in state.boxes),
            turn=state.seat,
            up=state.up,
            hands=tuple(
                tuple(tuple(card.pips for card in hand.cards) for hand in box.hands)
                for box in state.boxes
            ),
            first_ended=ended_by if ended_by in ("double", "surrender") else "",
            insured=tuple(bool(box.insurance) for box in state.boxes),
            is_insuring=state.phase == "insurance",
        )


class Decision(NamedTuple):
    position: Position
    choice: str  # a move, or a bet in digits
    is_forced: bool = False  # made for a seat that was out of time, or had left


@dataclass(frozen=True)
class Deal:
    """Enough to play a round again. It is stored and exported by field name."""

    bets: tuple[int, int]
    cards: tuple[str, ...]
    moves: tuple[str, ...]
    forced: tuple[int, ...] = ()  # which of its decisions were, counting from the first bet


@dataclass(frozen=True)
class Duel:
    level: int = 0  # of the computer, if it plays
    deals: tuple[Deal, ...] = ()


class Replayed(NamedTuple):
    decisions: list[Decision]
    nets: tuple[int, int]
    then: Position  # before the next round


def check_bet(hundredths: int) -> None:
    if hundredths not in (bet * CHIP for bet in BETS):
        said = _("A bet in a duel is %(least)s to %(most)s, in tens, not %(bet)s.")
        raise Refusal(said.fill(least=BETS[0], most=BETS[-1], bet=whole_chips(hundredths)))


def decisions(
    opening: Position,
    bets: Sequence[int],
    states: Sequence[Round],
    moves: Sequence[str],
    forced: Container[int],
) -> list[Decision]:
    """A round's decisions so far."""
    made = [(opening.after_bets(*bets[:turn]), str(bet)) for turn, bet in enumerate(bets)]
    made += zip(map(opening.at_the_table, states), moves, strict=False)
    return [Decision(*each, index in forced) for index, each in enumerate(made)]


@lru_cache(maxsize=1024)  # every page of a duel goes through its rounds so far
def replayed(opening: Position, deal: Deal) -> Replayed:
    seats = tuple(Seat("", chips=BUY_IN, bet=bet * CHIP) for bet in deal.bets)
    for seat in seats:
        check_bet(seat.bet)
    record = Record(seats, RULES.text, moves=(DEAL, *map(Move, deal.moves)))
    shoe = Shoe("", RULES.decks, stack=tuple(CARDS[code] for code in deal.cards))
    *states, last = replay(blackjack, record, shoe)
    if blackjack.legal_moves(last) or last.next_card != len(deal.cards):
        raise Refusal(_("a duel's cards and moves do not make a round"))
    first, second = (result.net // CHIP for result in blackjack.round_result(last).results)
    then = Position(opening.rounds - 1, second - first - opening.lead)
    return Replayed(
        decisions(opening, deal.bets, states, deal.moves, deal.forced), (first, second), then
    )


def rounds_of(duel: Duel, length: int) -> list[Replayed]:
    rounds: list[Replayed] = []
    for deal in duel.deals:
        rounds.append(replayed(rounds[-1].then if rounds else Position(length, 0), deal))
    return rounds


def deal_in(receipt: RoundReceipt, forced_bets: tuple[int, ...] = ()) -> Deal:
    (first, second), moves = receipt["seats"], receipt["moves"][1:]
    return Deal(
        bets=(first["bet"] // CHIP, second["bet"] // CHIP),
        cards=tuple(receipt["cards"]),
        moves=tuple(made["move"] for made in moves),
        forced=(*forced_bets, *(n for n, made in enumerate(moves, 2) if made.get("forced"))),
    )


def decisions_in(receipt: RoundReceipt) -> list[Decision]:
    first, second = (seat["chips"] // CHIP for seat in receipt["seats"])
    return replayed(Position(receipt["duel"], first - second), deal_in(receipt)).decisions
