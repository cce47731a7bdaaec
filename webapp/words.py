"""Everything that a player reads is a gettext message, put into a language only as it is printed.

A message is a whole sentence, or the name of a thing, with named blanks. It may hold markup, but
what fills a blank stays text. Outside a request, the language is English.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from gettext import NullTranslations
from html import escape
from typing import Any, NamedTuple


@dataclass(frozen=True, eq=False)
class Language:
    locale: str
    catalogue: NullTranslations
    spell_number: Callable[[Any], str]
    point: str = "."  # before decimals


LOCALES = {"en": "en_GB", "es": "es", "de": "de", "zh": "zh_Hans"}  # Babel's, by language
_PLAIN_ENGLISH = Language("en_GB", NullTranslations(), "{:,}".format)
LANGUAGE = ContextVar("language", default=_PLAIN_ENGLISH)


class Message(NamedTuple):
    sentence: str
    blanks: tuple[tuple[str, Any], ...] = ()
    plural: str = ""  # the blank `num` chooses between the two
    context: str = ""  # it tells apart two meanings of one sentence

    def fill(self, /, **blanks: object) -> "Message":
        return Message(self.sentence, (*self.blanks, *blanks.items()), self.plural, self.context)

    def __str__(self) -> str:
        return self._worded(str)

    def __html__(self) -> str:
        return self._worded(_as_html)

    def _worded(self, spell: Callable[[object], str]) -> str:
        if not self.blanks:
            return _as_it_stands(LANGUAGE.get(), self)
        return self._filled_in(LANGUAGE.get(), spell)

    def _filled_in(self, language: Language, spell: Callable[[object], str]) -> str:
        blanks = dict(self.blanks)
        if self.plural:
            number = 2 if blanks["num"] % 1 else int(blanks["num"])  # gettext counts in wholes
            sentence = language.catalogue.ngettext(self.sentence, self.plural, number)
        elif self.context:
            sentence = language.catalogue.pgettext(self.context, self.sentence)
        else:
            sentence = language.catalogue.gettext(self.sentence)
        return sentence % {
            name: language.spell_number(blank) if isinstance(blank, _NUMBERS) else spell(blank)
            for name, blank in blanks.items()
        }


Words = Message | str
_NUMBERS = (int, float, Decimal)


def _(sentence: str, /, **blanks: object) -> Message:
    return Message(sentence, tuple(blanks.items()))


def ngettext(singular: str, plural: str, num: float, /, **blanks: object) -> Message:
    return Message(singular, (("num", num), *blanks.items()), plural)


def pgettext(context: str, sentence: str, /, **blanks: object) -> Message:
    return Message(sentence, tuple(blanks.items()), context=context)


@lru_cache(maxsize=8192)
def _as_it_stands(language: Language, message: Message) -> str:
    return message._filled_in(language, str)


def _as_html(blank: Any) -> str:
    return str(blank.__html__()) if hasattr(blank, "__html__") else escape(str(blank))
