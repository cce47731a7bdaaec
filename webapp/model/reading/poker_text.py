"""Typed poker hands: a list, a board with its hands, a hand history, or duels."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.model.cards import Card
from webapp.model.errors import Refusal, Unreadable
from webapp.model.notation import read_line
from webapp.model.poker_hands import PokerHand, best_hand
from webapp.model.reading.text import is_aside, numbered_lines
from webapp.words import _

MOST_HANDS, MOST_DUELS, LONGEST_TEXT = 200, 5000, 200_000
_LONGEST_LINE = 2000
_BULLET = re.compile(r"(#?\d{1,4}[.)]|#\d{1,4}\b:?|[*•])\s*")
_BOARD = re.compile(
    r"(?P<kind>board|community(?: cards)?|flop|turn|river)\b\s*[:=]?(?P<cards>[^:]*)", re.I
)
_CARDS_IN = {"flop": 3, "turn": 1, "river": 1}
_WRONG_NUMBER = {
    "flop": _("the flop is 3 of the cards, not %(count)s."),
    "turn": _("the turn is 1 of the cards, not %(count)s."),
    "river": _("the river is 1 of the cards, not %(count)s."),
}
_SHOWN = re.compile(
    r"(?:seat \d+: )?(?P<name>.+?):?(?: \((?:button|(?:small|big) blind)\))* "
    r"(?:showed|shows|mucked) \[(?P<cards>.*?)\]",
    re.I,
)
# These match a hand history's lines: the start of a deal, a hand that was only dealt, and a street.
_DEAL = re.compile(r".{0,30}\b(hand|game) #\d", re.I)
_DEALT = re.compile(r"dealt to ", re.I)
_STREET = re.compile(r"\*\*\* ?(?P<name>[a-z ]+?) ?\*\*\*(?P<cards>.*)", re.I)
_CARD, _NEAR_CARD = r"(?:10|[2-9tjqka])[hdsc]", r"(?:10|[1-9tjqka])[a-z]"
_MAY_HOLD_A_HAND = re.compile(
    rf"\b(?:{_CARD}[ ,]*{_NEAR_CARD}|{_NEAR_CARD}[ ,]*{_CARD})(?:{_NEAR_CARD})*\b"
    r"|(?::|shows|showed)[ \[]*\d{1,2}[a-z]\b|[♠♥♦♣♤♡♢♧]|\bof (?:hearts|diamonds|spades|clubs)",
    re.I,
)
_NAMED = re.compile(
    r"(?P<name>[^:]{1,40}?)\s*(?::(?: shows)?|\s(?:has|holds|shows)\s)(?P<cards>.*)", re.I
)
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
        raise Refusal(
            _(
                "That is too much text. The judge takes up to %(most)s hands, or %(limit)s duels.",
                most=MOST_HANDS,
                limit=MOST_DUELS,
            )
        )
    reading = Reading()
    lines = _set_aside_all_but_hands(list(numbered_lines(text)), reading)
    if not lines:
        raise Unreadable(_("Type at least one hand, such as AS KS QS JS 10S."))
    by_line = {number: _hands_in(number, line, bool(reading.board)) for number, line in lines}
    if reading.board:
        by_line = _one_hand_each(by_line)
    judged = {n: [_judge(n, held, reading.board) for held in hands] for n, hands in by_line.items()}
    pairs = [number for number, hands in judged.items() if len(hands) == 2]
    if pairs and len(judged) > 1 and not reading.board:
        _require_duels(judged, pairs[0])
        reading.showdowns = list(judged.values())
    else:
        numbered = [(number, hand) for number, hands in judged.items() for hand in hands]
        if len(numbered) > MOST_HANDS:
            raise Refusal(
                _("the judge takes up to %(most)s hands.", most=MOST_HANDS), numbered[MOST_HANDS][0]
            )
        reading.showdowns = [[hand for __, hand in numbered]]
    return reading


def _set_aside_all_but_hands(
    lines: list[tuple[int, str]], reading: Reading
) -> list[tuple[int, str]]:
    """Take out the board, and what cannot be a hand. A line that may be one is never skipped."""
    for number, line in lines:
        if len(line) > _LONGEST_LINE:
            raise Refusal(
                _("a line has at most %(longest_line)s characters.", longest_line=_LONGEST_LINE),
                number,
            )
    is_history = any(form.match(line) for __, line in lines for form in (_SHOWN, _STREET, _DEALT))
    hands, shown_before = [], set()
    for number, line in lines:
        if shown := _SHOWN.match(line):
            cards = frozenset(read_line(number, shown["cards"]))
            if cards not in shown_before:  # a history shows each hand twice
                hands.append((number, f"{shown['name'].replace(':', ' ')[:40]}: {shown['cards']}"))
            shown_before.add(cards)
        elif (board := _BOARD.fullmatch(line)) and not _NAMED.fullmatch(board["cards"]):
            _add_to_board(reading, number, board["kind"].lower(), board["cards"])
        elif _is_no_hand(number, line, is_history):
            reading.skipped.append(line)
        elif re.search(r"[^\s,;|\"']", line):
            hands.append((number, line))
    if is_history:
        _require_one_deal(lines, reading.board, has_hands=bool(hands))
    if reading.board and not 3 <= len(reading.board) <= 5:
        raise Unreadable(
            _("A board has 3 to 5 cards; this one has %(count)s.", count=len(reading.board))
        )
    return hands


def _is_no_hand(number: int, line: str, is_history: bool) -> bool:
    if _STREET.match(line) or _DEALT.match(line):
        return True
    is_talk = is_history or is_aside(line)
    return is_talk and not (_MAY_HOLD_A_HAND.search(line) or _has_only_cards(number, line))


def _add_to_board(reading: Reading, number: int, kind: str, typed: str) -> None:
    cards = read_line(number, typed)
    if len(reading.board) > {"turn": 3, "river": 4}.get(kind, 0):
        raise Unreadable(_("that is a second board. Judge one deal at a time."), number)
    if len(cards) != _CARDS_IN.get(kind, len(cards)):
        raise Unreadable(_WRONG_NUMBER[kind].fill(count=len(cards)), number)
    reading.board += cards


def _require_one_deal(
    lines: list[tuple[int, str]], board: tuple[Card, ...], has_hands: bool
) -> None:
    """Refuse a hand history unless it has one deal, one board and a showdown."""
    starts = [number for number, line in lines if _DEAL.match(line)]
    if starts[1:]:
        raise Unreadable(_("that is a second deal. Judge one deal at a time."), starts[1])
    if not has_hands:
        raise Unreadable(_("This hand history has no showdown, so there are no hands to judge."))
    met = set()
    for number, line in lines:
        if street := _STREET.match(line):
            name, cards = street["name"].lower(), read_line(number, street["cards"])
            if name in met or name.startswith("second") or (board and not set(cards) <= set(board)):
                raise Unreadable(_("that is a second board. Judge one deal at a time."), number)
            met.add(name)
    if met & set(_CARDS_IN) and not board:
        raise Unreadable(
            _("This hand history has no line with the whole board. Paste its summary too.")
        )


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
    """Divide cards that are too many for one hand at "and" or a bar, or read them as a duel."""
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


def _one_hand_each(by_line: dict[int, list[Held]]) -> dict[int, list[Held]]:
    """Count each named hand once.

    Under one board, a name that comes again must have the same cards.
    """
    hand_of: dict[str, set[Card]] = {}
    distinct: dict[int, list[Held]] = {number: [] for number in by_line}
    for number, hands in by_line.items():
        for held in hands:
            if held.name not in hand_of:
                distinct[number].append(held)
            elif hand_of[held.name] != set(held.cards):
                raise Unreadable(
                    _("%(name)s has a second hand. Judge one deal at a time.", name=held.name),
                    number,
                )
            if held.name:
                hand_of[held.name] = set(held.cards)
    return distinct


def _judge(number: int, held: Held, board: tuple[Card, ...]) -> Judged:
    try:
        if board and len(held.cards) != 2:
            raise Refusal(
                _(
                    "With a board, a hand has two cards; this one has %(count)s.",
                    count=len(held.cards),
                )
            )
        return Judged(held.name, held.cards + board, best_hand(held.cards + board))
    except Refusal as refusal:
        raise Unreadable(refusal.cause, number) from None


def _require_duels(judged: dict[int, list[Judged]], first_duel: int) -> None:
    for place, (number, hands) in enumerate(judged.items()):
        if len(hands) != 2:
            raise Unreadable(
                _(
                    "line %(first_duel)s is a duel of two hands, so every line must be.",
                    first_duel=first_duel,
                ),
                number,
            )
        if place == MOST_DUELS:
            raise Refusal(_("the judge takes up to %(most)s duels.", most=MOST_DUELS), number)
