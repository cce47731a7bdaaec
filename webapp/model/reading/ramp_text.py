"""This module reads a ramp: a list of bets, a spread such as `1-12`, or counts with their bets."""

import re
from collections.abc import Container, Mapping

from webapp.model.errors import Unreadable, quoted
from webapp.model.reading.numbers import MONEY, Amount, Kind, read_amount, regular_figures
from webapp.model.reading.text import plain

Bets = tuple[float, ...]
_BET = r"(?:¤ ?)?\d(?:[\d.,'’]*\d)?k?(?: ?(?:¤(?! ?\d)|units?|u\b|[x×]))?"
_SPREAD = re.compile(rf"(?:spread:? )?({_BET})(?:-| - | ?to ?)({_BET})(?: spread)?")
_PAIR = re.compile(
    r"(?P<name>(?:tc|true count|count) ?)?(?P<bound>[≤≥]|[<>]=)? ?(?P<count>[-+]?\d{1,2})"
    r"(?:\+| or (?:less|more)| and up)?"
    rf"(?: ?(?P<link>[:=→]|[-=]>) ?| |(?=¤))(?P<bet>{_BET})(?:[ ,;|/]+(?:and )?|$)"
)
_NAMES_COUNTS = re.compile(r"tc|count|[=≤≥]|(?:^|[ ,;])\+\d+ ?[^ \d+]|(?:^|[ ,;])\+\d+ \d")
_BETWEEN_BETS = re.compile(r"(?:[ ;/:|>→+-]|,(?!\d)|(?<!\d),|\bto\b|\band\b)+")
_HOW = "Write the bets alone, as in 1 2 4 8, or each after its count, as in 0: 1, +1: 2, +2: 4."


def read_ramp(typed: str, unit: float, kinds: Container[Kind], counts: range) -> tuple[Bets, int]:
    """Read the bets in units, and the count that the first of them is for.

    That is the first of `counts`, unless the text names a lower one. A spread rises over them all.
    """
    text = regular_figures(typed).strip("[](){}.\"' ")
    if spread := _SPREAD.fullmatch(text):
        low, high = _in_units(list(spread.groups()), unit, kinds)
        return _spread(low, high, len(counts) - 1), counts.start
    if _has_pairs(text):
        pairs = _pairs(text, typed)
        bets = _in_units(list(pairs.values()), unit, kinds)
        return by_count(dict(zip(pairs, bets, strict=True)), counts.start)
    return _in_units(_listed(text), unit, kinds), counts.start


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
        raise Unreadable(f"A ramp has at most {longest} bets; this one has {len(ramp)}.")
    if not any(ramp):
        raise Unreadable("A ramp needs a bet above zero, as in 1 2 4 8.")
    if max(ramp) > highest:
        raise Unreadable(f"A ramp's bets go up to {highest:,}.")


def _spread(low: float, high: float, steps: int) -> Bets:
    """Make a ramp that rises evenly to the top bet, in multiples of the lowest."""
    if high <= low:
        raise Unreadable("A spread goes from its lowest bet to its highest, as in 1-12.")
    increment = low or min(high, 1)
    rising = (high * step / steps for step in range(1, steps))
    return (
        low,
        *(min(max(int(bet / increment + 0.5), 1) * increment, high) for bet in rising),
        high,
    )


def _has_pairs(text: str) -> bool:
    """Say whether the text pairs counts with bets.

    A colon or arrow between all bets pairs nothing.
    """
    is_a_chain = re.fullmatch(rf"{_BET}(?: ?(?::|→|->) ?{_BET}){{2,}}", text) and "," not in text
    has_a_link = re.search(r":|→|->", text) and not is_a_chain
    return bool(has_a_link or _NAMES_COUNTS.search(text))


def _pairs(text: str, typed: str) -> dict[int, str]:
    pairs: dict[int, str] = {}
    text = re.sub(r"""["']|(?<=\d),(?=[-+]?\d+ ?[:=])""", " ", text)
    text = " ".join(text.split())
    while text:
        pair = _PAIR.match(text)
        is_marked = pair and (pair["name"] or pair["link"] or pair["count"][0] in "+-0")
        is_a_ratio = pair and not pairs and re.fullmatch(r"\d+:\d+", text)  # as in 1:12
        if not pair or not is_marked or is_a_ratio or int(pair["count"]) in pairs:
            raise Unreadable(f"{quoted(plain(typed))} is not clear. {_HOW}")
        pairs[int(pair["count"])], text = pair["bet"], text[pair.end() :]
    return pairs


def _listed(text: str) -> list[str]:
    if re.search(r"(^|[ ,;])-¤?\d", text):
        raise Unreadable("A bet cannot be below zero. To sit a count out, bet 0.")
    if text.startswith(MONEY):  # a sign or a word stays with its own number
        text = text.replace(f"{MONEY} ", MONEY)
    text = re.sub(r"(?<=\d) (?=units?\b|u\b|¤(?!\d))", "", text)
    words = [word for word in _BETWEEN_BETS.split(text) if word]
    if len(words) == 1:  # with nothing else between bets, commas part them
        words = words[0].split(",")
    elif "," in re.sub(r"(?<=\d),(?=\d)", "", text) and re.search(r"\d,\d{1,2}(?!\d)", text):
        raise Unreadable("Commas both part the bets and stand inside one. Write 1.5 for 1,5.")
    if any(re.match(r"0\d", word) for word in words):
        raise Unreadable("In a ramp a comma or a space parts two bets, so write 1000.")
    is_times = [word.endswith(("x", "×")) for word in words]
    if is_times != sorted(is_times):
        raise Unreadable("A ramp has one bet for each count, so it cannot play 2 × 100.")
    return words


def _in_units(words: list[str], unit: float, kinds: Container[Kind]) -> Bets:
    """Convert bets to units.

    One currency sign covers the bare numbers beside it, as in `$10-20-40`.
    """
    bets = [
        _not_below_zero(read_amount(w.replace(MONEY, "$"), "4, in 1 2 4 8", kinds)) for w in words
    ]
    said = {bet.kind for bet in bets}
    if said == {"money", "units", ""}:
        raise Unreadable("Some bets are in money and some in units, so say which each is.")
    bare: Kind = "money" if "money" in said else "units"
    return tuple(bet._replace(kind=bet.kind or bare).in_units(unit) for bet in bets)


def _not_below_zero(bet: Amount) -> Amount:
    if bet.value < 0:
        raise Unreadable("A bet cannot be below zero. To sit a count out, bet 0.")
    return bet
