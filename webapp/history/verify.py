"""This module checks an exported history offline, by dealing and playing its rounds again."""

import io
from dataclasses import dataclass, field
from typing import Any, cast

from webapp.history.export_file import LISTS, Data, ExportFile, blaming, open_export
from webapp.model.cards import CARDS
from webapp.model.errors import Refusal
from webapp.model.game import Game, replay
from webapp.model.games import GAMES, SHOE_GAMES
from webapp.model.money import BUY_IN, CHIP, spoken
from webapp.model.receipt import Played, published, record_of, round_receipt
from webapp.model.record import DEAL, Record
from webapp.model.shoe import Shoe

_DECK_COUNTS = {count for game in SHOE_GAMES for count in GAMES[game].INFO.options["decks"]}


@dataclass
class Report:
    is_filtered: bool
    checked: int = 0
    not_yet_checkable: int = 0
    other_games_checked: int = 0
    other_games: int = 0  # not checked, as the file does not have their seeds


def verify(data: bytes) -> Report:
    return verify_file(io.BufferedReader(io.BytesIO(data)))


def verify_file(file: io.BufferedReader) -> Report:
    """Check an export, and raise DoesNotHold at the first place that fails."""
    with open_export(file) as export:
        with blaming("The file"):
            for name in LISTS:
                _require(name not in export.head, f"{name!r} has the wrong kind of value")
                _require(name in export.lengths, f"{name!r} is missing or unknown")
            audit = _Audit(Report(is_filtered=bool(export.head["filters"])), export)
        for name, entry in export.entries():
            kind, check = ("Round", audit.round) if name == "rounds" else ("Rebuy", audit.rebuy)
            with blaming(f"{kind} {entry['id']}"):
                check(entry)
        for shoe in export.shoes():
            with blaming(f"Shoe {str(shoe['commitment'])[:12]}"):
                audit.finished_shoe(shoe)
        with blaming("The file"):
            for name in LISTS:
                listed, counted = export.lengths[name], export.head["counts"][name]
                _require(
                    listed == counted, f"it lists {listed} {name}, but {counted} were exported"
                )
    return audit.report


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


@dataclass
class _Audit:
    report: Report
    export: ExportFile
    reached: dict[str, int] = field(default_factory=dict)  # by commitment: the next card's place
    chips: dict[object, int] = field(default_factory=dict)  # by player, or in a room by buy-in
    last_shoe: Shoe | None = None

    def round(self, played: Data) -> None:
        game, listed = GAMES[played["game"]], self.export.shoe(played["shoe"])
        if played["game"] not in SHOE_GAMES:
            _require(listed is None, "it is on the shoe of another game")
            self._round_with_own_deck(game, played)
            return
        if listed is None:
            raise Refusal("its shoe is not in the file")
        record = record_of(game.INFO, cast(Played, played))
        _require(listed["decks"] == game.INFO.decks(record.rules), "its shoe has other decks")
        _require(listed["practice"] == played["practice"], "it mixes practice and real play")
        _require(("shared" in listed) == ("shared" in played), "it mixes private and shared play")
        shoe = self._shoe(listed)
        self._follows_on(played, listed)
        if shoe is None:  # the shuffle must wait, but the play and the payouts can be checked
            shoe = Shoe("", listed["decks"], stack=tuple(CARDS[c] for c in played["cards"]))
            record = record._replace(position=0)
            self.report.not_yet_checkable += 1
        else:
            self.report.checked += 1
        dealt = [card.code for card in shoe.deal(record.position, len(played["cards"][:999]))]
        _require_same(played["cards"], dealt, "cards", "the shoe")
        _play_again(game, record, shoe, played)
        for seat in played["seats"]:
            _require(not (seat.get("computer") and seat["player"]), "a player is called a computer")
        for seat in () if played["practice"] else played["seats"]:
            if "shared" in played:
                if seat["mine"]:
                    self._move_shared_chips(seat)
            elif not seat.get("computer"):  # a computer brings fresh chips to every round
                self._move_chips(seat["player"], seat, seat["net"])

    def _round_with_own_deck(self, game: Game[Any], played: Data) -> None:
        deck = self.export.deck(played["id"])
        if deck is None:
            self.report.other_games += 1
            return
        shoe = Shoe(deck["seed"], stack=tuple(CARDS[code] for code in deck["stack"]))
        _require(shoe.commitment == played["shoe"], "the seed does not match the commitment")
        _require(played["practice"] or not deck["stack"], "a real deck has stacked cards")
        _play_again(game, record_of(game.INFO, cast(Played, played)), shoe, played)
        self.report.other_games_checked += 1

    def rebuy(self, rebuy: Data) -> None:
        if rebuy.get("fresh_start"):
            after = rebuy["chips"] + rebuy["amount"]
            _require(after == BUY_IN, f"a fresh start leads to {spoken(BUY_IN)} chips")
        else:
            _require(rebuy["amount"] == BUY_IN, f"a rebuy is {spoken(BUY_IN)} chips")
            _require(rebuy["chips"] < CHIP, "the seat still had chips")
        if not rebuy["practice"]:
            self._move_chips(rebuy["player"], rebuy, rebuy["amount"])

    def finished_shoe(self, listed: Data) -> None:
        if self._shoe(listed) and not self.report.is_filtered:
            unused = min(listed["dealt"], len(listed["stack"]))
            reached = self.reached.get(listed["commitment"], unused)
            missing = f"it dealt {listed['dealt']} cards, but the rounds account for {reached}"
            left_early = "shared" in listed and reached < listed["dealt"]
            _require(reached == listed["dealt"] or left_early, missing)

    def _shoe(self, listed: Data) -> Shoe | None:
        """Check a listed shoe and rebuild it, or return None if it is still live."""
        _require(str(listed["decks"]) in _DECK_COUNTS, "no shoe has that many decks")
        _require(listed["practice"] or not listed["stack"], "a real shoe has stacked cards")
        stack = tuple(CARDS[code] for code in listed["stack"])
        if listed["seed"] is None:
            return None
        shoe = Shoe(listed["seed"], listed["decks"], listed["cut"], stack)
        if shoe != self.last_shoe:  # reusing the object saves shuffling it again
            self.last_shoe = shoe
        _require(shoe.commitment == listed["commitment"], "the seed does not match the commitment")
        return self.last_shoe

    def _follows_on(self, played: Data, listed: Data) -> None:
        position = played["position"]
        _require(0 <= position < 52 * listed["decks"], "it starts outside its shoe")
        # A hand that is tried again starts after the cards that had been seen before it.
        expected = self.reached.get(played["shoe"], min(position, len(listed["stack"])))
        may_have_gaps = self.report.is_filtered or "shared" in listed  # people come and go
        _require(
            position >= expected if may_have_gaps else position == expected,
            f"it starts at card {position + 1} of its shoe, but card {expected + 1} was next, "
            "so a round is missing, repeated or moved",
        )
        self.reached[played["shoe"]] = position + len(played["cards"])

    def _move_shared_chips(self, seat: Data) -> None:
        """Follow a seat's chips in a room.

        A rebuy there is a new buy-in, plus any part of a chip left.
        """
        if BUY_IN <= seat["chips"] < BUY_IN + CHIP:
            self.chips.setdefault(seat["stack"], seat["chips"])
        self._move_chips(seat["stack"], seat, seat["net"])

    def _move_chips(self, whose: object, seat: Data, gain: int) -> None:
        had = self.chips.get(whose, BUY_IN)
        _require(
            self.report.is_filtered or seat["chips"] == had,
            f"{seat['name']} starts with {spoken(seat['chips'])} chips, "
            f"but the rounds before leave {spoken(had)}",
        )
        self.chips[whose] = seat["chips"] + gain


def _play_again(game: Game[Any], record: Record, shoe: Shoe, played: Data) -> None:
    _require(record.moves[:1] == (DEAL,), "it does not begin with a deal")
    state = replay(game, record, shoe)[-1]
    _require(not game.legal_moves(state), "its moves stop before the round is over")
    round_result, view = game.round_result(state), game.view(state)
    again = published(round_receipt(game.INFO, record, "", False, round_result, view))
    for key in ("cards", "dealer", "computer", "seats"):
        if key in again:
            _require_same(played[key], again[key], key, "playing it again")


def _require_same(written: Any, true: Any, path: str, source: str) -> None:
    if isinstance(true, dict):
        for key in true:
            _require_same(written[key], true[key], f"{path}.{key}", source)
    elif isinstance(true, list) and len(written) == len(true):
        for index, pair in enumerate(zip(written, true, strict=True)):
            _require_same(pair[0], pair[1], f"{path}[{index}]", source)
    elif written != true:
        raise Refusal(f"{path} is {written!r} in the file, but {source} gives {true!r}")
