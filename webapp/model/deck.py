"""A single deck, for programs that bring their own random generator."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

from webapp.model.cards import DECK, Card, check_ace


@dataclass(frozen=True)
class Deck:
    cards: tuple[Card, ...] = DECK
    ace: int = 11

    def __post_init__(self) -> None:
        check_ace(self.ace)

    def draw_card(self, generator: Random | None = None) -> tuple[Card, Deck]:
        """Draw a random card, or with no generator the top one.

        Return it and the deck without it.
        """
        if not self.cards:
            raise ValueError("The deck is empty.")
        place = generator.randrange(len(self.cards)) if generator else 0
        return self.cards[place], replace(self, cards=self.cards[:place] + self.cards[place + 1 :])

    def points(self, cards: Iterable[Card]) -> int:
        return sum(card.points(self.ace) for card in cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)


def new_deck(ace: int = 11) -> Deck:
    return Deck(ace=ace)
