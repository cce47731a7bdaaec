"""A spot is a decision as the coach sees it, made from a table's view or from typed cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.cards import Card, Rank, Suit
from webapp.model.errors import Refusal
from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.round import choices
from webapp.model.games.blackjack.rules import Rules
from webapp.model.games.blackjack.visible import BlackjackView, box_of, up_card
from webapp.model.notation import Typed
from webapp.words import Message, _, ngettext

Counts = tuple[float, ...]  # of aces, twos, … and ten-value cards; fractions in an average shoe
_SPADES = {value: Card(Rank(value), Suit.SPADE) for value in range(1, 11)}

_PLURALS = {1: _("aces"), 11: _("jacks"), 12: _("queens"), 13: _("kings")}


class NoAdvice(Refusal):
    """The cards have no exact answer."""


class Spot(NamedTuple):
    hand: tuple[int, ...]
    up: int
    unseen: Counts  # the hole card is among them
    rules: Rules
    moves: tuple[str, ...]  # those that are legal and affordable
    split_limit: int  # the most hands that this one can become
    affords_split_double: bool  # the seat could pay for a double after paying for a split
    is_free: bool = False  # the hand came from a free split
    has_first_bet: bool = True  # it is its seat's first hand
    free_moves: tuple[str, ...] = ()  # those of `moves` that the house would pay for


def full_shoe(decks: int) -> Counts:
    return (4 * decks,) * 9 + (16 * decks,)


def without(counts: Counts, *values: int) -> Counts:
    return tuple(copies - values.count(value) for value, copies in enumerate(counts, 1))


def together_with(counts: Counts, *values: int) -> Counts:
    return tuple(copies + values.count(value) for value, copies in enumerate(counts, 1))


def in_play(view: BlackjackView) -> tuple[int, int]:
    """Give the seat and the hand whose decision it is."""
    if view["turn"] is None or view["hand"] is None:
        raise ValueError("A finished round has no decision.")
    return view["turn"], view["hand"]


def spot_at_table(view: BlackjackView, rules: Rules, insuring: bool = False) -> Spot:
    """Make the spot of the hand in play.

    During insurance, it is the one that follows the answer.
    """
    turn, playing = in_play(view)
    seat = view["seats"][turn]
    box = box_of(seat, spare=seat["chips"] - (seat["bet"] // 2 if insuring else 0))
    return _spot(box, playing, up_card(view), tuple(view["unseen"]), rules)


def spot_from_cards(
    hand: Sequence[Typed], up: Typed, seen: Sequence[Typed], rules: Rules, is_free: bool = False
) -> Spot:
    cards = [*hand, up, *seen]
    _check_possible(cards, rules.decks)
    unseen = without(full_shoe(rules.decks), *(rank.pips for rank, __ in cards))
    return spot_of(tuple(rank.pips for rank, __ in hand), up[0].pips, unseen, rules, is_free)


def spot_of(
    hand: tuple[int, ...], up: int, unseen: Counts, rules: Rules, is_free: bool = False
) -> Spot:
    """Make the spot of a first hand, or of a free second one, for a seat with chips to spare."""
    aces_last = sorted(hand, reverse=True)  # a hand that began with a split ace may have no choice
    cards = tuple(_SPADES[value] for value in aces_last)
    hands = (Hand((), 1), Hand(cards, from_split=True, free=1)) if is_free else (Hand(cards, 1),)
    return _spot(Box(chips=100, bet=1, hands=hands), len(hands) - 1, up, unseen, rules)


def _spot(box: Box, playing: int, up: int, unseen: Counts, rules: Rules) -> Spot:
    hand, bets_to_spare = box.hands[playing], box.spare // box.bet
    more_hands, split_costs = rules.split_hands - len(box.hands), 0
    if "split" not in hand.free_moves(rules):
        more_hands, split_costs = min(more_hands, bets_to_spare), 1
    moves = choices(hand, box, rules, up)
    return Spot(
        hand=tuple(sorted(card.pips for card in hand.cards)),
        up=up,
        unseen=unseen,
        rules=rules,
        moves=moves,
        split_limit=more_hands + 1 if hand.is_pair else 1,
        affords_split_double=bets_to_spare > split_costs,
        is_free=hand.is_free,
        has_first_bet=playing == 0,
        free_moves=tuple(move for move in hand.free_moves(rules) if move in moves),
    )


def _check_possible(cards: Sequence[Typed], decks: int) -> None:
    held: Counter[tuple[Message, int]] = Counter()
    for rank, suit in cards:
        if suit:
            held[_("copies of the %(card)s", card=Card(rank, suit).name), decks] += 1
        if rank >= Rank.TEN:
            held[_("ten-value cards"), 16 * decks] += 1
        if suit or rank is not Rank.TEN:  # a bare T stands for any ten-value card
            held[_PLURALS.get(rank, _("%(rank)ss", rank=rank.value)), 4 * decks] += 1
    for (what, most), copies in held.items():
        if copies > most:
            raise NoAdvice(
                ngettext(
                    "That shoe is impossible: %(copies)s %(cards)s, where one deck has %(most)s.",
                    "That shoe is impossible: %(copies)s %(cards)s, where %(num)s decks have "
                    "%(most)s.",
                    decks,
                    copies=copies,
                    cards=what,
                    most=most,
                )
            )
