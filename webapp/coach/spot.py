"""A spot is a decision as the coach sees it, made from a table's view or from typed cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from webapp.model.cards import CARDS, Card, Rank, Suit
from webapp.model.errors import Refusal
from webapp.model.games.blackjack.hand import Box, Hand
from webapp.model.games.blackjack.round import choices
from webapp.model.games.blackjack.rules import Rules
from webapp.model.games.blackjack.visible import BlackjackView, hands_of
from webapp.model.notation import Typed

Counts = tuple[float, ...]  # of aces, twos, … and ten-value cards; fractions in an average shoe


class NoAdvice(Refusal):
    """These cards have no exact answer."""


class Spot(NamedTuple):
    hand: tuple[int, ...]
    up: int
    unseen: Counts  # the hole card is among them
    rules: Rules
    moves: tuple[str, ...]  # those that are legal and affordable
    split_limit: int  # the most hands that this one can become
    doubles_after_split: bool


def full_shoe(decks: int) -> Counts:
    return (4 * decks,) * 9 + (16 * decks,)


def without(counts: Counts, *values: int) -> Counts:
    gone = Counter(values)
    return tuple(copies - gone[value] for value, copies in enumerate(counts, 1))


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
    hands = hands_of(seat)
    spare = seat["chips"] - (seat["bet"] // 2 if insuring else 0)
    up = CARDS[view["dealer"]["cards"][0]].pips
    box = Box(spare, seat["bet"], hands)
    return _spot(hands[playing], box, up, tuple(view["unseen"]), rules)


def spot_from_cards(hand: Sequence[Typed], up: Typed, seen: Sequence[Typed], rules: Rules) -> Spot:
    """Make the spot of a first hand, for a player who has chips to spare."""
    cards = [*hand, up, *seen]
    _check_possible(cards, rules.decks)
    held = Hand(tuple(Card(rank, suit or Suit.SPADE) for rank, suit in hand))
    unseen = without(full_shoe(rules.decks), *(rank.pips for rank, _ in cards))
    return _spot(held, Box(chips=100, bet=1, hands=(held,)), up[0].pips, unseen, rules)


def _spot(hand: Hand, box: Box, up: int, unseen: Counts, rules: Rules) -> Spot:
    stakes = box.spare // box.bet
    limit = min(rules.split_hands - len(box.hands), stakes) + 1
    return Spot(
        tuple(sorted(card.pips for card in hand.cards)),
        up,
        unseen,
        rules,
        choices(hand, box, rules),
        limit if hand.is_pair else 1,
        rules.double_after_split and stakes >= 2,
    )


def _check_possible(cards: Sequence[Typed], decks: int) -> None:
    held: Counter[tuple[str, int]] = Counter()
    for rank, suit in cards:
        if suit:
            held[f"copies of the {Card(rank, suit)}", decks] += 1
        if rank >= Rank.TEN:
            held["ten-value cards", 16 * decks] += 1
        if suit or rank is not Rank.TEN:  # a bare T stands for any ten-value card
            held[f"{rank}s", 4 * decks] += 1
    for (what, most), copies in held.items():
        if copies > most:
            shoe = "one deck has" if decks == 1 else f"{decks} decks have"
            raise NoAdvice(f"That shoe is impossible: {copies} {what}, where {shoe} {most}.")
