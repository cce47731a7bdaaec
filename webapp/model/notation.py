"""The one reader of typed cards."""

import re
from collections.abc import Iterable, Iterator

from webapp.model.cards import DECK, Card, Rank, Suit
from webapp.model.errors import Unreadable, quoted
from webapp.model.reading.text import numbered_lines
from webapp.model.reading.vocabulary import in_english
from webapp.words import _, pgettext

_RANK_SIGNS = {sign.lower(): rank for rank in Rank for sign in (rank.code, rank.emoji)}
_RANKS = _RANK_SIGNS | {rank.name.lower(): rank for rank in Rank} | {"deuce": Rank.TWO}
_SYMBOLS = {suit.symbol: suit for suit in Suit} | dict(zip("♡♢♤♧", Suit, strict=True))
_SYMBOLS["❤"] = Suit.HEART
_SUIT_WORDS = _SYMBOLS | {
    word: suit for suit in Suit for word in (f"{suit.name.lower()}s", suit.name.lower())
}
_SUITS = _SUIT_WORDS | {suit.code.lower(): suit for suit in Suit}

# Unicode's playing cards have a knight between the jack and the queen.
_BLOCKS = {Suit.SPADE: 0x1F0A0, Suit.HEART: 0x1F0B0, Suit.DIAMOND: 0x1F0C0, Suit.CLUB: 0x1F0D0}
_GLYPHS = {chr(_BLOCKS[card.suit] + card.rank + (card.rank > Rank.JACK)): card for card in DECK}

_WORDS = (
    *(card.name for card in DECK),
    *(pgettext("typed", "ace"), pgettext("typed", "jack"), pgettext("typed", "queen")),
    *(pgettext("typed", "king"), pgettext("typed", "and")),
)
_SEPARATORS = re.compile(r"""[\s,;+|/\-‐–—\[\](){}"'“”‘’]+""")
_RANK, _SYMBOL = "|".join(_RANK_SIGNS), "".join(_SYMBOLS)
_SHORT = re.compile(
    f"(?P<rank>{_RANK})(?P<suit>[hdsc{_SYMBOL}])?"
    f"|(?P<symbol>[{_SYMBOL}])(?P<after>{_RANK})"
    f"|(?P<glyph>[{''.join(_GLYPHS)}])"
)
_SUIT_FIRST = re.compile(f"([hdsc])({_RANK})")

Typed = tuple[Rank, Suit | None]


def read_cards(text: str) -> tuple[Card, ...]:
    """Read every card in the text, in order."""
    return tuple(card for number, line in numbered_lines(text) for card in read_line(number, line))


def read_card(text: str) -> Card:
    cards = read_cards(text)
    if len(cards) != 1:
        raise Unreadable(
            _("%(typed)s is %(count)s cards, not one.", typed=quoted(text), count=len(cards))
        )
    return cards[0]


def read_line(number: int, line: str) -> tuple[Card, ...]:
    typed = _read_line(number, line, suits_optional=False)
    return tuple(Card(rank, suit) for rank, suit in typed if suit)


def drawn(cards: Iterable[Typed]) -> list[str]:
    """Their codes. A card typed without a suit is drawn in any."""
    return [Card(rank, suit or Suit(n % 4 + 1)).code for n, (rank, suit) in enumerate(cards)]


def words_of(line: str) -> list[str]:
    """Split a line into words, leaving out "and" and the full stop that ends a sentence."""
    words = _SEPARATORS.split(in_english(line, _WORDS).rstrip(".! "))
    return [word for word in words if word.lower() not in ("", "and", "&")]


def rank_named(word: str) -> Rank | None:
    return _RANKS.get(word.lower())


def read_ranks(text: str) -> list[Typed]:
    """Read cards as `read_cards` does, but let a suit be left out."""
    lines = numbered_lines(text)
    return [card for n, line in lines for card in _read_line(n, line, suits_optional=True)]


def _read_line(number: int, line: str, suits_optional: bool) -> Iterator[Typed]:
    typed = words_of(line)
    words = [word.lower() for word in typed]
    place = 0
    while place < len(words):
        cards, length = _read_words(*words[place : place + 3])
        if not cards or not (suits_optional or all(suit for __, suit in cards)):
            word = " ".join(typed[place : place + length])
            examples = _("A, 10 or Qh") if suits_optional else _("AS, 10h or Q♦")
            raise Unreadable(
                _(
                    "%(typed)s is not a card. Try %(examples)s.",
                    typed=quoted(word),
                    examples=examples,
                ),
                number,
            )
        yield from cards
        place += length


def _read_words(first: str, second: str = "", third: str = "") -> tuple[list[Typed], int]:
    """Read the cards that start at `first`, if any do, and say how many words they take."""
    if second == "of":
        return ([(_RANKS[first], _SUITS[third])] if first in _RANKS and third in _SUITS else []), 3
    if first in _RANKS:
        suit = _SUITS.get(second)
        return [(_RANKS[first], suit)], 2 if suit else 1
    if not _SUIT_FIRST.sub("", first):
        first = _SUIT_FIRST.sub(r"\2\1", first)
    return _read_run(first), 1


def _read_run(word: str) -> list[Typed]:
    """Read short spellings with nothing between them, as in `askd`."""
    cards: list[Typed] = []
    place = 0
    while place < len(word):
        match = _SHORT.match(word, place)
        if match is None:
            return []
        if match["glyph"]:
            card = _GLYPHS[match["glyph"]]
            cards.append((card.rank, card.suit))
        else:
            suit = _SUITS.get(match["suit"] or match["symbol"])
            cards.append((_RANKS[match["rank"] or match["after"]], suit))
        place = match.end()
    return cards
