"""CSV in which text stays text, however a spreadsheet splits the file."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

_READ_AS_VALUE = re.compile(
    r"true$|false$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.IGNORECASE
)
# Where the separator is a semicolon, a cell starts after each one, inside our quotes or not.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@＝＋－＠])')


def spreadsheet_text(text: str) -> str:
    """Add an apostrophe wherever a spreadsheet would see a formula, a number or a date begin."""
    first = unicodedata.normalize("NFKC", text)[:1]
    risky = not first.isalpha() and (first.isascii() or unicodedata.category(first) != "So")
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", text)
    return f"'{text}" if risky or _READ_AS_VALUE.match(text) else text


def csv_line(values: Iterable[object]) -> str:
    """Some spreadsheets split at semicolons too, so a line that has one is all in quotes."""
    line, cells = io.StringIO(), list(values)
    has_semicolon = any(isinstance(cell, str) and ";" in cell for cell in cells)
    csv.writer(line, quoting=csv.QUOTE_ALL if has_semicolon else csv.QUOTE_MINIMAL).writerow(cells)
    return line.getvalue()
