"""A message names a sentence in `templates/messages`, and says what goes in its blanks.

Python chooses the sentence, and the template owns its words. A blank that a sentence spells with a
capital, such as `{Doing}`, is filled with a capital.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from webapp.web.rendering.files import TEMPLATES

_CATALOGUES = Environment(loader=FileSystemLoader(TEMPLATES / "messages"), autoescape=True)


class Message(NamedTuple):
    catalogue: str
    key: str
    blanks: tuple[tuple[str, Blank], ...] = ()

    def __html__(self) -> str:
        return _worded(self)

    def __str__(self) -> str:
        return _worded(self)


Blank = str | int | Message


class Catalogue(NamedTuple):
    """A catalogue makes messages from the sentences of one file in `templates/messages`."""

    name: str

    def __call__(self, key: str, /, **blanks: Blank) -> Message:
        return Message(self.name, key, tuple(blanks.items()))

    def about(self, player: Blank | None, key: str, /, **blanks: Blank) -> Message:
        """Choose the sentence that names this player, or for None the one that says "you"."""
        if player is None:
            return self(f"{key}.you", **blanks)
        return self(f"{key}.named", name=player, **blanks)

    def counting(self, number: int, key: str, /, **blanks: Blank) -> Message:
        """Choose the singular or the plural sentence, and fill its blank `number`."""
        return self(f"{key}.{'one' if number == 1 else 'many'}", number=f"{number:,}", **blanks)


common = Catalogue("common")


def joined(parts: Iterable[Blank], separator: str = "comma") -> Blank:
    """Join one or more parts with the separator `comma`, `and`, `dot` or `space`."""
    first, *rest = parts
    return common(f"join.{separator}", first=first, rest=joined(rest, separator)) if rest else first


@cache
def sentences(catalogue: str) -> Mapping[str, str]:
    template = _CATALOGUES.get_template(f"{catalogue}.html")
    return dict(vars(template.module)["SENTENCES"])


@lru_cache(maxsize=4096)
def _worded(message: Message) -> Markup:
    """Fill a sentence's blanks. The sentence may hold markup, but what fills it stays text."""
    filled = {name: str(escape(blank)) for name, blank in message.blanks}
    capitals = {name.capitalize(): text[:1].upper() + text[1:] for name, text in filled.items()}
    return Markup(sentences(message.catalogue)[message.key].format_map(filled | capitals))
