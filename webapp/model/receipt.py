"""A receipt is what the history keeps of a finished round or a rebuy. See docs/formats.md."""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict

from webapp.model.game import Info
from webapp.model.money import BUY_IN
from webapp.model.record import Move, Record, Seat
from webapp.model.results import RoundResult, SeatResult
from webapp.model.view import View

VERSION = 1
EXPORT_FORMAT, EXPORT_VERSION = "upcard-history", 1
_EXPORTED_OF_A_HAND = ("cards", "total", "category", "stake", "free", "outcome", "net")


class MoveMade(TypedDict):
    move: str
    cards: NotRequired[list[str]]
    seat: NotRequired[int]
    forced: NotRequired[bool]  # made for a seat that was out of time, or had left


class SeatPlayed(TypedDict):
    player: int
    name: str
    chips: int  # before the round
    bet: int
    result: str | None  # None if it sat out
    net: int
    side: NotRequired[int]  # its side bet, if it made one
    computer: NotRequired[bool]
    uses_indices: NotRequired[bool]  # its player had chosen to be judged by the index plays
    system: NotRequired[str]  # its player's count, unless that was Hi-Lo
    extra: NotRequired[bool]  # it shares the player and the chips of the seat before it
    mine: NotRequired[bool]  # at a table with friends; the others' `player` is 0
    stack: NotRequired[str]  # for one's own seat there: the id of the buy-in that it played with


class Played(TypedDict):
    """Enough to deal and play a round again. An exported round has these keys too."""

    rules: dict[str, str]
    position: int
    moves: list[MoveMade]
    seats: list[SeatPlayed]


class RoundReceipt(Played):
    version: int
    kind: Literal["round"]
    game: str
    practice: bool
    shoe: str  # its commitment
    cards: list[str]
    table: View  # as the round ended
    seconds: NotRequired[int]  # at a game against the clock
    shared: NotRequired[str]  # at a table with friends: the same in every history that has it
    challenge: NotRequired[int]  # in a challenge: which of its rounds, from 1
    duel: NotRequired[int]  # in a duel: the rounds that were left, with this one


class RebuyReceipt(TypedDict):
    version: int
    kind: Literal["rebuy"]
    game: str
    practice: bool
    player: int
    name: str
    chips: int  # before the rebuy
    amount: int
    fresh_start: NotRequired[bool]  # the amount, which may be negative, leads to the buy-in
    carried_over: NotRequired[bool]  # the amount leads to what an imported player had elsewhere
    follows: NotRequired[str]  # with that: the shoe, position and seat of the bet that left them so


Receipt = RoundReceipt | RebuyReceipt


def round_receipt(
    info: Info,
    record: Record,
    commitment: str,
    practice: bool,
    round_result: RoundResult,
    view: View,
) -> RoundReceipt:
    return {
        "version": VERSION,
        "kind": "round",
        "game": info.slug,
        "practice": practice,
        "rules": info.rules_of(record).fields,
        "shoe": commitment,
        "position": record.position,
        "cards": round_result.cards,
        "moves": [_move_data(move) for move in record.moves],
        "seats": [
            _seat_data(info, *pair) for pair in zip(record.seats, round_result.results, strict=True)
        ],
        "table": view,
    }


def rebuy_receipt(info: Info, seat: Seat, practice: bool) -> RebuyReceipt:
    return {
        "version": VERSION,
        "kind": "rebuy",
        "game": info.slug,
        "practice": practice,
        "player": seat.player,
        "name": seat.name,
        "chips": seat.chips,
        "amount": BUY_IN,
    }


def fresh_start_receipt(info: Info, seat: Seat) -> RebuyReceipt:
    receipt = rebuy_receipt(info, seat, practice=False)
    receipt["amount"], receipt["fresh_start"] = BUY_IN - seat.chips, True
    return receipt


def carried_over_receipt(info: Info, seat: Seat, follows: str) -> RebuyReceipt:
    """Take a new player from the buy-in to the chips that this seat has."""
    receipt = rebuy_receipt(info, seat._replace(chips=BUY_IN), practice=False)
    receipt["amount"], receipt["carried_over"] = seat.chips - BUY_IN, True
    receipt["follows"] = follows
    return receipt


def published(receipt: Receipt) -> dict[str, Any]:
    """Give the part of a receipt that exports carry, without what only the pages need."""
    exported = _only(receipt, *(key for key in receipt if key not in ("version", "kind", "table")))
    if receipt["kind"] == "round":
        view = receipt["table"]
        exported["seats"] = [
            {
                **seat,
                **_only(shown, "insurance", "insurance_net", "side_line", "side_net"),
                "hands": [_only(hand, *_EXPORTED_OF_A_HAND) for hand in shown["hands"]],
            }
            for seat, shown in zip(receipt["seats"], view["seats"], strict=True)
        ]
        exported |= _only(view, "computer", "dealer")
        if "dealer" in exported:
            exported["dealer"] = exported["dealer"]["cards"]
    return exported


def _only(data: Mapping[str, object], *keys: str) -> dict[str, Any]:
    return {key: data[key] for key in keys if key in data}


def record_of(info: Info, receipt: Played) -> Record:
    """Make the record that deals and plays this round again."""
    return Record(
        seats_of(receipt),
        info.rules.chosen(receipt["rules"]).text,
        receipt["position"],
        tuple(Move(m["move"], tuple(m.get("cards", ())), m.get("seat")) for m in receipt["moves"]),
    )


def seats_of(receipt: Played) -> tuple[Seat, ...]:
    return tuple(map(_seat_of, receipt["seats"]))


def _seat_data(info: Info, seat: Seat, result: SeatResult) -> SeatPlayed:
    data: SeatPlayed = {
        "player": seat.player,
        "name": seat.name,
        "chips": seat.chips if info.wagers else 0,
        "bet": seat.bet if info.wagers else 0,
        "result": result.outcome,
        "net": result.net,
    }
    if seat.side:
        data["side"] = seat.side
    if seat.computer:
        data["computer"] = True
    if seat.uses_indices:
        data["uses_indices"] = True
    if seat.is_extra:
        data["extra"] = True
    if seat.system:
        data["system"] = seat.system
    return data


def _seat_of(data: SeatPlayed) -> Seat:
    seat = Seat(data["name"], data["player"], data["chips"], data["bet"], side=data.get("side", 0))
    return seat._replace(
        computer=data.get("computer", False),
        uses_indices=data.get("uses_indices", False),
        system=data.get("system"),
        is_extra=data.get("extra", False),
    )


def _move_data(move: Move) -> MoveMade:
    data: MoveMade = {"move": move.name}
    if move.cards:
        data["cards"] = list(move.cards)
    if move.seat is not None:
        data["seat"] = move.seat
    return data
