"""The 52 cards, and their three spellings."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from random import Random

from webapp.words import Message, _

_SUIT_NAMES = (_("hearts"), _("diamonds"), _("spades"), _("clubs"))
_RANK_NAMES = {1: _("ace"), 11: _("jack"), 12: _("queen"), 13: _("king")}
_CARD_NAMES = {
    1: _("ace of %(suit)s"),
    11: _("jack of %(suit)s"),
    12: _("queen of %(suit)s"),
    13: _("king of %(suit)s"),
}
_WITH_ARTICLES = {
    1: _("an ace of %(suit)s"),
    8: _("an 8 of %(suit)s"),
    11: _("a jack of %(suit)s"),
    12: _("a queen of %(suit)s"),
    13: _("a king of %(suit)s"),
}


class Suit(IntEnum):
    HEART = 1
    DIAMOND = 2
    SPADE = 3
    CLUB = 4

    @classmethod
    def translate(cls, number: int) -> Suit:
        if number not in range(1, 5):
            raise ValueError(f"A suit is a number from 1 to 4, not {number!r}.")
        return cls(number)

    @classmethod
    def random(cls, generator: Random) -> Suit:
        return generator.choice(list(cls))

    @property
    def code(self) -> str:
        return self.name[0]

    @property
    def symbol(self) -> str:
        return "♥♦♠♣"[self - 1]

    def __str__(self) -> str:
        return str(_SUIT_NAMES[self - 1])


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @classmethod
    def translate(cls, number: int) -> Rank:
        if number not in range(1, 14):
            raise ValueError(f"A rank is a number from 1 (ace) to 13 (king), not {number!r}.")
        return cls(number)

    @classmethod
    def random(cls, generator: Random) -> Rank:
        return generator.choice(list(cls))

    @property
    def code(self) -> str:
        return "A23456789TJQK"[self - 1]

    @property
    def emoji(self) -> str:
        return {1: "A", 11: "🎃", 12: "👸", 13: "🤴"}.get(self, str(self.value))

    @property
    def pips(self) -> int:
        """Give the rank's points, with the ace as 1."""
        return min(self.value, 10)

    def __str__(self) -> str:
        return str(_RANK_NAMES.get(self, self.value))


@dataclass(frozen=True, order=True, slots=True)
class Card:
    rank: Rank
    suit: Suit
    code: str = field(init=False, repr=False, compare=False)
    number: int = field(init=False, repr=False, compare=False)  # its place in DECK
    pips: int = field(init=False, repr=False, compare=False)  # its points, with the ace as 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "rank", Rank.translate(self.rank))
        object.__setattr__(self, "suit", Suit.translate(self.suit))
        object.__setattr__(self, "number", (self.suit - 1) * 13 + self.rank - 1)
        object.__setattr__(self, "pips", self.rank.pips)
        object.__setattr__(self, "code", self.rank.code + self.suit.code)

    @property
    def emoji(self) -> str:
        return f"{self.rank.emoji}{self.suit.symbol}\ufe0f"

    @property
    def name(self) -> Message:
        sentence = _CARD_NAMES.get(self.rank, _("%(rank)s of %(suit)s"))
        return sentence.fill(rank=self.rank.value, suit=_SUIT_NAMES[self.suit - 1])

    @property
    def with_article(self) -> Message:
        sentence = _WITH_ARTICLES.get(self.rank, _("a %(rank)s of %(suit)s"))
        return sentence.fill(rank=self.rank.value, suit=_SUIT_NAMES[self.suit - 1])

    @property
    def is_red(self) -> bool:
        return self.suit in (Suit.HEART, Suit.DIAMOND)

    @property
    def is_black(self) -> bool:
        return not self.is_red

    def points(self, ace: int = 11) -> int:
        check_ace(ace)
        return ace if self.rank is Rank.ACE else self.pips

    def __str__(self) -> str:
        return str(self.name)

    def __repr__(self) -> str:
        return f"<Card {self.code}>"


DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
CARDS = {card.code: card for card in DECK}


def check_ace(ace: int) -> None:
    if ace not in (1, 11):
        raise ValueError(f"An ace counts 1 or 11, not {ace!r}.")


def is_face_card(card: Card) -> bool:
    return card.rank > Rank.TEN


def winner_card(card: Card) -> bool:
    return card == CARDS["AS"]


def codes(cards: tuple[Card, ...]) -> list[str]:
    return [card.code for card in cards]
