"""A file's shoes, each added to the history once. None of them is ever dealt from."""

from collections.abc import Iterator

from webapp.history.export_file import Data, ExportFile
from webapp.importing.comparison import cut_of
from webapp.importing.own_rounds import OwnRounds
from webapp.model.errors import Refusal
from webapp.model.games import SHOE_GAMES
from webapp.store import Db, shoes
from webapp.store.shoes import Imported
from webapp.words import _

MOST_UPDATED = 1000  # since all are written in the merge's one transaction


class FileShoes:
    def __init__(self, export: ExportFile, own: OwnRounds, newcomer: str) -> None:
        self._export, self._own, self._newcomer = export, own, newcomer
        self._added: dict[str, tuple[int, int]] = {}  # by commitment: its id, and when it began
        self._reached: dict[str, int] = {}  # by commitment, for a shoe that is here

    def id_for(self, db: Db, played: Data) -> int | None:
        """Give the id of a new round's shoe, which is added if it is not here yet."""
        if played["game"] not in SHOE_GAMES:
            return self._add_deck(db, played)
        commitment = played["shoe"]
        if here := self._own.shoe(commitment):
            self._reached[commitment] = played["position"] + len(played["cards"])
            return here["id"]
        if commitment not in self._added:
            listed = self._export.shoe(commitment) or {}
            self.add(db, _imported(played["game"], listed, played["finished_at"]))
        return self._added[commitment][0]

    def add(self, db: Db, shoe: Imported) -> None:
        if shoe.commitment not in self._added:
            shoe_id = shoes.add_imported(db, self._newcomer, shoe)
            self._added[shoe.commitment] = shoe_id, shoe.created_at

    def unused(self, last_time: int) -> Iterator[Imported]:
        """Yield the retired shoes that dealt no round, each dated just before the next shoe."""
        for listed in self._export.listed("shoes"):  # the newest first
            if here := self._own.shoe(listed["commitment"]):
                last_time = here["created_at"]
            elif listed["commitment"] in self._added:
                last_time = self._added[listed["commitment"]][1]
            elif listed["seed"]:
                yield _imported(SHOE_GAMES[0], listed, last_time - 1)

    def updates(self) -> dict[int, Imported]:
        """Give the shoes here of which the file knows more, by id."""
        found = {}
        for listed in self._export.listed("shoes"):
            here = self._own.shoe(listed["commitment"])
            if here is None:
                continue
            shoe = _imported(here["game"], dict(here), here["created_at"])
            if here["seed"] is None and here["is_imported"] and listed["seed"]:
                found[here["id"]] = _imported(here["game"], listed, here["created_at"])
            elif here["seed"] and self._reached.get(shoe.commitment, 0) > shoe.dealt:
                found[here["id"]] = shoe._replace(
                    cut=cut_of(here, listed), dealt=self._reached[shoe.commitment]
                )
        if len(found) > MOST_UPDATED:
            raise Refusal(
                _("An import may add to %(most)s shoes that are here, at most.", most=MOST_UPDATED)
            )
        return found

    def _add_deck(self, db: Db, played: Data) -> int | None:
        deck = self._export.deck(played["id"])
        if deck is None:
            return None
        listed = {
            "commitment": played["shoe"],
            "decks": 1,
            "cut": "",
            "dealt": len(played["cards"]),
        }
        listed |= deck | {"practice": played["practice"], "shared": "shared" in played}
        shoe = _imported(played["game"], listed, played["finished_at"])
        return shoes.add_imported(db, self._newcomer, shoe)


def _imported(game: str, listed: Data, created_at: int) -> Imported:
    told = {key: listed[key] for key in ("practice", "commitment", "seed", "decks", "cut", "stack")}
    is_shared, dealt = bool(listed.get("shared")), listed["dealt"] or 0
    return Imported(game, dealt=dealt, created_at=created_at, is_shared=is_shared, **told)
