"""Every typed amount and count."""

import re
import unicodedata
from collections.abc import Container
from decimal import Decimal
from typing import Literal, NamedTuple

from webapp.model.errors import Unreadable, quoted
from webapp.model.reading.text import plain
from webapp.model.reading.vocabulary import in_english
from webapp.words import LANGUAGE, Words, _, pgettext

LONGEST = 200  # characters
MONEY = "¤"  # every currency's sign or name becomes this
_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—", "-"))
_MONEY_WORDS = re.compile(
    r"(?<![^\W\d])(usd|eur|gbp|chf|cad|aud|nzd|jpy|inr|pln|czk|huf|sek|nok|dkk|ron|rub|uah|brl|mxn"
    r"|zar|cny|hkd|sgd|krw|zł|zl|kč|ft|(?:kr|fr|rs|руб)\.?|lei|грн"
    r"|(dollar|euro|pound|franc|peso|chip)s?|(?:[acur]|us|hk|nz)¤)(?![^\W\d])|[円元원]"
)
_WORDS = (
    *(pgettext("typed", "hours"), pgettext("typed", "minutes"), pgettext("typed", "and")),
    *(pgettext("typed", "units"), pgettext("typed", "chips"), pgettext("typed", "to")),
    *(pgettext("typed", "plus"), pgettext("typed", "minus"), pgettext("typed", "never")),
)
_TIMES = {None: 1, "k": 1000, "千": 1000, "万": 10_000}
_NO_CENTS = re.compile(r"(?<=\d)[.,]--?(?= ?¤?$)")  # as in 300,-
_AMOUNT = re.compile(
    r"(?P<sign>[-+]?) ?(?P<before>¤?) ?(?P<digits>[\d.,'’ ]*\d[.,]?)(?: ?(?P<times>[k千万]))?"
    r" ?(?P<after>¤|%|[x×]|u|units?|)"
)
_NUMBER = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}(?:(?P=mark)\d{3})*"
    r"|[1-9]\d?(?:,\d\d)+,\d{3}|\d*)(?:(?P<point>[.,])(?P<part>\d*))?"
)
_COUNT = re.compile(r"(?P<sign>[-+±]?)(?P<whole>\d{0,3})(?:(?P<half>[.,]50?|½)|[.,]00?)?")
_DURATION = re.compile(
    r"(?:(?P<hours>\d+(?:[.,]\d\d?)?|[.,]\d\d?)?(?: ?(?P<part>[¼½¾])|(?<=\d) (?P<half>1/2))?"
    r"(?: ?(?:hours?|hrs?|h))?"
    r"|(?:(?P<whole>\d+) ?(?:hours?|hrs?|h|:(?=\d\d$))(?: and)? ?(?=[0-5]?\d(?!\d))|(?=\d+ ?m))"
    r"(?P<minutes>\d+)(?: ?(?:minutes?|mins?|m))?)\.?"
)
_TAGS = 10
Kind = Literal["money", "units", "per cent", ""]
_KINDS: dict[str, Kind] = {"": "", MONEY: "money", "%": "per cent"}

_DOES_NOT_FIT = {
    "money": _("%(said)s is in money, which does not fit here. Type %(example)s, say."),
    "units": _("%(said)s is in units, which does not fit here. Type %(example)s, say."),
    "per cent": _("%(said)s is in per cent, which does not fit here. Type %(example)s, say."),
}


class Amount(NamedTuple):
    value: Decimal
    kind: Kind  # empty for a bare number

    def in_units(self, unit: float) -> float:
        """Give the amount in units.

        Money is divided by a unit's worth; any other number is units.
        """
        return float(self.value / Decimal(str(unit)) if self.kind == "money" else self.value)


def regular_figures(typed: str) -> str:
    """Put text in lower case, with one kind of dash and one sign for money."""
    if len(typed) > LONGEST:
        raise Unreadable(_("That is more than %(most)s characters.", most=LONGEST))
    text = " ".join(plain(typed).translate(_DASHES).lower().split())
    text = in_english(text, _WORDS)
    text = "".join(MONEY if unicodedata.category(sign) == "Sc" else sign for sign in text)
    return _MONEY_WORDS.sub(MONEY, text)


def read_amount(typed: str, example: Words, kinds: Container[Kind] = ()) -> Amount:
    """Read one amount, such as `-5`, `$10,000`, `10.000 €` or `2u`.

    A bare number is always allowed.
    """
    said, text = quoted(plain(typed)), regular_figures(typed)
    found = _AMOUNT.fullmatch(_NO_CENTS.sub("" if MONEY in text else MONEY, text))
    number = found and _NUMBER.fullmatch(found["digits"].strip())
    if not (found and number) or (found["before"] and found["after"] not in ("", MONEY)):
        raise Unreadable(
            _("%(said)s is not a number. Type one such as %(example)s.", said=said, example=example)
        )
    kind = _KINDS.get(found["before"] or found["after"], "units")
    if kind and kind not in kinds:
        raise Unreadable(_DOES_NOT_FIT[kind].fill(said=said, example=example))
    whole, part = number["whole"], number["part"] or ""
    # Three digits after the decimal mark are thousands in half the world. Money has no thousandths.
    is_unclear = whole.count(LANGUAGE.get().point) == 1 and not part and kind != "money"
    if is_unclear or (number["point"] and number["point"] == number["mark"]):
        raise Unreadable(_("%(said)s can be read two ways. Leave out the point.", said=said))
    digits = re.sub(r"\D", "", whole)
    value = Decimal(f"{found['sign']}{digits or 0}.{part or 0}")
    return Amount(value * _TIMES[found["times"]], kind)


def read_hours(typed: str) -> float:
    """Read a length of time, such as `2.5`, `1½ hours`, `2h30`, `2:30` or `90 min`."""
    found = _DURATION.fullmatch(regular_figures(typed))
    if not (found and any(found.groups())):
        raise Unreadable(
            _("%(typed)s is not a time. Type hours, such as 4 or 2h30.", typed=quoted(plain(typed)))
        )
    part = unicodedata.numeric(found["part"]) if found["part"] else 0.5 * bool(found["half"])
    hours = float((found["hours"] or found["whole"] or "0").replace(",", "."))
    return hours + part + int(found["minutes"] or 0) / 60


def read_count(typed: str) -> float:
    """Read a count, such as `-2`, `plus 3`, `1.5` or `2½`."""
    text = regular_figures(typed).replace("minus", "-").replace("plus", "+")
    # A space between digits stays, since it may part two numbers.
    found = _COUNT.fullmatch(re.sub(r"(?<!\d) | (?!\d)", "", re.sub(r"(?<!\d)1/2", "½", text)))
    if not text:
        raise Unreadable(_("The count is missing. Type one such as 3 or -2."))
    if not found or not (found["whole"] or found["half"]):
        raise Unreadable(
            _("%(typed)s is not a count. Type one such as 3 or -2.", typed=quoted(plain(typed)))
        )
    size = int(found["whole"] or 0) + (0.5 if found["half"] else 0)
    return -size if found["sign"] == "-" else size


def read_tags(typed: str) -> list[float]:
    """Read a list of counts. Commas part them only if spaces do not, since 0,5 is a half."""
    text = regular_figures(typed).strip("[](){}.\"' ")
    text = re.sub(r"(?<![\d½])([-+]) ", r"\1", text)
    words = [word.strip(",") for word in re.split(r"[ ;|]+", text) if word.strip(",")]
    if len(words) < _TAGS or any(word.count(",") > 1 for word in words):
        words = re.findall(r"[^ ;|,]+", text)
    return [_read_tag(word) for word in words]


def _read_tag(word: str) -> float:
    try:
        return read_count(word)
    except Unreadable:
        raise Unreadable(
            _(
                "%(typed)s is not a tag. A tag is a whole number or a half, such as -1, 0 or 1.5.",
                typed=quoted(word),
            )
        ) from None
