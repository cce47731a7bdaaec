"""A ledger is the book in which an import records its rounds, until they are merged."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, count
from typing import cast

from webapp.history.recording import StoredBook
from webapp.importing.comparison import Person
from webapp.model.games import GAMES
from webapp.model.money import BUY_IN
from webapp.model.reading.names import name_key, numbered_name
from webapp.model.receipt import Receipt
from webapp.model.record import Seat, Standing
from webapp.model.view import View
from webapp.store import Db, players, rounds
from webapp.store.engine.json_text import to_json
from webapp.store.players import Meeting
from webapp.store.rounds import Rebuilt, SeatRow

MOST_MEETINGS = 2000  # kinds of them, since all are written in the merge's one transaction


class Ledger:
    """Players are known here by the ids that they will have once the import is merged."""

    def __init__(self) -> None:
        self.player_of: dict[int, int] = {}  # by their id in the file
        self.holder_of: dict[int, int] = {}  # who has their rows until then: they, or a stand-in
        self.names: dict[int, str] = {}
        self.changed: set[tuple[int, str]] = set()  # players and games, as in `standings`
        self._standings: dict[tuple[int, str], tuple[int, Standing]] = {}
        self._counted: Counter[tuple[int, str]] = Counter()
        self._meetings: Counter[Meeting] = Counter()
        self._numbers = count(1)

    @property
    def were_here(self) -> set[int]:
        return {player for player, holder in self.holder_of.items() if holder != player}

    def enter(self, db: Db, newcomer: str, file_id: int, person: Person) -> None:
        if player := person.goes_on_as:
            self.holder_of[player] = players.create_stand_in(db, newcomer, player)
            for game in GAMES:
                self._counted[player, game] = rounds.last_nth(db, player, game)
                for kind in (game, game + players.WITH_FRIENDS):
                    self._standings[player, kind] = StoredBook(db, newcomer).standing(player, kind)
        else:
            name = self._unused(person.name)
            player = players.create(db, newcomer, name, name_key(name))
            self.holder_of[player], self.names[player] = player, name
        self.player_of[file_id] = player

    def standing(self, player: int, game: str) -> tuple[int, Standing]:
        return self._standings.get((player, game), (BUY_IN, Standing()))

    def brought_up_to_date(self, seat: Seat, game: str) -> Seat:
        """Give a seat the chips and standing that its player has so far."""
        chips, standing = self.standing(seat.player, game)
        return seat._replace(chips=chips, standing=standing)

    def save_standing(self, player: int, game: str, chips: int, standing: Standing) -> None:
        self._standings[player, game] = chips, standing
        self.changed.add((player, game))

    def count_meeting(self, meeting: Meeting) -> None:
        if meeting in self._meetings or len(self._meetings) < MOST_MEETINGS:
            self._meetings[meeting] += 1

    def add(self, receipt: Receipt, rows: Sequence[SeatRow], frames: Sequence[View]) -> Rebuilt:
        """Put rows under their holders, each with its place among its player's real rounds."""
        self._counted.update((row.player, row.game) for row in rows if row.counts)
        numbered = [
            (row._replace(player=self.holder_of[row.player]), row.counts * self._counted[row[:2]])
            for row in rows
        ]
        number = next(self._numbers) if receipt["kind"] == "round" else None
        shared = cast(str | None, receipt.get("shared"))
        return Rebuilt(number, to_json(receipt), rounds.packed(frames), shared, numbered)

    def write(self, db: Db) -> None:
        for player, game in self.changed:
            players.save_standing(db, player, game, *self._standings[player, game])
        for meeting, times in self._meetings.items():
            players.count_meeting(db, meeting, times)

    def _unused(self, name: str) -> str:
        """Number a name if it is taken. An older file may have two players by one name."""
        taken = set(map(name_key, self.names.values()))
        numbered = (numbered_name(name, number) for number in count(2))
        return next(each for each in chain([name], numbered) if name_key(each) not in taken)
