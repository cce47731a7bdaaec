"""The parts of a whole export that are not rounds: players, their training, and matches."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from webapp.model.games import COACHED_GAMES, SHOE_GAMES
from webapp.model.match import Match
from webapp.model.record import read_record
from webapp.store import Db, Store, matches, players, search, tables
from webapp.store.belongings import TRAINING, training_of
from webapp.store.training import bet_checks, count_checks

ROUNDS_AT_ONCE, MATCHES_AT_ONCE = 500, 100


def people(store: Store, visitor: str) -> dict[str, Any]:
    """The export's keys about its players, with the training of the first who has any."""
    with store.reading() as db:
        present, joined = players.of_visitor(db, visitor), players.joined(db, visitor)
        real = [row for row in tables.of_visitor(db, visitor) if not row.practice]
        learners = (each.id for each in present if any(training_of(db, each.id).values()))
        first = next(learners, 0)
        learned = {"training_of": first} | _learned(db, first)
    dealt = (row for row in real if row.game in SHOE_GAMES)
    depths = {row.game: read_record(row.record).penetration for row in dealt}
    return {"players": list(map(_player, (*present, *joined))), "penetrations": depths} | learned


def other_learners(store: Store, visitor: str, first: int) -> Iterator[list[dict[str, Any]]]:
    with store.reading() as db:
        others = [player.id for player in players.of_visitor(db, visitor) if player.id != first]
    for player in others:
        with store.reading() as db:
            learned = _learned(db, player)
        if learned["bests"] or any(learned["training"].values()):
            yield [{"player": player} | learned]


def all_matches(store: Store, visitor: str) -> Iterator[list[Match]]:
    batch: list[Match] = []
    while True:
        with store.reading() as db:
            last = batch[-1].id if batch else ""
            batch = matches.page(db, visitor, MATCHES_AT_ONCE, last, oldest_first=True)
        if not batch:
            return
        yield batch


def _player(row: Any) -> dict[str, Any]:
    named = {key: row._asdict().get(key) for key in ("id", "name", "coach", "joined_to")}
    return {key: value for key, value in named.items() if value is not None}


def _learned(db: Db, player: int) -> dict[str, Any]:
    training = {name: kind.exported(kind.of_player(db, player)) for name, kind in TRAINING.items()}
    bests = training.pop("bests")
    return {"training": training, "bests": bests}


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
