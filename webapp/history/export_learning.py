"""The parts of a whole export that are not rounds: names, set-up and training."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from webapp.model.games import COACHED_GAMES, SHOE_GAMES
from webapp.model.record import read_record
from webapp.store import Store, players, search, tables
from webapp.store.belongings import TRAINING
from webapp.store.training import bet_checks, count_checks

ROUNDS_AT_ONCE = 500


def beside_the_rounds(store: Store, visitor: str) -> dict[str, Any]:
    with store.reading() as db:
        training = {name: k.exported(k.of_visitor(db, visitor)) for name, k in TRAINING.items()}
        people = players.of_visitor(db, visitor)
        real = [row for row in tables.of_visitor(db, visitor) if not row.practice]
    bests = training.pop("bests")
    return {
        "players": [{"id": player.id, "name": player.name} for player in people],
        "penetrations": {
            row.game: read_record(row.record).penetration for row in real if row.game in SHOE_GAMES
        },
        "training": training,
        "bests": bests,
    }


def checks(store: Store, whole: search.Search, newest: int) -> Iterator[list[dict[str, Any]]]:
    """Yield the table's checks of counts and bets, in batches."""
    with store.reading() as db:
        checked = [player.id for player in players.with_checks(db, whole.visitor)]
    coached, after = replace(whole, games=tuple(COACHED_GAMES)), 0
    while checked:
        with store.reading() as db:
            ids = search.find(db, coached, ROUNDS_AT_ONCE, newest + 1, after, oldest_first=True)
            rows = [
                *count_checks.of_rounds(db, checked, ids),
                *bet_checks.of_rounds(db, checked, ids),
            ]
        if not ids:
            return
        yield [_exported(row._asdict()) for row in sorted(rows, key=lambda row: row.round_id)]
        after = ids[-1]


def _exported(check: dict[str, Any]) -> dict[str, Any]:
    named = {"round": check.pop("round_id")} | check
    return {name: value for name, value in named.items() if value is not None}
