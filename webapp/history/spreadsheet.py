"""Text that stays text, in whichever way a spreadsheet splits a CSV file."""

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
    """With an apostrophe where a spreadsheet would see a formula, number or date begin."""
    first = unicodedata.normalize("NFKC", text)[:1]
    risky = not first.isalpha() and (first.isascii() or unicodedata.category(first) != "So")
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", text)
    return f"'{text}" if risky or _READ_AS_VALUE.match(text) else text


def csv_line(values: Iterable[object]) -> str:
    """As `csv` writes it, except that it cannot be told to quote a cell for a semicolon."""
    return ",".join(map(_cell, values)) + "\r\n"


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
