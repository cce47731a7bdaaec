"""Poker hands as people write them down: a list, a board with its hands, a history, or duels."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.model.cards import Card
from webapp.model.errors import Refusal, Unreadable
from webapp.model.notation import read_line
from webapp.model.poker_hands import PokerHand, best_hand
from webapp.model.text import is_aside, numbered_lines

MOST_HANDS, MOST_DUELS, LONGEST_TEXT = 200, 5000, 200_000
_LONGEST_LINE = 2000
_BULLET = re.compile(r"(\d{1,4}[.)]|[*•])\s*")
_BOARD = re.compile(
    r"(?P<kind>board|community(?: cards)?|flop|turn|river)\b\s*[:=]?(?P<cards>.*)", re.I
)
_SHOWN = re.compile(
    r"(?:seat \d+: )?(?P<name>[^\[]+?):?(?: \([a-z ]+\))* "
    r"(?:showed|shows|mucked) \[(?P<cards>.*?)\]",
    re.I,
)
_NAMED = re.compile(r"(?P<name>[^:]{1,40}?)\s*(?::|\s(?:has|holds)\s)(?P<cards>.*)", re.I)
_VERSUS = re.compile(r"\b(?:versus|against|vs|v)\b\.?", re.I)
_BEFORE_A_NAME = re.compile(
    r"(?<!player)(?<!hand)(?<!seat)\s(?=(?:player |hand |seat )?[^\s:]+:)", re.I
)
_BETWEEN_HANDS = re.compile(r"\band\b|[|;&/]", re.I)


class Held(NamedTuple):
    name: str  # empty if none was given
    cards: tuple[Card, ...]  # without the board


class Judged(NamedTuple):
    name: str
    cards: tuple[Card, ...]
    best: PokerHand


@dataclass
class Reading:
    showdowns: list[list[Judged]] = field(default_factory=list)  # several are duels, one a line
    board: tuple[Card, ...] = ()
    skipped: list[str] = field(default_factory=list)


def read_showdowns(text: str) -> Reading:
    if len(text) > LONGEST_TEXT:
        limit = f"{MOST_HANDS} hands, or {MOST_DUELS:,} duels"
        raise Refusal(f"That is too much text. The judge takes up to {limit}.")
    reading = Reading()
    lines = _set_aside_all_but_hands(list(numbered_lines(text)), reading)
    if not lines:
        raise Unreadable("Type at least one hand, such as AS KS QS JS 10S.")
    by_line = {number: _hands_in(number, line, bool(reading.board)) for number, line in lines}
    if reading.board:  # a history shows each hand twice
        by_line = _without_repeats(by_line)
    judged = {n: [_judge(n, held, reading.board) for held in hands] for n, hands in by_line.items()}
    pairs = [number for number, hands in judged.items() if len(hands) == 2]
    if pairs and len(judged) > 1 and not reading.board:
        _require_duels(judged, pairs[0])
        reading.showdowns = list(judged.values())
    else:
        numbered = [(number, hand) for number, hands in judged.items() for hand in hands]
        if len(numbered) > MOST_HANDS:
            raise Refusal(
                f"Line {numbered[MOST_HANDS][0]}: the judge takes up to {MOST_HANDS} hands."
            )
        reading.showdowns = [[hand for _, hand in numbered]]
    return reading


def _set_aside_all_but_hands(
    lines: list[tuple[int, str]], reading: Reading
) -> list[tuple[int, str]]:
    for number, line in lines:
        if len(line) > _LONGEST_LINE:
            raise Refusal(f"Line {number}: a line has at most {_LONGEST_LINE:,} characters.")
    # A hand history says much else, so there only what was shown counts, and its own board.
    is_history = any(_SHOWN.match(line) for _, line in lines)
    hands = []
    for number, line in lines:
        if board := _BOARD.fullmatch(line):
            if reading.board and board["kind"].lower() not in ("turn", "river"):
                raise Unreadable(
                    f"Line {number}: that is a second board. Judge one deal at a time."
                )
            reading.board += read_line(number, board["cards"])
        elif shown := _SHOWN.match(line):
            hands.append((number, f"{shown['name'].replace(':', ' ')[:40]}: {shown['cards']}"))
        elif is_aside(line) or (is_history and not _has_only_cards(number, line)):
            reading.skipped.append(line)
        elif re.search(r"[^\s,;|\"']", line):
            hands.append((number, line))
    if reading.board and not 3 <= len(reading.board) <= 5:
        raise Unreadable(f"A board has 3 to 5 cards; this one has {len(reading.board)}.")
    return hands


def _has_only_cards(number: int, line: str) -> bool:
    try:
        return bool(_held(number, line).cards)
    except Unreadable:
        return False


def _hands_in(number: int, line: str, has_board: bool) -> list[Held]:
    parts = _VERSUS.split(line)
    if len(parts) == 1 and line.count(":") > 1:
        parts = _BEFORE_A_NAME.split(line)
    hands = []
    for part in parts:
        held = _held(number, part)
        if len(held.cards) <= (2 if has_board else 7):
            hands.append(held)
        else:
            hands += _joined_hands(number, part, held, has_board)
    return hands


def _joined_hands(number: int, part: str, whole: Held, has_board: bool) -> list[Held]:
    """Too many cards for one hand: "and" or a bar may divide them, or else they are a duel."""
    pieces = [held for piece in _BETWEEN_HANDS.split(part) if (held := _held(number, piece)).cards]
    if all(len(held.cards) in ((2,) if has_board else (5, 6, 7)) for held in pieces):
        return pieces
    if len(whole.cards) == 10 and not has_board and len(pieces) in (1, 10):
        return [Held(whole.name, whole.cards[:5]), Held("", whole.cards[5:])]
    return [whole]


def _held(number: int, part: str) -> Held:
    part = part.strip()
    if bullet := _BULLET.match(part):
        part = part[bullet.end() :]
    if named := _NAMED.fullmatch(part):
        return Held(" ".join(named["name"].strip('-" ').split()), read_line(number, named["cards"]))
    return Held("", read_line(number, part))


def _without_repeats(by_line: dict[int, list[Held]]) -> dict[int, list[Held]]:
    met: set[Held] = set()
    kept = {}
    for number, hands in by_line.items():
        kept[number] = [held for held in hands if not (held.name and held in met)]
        met.update(hands)
    return kept


def _judge(number: int, held: Held, board: tuple[Card, ...]) -> Judged:
    try:
        if board and len(held.cards) != 2:
            raise Refusal(f"With a board, a hand has two cards; this one has {len(held.cards)}.")
        return Judged(held.name, held.cards + board, best_hand(held.cards + board))
    except Refusal as refusal:
        raise Unreadable(f"Line {number}: {refusal}") from None


def _require_duels(judged: dict[int, list[Judged]], first_duel: int) -> None:
    for place, (number, hands) in enumerate(judged.items()):
        if len(hands) != 2:
            raise Unreadable(
                f"Line {number}: line {first_duel} is a duel of two hands, so every line must be."
            )
        if place == MOST_DUELS:
            raise Refusal(f"Line {number}: the judge takes up to {MOST_DUELS:,} duels.")
