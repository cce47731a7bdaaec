"""The shoe is provably fair: its order follows from a seed and the player's cut, by SHA-256."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from webapp.model.cards import DECK, Card
from webapp.model.commitment import commitment
from webapp.model.errors import Refusal
from webapp.words import _, ngettext

LONGEST_CUT = 100


@dataclass(frozen=True)
class Shoe:
    seed: str
    decks: int = 1
    cut: str = ""
    stack: tuple[Card, ...] = ()  # practice only: taken out of the shoe and dealt first

    def __repr__(self) -> str:
        return f"<Shoe {self.commitment[:8]}>"  # keeps the seed out of logs and tracebacks

    @cached_property
    def commitment(self) -> str:
        return commitment(self.seed)

    @cached_property
    def size(self) -> int:
        return len(DECK) * self.decks

    def shuffled(self, numbers: Iterable[int]) -> list[int]:
        prefix = f"{self.seed}:{self.cut}:"
        return sorted(numbers, key=lambda n: sha256(f"{prefix}{n}".encode()).digest())

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Give the shoe's cards in the order that they are dealt."""
        return self._dealt_from(sets=1)

    def deal(self, start: int, count: int) -> tuple[Card, ...]:
        """Give the cards from `start` on, using further sets of decks if the shoe runs dry."""
        end = start + count
        if end <= len(self.stack):
            return self.stack[start:end]
        cards = self.cards if end <= self.size else self._dealt_from(sets=-(-end // self.size))
        return cards[start:end]

    def values_left(self, position: int) -> list[int]:
        """Count the aces, twos, … and ten-value cards that are left from `position` on."""
        return [self._pips.count(value, position) for value in range(1, 11)]

    @cached_property
    def _pips(self) -> bytes:
        """Give each card's points, in an array that is quick to count."""
        return bytes(card.pips for card in self.cards)

    def _dealt_from(self, sets: int) -> tuple[Card, ...]:
        order = list(self.stack)
        taken = Counter(card.number for card in self.stack)
        for first in range(0, sets * self.size, self.size):
            for number in self.shuffled(range(first, first + self.size)):
                place = number % len(DECK)
                if taken.get(place):
                    taken[place] -= 1
                else:
                    order.append(DECK[place])
        return tuple(order)


def check_cut(cut: str) -> None:
    if len(cut) > LONGEST_CUT:
        raise Refusal(
            _(
                "A cut has at most %(most)s characters; this one has %(count)s.",
                most=LONGEST_CUT,
                count=len(cut),
            )
        )
    if any(c != "\t" and unicodedata.category(c) in ("Cc", "Cs") for c in cut):
        raise Refusal(_("A cut cannot hold line breaks or control characters."))


def check_copies(cards: Iterable[Card], decks: int) -> None:
    for card, copies in Counter(cards).items():
        if copies > decks:
            raise Refusal(
                ngettext(
                    "The %(card)s is there %(copies)s times, but one deck holds only one.",
                    "The %(card)s is there %(copies)s times, but %(num)s decks hold only %(num)s.",
                    decks,
                    card=card.name,
                    copies=copies,
                )
            )
