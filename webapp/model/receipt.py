"""The receipt: what history keeps of a finished round or a rebuy. See docs/formats.md."""

from typing import Any

from webapp.model.game import Ending, Info, View
from webapp.model.money import BUY_IN
from webapp.model.record import Move, Record, Seat

VERSION = 1
EXPORT_FORMAT, EXPORT_VERSION = "upcard-history", 1
Receipt = dict[str, Any]
_HAND_FACTS = ("cards", "total", "category", "stake", "outcome", "net")


def round_receipt(
    info: Info, record: Record, commitment: str, practice: bool, ending: Ending, view: View
) -> Receipt:
    return {
        "version": VERSION,
        "kind": "round",
        "game": info.slug,
        "practice": practice,
        "rules": info.choices(record.rules),
        "shoe": commitment,
        "position": record.position,
        "cards": ending.cards,
        "moves": [_move_data(move) for move in record.moves],
        "seats": [
            {
                "player": seat.player,
                "name": seat.name,
                "chips": seat.chips if info.wagers else 0,
                "bet": seat.bet if info.wagers else 0,
                "result": result.outcome,
                "net": result.net,
            }
            for seat, result in zip(record.seats, ending.results, strict=True)
        ],
        "table": view,
    }


def rebuy_receipt(info: Info, seat: Seat, practice: bool) -> Receipt:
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


def published(receipt: Receipt) -> Receipt:
    """The part that exports carry: the facts, without what only the pages need."""
    facts = {key: receipt[key] for key in receipt if key not in ("version", "kind", "table")}
    if receipt["kind"] == "round":
        view = receipt["table"]
        facts["seats"] = [
            seat
            | _only(shown, "insurance", "insurance_net")
            | {"hands": [_only(hand, *_HAND_FACTS) for hand in shown["hands"]]}
            for seat, shown in zip(receipt["seats"], view["seats"], strict=True)
        ]
        facts |= _only(view, "computer")
        if "dealer" in view:
            facts["dealer"] = view["dealer"]["cards"]
    return facts


def _only(data: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: data[key] for key in keys if key in data}


def record_of(info: Info, receipt: Receipt) -> Record:
    """The record that deals and plays this round again."""
    return Record(
        tuple(Seat(s["name"], s["player"], s["chips"], s["bet"]) for s in receipt["seats"]),
        info.rules(receipt["rules"]),
        receipt["position"],
        tuple(Move(m["move"], tuple(m.get("cards", ())), m.get("seat")) for m in receipt["moves"]),
    )


def _move_data(move: Move) -> dict[str, Any]:
    data: dict[str, Any] = {"move": move.name}
    if move.cards:
        data["cards"] = list(move.cards)
    if move.seat is not None:
        data["seat"] = move.seat
    return data
