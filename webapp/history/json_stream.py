"""A JSON text of any size, read one value at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

CHUNK = 256 * 1024
LONGEST_VALUE = 1_000_000  # characters, each of which may take 25 bytes once it is read
_SPACE = re.compile(r"\s*")
# This matches a number, a word or an escape that the end of a chunk may have cut in two.
_LAST_WORD = re.compile(r"[\w.+\\-]{0,12}\s*")


class CutOff(ValueError):
    """The text ends in the middle of a value."""


class Malformed(ValueError):
    def __init__(self, line: int) -> None:
        self.line = line


class TooLong(Malformed):
    """One value is longer than may be read at once."""


class JsonStream:
    def __init__(self, source: TextIO, decoder: json.JSONDecoder) -> None:
        self._source, self._decoder = source, decoder
        self._text, self._place, self._lines_passed = "", 0, 0

    def upcoming(self, length: int = 1) -> str:
        """Give the next characters after any white space, or nothing at the end of the text."""
        while True:
            space = _SPACE.match(self._text, self._place)
            self._place = space.end() if space else self._place
            if self._place + length <= len(self._text) or not self._read_more():
                return self._text[self._place : self._place + length]

    def value(self) -> Any:
        self.upcoming()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._place)
            except json.JSONDecodeError as error:
                is_unfinished = error.msg.startswith("Unterminated") or self._is_at_end(error.pos)
                if not is_unfinished:
                    raise Malformed(self._line_at(error.pos)) from None
                if not self._read_more():
                    raise CutOff from None
            else:
                if not (self._is_at_end(end) and self._read_more()):
                    self._place = end
                    return value

    def keys(self) -> Iterator[Any]:
        """Yield an object's keys. The caller reads each key's value before asking for the next."""
        for __ in self._members("{", "}"):
            key = self.value()
            self._take(":")
            yield str(key)

    def items(self) -> Iterator[Any]:
        """Yield an array's values."""
        for __ in self._members("[", "]"):
            yield self.value()

    def require_end(self) -> None:
        if self.upcoming():
            raise Malformed(self._line_at(self._place))

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.upcoming() != closing:
            yield
            while self.upcoming() == ",":
                self._take(",")
                yield
        self._take(closing)

    def _take(self, sign: str) -> None:
        if not self.upcoming():
            raise CutOff
        if self.upcoming() != sign:
            raise Malformed(self._line_at(self._place))
        self._place += 1

    def _is_at_end(self, place: int) -> bool:
        return _LAST_WORD.fullmatch(self._text, place) is not None

    def _read_more(self) -> bool:
        if len(self._text) - self._place > LONGEST_VALUE:
            raise TooLong(self._line_at(self._place))
        more = self._source.read(CHUNK)
        if more:
            self._lines_passed += self._text.count("\n", 0, self._place)
            self._text, self._place = self._text[self._place :] + more, 0
        return bool(more)

    def _line_at(self, place: int) -> int:
        return self._lines_passed + self._text.count("\n", 0, place) + 1
