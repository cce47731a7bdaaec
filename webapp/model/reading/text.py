"""Typed and saved text, made regular before any reader looks at it."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby

from webapp.model.errors import Unreadable, quoted
from webapp.words import _

LONGEST_LIST = 10  # of choices that a refusal names one by one
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\xad"))
# These are left as they are: raised, circled and fraction signs, which would turn into other
# numbers, and whole words in one character, up to 18 letters long.
_TO_NORMALISE = re.compile(
    "[^\xb2\xb3\xb9\xbc-\xbe\u2070-\u209f\u2150-\u218f\u2460-\u24ff\U0001f100-\U0001f10c"
    "\u3192-\u3195\u3200-\u33ff\ufdf0-\ufdff]+"
)
_NOT_UTF8 = _(
    "That file is not text in UTF-8. Open it in a text editor, save it as UTF-8, and try again."
)


def plain(text: str) -> str:
    return regular(text).strip()


def regular(text: str) -> str:
    """Remove invisible marks, and make wide letters and no-break spaces ordinary."""
    visible = text.translate(_INVISIBLE)
    return _TO_NORMALISE.sub(lambda run: unicodedata.normalize("NFKC", run[0]), visible)


def read_choice(fields: Mapping[str, str], name: str, allowed: Collection[str]) -> str:
    """Read a field whose value must be one of `allowed`. It is empty if it is left out."""
    text = fields.get(name, "")
    if text == "" or text in allowed:  # as nearly always, and tidying would take far longer
        return text
    text = plain(text).lower()
    if text and text not in allowed:
        raise Unreadable(
            _(
                "%(typed)s is no choice for %(name)s. Pick from %(allowed)s.",
                typed=quoted(text),
                name=name,
                allowed=_listed(allowed),
            )
        )
    return text


def _listed(choices: Collection[str]) -> str:
    """List choices, with any long run of numbers as "40 to 90"."""
    if len(choices) <= LONGEST_LIST or not all(map(str.isdigit, choices)):
        return ", ".join(choices)
    numbered = enumerate(sorted(map(int, choices)))
    runs = ([n for __, n in run] for __, run in groupby(numbered, lambda pair: pair[1] - pair[0]))
    span = _("%(first)s to %(last)s")
    return ", ".join(
        str(span.fill(first=run[0], last=run[-1]) if run[1:] else run[0]) for run in runs
    )


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|[\r\n\u2028\u2029\x85]", text)


def is_aside(line: str) -> bool:
    """Say whether a line is a comment, or the fence or rule that Markdown puts round a list."""
    return bool(re.match(r"\s*(#|//|```|~~~|[-=_|:+ ]{3,}$)", line))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the lines that are not blank, numbered as an editor would number them."""
    for number, line in enumerate(split_lines(text), 1):
        if cleaned := plain(line):
            yield number, cleaned


def decode(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable(_NOT_UTF8) from None
    if "\0" in text:
        raise Unreadable(_NOT_UTF8)
    return text
