"""A typed ramp, which takes one of three forms.

    spread = bet "to" bet
    list   = bets, all parted in the same way
    pairs  = any number of: count, link, bet | bet "at" count

Every character belongs to the one form, or the text is refused.
"""

import re
from collections.abc import Container, Mapping
from itertools import pairwise
from typing import NamedTuple

from webapp.model.errors import Unreadable, quoted
from webapp.model.reading.numbers import MONEY, Amount, Kind, read_amount, regular_figures
from webapp.model.reading.text import plain, split_lines
from webapp.words import LANGUAGE, _

Bets = tuple[float, ...]
_TAB = "⇥"
_BET = r"¤?\d(?:[\d.,'’]*\d)?k?(?:¤| ?(?:units?|u|[x×])(?![a-z]))?"
_SPREAD = re.compile(rf"(?:spread:? )?({_BET})(?:-| - | ?to ?)({_BET})(?: spread)?")
_BETWEEN_BETS = re.compile(rf"[-+]| [-+] | ?(?:[,;/:|>→{_TAB}]|->) ?| to | ")
_COUNT = (
    r"(?P<name>(?:[tr]c|(?:true |running )?count) ?)?(?P<bound>[≤≥]|[<>]=)? ?"
    r"(?P<count>[-+]?\d{1,2})(?!\d|\.\d)(?:(?P<down> (?:or|and) (?:less|lower|below|under))"
    r"|(?:\+| (?:or|and) (?:more|higher|above|up)))?"
)
_LINK = rf"(?: ?(?P<link>[:=→{_TAB}]|[-=]>) ?|(?P<dash>-| - )| |(?=¤))"
_END = r"(?:(?: ?[,;|/] ?| )(?:and )?|$)"
_COUNT_FIRST = re.compile(rf"(?:at )?{_COUNT}{_LINK}(?:bet )?(?P<bet>{_BET}){_END}")
_BET_FIRST = re.compile(rf"(?:bet )?(?P<bet>{_BET}) ?(?P<link>at|@|from) ?{_COUNT}{_END}")
_SEVERAL_HANDS = re.compile(r"\d ?[x×](?:¤?\d| ¤?\d+(?![\d.,]* ?[x×]))")
_KNOWN = re.compile(
    rf"[-+\d\s.,;:/|=→≤≥@×'’¤{_TAB}]|[<>]=?|(?<![a-z])"
    r"(?:[tr]c|true|running|count|units?|[uxk]|spread|to|at"
    r"|from|bet|or|and|less|lower|below|under|more|higher|above|up)(?![a-z])"
)
_TWO_READINGS = _("Commas may part the bets or stand inside one. Write 1.5 for 1,5.")
_HOW = _("Write the bets alone, as in 1 2 4 8, or each after its count, as in 0: 1, +1: 2, +2: 4.")


class _Pair(NamedTuple):
    at: int
    bet: str
    holds_below: bool


def read_ramp(typed: str, unit: float, kinds: Container[Kind], counts: range) -> tuple[Bets, int]:
    """Read the bets in units, and the count that the first of them is for.

    That is the first of `counts`, unless the text names a lower one. A spread rises over them all.
    """
    text = _regular(typed)
    if _SEVERAL_HANDS.search(text):
        raise Unreadable(_("A ramp has one bet for each count, so it cannot play 2 × 100."))
    if spread := _SPREAD.fullmatch(text):
        low, high = _in_units(list(spread.groups()), unit, kinds)
        return _spread(low, high, len(counts) - 1), counts.start
    if listed := _list(text):
        return _in_units(listed, unit, kinds), counts.start
    if not (pairs := _pairs(text)):
        raise _unclear(text, typed)
    in_units = _in_units([pair.bet for pair in pairs], unit, kinds)
    bets = {pair.at: bet for pair, bet in zip(pairs, in_units, strict=True)}
    if any(pair.holds_below for pair in pairs):
        bets.setdefault(min(counts.start, *bets), bets[min(bets)])
    return by_count(bets, counts.start)


def read_one_bet(typed: str, unit: float, kinds: Container[Kind]) -> float:
    return _not_below_zero(read_amount(typed, "4", kinds)).in_units(unit)


def by_count(bets: Mapping[int, float], start: int) -> tuple[Bets, int]:
    """Fill a ramp in. A missing count bets as the one below it, or if it is first, a unit.

    It begins at `start`, or lower if its bets differ down there.
    """
    lowest = min(bets)
    ramp = [bets[lowest] if lowest <= start else min(1.0, *bets.values())]
    first_change = min((count for count in bets if bets[count] != ramp[0]), default=start + 1)
    start = min(start, first_change - 1)
    for count in range(start + 1, max(bets) + 1):
        ramp.append(bets.get(count, ramp[-1]))
    return tuple(ramp), start


def check_ramp(ramp: Bets, longest: int, highest: int) -> None:
    if len(ramp) > longest:
        raise Unreadable(
            _(
                "A ramp has at most %(longest)s bets; this one has %(count)s.",
                longest=longest,
                count=len(ramp),
            )
        )
    if not any(ramp):
        raise Unreadable(_("A ramp needs a bet above zero, as in 1 2 4 8."))
    if max(ramp) > highest:
        raise Unreadable(_("A ramp's bets go up to %(highest)s.", highest=highest))


def _regular(typed: str) -> str:
    """Keep tabs and line ends apart from spaces, and join each money sign to its own number."""
    lines = filter(None, (line.strip(" \t") for line in split_lines(plain(typed))))
    text = regular_figures(";".join(lines).replace("\t", _TAB))
    text = re.sub(r"""["“”`]|(?<!\d)'|'(?!\d)""", "", text).lstrip("[({ ").rstrip("])},;. ")
    text = re.sub(r"(?<=\d),(?=[-+]?\d+ ?[:=])", ", ", text)  # as in 0:1,1:2
    if re.search(r"¤ ?\d[^¤]*$", text):
        return text.replace(f"{MONEY} ", MONEY)
    return text.replace(f" {MONEY}", MONEY)


def _spread(low: float, high: float, steps: int) -> Bets:
    """Make a ramp that rises evenly to the top bet, rounded down to multiples of the lowest."""
    if high <= low:
        raise Unreadable(_("A spread goes from its lowest bet to its highest, as in 1-12."))
    increment = low or min(high, 1)
    rising = ((low + (high - low) * step / steps) / increment for step in range(1, steps))
    return low, *(max(int(round(bet, 6)), 1) * increment for bet in rising), high


def _list(text: str) -> list[str] | None:
    """Give the bets, or None if this is no list."""
    if re.fullmatch(_BET, text):  # with nothing else between bets, commas part them
        if text.count(",") == 1 and LANGUAGE.get().point == ",":
            raise Unreadable(_TWO_READINGS)
        text = text.replace(",", ", ")
    if not (bets := re.findall(_BET, text)):
        return None
    first, *partings, last = re.split(_BET, text)
    if partings and re.fullmatch(r",? and ", partings[-1]):
        partings.pop()
    marks = {parting.strip() for parting in partings}
    if first or last or len(marks) > 1 or not all(map(_BETWEEN_BETS.fullmatch, partings)):
        return None
    is_one_pair = len(bets) == 2 and marks <= {":", "→", "->"} and marks
    if is_one_pair or _are_two_columns(bets):
        return None
    _require_one_reading(bets, marks)
    return bets


def _are_two_columns(bets: list[str]) -> bool:
    """Say whether every other number looks like a count: bare, small and rising."""
    lefts, rights = bets[::2], bets[1::2]
    if len(lefts) != len(rights) or not all(re.fullmatch(r"[12]?\d", left) for left in lefts):
        return False
    if not all(int(left) < int(after) for left, after in pairwise(lefts)):
        return False
    if all(right.startswith(MONEY) for right in rights):
        return True
    if not any(right[-1].isdigit() for right in rights):
        return len(rights) > 1
    whole = [int(re.sub(r"\D.*", "", bet.lstrip(MONEY))) for bet in bets]
    return whole != sorted(whole) and whole[1::2] == sorted(whole[1::2])


def _require_one_reading(bets: list[str], marks: set[str]) -> None:
    with_decimals = [bool(re.search(r"\d,\d{1,2}(?!\d)", bet)) for bet in bets]
    may_be_pairs = LANGUAGE.get().point != "," and all("," in bet for bet in bets)
    if any(with_decimals) and ("," in marks or may_be_pairs):
        raise Unreadable(_TWO_READINGS)
    if any(re.match(r"0\d", bet) for bet in bets):
        raise Unreadable(_("In a ramp a comma or a space parts two bets, so write 1000."))


def _pairs(text: str) -> list[_Pair] | None:
    """Give the counts with their bets, or None unless something marks each count as one."""
    if re.fullmatch(r"\d+:\d+", text):  # as in 1:12, which may be a spread
        return None
    found: list[re.Match[str]] = []
    while (place := found[-1].end() if found else 0) < len(text):
        if not (pair := _BET_FIRST.match(text, place) or _COUNT_FIRST.match(text, place)):
            return None
        found.append(pair)
    pairs = [
        _Pair(int(each["count"]), each["bet"], bool(each["down"] or each["bound"] in ("≤", "<=")))
        for each in found
    ]
    counts = [pair.at for pair in pairs]
    is_at_odds = len(set(counts)) < len(counts) or any(
        pair.holds_below and pair.at > min(counts) for pair in pairs
    )
    is_marked = all(_is_marked(each, is_alone=len(found) == 1) for each in found)
    return pairs if is_marked and not is_at_odds else None


def _is_marked(pair: re.Match[str], is_alone: bool) -> bool:
    parts = pair.groupdict()
    if any(parts[name] for name in ("name", "link", "bound", "down")) or pair["count"][0] == "+":
        return True
    has_a_kind = not re.fullmatch(r"[\d.,'’k]+", pair["bet"])
    return has_a_kind or (not is_alone and bool(parts.get("dash") or pair["count"][0] in "-0"))


def _unclear(text: str, typed: str) -> Unreadable:
    if unknown := _KNOWN.sub(" ", text).split():
        return Unreadable(
            _(
                "%(typed)s has no meaning in a ramp. %(advice)s",
                typed=quoted(unknown[0]),
                advice=_HOW,
            )
        )
    if re.fullmatch(r"[-\d¤ ,;]+", text) and re.search(r"(?:^|[ ,;])-¤?\d", text):
        return Unreadable(_("A bet cannot be below zero. To sit a count out, bet 0."))
    return Unreadable(
        _(
            "%(typed)s is not clear. %(advice)s",
            typed=quoted(" ".join(plain(typed).split())),
            advice=_HOW,
        )
    )


def _in_units(words: list[str], unit: float, kinds: Container[Kind]) -> Bets:
    """Convert bets to units.

    A currency sign at either end covers the bare numbers, as in `$10-20-40`.
    """
    bets = [
        _not_below_zero(read_amount(w.replace(MONEY, "$"), _("4, in 1 2 4 8"), kinds))
        for w in words
    ]
    said = {bet.kind for bet in bets}
    is_covering = words[0].startswith(MONEY) or words[-1].endswith(MONEY)
    if {"money", ""} <= said and ("units" in said or not is_covering):
        raise Unreadable(_("Only some bets are in money, so say which each is."))
    bare: Kind = "money" if "money" in said else "units"
    return tuple(bet._replace(kind=bet.kind or bare).in_units(unit) for bet in bets)


def _not_below_zero(bet: Amount) -> Amount:
    if bet.value < 0:
        raise Unreadable(_("A bet cannot be below zero. To sit a count out, bet 0."))
    return bet
