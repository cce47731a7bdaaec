"""Putting messages together: in lists, with a capital, or about one player."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from babel import Locale
from babel.lists import format_list
from markupsafe import Markup, escape

from webapp.model.reading.names import shown_name
from webapp.words import LANGUAGE, Message, Words, _, ngettext

OUTCOME_NAMES = {
    "blackjack": _("Blackjack"),
    "win": _("Win"),
    "push": _("Push"),
    "lose": _("Lose"),
    "bust": _("Bust"),
    "surrender": _("Surrender"),
}
_FIRST_LETTER = re.compile(r"(<[^>]*>)*.")


def about(player: Words | None, you: Message, named: Message, /, **blanks: object) -> Message:
    """The sentence that names this player, or for None the one that says "you"."""
    if player is None:
        return you.fill(**blanks)
    return named.fill(name=Markup("<bdi>%s</bdi>") % (player,), **blanks)


def whose_move(player: Words | None) -> Message:
    return about(player, _("<b>Your move.</b>"), _("<b>%(name)s to play.</b>"))


def capitalized(words: Words) -> Markup:
    """Give a capital to a name on its own, or to a sentence that may begin with a blank."""
    return Markup(_FIRST_LETTER.sub(lambda m: m[0][:-1] + m[0][-1].upper(), escape(words), 1))


def graded(style: str, grade: Words, sentence: Words = "") -> Markup:
    """A sentence after a coloured word, such as Right."""
    label = Markup("<b class='%s'>%s</b>") % (f"grade {style}".strip(), grade)
    return in_a_row([label, capitalized(sentence)])


def in_a_row(sentences: Iterable[Words]) -> Markup:
    return Markup(" ").join(filter(None, sentences))


def with_dots(parts: Iterable[Words]) -> Markup:
    return Markup(" · ").join(parts)


def with_commas(parts: Iterable[object]) -> Markup:
    """As in "8, 6, 2": joined as the middle of a list is."""
    return _comma(LANGUAGE.get().locale).join(map(escape, parts))


@cache
def _comma(locale: str) -> Markup:
    return Markup(Locale.parse(locale).list_patterns["standard"]["middle"].format("", ""))


def listing(parts: Iterable[object], most: int = 7) -> Markup:
    """As in "Ann, Bo and Cy"."""
    said = list(parts)
    if len(said) > most:
        said[most - 1 :] = [ngettext("%(num)s more", "%(num)s more", len(said) - most + 1)]
    return Markup(format_list(list(map(escape, said)), locale=LANGUAGE.get().locale))


def names(players: Iterable[str], most: int = 7) -> Markup:
    return listing(map(shown_name, players), most)


def up_cards(values: Sequence[int]) -> Words:
    """As in "2 to 6, 8 and 9". They must be in the chart's order, with the ace last."""
    if len(values) == 10:
        return _("anything")
    places = [11 if value == 1 else value for value in values]
    said: list[object] = []
    for __, run in groupby(enumerate(places), key=lambda pair: pair[1] - pair[0]):
        cards = [_("ace") if place == 11 else place for __, place in run]
        said += [_("%(first)s to %(last)s", first=cards[0], last=cards[-1])] if cards[2:] else cards
    return listing(said)


def as_text(words: Words) -> str:
    return escape(words).striptags()
