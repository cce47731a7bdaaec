"""The history's list: sessions with their summaries, and a row for each round."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple, cast

from webapp.coach.verdict import Verdict
from webapp.history.sessions import Session, Summary
from webapp.model.games import GAMES
from webapp.model.match import Match
from webapp.model.receipt import RoundReceipt
from webapp.store.players import Roster
from webapp.store.rounds import Entry
from webapp.web.history.replay_presenter import count_mistakes, result_of
from webapp.web.table.screen import Passage
from webapp.words import Message

CHART_POINTS = 120
CHART_SIZE = 100  # the lines' own square, which the page stretches to fit
SEAT_COLOURS = 7


class SmallHand(NamedTuple):
    cards: Sequence[str]
    total: int | None  # in the games that have totals


class HandsShown(NamedTuple):
    name: str  # empty for a lone player
    hands: Sequence[SmallHand]
    bet: int | None
    net: int | None


class RoundRow(NamedTuple):
    entry: Entry
    game: Message
    kind: str  # as `_kind` gives it, or empty
    dealer: SmallHand | None
    seats: Sequence[HandsShown]
    result: Sequence[Passage]
    has_chips: bool
    mistakes: int


class ChipsChart(NamedTuple):
    high: int
    low: int
    zero: float  # how far down the starting chips are
    lines: Sequence[tuple[int, str]]  # a colour's number, and the points of a polyline


class SessionShown(NamedTuple):
    session: Session
    rows: Sequence[RoundRow | Entry]  # a rebuy is shown from its entry
    friends: Sequence[str]
    summary: Summary | None  # a filtered list has none
    chart: ChipsChart | None
    matches: Sequence[Match]


def present_session(
    session: Session, summary: Summary | None, rows: Sequence[RoundRow | Entry], kept: list[Match]
) -> SessionShown:
    played = (row.entry.receipt for row in rows if isinstance(row, RoundRow))
    friends = (name for receipt in played for name in _friends(cast(RoundReceipt, receipt)))
    chart = _chart(summary) if summary else None
    return SessionShown(session, rows, list(dict.fromkeys(friends)), summary, chart, kept)


def round_rows(
    entries: Sequence[Entry],
    roster: Roster,
    verdicts: Mapping[int, Sequence[Verdict]],
    standard: str,
) -> list[RoundRow | Entry]:
    rows: list[RoundRow | Entry] = []
    for stored in entries:
        entry = stored._replace(receipt=roster.brought_up_to_date(stored.receipt))
        if entry.receipt["kind"] == "round":
            mistakes = count_mistakes(entry.receipt, verdicts.get(entry.id, ()), standard)
            rows.append(_row(entry, entry.receipt, mistakes))
        else:
            rows.append(entry)
    return rows


def _friends(receipt: RoundReceipt) -> list[str]:
    others = (seat for seat in receipt["seats"] if not seat.get("mine", True))
    return [seat["name"] for seat in others if not seat.get("computer")]


def _row(entry: Entry, receipt: RoundReceipt, mistakes: int) -> RoundRow:
    info = GAMES[receipt["game"]].INFO
    view: Any = receipt["table"]
    played = [
        (seat, [_small(hand) for hand in shown["hands"] if hand["cards"]])
        for seat, shown in zip(receipt["seats"], view["seats"], strict=True)
        if "duel" in receipt or not (info.wagers and seat.get("computer"))
    ]
    seats = [
        HandsShown(
            name=seat["name"] if len(played) > 1 else "",
            hands=hands,
            bet=seat["bet"] if info.wagers else None,
            net=seat["net"] if info.wagers else None,
        )
        for seat, hands in played
        if hands
    ]
    dealer = _small(view["dealer"]) if "dealer" in view else None
    has_chips = info.wagers and bool(seats)
    return RoundRow(
        entry, info.title, _kind(receipt), dealer, seats, result_of(receipt), has_chips, mistakes
    )


def _small(hand: Mapping[str, Any]) -> SmallHand:
    return SmallHand(hand["cards"], hand.get("total"))


def _kind(receipt: RoundReceipt) -> str:
    for kind in ("duel", "challenge"):
        if kind in receipt:
            return kind
    if _friends(receipt):
        return "friends"
    if "shared" in receipt:
        return "match" if any(seat.get("computer") for seat in receipt["seats"]) else "shared"
    return "practice" if receipt["practice"] else ""


def _chart(summary: Summary) -> ChipsChart | None:
    """Draw each player's net through the session. A single round is too little to draw."""
    trails = [(index, each.trail) for index, each in enumerate(summary.players) if each.trail[2:]]
    if not trails:
        return None
    high = max(max(trail) for _, trail in trails)
    low = min(min(trail) for _, trail in trails)

    def down(amount: int) -> float:
        return round(CHART_SIZE * ((high - amount) / (high - low) if high > low else 0.5), 1)

    def points(trail: Sequence[int]) -> str:
        last = len(trail) - 1
        shown = [*range(0, last, ceil(last / CHART_POINTS)), last]
        return " ".join(f"{CHART_SIZE * at / last:.1f},{down(trail[at])}" for at in shown)

    lines = [(index % SEAT_COLOURS + 1, points(each)) for index, each in trails]
    return ChipsChart(high, low, down(0), lines)
