"""The history as CSV and as JSON, streamed a batch at a time. docs/formats.md describes both."""

import csv
import io
import json
import re
import time
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from webapp.model.games import GAMES
from webapp.model.money import decimal
from webapp.model.receipt import EXPORT_FORMAT, EXPORT_VERSION, published
from webapp.store import Store, rounds, search, shoes

BATCH = 200
COLUMNS = (
    *("round", "finished_utc", "game", "practice", "seat", "player", "hand", "cards", "total"),
    *("dealer", "stake", "outcome", "insurance", "net", "rebuy"),
)
_READ_AS_VALUE = re.compile(
    r"true$|false$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.IGNORECASE
)


def as_csv(store: Store, wanted: search.Search) -> Iterator[str]:
    batches = _batches(store, wanted, _newest(store, wanted))

    def lines() -> Iterator[str]:
        yield "\ufeff" + ",".join(COLUMNS) + "\r\n"  # the mark tells Excel that this is UTF-8
        for batch in batches:
            text = io.StringIO()
            csv.DictWriter(text, COLUMNS).writerows(row for e in batch for row in _rows(e))
            yield text.getvalue()

    return lines()


def as_json(store: Store, wanted: search.Search, filters: dict[str, str]) -> Iterator[str]:
    # Play may go on meanwhile. Only shoes retired before `newest` was read have all their rounds.
    games = [game for game in wanted.games if GAMES[game].INFO.shoe_is_spent]
    with store.reading() as db:
        latest = [shoes.older(db, wanted.visitor, game, search.NO_LIMIT, 1) for game in games]
        live = {shoe for game in games for shoe in shoes.live_ids(db, wanted.visitor, game)}
    last_shoe = max((shoe["id"] for found in latest for shoe in found), default=0)
    newest = _newest(store, wanted)

    def entries(kind: str) -> Iterator[list[Any]]:
        results = tuple(r for r in wanted.results if (r == "rebuy") == (kind == "rebuy"))
        for batch in _batches(store, replace(wanted, results=results), newest) if results else ():
            yield [
                {"id": entry.id, "finished_at": iso_time(entry.finished_at)}
                | published(entry.receipt)
                for entry in batch
            ]

    def shoe_batches() -> Iterator[list[Any]]:
        for game in games:
            before = search.NO_LIMIT
            while batch := _shoes(store, wanted.visitor, game, before):
                before = batch[-1]["id"]
                yield [_shoe(s, s["id"] in live or s["id"] > last_shoe) for s in batch]

    def document() -> Iterator[str]:
        head = {"format": EXPORT_FORMAT, "version": EXPORT_VERSION}
        yield _json(head | {"exported_at": iso_time(time.time()), "filters": filters})[:-1]
        counts: dict[str, int] = {}
        yield from _array("rounds", entries("round"), counts)
        yield from _array("rebuys", entries("rebuy"), counts)
        yield from _array("shoes", shoe_batches(), counts)
        yield f',\n"counts": {_json(counts)}}}\n'

    return document()


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def spreadsheet_text(text: str) -> str:
    """With an apostrophe in front, where a spreadsheet would see a formula, number or date."""
    first = unicodedata.normalize("NFKC", text)[:1]
    risky = not first.isalpha() and (first.isascii() or unicodedata.category(first) != "So")
    return f"'{text}" if risky or _READ_AS_VALUE.match(text) else text


def _newest(store: Store, wanted: search.Search) -> int:
    with store.reading() as db:
        return max(search.find(db, wanted, 1), default=0)


def _batches(store: Store, wanted: search.Search, newest: int) -> Iterator[list[rounds.Entry]]:
    """No connection is held between batches, so a slow download costs the store nothing."""
    after = 0
    while True:
        with store.reading() as db:
            ids = search.find(db, wanted, BATCH, newest + 1, after, oldest_first=True)
            batch = rounds.entries(db, wanted.visitor, ids)
        if not batch:
            return
        yield batch
        after = ids[-1]


def _shoes(store: Store, visitor: str, game: str, before: int) -> list[dict[str, Any]]:
    with store.reading() as db:
        return shoes.older(db, visitor, game, before, BATCH)


def _shoe(shoe: dict[str, Any], was_live: bool) -> dict[str, Any]:
    shown = {key: shoe[key] for key in ("commitment", "decks", "cut", "practice", "stack")}
    return shown | {key: None if was_live else shoe[key] for key in ("seed", "dealt")}


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _array(name: str, batches: Iterable[list[Any]], counts: dict[str, int]) -> Iterator[str]:
    counts[name] = 0
    yield f',\n"{name}": ['
    for batch in batches:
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
    }
    if entry.receipt["kind"] == "rebuy":
        name, amount = spreadsheet_text(played["name"]), decimal(played["amount"])
        yield common | {"player": name, "outcome": "rebuy", "net": 0, "rebuy": amount}
        return
    for seat_number, seat in enumerate(played["seats"], 1):
        for hand_number, hand in enumerate(seat["hands"], 1):
            insurance = seat.get("insurance_net", 0) if hand_number == 1 else 0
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
                "net": decimal(hand.get("net", 0) + insurance),
                "rebuy": 0,
            }
