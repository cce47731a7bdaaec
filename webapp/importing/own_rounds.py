"""An index of the history that is here, by which a file's rounds are known again.

A round is known by its shoe and its place in it, never by its id. The index is a scratch database,
so that any size fits.
"""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple, cast

from webapp.history.export_file import Data
from webapp.importing.history_file import is_round, moves_chips, seats_of
from webapp.model.games import GAMES, SHOE_GAMES
from webapp.store import Db, Store, players, rounds, search, shoes
from webapp.store.engine.json_text import from_json, to_json

BATCH = 200


class Twin(NamedTuple):
    """A twin is the copy that is here of a round or rebuy in the file."""

    id: int
    play: int  # a hash of its cards and moves
    players: list[int]  # by seat; 0 for a friend or a computer


class Keys:
    """Names for the entries of one history, taken in order. Any other would give the same."""

    def __init__(self) -> None:
        self.last_bet: dict[int, str] = {}  # by player: the shoe, position and seat

    def next(self, entry: Data) -> str:
        if not is_round(entry):
            return self._of_rebuy(entry)
        for index, seat in enumerate(entry["seats"]):
            if moves_chips(entry, seat):
                self.last_bet[seat["player"]] = f"{entry['shoe']} {entry['position']} {index}"
        # A hand of another game that is tried again has the same deck.
        is_retried = entry["practice"] and entry["game"] not in SHOE_GAMES
        place = entry["finished_at" if is_retried else "position"]
        if "challenge" in entry:  # every entrant is dealt the same shoe
            place = entry["shared"]
        return to_json([entry["game"], entry["practice"], entry["shoe"], place])

    def _of_rebuy(self, rebuy: Data) -> str:
        """Name a rebuy. It has no shoe, so a real one is known by the bet that it follows."""
        if rebuy.get("carried_over"):
            self.last_bet[rebuy["player"]] = rebuy["follows"]
            return ""
        in_time = f"{rebuy['name']} {rebuy['finished_at']}"
        place = in_time if rebuy["practice"] else self.last_bet.get(rebuy["player"])
        return to_json([place, rebuy["chips"], rebuy["amount"]])


class OwnRounds:
    def __init__(self, store: Store, visitor: str, scratch: sqlite3.Connection) -> None:
        self.last_id = 0
        self.last_with_chips: dict[int, int] = {}  # by player: the id of what left them their chips
        self._scratch, self._keys = scratch, Keys()
        with store.reading() as db:
            self.roster = players.roster(db, visitor)
            self.named = {player.name_key: player.id for player in players.of_visitor(db, visitor)}
            # A merge may drop a player who has only ever sat out, so nothing goes on as them.
            self.players = set(self.named.values()) - players.without_rounds(db, visitor)
        scratch.executescript(
            "CREATE TABLE own (id INTEGER PRIMARY KEY, key, play, players, time, shoe, position,"
            " reached, is_matched DEFAULT 0);"
            "CREATE INDEX by_key ON own (key, is_matched);"
            "CREATE INDEX by_time ON own (time);"
            "CREATE INDEX by_shoe ON own (shoe, position);"
            "CREATE TABLE shoes (commitment PRIMARY KEY, listed);"
        )
        while batch := _read(store, visitor, self.last_id):
            for entry in batch:
                self._add(entry.id, cast(Data, entry.receipt) | {"finished_at": entry.finished_at})
        for shoe in _shoes(store, visitor):
            row = shoe["commitment"], to_json(shoe)
            scratch.execute("INSERT OR IGNORE INTO shoes VALUES (?, ?)", row)

    def match(self, key: str) -> Twin | None:
        """Find the twin with this key. Each is given once, so two alike need two twins."""
        unmatched = "SELECT min(id) FROM own WHERE key = ? AND is_matched = 0"
        if found := key and self._number(unmatched, key):
            self._scratch.execute("UPDATE own SET is_matched = 1 WHERE id = ?", (found,))
        return self.twin(found or 0)

    def twin(self, own_id: int) -> Twin | None:
        row = self._scratch.execute("SELECT play, players FROM own WHERE id = ?", (own_id,))
        return next((Twin(own_id, play, from_json(seated)) for play, seated in row), None)

    def shoe(self, commitment: str) -> shoes.Listed | None:
        row = self._scratch.execute("SELECT listed FROM shoes WHERE commitment = ?", (commitment,))
        return next((from_json(listed) for (listed,) in row), None)

    def reached(self, commitment: str) -> int:
        """Count the cards that the rounds here have taken from a shoe."""
        return self._number("SELECT max(reached) FROM own WHERE shoe = ?", commitment)

    def last_before(self, entry: Data) -> int:
        """Give the id of the last round here that was played before an entry, or 0."""
        by_time = "SELECT id FROM own WHERE time <= ? ORDER BY time DESC, id DESC LIMIT 1"
        last = self._number(by_time, entry["finished_at"])
        if "shared" in entry:  # times are whole seconds, and a shoe knows better
            by_place = "SELECT min(id) FROM own WHERE shoe = ? AND position > ?"
            if later := self._number(by_place, entry["shoe"], entry["position"]):
                return min(last, later - 1)
        return last

    def ids_between(self, after: int, last: int) -> Iterator[int]:
        query = "SELECT id FROM own WHERE id > ? AND id <= ? ORDER BY id"
        return (own_id for (own_id,) in self._scratch.execute(query, (after, last)))

    def _add(self, own_id: int, entry: Data) -> None:
        seated = [seat["player"] for seat in seats_of(entry)]
        shoe, position = entry.get("shoe"), entry.get("position", 0)
        known_by = self._keys.next(entry), play_of(entry), to_json(seated)
        place = entry["finished_at"], shoe, position, position + len(entry.get("cards", ()))
        row = own_id, *known_by, *place
        self._scratch.execute("INSERT INTO own VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)", row)
        self.last_id = own_id
        for seat in seats_of(entry):
            if moves_chips(entry, seat):
                self.last_with_chips[seat["player"]] = own_id

    def _number(self, query: str, *values: object) -> int:
        return int((self._scratch.execute(query, values).fetchone() or [0])[0] or 0)


def played_after(db: Db, visitor: str, after: int) -> list[rounds.Entry]:
    """List a batch of a visitor's rounds and rebuys, the oldest first."""
    everything = search.Search(visitor, tuple(GAMES))
    ids = search.find(db, everything, BATCH, after=after, oldest_first=True)
    return rounds.entries(db, visitor, ids)


def play_of(entry: Data) -> int:
    if not is_round(entry):
        return 0
    moves = [move["move"] for move in entry["moves"]]
    stakes = [(seat["chips"], seat["bet"]) for seat in entry["seats"]]
    return hash((*entry["cards"], *moves, *stakes, entry.get("shared")))


def _read(store: Store, visitor: str, after: int) -> list[rounds.Entry]:
    with store.reading() as db:
        return played_after(db, visitor, after)


def _shoes(store: Store, visitor: str) -> Iterator[shoes.Listed]:
    before = search.NO_LIMIT
    while True:
        with store.reading() as db:
            batch = shoes.older(db, visitor, SHOE_GAMES, before, BATCH)
        if not batch:
            return
        yield from batch
        before = batch[-1]["id"]
