"""This module defines a blackjack hand and its total."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from webapp.model.cards import Card


def count(pips: Sequence[int]) -> tuple[int, bool]:
    """Give the best total, and whether it is soft, which means that it counts an ace as 11."""
    hard = sum(pips)
    return (hard + 10, True) if hard <= 11 and 1 in pips else (hard, False)


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]
    stake: int = 0
    from_split: bool = False
    ended_by: str | None = None  # stand, double or surrender
    total: int = field(init=False)
    is_soft: bool = field(init=False)

    def __post_init__(self) -> None:
        total, is_soft = count([card.pips for card in self.cards])
        object.__setattr__(self, "total", total)
        object.__setattr__(self, "is_soft", is_soft)

    def plus(self, cards: tuple[Card, ...]) -> Hand:
        return replace(self, cards=self.cards + cards)

    def after(self, move: str) -> Hand:
        stake = 2 * self.stake if move == "double" else self.stake
        return replace(self, stake=stake, ended_by=move)

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    @property
    def is_blackjack(self) -> bool:
        return self.total == 21 and len(self.cards) == 2 and not self.from_split

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].pips == self.cards[1].pips

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0].pips == 1

    @property
    def awaits_dealer(self) -> bool:
        return not (self.is_bust or self.is_blackjack or self.ended_by == "surrender")


@dataclass(frozen=True)
class Box:
    """A box is a seat's place on the felt. It has no hands if the seat sits out."""

    chips: int  # before this round's stakes
    bet: int
    hands: tuple[Hand, ...]
    insurance: int = 0
    decisions: int = 0

    @property
    def spare(self) -> int:
        return self.chips - self.insurance - sum([hand.stake for hand in self.hands])
