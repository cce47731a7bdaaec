"""This module writes CSV in which text stays text, however a spreadsheet splits the file."""

import re
import unicodedata
from collections.abc import Iterable

_READ_AS_VALUE = re.compile(
    r"true$|false$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.IGNORECASE
)
# Where the separator is a semicolon, a cell starts after each one, inside our quotes or not.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@＝＋－＠])')
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')


def spreadsheet_text(text: str) -> str:
    """Add an apostrophe wherever a spreadsheet would see a formula, a number or a date begin."""
    first = unicodedata.normalize("NFKC", text)[:1]
    risky = not first.isalpha() and (first.isascii() or unicodedata.category(first) != "So")
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", text)
    return f"'{text}" if risky or _READ_AS_VALUE.match(text) else text


def csv_line(values: Iterable[object]) -> str:
    """Write a line as `csv` does, but also quote a cell with a semicolon, which `csv` cannot."""
    return ",".join(map(_cell, values)) + "\r\n"


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
