"""What every form shares. Each error is kept beside its field."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from webapp.model.errors import IllegalMove, Refusal, Unreadable, quoted
from webapp.model.reading.text import plain
from webapp.words import Words, _

Fields = Mapping[str, str]
LONGEST_CARD_LIST = 10_000


class FormErrors(Refusal):
    """A refusal with a message for each field that is wrong."""

    def __init__(self, messages: Mapping[str, Words] | None = None) -> None:
        super().__init__(_("Some fields need another look."))
        self.messages = dict(messages or {})

    def __str__(self) -> str:
        return " ".join(map(str, self.messages.values()))

    @contextmanager
    def about(self, field: str) -> Iterator[None]:
        try:
            yield
        except IllegalMove:
            raise  # no fault of the field, which may not even be on the page
        except Refusal as refusal:
            is_one_line = refusal.line == 1  # as most fields are
            self.messages.setdefault(field, refusal.cause if is_one_line else refusal.message)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Take in a refusal whose messages may already say which fields they are about."""
        try:
            yield
        except Refusal as refusal:
            self.messages |= messages(refusal)

    def check(self) -> None:
        if self.messages:
            raise self


def messages(refusal: Refusal) -> dict[str, Words]:
    """Give a refusal's messages by field. The key "" is for the form as a whole."""
    return refusal.messages if isinstance(refusal, FormErrors) else {"": refusal.message}


@contextmanager
def about(field: str) -> Iterator[None]:
    """Put any refusal in the block beside this field."""
    errors = FormErrors()
    with errors.about(field):
        yield
    errors.check()


def whole_number(fields: Fields, name: str) -> int | None:
    text = plain(fields.get(name, ""))
    if text and not (text.isdecimal() and len(text) <= 18):
        raise Unreadable(
            _("%(name)s must be a whole number, not %(typed)s.", name=name, typed=quoted(text))
        )
    return int(text) if text else None


def card_list(fields: Fields, name: str) -> str:
    text = fields.get(name, "")
    if len(text) > LONGEST_CARD_LIST:
        raise Refusal(_("That is more than %(most)s characters of cards.", most=LONGEST_CARD_LIST))
    return text


def player_fields(fields: Fields) -> list[tuple[int, str]]:
    """List each `player-N` field with its number, in that order."""
    named = (field for field in fields if re.fullmatch(r"player-\d{1,3}", field, re.ASCII))
    return sorted((int(field.removeprefix("player-")), field) for field in named)
