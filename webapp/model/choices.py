"""A game's rules as a value. Text is only for the store and for addresses."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar, Self
from urllib.parse import parse_qsl

from webapp.model.reading.text import read_choice


@dataclass(frozen=True)
class Choices:
    """A value for each of a game's options. A game that has any subclasses this."""

    OPTIONS: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # the default first

    text: str = ""  # what differs from the defaults, as in `decks=2&soft17=hit`

    @classmethod
    def chosen(cls, fields: Mapping[str, str]) -> Self:
        """Read a form or an address. An option that is left out takes its default."""
        typed = {name: read_choice(fields, name, values) for name, values in cls.OPTIONS.items()}
        changed = (name for name in typed if typed[name] not in ("", cls.OPTIONS[name][0]))
        return cls._shared("&".join(f"{name}={typed[name]}" for name in changed))

    @classmethod
    @lru_cache(maxsize=1024)
    def parse(cls, text: str) -> Self:
        return cls.chosen(dict(parse_qsl(text)))

    @classmethod
    @lru_cache(maxsize=1024)
    def _shared(cls, text: str) -> Self:
        """One object for equal rules, so that each of its properties is worked out once."""
        return cls(text)

    @classmethod
    def as_far_as_valid(cls, fields: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
        """Each option with the value that a form shows for it, whether or not they go together."""
        return tuple(
            (name, fields[name] if fields.get(name) in values else values[0])
            for name, values in cls.OPTIONS.items()
        )

    @cached_property
    def changed(self) -> Mapping[str, str]:
        return dict(parse_qsl(self.text))

    @property
    def fields(self) -> dict[str, str]:
        return {name: self[name] for name in self.OPTIONS}

    def __getitem__(self, name: str) -> str:
        return self.changed.get(name, self.OPTIONS[name][0])

    def but(self, **fields: str) -> Self:
        return self.chosen({**self.changed, **fields})

    @cached_property
    def decks(self) -> int:
        return int(self.fields.get("decks", 1))

    @property
    def side_bet(self) -> str | None:
        return self.changed.get("side_bet")

    @cached_property
    def main(self) -> Self:
        """The same rules without their side bet, which leaves the game itself alone."""
        return self.but(side_bet="none")

    @property
    def main_fields(self) -> dict[str, str]:
        return {name: self[name] for name in self.OPTIONS if name != "side_bet"}

    @property
    def query(self) -> dict[str, str]:
        """An address's fields. It needs one, or it would mean the visitor's own rules."""
        return dict(self.changed) or {"decks": str(self.decks)}
