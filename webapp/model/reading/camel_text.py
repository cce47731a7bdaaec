"""Camel Cards lists, as plain lines or as a table with named columns."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from webapp.model.errors import Refusal, Unreadable, quoted
from webapp.model.ranking.camel_cards import LABELS, Bid
from webapp.model.reading.text import is_aside, regular, split_lines
from webapp.words import _

MOST_HANDS, LONGEST_LINE = 20_000, 10_000
_HAND = re.compile(f"[{LABELS}]{{5}}")
_WORD = re.compile(r"""[^\s,;|:"']+""")
_HAND_AND_BID = re.compile(
    r"""[\s,;|"']*(?P<hand>[^\s,;|:"']+)(?P<gap>[\s,;|:"']*)(?P<bid>.*)""", re.S
)
_GROUPED = re.compile(
    r"\d{1,3}(?P<mark>[, '’_])\d{3}((?P=mark)\d{3})?(\.0+|,00?)?|\d{1,3}(\.\d{3})+,00?"
)
_PLAIN = re.compile(r"\d{1,9}([.,]0{0,2})?|\d([.,]\d{1,15})?e\+?0?\d", re.IGNORECASE)
_TOTAL = re.compile(r"\W*(grand |sub)?(totals?|sum|winnings)\b", re.IGNORECASE)
_HAND_HEADINGS = {"hand", "hands", "card", "cards"}
_BID_HEADINGS = {"bid", "bids", "bet", "bets", "amount"}
_PROSE = {"and", "&", "+", "with", "of", "for", "then", "the", "their", "my", "to", "vs"}


@dataclass
class Reading:
    bids: list[Bid] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


class _Columns(NamedTuple):
    delimiter: str  # empty for white space
    hand: int
    bid: int
    width: int


def read_list(text: str) -> Reading:
    reading, columns = Reading(), None
    lines = _numbered(text)
    for number, line in lines:
        if not _WORD.search(line):
            continue
        named = None
        with suppress(csv.Error, Unreadable):
            named = _named_columns(line)
        columns = named or columns
        may_be_skipped = is_aside(line) or not reading.bids  # as a comment, or as a title
        if named or _TOTAL.match(line) or (may_be_skipped and not _may_hold_a_hand(line)):
            reading.skipped.append(line.strip())
            continue
        if len(reading.bids) == MOST_HANDS:
            raise Refusal(_("a list has at most %(most)s hands.", most=MOST_HANDS), number)
        try:
            reading.bids.append(_read_row(line, lines, columns) if columns else _read_line(line))
        except (Unreadable, csv.Error) as problem:
            cause = (
                problem.cause if isinstance(problem, Unreadable) else _("its cells cannot be read")
            )
            raise Unreadable(_("%(cause)s. Try KTJJT 220.", cause=cause), number) from None
    if not reading.bids:
        raise Unreadable(_("There are no hands here. Give one a line, such as KTJJT 220."))
    return reading


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(split_lines(text), 1):
        if len(line) > LONGEST_LINE:
            raise Refusal(_("a line has at most %(most)s characters.", most=LONGEST_LINE), number)
        yield number, regular(line)  # not stripped: a leading tab is an empty cell


def _may_hold_a_hand(line: str) -> bool:
    """Say whether a line may be a hand, perhaps mistyped, and so must be read or refused."""
    words = _WORD.findall(line.lstrip("#/ "))
    if not words or any(_HAND.fullmatch(_as_hand(word)) for word in words):
        return bool(words)
    has_a_bid = len(words) > 1 and bool(re.fullmatch(r"[$£€]?\d[\d.]*", words[-1]))
    before_the_bid = "".join(words[:-1] if has_a_bid else words)
    hand = _as_hand(before_the_bid)
    strays = sum(sign not in LABELS for sign in hand)
    # a title such as "Part 2" is no hand
    if has_a_bid and len(words) == 2 and not before_the_bid.istitle():
        return len(hand) - strays >= 2 or len(hand) == 5
    return len(hand) > 2 and strays <= 1


def _named_columns(line: str) -> _Columns | None:
    """Find the columns, if this line names the hand and the bid exactly once and is no sentence."""
    if not _BID_HEADINGS.intersection(_WORD.findall(line.lower())):
        return None
    for delimiter in ("\t", ";", ",", "|", ""):
        if delimiter in line:
            cells = [cell.lower() for cell in _cells(line.removeprefix("# "), iter(()), delimiter)]
            hands, bids = (
                [place for place, cell in enumerate(cells) if cell in headings]
                for headings in (_HAND_HEADINGS, _BID_HEADINGS)
            )
            if len(hands) == len(bids) == 1 and not _PROSE & set(cells):
                return _Columns(delimiter, hands[0], bids[0], len(cells))
    return None


def _cells(line: str, later: Iterator[tuple[int, str]], delimiter: str) -> list[str]:
    if not delimiter:
        return [word.strip('"') for word in line.split()]

    def lines() -> Iterator[str]:  # `csv` asks for more only if a quoted cell goes on
        yield line
        yield from (following for __, following in later)
        raise Unreadable(_("a quotation mark is never closed"))

    return [
        cell.strip()
        for cell in next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True))
    ]


def _read_row(line: str, later: Iterator[tuple[int, str]], columns: _Columns) -> Bid:
    cells = _cells(line, later, columns.delimiter)
    hand, bid = (cells[at] if at < len(cells) else "" for at in (columns.hand, columns.bid))
    fits = not any(cells[columns.width :]) if columns.delimiter else len(cells) == columns.width
    if fits and _HAND.fullmatch(_as_hand(hand)):
        return Bid(_as_hand(hand), _read_amount(bid, hand))
    if (columns.hand, columns.bid) == (0, 1):  # the heading may be only a title
        return _read_line(line)
    if fits:
        raise _no_hand(hand)
    raise Unreadable(
        _(
            "%(typed)s does not have the %(width)s columns of its heading",
            typed=quoted(line.strip()),
            width=columns.width,
        )
    )


def _read_line(line: str) -> Bid:
    parts = _HAND_AND_BID.fullmatch(line.partition(" #")[0])
    if parts is None or not _HAND.fullmatch(hand := _as_hand(parts["hand"])):
        raise _no_hand(parts["hand"] if parts else line)
    gap, bid = parts["gap"], parts["bid"].rstrip(" \t,;|\"'")
    is_a_third_cell = "," in gap and "," in bid and not gap.endswith('"')
    if is_a_third_cell or re.search(r",\s*,|;\s*;", gap):
        raise Unreadable(_("%(typed)s should be one hand and one bid", typed=quoted(line.strip())))
    return Bid(hand, _read_amount(bid, hand))


def _as_hand(word: str) -> str:
    return re.sub(r"(?<=^\d{5})[.,]0+$", "", word).upper().replace("10", "T")


def _no_hand(word: str) -> Unreadable:
    return Unreadable(
        _("%(typed)s is not five cards from A K Q J T 9 8 7 6 5 4 3 2", typed=quoted(word))
    )


def _read_amount(typed: str, hand: str) -> int:
    text = typed.strip("$£€ ").removeprefix("+")
    if not text:
        raise Unreadable(_("%(typed)s has no bid", typed=quoted(hand)))
    if _GROUPED.fullmatch(text):
        return int(re.sub(r"\D", "", re.sub(r"\.0+$|,00?$", "", text)))
    if _PLAIN.fullmatch(text):
        amount = Decimal(text.replace(",", "."))
        if amount == int(amount) < 10**9:
            return int(amount)
    raise Unreadable(
        _("the bid %(typed)s is not a whole number of up to nine digits", typed=quoted(typed))
    )
