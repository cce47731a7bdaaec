"""Checks an exported history offline, by dealing and playing its blackjack rounds again."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from webapp.model.cards import CARDS
from webapp.model.errors import Refusal
from webapp.model.game import replay
from webapp.model.games import GAMES, blackjack
from webapp.model.money import BUY_IN, CHIP, spoken
from webapp.model.receipt import (
    EXPORT_FORMAT,
    EXPORT_VERSION,
    published,
    record_of,
    round_receipt,
)
from webapp.model.record import DEAL
from webapp.model.shoe import Shoe
from webapp.model.text import decode

INFO = blackjack.INFO
Data = dict[str, Any]


class DoesNotHold(Refusal):
    """The file is not a true record. The message names the first place that fails."""


@dataclass
class Report:
    is_filtered: bool
    checked: int = 0
    not_yet_checkable: int = 0
    other_games: int = 0


def verify(data: bytes) -> Report:
    export = _read(data)
    with _blaming("The file"):
        audit = _Audit(
            Report(is_filtered=bool(export["filters"])),
            {shoe["commitment"]: shoe for shoe in export["shoes"]},
        )
        entries = [("Round", entry) for entry in export["rounds"]]
        entries += [("Rebuy", entry) for entry in export["rebuys"]]
        entries.sort(key=lambda pair: int(pair[1]["id"]))
    for kind, entry in entries:
        with _blaming(f"{kind} {entry['id']}"):
            audit.round(entry) if kind == "Round" else audit.rebuy(entry)
    for commitment, shoe in audit.shoes.items():
        with _blaming(f"Shoe {str(commitment)[:12]}"):
            audit.finished_shoe(shoe)
    with _blaming("The file"):
        for name in ("rounds", "rebuys", "shoes"):
            listed, counted = len(export[name]), export["counts"][name]
            _require(listed == counted, f"it lists {listed} {name}, but {counted} were exported")
    return audit.report


def _read(data: bytes) -> Data:
    try:
        text = decode(data).strip()
    except Refusal:
        raise DoesNotHold("This is not an Upcard export: it is not text.") from None
    try:
        export = json.loads(text, parse_float=_number)
    except (ValueError, RecursionError) as error:
        if not text:
            raise DoesNotHold("The file is empty.") from None
        if text.startswith("round,finished_utc"):
            raise DoesNotHold("This is the CSV export. Verify needs history.json.") from None
        if EXPORT_FORMAT not in text[:200]:
            raise DoesNotHold("This is not an Upcard export: it is not JSON.") from None
        if '"counts"' not in text[-200:] or text.count("{") > text.count("}"):
            raise DoesNotHold("The file is cut off before its end. Download it again.") from None
        raise DoesNotHold(f"The file was changed, and is no longer valid JSON: {error}.") from None
    if not isinstance(export, dict) or export.get("format") != EXPORT_FORMAT:
        raise DoesNotHold(f"This is not an Upcard export: its format is not {EXPORT_FORMAT}.")
    if not isinstance(export.get("version"), int):
        raise DoesNotHold("The file was changed: its version is not a number.")
    if export["version"] != EXPORT_VERSION:
        raise DoesNotHold(
            f"The export has version {export['version']}, and this Upcard reads "
            f"version {EXPORT_VERSION}. Upgrade Upcard."
        )
    return export


def _number(text: str) -> float:
    """Some tools save 6 as 6.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise DoesNotHold(f"{what} does not hold: {str(refusal).rstrip('.')}.") from None
    except KeyError as error:
        raise DoesNotHold(f"{what} does not hold: {error} is missing or unknown.") from None
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError):
        raise DoesNotHold(f"{what} does not hold: a field has the wrong kind of value.") from None


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


@dataclass
class _Audit:
    report: Report
    shoes: dict[str, Data]
    reached: dict[str, int] = field(default_factory=dict)  # by commitment: the next card's place
    chips: dict[int, int] = field(default_factory=dict)  # by player
    last_shoe: Shoe | None = None

    def round(self, played: Data) -> None:
        if GAMES[played["game"]] is not blackjack:
            _require(played["shoe"] not in self.shoes, "it is another game, on a blackjack shoe")
            self.report.other_games += 1
            return
        _require(played["shoe"] in self.shoes, "its shoe is not in the file")
        listed = self.shoes[played["shoe"]]
        record = record_of(INFO, played)
        _require(listed["decks"] == INFO.decks(record.rules), "its shoe has other decks")
        _require(listed["practice"] == played["practice"], "it mixes practice and real play")
        shoe = self._shoe(listed)
        self._follows_on(played, listed)
        if shoe is None:  # the shuffle must wait, but the play and the payouts can be checked
            shoe = Shoe("", listed["decks"], stack=tuple(CARDS[c] for c in played["cards"]))
            record = record._replace(position=0)
            self.report.not_yet_checkable += 1
        else:
            self.report.checked += 1
        _require(record.moves[:1] == (DEAL,), "it does not begin with a deal")
        dealt = [card.code for card in shoe.deal(record.position, len(played["cards"][:999]))]
        _require_same(played["cards"], dealt, "cards", "the shoe")
        state = replay(blackjack, record, shoe)[-1]
        _require(not blackjack.legal_moves(state), "its moves stop before the round is over")
        ending, view = blackjack.receipt(state), blackjack.view(state)
        again = published(round_receipt(INFO, record, "", False, ending, view))
        for key in ("cards", "dealer", "seats"):
            _require_same(played[key], again[key], key, "playing it again")
        for seat in () if played["practice"] else played["seats"]:
            self._move_chips(seat, seat["net"])

    def rebuy(self, rebuy: Data) -> None:
        _require(rebuy["amount"] == BUY_IN, f"a rebuy is {spoken(BUY_IN)} chips")
        _require(rebuy["chips"] < CHIP, "the seat still had chips")
        if not rebuy["practice"]:
            self._move_chips(rebuy, BUY_IN)

    def finished_shoe(self, listed: Data) -> None:
        if self._shoe(listed) and not self.report.is_filtered:
            unused = min(listed["dealt"], len(listed["stack"]))
            reached = self.reached.get(listed["commitment"], unused)
            missing = f"it dealt {listed['dealt']} cards, but the rounds account for {reached}"
            _require(reached == listed["dealt"], missing)

    def _shoe(self, listed: Data) -> Shoe | None:
        """None while it is live."""
        _require(str(listed["decks"]) in INFO.options["decks"], "no shoe has that many decks")
        _require(listed["practice"] or not listed["stack"], "a real shoe has stacked cards")
        stack = tuple(CARDS[code] for code in listed["stack"])
        if listed["seed"] is None:
            return None
        shoe = Shoe(listed["seed"], listed["decks"], listed["cut"], stack)
        if shoe != self.last_shoe:  # the same object again keeps its order
            self.last_shoe = shoe
        _require(shoe.commitment == listed["commitment"], "the seed does not match the commitment")
        return self.last_shoe

    def _follows_on(self, played: Data, listed: Data) -> None:
        position = played["position"]
        _require(0 <= position < 52 * listed["decks"], "it starts outside its shoe")
        # A hand that is tried again starts after the cards that had been seen before it.
        expected = self.reached.get(played["shoe"], min(position, len(listed["stack"])))
        _require(
            position >= expected if self.report.is_filtered else position == expected,
            f"it starts at card {position + 1} of its shoe, but card {expected + 1} was next, "
            "so a round is missing, repeated or moved",
        )
        self.reached[played["shoe"]] = position + len(played["cards"])

    def _move_chips(self, seat: Data, gain: int) -> None:
        had = self.chips.get(seat["player"], BUY_IN)
        _require(
            self.report.is_filtered or seat["chips"] == had,
            f"{seat['name']} starts with {spoken(seat['chips'])} chips, "
            f"but the rounds before leave {spoken(had)}",
        )
        self.chips[seat["player"]] = seat["chips"] + gain


def _require_same(written: Any, true: Any, path: str, source: str) -> None:
    if isinstance(true, dict):
        for key in true:
            _require_same(written[key], true[key], f"{path}.{key}", source)
    elif isinstance(true, list) and len(written) == len(true):
        for index, pair in enumerate(zip(written, true, strict=True)):
            _require_same(pair[0], pair[1], f"{path}[{index}]", source)
    elif written != true:
        raise Refusal(f"{path} is {written!r} in the file, but {source} gives {true!r}")
