"""A history as CSV or JSON, streamed a batch at a time. See docs/formats.md."""

import json
import time
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any

from webapp.history import export_learning, grading
from webapp.history.spreadsheet import csv_line, spreadsheet_text
from webapp.model.games import GAMES, SHOE_GAMES
from webapp.model.match import Match
from webapp.model.money import decimal
from webapp.model.receipt import EXPORT_FORMAT, EXPORT_VERSION, published
from webapp.store import Store, kinds, rounds, search, shoes
from webapp.store.identity import ownership

BATCH = 200
COLUMNS = (
    *("round", "finished_utc", "game", "practice", "seat", "player", "hand", "cards", "total"),
    *("dealer", "stake", "outcome", "insurance", "net", "rebuy"),
    *("player_id", "computer", "category", "shared", "mine", "free", "side", "side_net"),
    "number",
)


class Interrupted(Exception):
    """The history was deleted or merged during its export, so the file must not look complete."""


def as_csv(store: Store, wanted: search.Search) -> Iterator[str]:
    owned = _owned(store, wanted.visitor)
    newest = _newest(store, wanted)

    def lines() -> Iterator[str]:
        yield "\ufeff" + csv_line(COLUMNS)  # the mark tells Excel that this is UTF-8
        for batch in _batches(store, wanted, newest):
            rows = (row for entry in batch for row in _rows(entry))
            yield "".join(csv_line(map(row.get, COLUMNS)) for row in rows)
        _require_same_history(store, wanted.visitor, owned, newest)

    return lines()


def as_json(
    store: Store, wanted: search.Search, filters: dict[str, str], preferences: dict[str, str]
) -> Iterator[str]:
    owned = _owned(store, wanted.visitor)
    # Play may go on meanwhile. Only shoes retired before `newest` was read have all their rounds.
    games = [game for game in wanted.games if game in SHOE_GAMES]
    with store.reading() as db:
        last_shoe = shoes.last_id(db, wanted.visitor, games)
        live = shoes.live_ids(db, wanted.visitor, games)
    newest = _newest(store, wanted)

    def round_batches(games: tuple[str, ...]) -> Iterator[list[rounds.Entry]]:
        for batch in _batches(store, replace(wanted, games=games), newest) if games else ():
            yield [entry for entry in batch if entry.receipt["kind"] == "round"]

    def rebuy_batches() -> Iterator[list[rounds.Entry]]:
        if not wanted.result:
            yield from _batches(store, replace(wanted, result=kinds.REBUY), newest)

    def shoe_batches() -> Iterator[list[Any]]:
        before = search.NO_LIMIT
        while batch := _shoes(store, wanted.visitor, games, before):
            before = batch[-1]["id"]
            yield [_shoe(shoe, shoe["id"] in live or shoe["id"] > last_shoe) for shoe in batch]

    def deck_batches() -> Iterator[list[Any]]:
        others = tuple(game for game in wanted.games if game not in SHOE_GAMES)
        return (_decks(store, batch) for batch in round_batches(others))

    def document() -> Iterator[str]:
        head = {"format": EXPORT_FORMAT, "version": EXPORT_VERSION}
        yield _json(head | {"exported_at": iso_time(time.time()), "filters": filters})[:-1]
        counts: dict[str, int] = {}
        yield from _array("rounds", map(_all_exported, round_batches(wanted.games)), counts)
        yield from _array("rebuys", map(_all_exported, rebuy_batches()), counts)
        yield from _array("shoes", shoe_batches(), counts)
        yield from _array("decks", deck_batches(), {})
        if not filters:
            yield from _array("checks", export_learning.checks(store, wanted, newest), {})
            matches = export_learning.all_matches(store, wanted.visitor)
            yield from _array("matches", (list(map(_match, batch)) for batch in matches), {})
            rest = export_learning.people(store, wanted.visitor)
            others = export_learning.other_learners(store, wanted.visitor, rest["training_of"])
            yield from _array("learners", others, {})
            for name, value in (rest | {"preferences": preferences}).items():
                yield f',\n"{name}": {_json(value)}'
        _require_same_history(store, wanted.visitor, owned, newest)
        yield f',\n"counts": {_json(counts)}}}\n'

    return document()


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _all_exported(batch: list[rounds.Entry]) -> list[dict[str, Any]]:
    return list(map(_exported, batch))


def _exported(entry: rounds.Entry) -> dict[str, Any]:
    exported = published(entry.receipt)
    for move in exported.get("moves", ()):
        if "cards" in move:  # a receipt has them as they were posted
            move["cards"] = list(map(GAMES[exported["game"]].INFO.picking.spell, move["cards"]))
    return {"id": entry.id, "finished_at": iso_time(entry.finished_at)} | exported


def _match(match: Match) -> dict[str, Any]:
    return asdict(match) | {"finished_at": iso_time(match.finished_at)}


def _owned(store: Store, visitor: str) -> set[str]:
    with store.reading() as db:
        return set(ownership.owned(db, visitor))


def _require_same_history(store: Store, visitor: str, owned: set[str], newest: int) -> None:
    # A history vanishes all at once, so if this round is still there, no batch missed any.
    with store.reading() as db:
        is_deleted = newest and not rounds.is_there(db, visitor, newest)
    if is_deleted or _owned(store, visitor) != owned:
        raise Interrupted


def _newest(store: Store, wanted: search.Search) -> int:
    with store.reading() as db:
        return max(search.find(db, _or_ungraded(wanted), 1), default=0)


def _batches(store: Store, wanted: search.Search, newest: int) -> Iterator[list[rounds.Entry]]:
    """Yield the rounds in batches. No connection is held in between, so a slow download is free."""
    after, candidates = 0, _or_ungraded(wanted)
    while True:
        with store.reading() as db:
            ids = search.find(db, candidates, BATCH, newest + 1, after, oldest_first=True)
        if not ids:
            return
        last = ids[-1]
        if candidates != wanted:
            grading.grade_all(store, wanted.visitor, ids)
        with store.reading() as db:
            if candidates != wanted:
                ids = search.find(db, wanted, BATCH, last + 1, after, oldest_first=True)
            batch = rounds.entries(db, wanted.visitor, ids)
        yield batch
        after = last


def _or_ungraded(wanted: search.Search) -> search.Search:
    """Widen a search to the rounds that are not graded yet, since they may have a mistake too."""
    return replace(wanted, marks=(*wanted.marks, rounds.WAITING)) if wanted.marks else wanted


def _shoes(store: Store, visitor: str, games: list[str], before: int) -> list[shoes.Listed]:
    with store.reading() as db:
        return shoes.older(db, visitor, games, before, BATCH)


def _shoe(shoe: shoes.Listed, was_live: bool) -> dict[str, Any]:
    return {
        "commitment": shoe["commitment"],
        "decks": shoe["decks"],
        "cut": shoe["cut"],
        "practice": shoe["practice"],
        "stack": shoe["stack"],
        "seed": None if was_live else shoe["seed"],
        "dealt": None if was_live else shoe["dealt"],
    } | ({"shared": True} if shoe["shared"] else {})


def _decks(store: Store, entries: list[rounds.Entry]) -> list[dict[str, Any]]:
    """List the decks of rounds that had their own. Each was retired when its round ended."""
    with store.reading() as db:
        found = shoes.of_rounds(db, [entry.id for entry in entries])
    return [
        {"round": entry.id, "seed": deck["seed"], "stack": deck["stack"]}
        for entry in entries
        # Release 1.0 swept some away, and SQLite may have given their ids to others.
        if (deck := found.get(entry.id)) and deck["commitment"] == entry.receipt.get("shoe")
    ]


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _array(name: str, batches: Iterable[list[Any]], counts: dict[str, int]) -> Iterator[str]:
    counts[name] = 0
    yield f',\n"{name}": ['
    for batch in filter(None, batches):
        yield (",\n" if counts[name] else "\n") + ",\n".join(map(_json, batch))
        counts[name] += len(batch)
    yield "]"


def _rows(entry: rounds.Entry) -> Iterator[dict[str, Any]]:
    played = published(entry.receipt)
    common = {
        "round": entry.id,
        "finished_utc": iso_time(entry.finished_at)[:-1].replace("T", " "),
        "game": played["game"],
        "practice": "yes" if played["practice"] else "no",
        "shared": "yes" if "shared" in played else "no",
    }
    if entry.receipt["kind"] == "rebuy":
        name, amount = spreadsheet_text(played["name"]), decimal(played["amount"])
        yield common | {
            "player": name,
            "outcome": "rebuy",
            "net": 0,
            "rebuy": amount,
            "player_id": played["player"],
            "mine": "yes",
        }
        return
    for seat_number, seat in enumerate(played["seats"], 1):
        for hand_number, hand in enumerate(seat["hands"], 1):
            of_the_seat = seat if hand_number == 1 else {}
            insurance, side_net = (of_the_seat.get(net, 0) for net in ("insurance_net", "side_net"))
            yield common | {
                "seat": seat_number,
                "player": spreadsheet_text(seat["name"]),
                "hand": hand_number,
                "cards": " ".join(hand["cards"]),
                "total": hand.get("total"),
                "dealer": " ".join(played.get("dealer", ())),
                "stake": decimal(hand.get("stake", 0)),
                "outcome": hand["outcome"],
                "insurance": decimal(insurance),
                "net": decimal(hand.get("net", 0) + insurance + side_net),
                "rebuy": 0,
                "player_id": seat["player"],
                "computer": played.get("computer"),
                "category": hand.get("category"),
                "mine": "yes" if seat.get("mine", not seat.get("computer")) else "no",
                "free": decimal(hand.get("free", 0)),
                "side": decimal(of_the_seat.get("side", 0)),
                "side_net": decimal(side_net),
                "number": entry.number,
            }
