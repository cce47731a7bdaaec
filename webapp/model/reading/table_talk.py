"""Hands as players say them: "soft 18", "two 8s", "pair of aces", "16 vs 10"."""

import re
from typing import NamedTuple

from webapp.model.cards import Rank
from webapp.model.errors import Unreadable, quoted
from webapp.model.games.blackjack.hand import count
from webapp.model.notation import Typed, rank_named, read_ranks, words_of
from webapp.model.reading.text import plain
from webapp.model.reading.vocabulary import in_english
from webapp.words import Message, _, pgettext

MOST_CARDS = 8 * 52
_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
    *("twenty", "twenty one"),
)
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS, 1)}
_WORDS = (
    *(_("soft %(total)s", total=total) for total in range(22)),
    *(_("hard %(total)s", total=total) for total in range(22)),
    *(_("a pair of %(value)ss", value=value) for value in range(2, 11)),
    *(_("a pair of tens"), _("a pair of aces")),
    *(pgettext("typed", "against"), pgettext("typed", "dealer")),
)
_AGAINST = re.compile(
    r"versus|against|vs?(?!e)\.?|(?=\b(?:the )?dealer)",  # but no v of "five" or "seven"
    re.IGNORECASE,
)
_ABOUT_THE_PLAYER = re.compile(r"^(?:player|you|me|i)\b(?: ha(?:s|ve))?:?", re.IGNORECASE)
_ANY_TEN = re.compile(r"\b(?:x|(?:face|picture|court)(?: card)?)\b", re.IGNORECASE)
_TOTAL = re.compile(
    r"(?P<kind>hard|soft|[hs](?= ?\d))? ?(?P<number>\d{1,2}|[a-z ]+?) ?(?P<after>hard|soft)?"
)
_ABOUT_THE_DEALER = {"the", "dealer", "dealers", "shows", "showing", "has", "up", "upcard", "card"}


class Total(NamedTuple):
    points: int
    is_soft: bool

    @property
    def name(self) -> Message:
        return (_("soft %(total)s") if self.is_soft else _("hard %(total)s")).fill(
            total=self.points
        )


def split_off_up_card(text: str) -> tuple[str, str]:
    """Give the hand, and what follows any "vs" or "dealer"."""
    hand, *up = _AGAINST.split(in_english(plain(text), _WORDS), maxsplit=1)
    return _ABOUT_THE_PLAYER.sub("", hand), "".join(up)


def read_hand(text: str) -> Total | list[Typed]:
    text = plain(text)
    if spelled_out := re.fullmatch(r"([^()]+)\(([^()]+)\)", text):
        return _agreeing(*(read_hand(part) for part in spelled_out.groups()))
    both_ways = re.fullmatch(r"(\d{1,2}) ?(?:/|or) ?(\d\d)", text)  # as tables show a soft hand
    if both_ways and int(both_ways[2]) - int(both_ways[1]) == 10:
        text = f"soft {both_ways[2]}"
    if re.match(r"(?i)\d+ ?x ?\d", text):
        raise Unreadable(
            _("%(typed)s could be three cards or several of one. Write two 8s.", typed=quoted(text))
        )
    words = _words(_ANY_TEN.sub("ten", re.sub(r"(?i)^xx$", "x x", text)))
    if total := _total(" ".join(words).lower()):
        return total
    if len(words) == 1 and (rank := _plural(words[0])):
        return [(rank, None)] * 2
    return _cards(words, most_points=21)


def read_up_card(text: str) -> Typed:
    words = [
        word
        for word in _words(_ANY_TEN.sub("ten", text.replace(":", " ")))
        if word.lower() not in _ABOUT_THE_DEALER
    ]
    if len(words) > 1 and words[0] == "a":
        del words[0]
    if " ".join(words).lower() in ("1", "11", "one", "eleven"):
        return Rank.ACE, None
    cards = read_ranks(" ".join(words))
    if len(cards) != 1:
        raise Unreadable(_("The dealer shows one card, such as 7 or A."))
    return cards[0]


def read_seen(text: str) -> list[Typed]:
    return _cards(_words(text), most_points=10 * MOST_CARDS)


def _agreeing(first: Total | list[Typed], second: Total | list[Typed]) -> list[Typed]:
    """Give the cards of `16 (10, 6)` or `A 7 (soft 18)`, if they come to the total beside them."""
    total, cards = (first, second) if isinstance(first, Total) else (second, first)
    if not isinstance(total, Total) or isinstance(cards, Total):
        raise Unreadable(_("Brackets go round a total's cards, as in 16 (10, 6)."))
    points, is_soft = count(tuple(rank.pips for rank, __ in cards))
    if points != total.points or (total.is_soft and not is_soft):
        raise Unreadable(
            _(
                "Those cards are %(true)s, and not %(said)s.",
                true=Total(points, is_soft).name,
                said=total.name,
            )
        )
    return cards


def _words(text: str) -> list[str]:
    """Split text into words, leaving out the articles, since "a" could be taken for an ace."""
    text = re.sub(r"(?<=\w)['’]s\b", "s", in_english(plain(text), _WORDS))
    text = re.sub(r"(?i)\b(an +|a +(?=(pair|hard|soft)\b))", "", text)
    text, articles = re.subn(r"(?<=\band )a +(?=\w)", "", text)
    first = re.match(r"[aA] +(\w+) +and\b", text)
    if first and (articles or len(first[1]) > 2):  # "a 7 and a 9", "a king and 7"
        text = text[1:]
    return words_of(text)


def _total(text: str) -> Total | None:
    said = _TOTAL.fullmatch(text)
    if not (said and (said["number"].isdecimal() or said["number"] in _NUMBERS)):
        return None
    kind = said["kind"] or said["after"] or ""
    points = _NUMBERS.get(said["number"]) or int(said["number"])
    if points > 21 and not kind:  # 88 is two eights
        return None
    total = Total(points, kind.startswith("s"))
    if not (12 if total.is_soft else 4) <= points <= 21:
        raise Unreadable(
            _(
                "No hand to play is %(name)s. Hard runs from 4 to 21, and soft from 12.",
                name=total.name,
            )
        )
    return total


def _cards(words: list[str], most_points: int) -> list[Typed]:
    cards: list[Typed] = []
    single: list[str] = []  # words that name one card each
    place = 0
    while place < len(words):
        if several := _several(words[place : place + 3], most_points):
            copies, rank, length = several
            cards += read_ranks(" ".join(single)) + [(rank, None)] * copies
            single, place = [], place + length
        else:
            single.append(words[place])
            place += 1
        if len(cards) > MOST_CARDS:
            raise Unreadable(
                _("That is more cards than the %(most)s of the largest shoe.", most=MOST_CARDS)
            )
    return cards + read_ranks(" ".join(single))


def _several(words: list[str], most_points: int) -> tuple[int, Rank, int] | None:
    """Read words such as "two 8s".

    Give how many cards, their rank, and how many words were used.
    """
    first, second, third = (*words, "", "")[:3]
    if first.lower() in ("pair", "pocket"):
        named, length = (third, 3) if second.lower() == "of" else (second, 2)
        rank = _plural(named) or rank_named(named)
        return (2, rank, length) if rank else None
    in_digits = first.isdecimal() and len(first) <= 3
    copies, rank = int(first) if in_digits else _NUMBERS.get(first.lower()), _plural(second)
    if not (copies and rank):
        return None
    if in_digits and rank_named(first) and len(second.replace("10", "T")) == 2:  # as in "2 8s"
        if second.endswith("S") or copies * rank.pips > most_points:
            return None
        typed, name = f"{first} {second}", second[:-1].upper()
        several, two = f"{_NUMBER_WORDS[copies - 1]} {name}s", f"{first} {name}"
        raise Unreadable(
            _(
                "%(typed)s could be %(copies)s cards of one rank, or two cards. Write "
                "%(several)s, or %(two)s.",
                typed=quoted(typed),
                copies=copies,
                several=several,
                two=two,
            )
        )
    return copies, rank, 2


def _plural(word: str) -> Rank | None:
    word = word.lower()
    return rank_named("six" if word == "sixes" else word[:-1]) if word.endswith("s") else None
