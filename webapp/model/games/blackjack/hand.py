from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from webapp.model.cards import Card
from webapp.model.games.blackjack.rules import Rules


def count(pips: Sequence[int]) -> tuple[int, bool]:
    """Give the best total, and whether it is soft, which means that it counts an ace as 11."""
    hard = sum(pips)
    return (hard + 10, True) if hard <= 11 and 1 in pips else (hard, False)


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]
    stake: int = 0  # the seat's own chips
    from_split: bool = False
    ended_by: str | None = None  # stand, double or surrender
    free: int = 0  # what the house has staked for it, which can win but never lose
    total: int = field(init=False)
    is_soft: bool = field(init=False)

    def __post_init__(self) -> None:
        total, is_soft = count([card.pips for card in self.cards])
        object.__setattr__(self, "total", total)
        object.__setattr__(self, "is_soft", is_soft)

    def plus(self, cards: tuple[Card, ...]) -> Hand:
        return Hand(self.cards + cards, self.stake, self.from_split, self.ended_by, self.free)

    def after(self, move: str) -> Hand:
        return Hand(self.cards, self.stake, self.from_split, move, self.free)

    def raised(self, amount: int, is_free: bool) -> Hand:
        if is_free:
            return replace(self, free=self.free + amount)
        return replace(self, stake=self.stake + amount)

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
    def is_free(self) -> bool:
        """Say whether the hand came from a free split, and has none of the seat's chips on it."""
        return bool(self.free) and not self.stake

    def is_charlie(self, rules: Rules) -> bool:
        return rules.is_charlie(len(self.cards)) and not self.is_bust

    def awaits_dealer(self, rules: Rules) -> bool:
        has_won = self.is_blackjack or self.is_charlie(rules)
        return not (has_won or self.is_bust or self.ended_by == "surrender")

    def free_moves(self, rules: Rules) -> tuple[str, ...]:
        """Give the moves that the house would pay for, whether or not they are allowed."""
        doubles = len(self.cards) == 2 and rules.doubles_free(self.total, self.is_soft)
        splits = self.is_pair and rules.splits_free(self.cards[0].pips)
        return ("double",) * doubles + ("split",) * splits


class Box(NamedTuple):
    """A seat's place on the felt. It has no hands if the seat sits out."""

    chips: int  # before this round's stakes
    bet: int
    hands: tuple[Hand, ...]
    insurance: int = 0
    decisions: int = 0
    side: int = 0
    side_line: str | None = None  # what its first two cards made, if it has a side bet
    shares_with: tuple[int, ...] = ()  # its player's other boxes, which draw on the same chips
    elsewhere: int = 0  # what those have staked

    @property
    def staked(self) -> int:
        return self.insurance + self.side + sum([hand.stake for hand in self.hands])

    @property
    def spare(self) -> int:
        return self.chips - self.staked - self.elsewhere
