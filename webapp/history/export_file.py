"""An exported history.json, read into a scratch database so that any size fits."""

import io
import json
import marshal
import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import Any

from webapp.history.json_stream import LONGEST_VALUE, CutOff, JsonStream, Malformed, TooLong
from webapp.history.scratch import scratch_database
from webapp.model.errors import Refusal
from webapp.model.receipt import EXPORT_FORMAT, EXPORT_VERSION
from webapp.words import Message, _

LISTS = ("rounds", "rebuys", "shoes")  # every export has these, and counts them
_LABELS = {
    "rounds": "id",
    "rebuys": "id",
    "shoes": "commitment",
    "decks": "round",
    "checks": "round",
    "matches": "id",
    "learners": "player",
}
# No other key is kept, so a file cannot fill the memory with them.
_HEAD = {"format", "version", "filters", "counts"}
_HEAD |= {"players", "penetrations", "training", "bests", "preferences"}
_CUT_OFF = _("The file is cut off before its end. Download it again.")
_NOT_UTF8 = _(
    "This is not an Upcard export, which is text in UTF-8. If another program saved it again, "
    "save it as UTF-8, or download it afresh."
)

Data = dict[str, Any]


class DoesNotHold(Refusal):
    """The file is not a true record. The message names the first place that fails."""


class ExportFile:
    def __init__(self, scratch: sqlite3.Connection) -> None:
        self.head: Data = {}  # all but the lists
        self.lengths: Counter[str] = Counter()
        # An import sets this to a function that checks each item of a named list, as it is read.
        self.checked: Callable[[str, Data], Data] = lambda name, item: item
        self._scratch = scratch
        self._last_shoe: Data | None = None  # most rounds are from the same one as the last
        scratch.execute("CREATE TABLE items (list, name, data)")
        scratch.execute("CREATE INDEX by_name ON items (name, list)")

    def add(self, name: str, item: Any) -> None:
        label = (str if name in ("shoes", "matches") else int)(item[_LABELS[name]])
        row = name, label, marshal.dumps(item)
        self._scratch.execute("INSERT INTO items VALUES (?, ?, ?)", row)
        self.lengths[name] += 1

    def entries(self) -> Iterator[tuple[str, Data]]:
        """Yield the rounds and rebuys in the order of their ids, each with the name of its list."""
        query = (
            "SELECT list, data FROM items WHERE list IN ('rounds', 'rebuys') "
            "ORDER BY name, list DESC, rowid"
        )
        return ((name, self._load(name, data)) for name, data in self._scratch.execute(query))

    def listed(self, name: str) -> Iterator[Data]:
        query = "SELECT data FROM items WHERE list = ? ORDER BY rowid"
        return (self._load(name, data) for (data,) in self._scratch.execute(query, (name,)))

    def shoe(self, commitment: str) -> Data | None:
        if self._last_shoe is None or self._last_shoe["commitment"] != commitment:
            self._last_shoe = next(self._items("shoes", str(commitment)), None)
        return self._last_shoe

    def deck(self, round_id: int) -> Data | None:
        return next(self._items("decks", int(round_id)), None)

    def checks(self, round_id: int) -> Iterator[Data]:
        return self._items("checks", round_id) if self.lengths["checks"] else iter(())

    def _items(self, name: str, label: str | int) -> Iterator[Data]:
        query = "SELECT data FROM items WHERE list = ? AND name = ?"
        return (self._load(name, data) for (data,) in self._scratch.execute(query, (name, label)))

    def _load(self, name: str, data: bytes) -> Data:
        return self.checked(name, marshal.loads(data))


@contextmanager
def open_export(file: io.BufferedReader, most_entries: float = inf) -> Iterator[ExportFile]:
    with scratch_database() as scratch:
        export, text = ExportFile(scratch), io.TextIOWrapper(file, "utf-8-sig")
        stream = JsonStream(text, json.JSONDecoder(parse_float=_number))
        try:
            _require_json_object(stream.upcoming(200))
            _read(stream, export, most_entries)
        except DoesNotHold:
            raise
        except (ValueError, RecursionError) as error:
            raise _unreadable(error, export) from None
        _require_known_format(export.head)
        yield export


def entry_title(list_name: str, entry: Data) -> Message:
    title = _("Round %(id)s") if list_name == "rounds" else _("Rebuy %(id)s")
    return title.fill(id=str(entry["id"]))


@contextmanager
def blaming(what: Message) -> Iterator[None]:
    try:
        yield
    except DoesNotHold:
        raise
    except Refusal as refusal:
        is_a_sentence = refusal.cause.sentence.endswith(".")  # as the game's own refusals are
        said = (
            _("%(what)s does not hold: %(cause)s")
            if is_a_sentence
            else _("%(what)s does not hold: %(cause)s.")
        )
        raise DoesNotHold(said.fill(what=what, cause=refusal.cause)) from None
    except KeyError as error:
        raise DoesNotHold(
            _("%(what)s does not hold: %(key)s is missing or unknown.", what=what, key=str(error))
        ) from None
    except (
        TypeError,
        ValueError,
        AttributeError,
        IndexError,
        OverflowError,
        sqlite3.ProgrammingError,
    ):
        raise DoesNotHold(
            _("%(what)s does not hold: a field has the wrong kind of value.", what=what)
        ) from None


def _read(stream: JsonStream, export: ExportFile, most_entries: float) -> None:
    for name in stream.keys():  # noqa: SIM118
        if name not in _LABELS or stream.upcoming() != "[":
            value = stream.value()
            if name in _HEAD or name in _LABELS:
                export.head[name] = value
            continue
        # an unknown format's items could mean anything
        if {"format", "version"} <= export.head.keys():
            _require_known_format(export.head)
        export.lengths[name] += 0
        for item in stream.items():
            with blaming(_("The file")):
                export.add(name, item)
            if export.lengths["rounds"] + export.lengths["rebuys"] > most_entries:
                raise DoesNotHold(
                    _(
                        "An import takes up to %(most)s rounds, and this has more.",
                        most=most_entries,
                    )
                )
    stream.require_end()


def _number(text: str) -> float:
    """Read a number. Some tools save 6 as 6.0, which is read as 6."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _require_json_object(start: str) -> None:
    if not start:
        raise DoesNotHold(_("The file is empty."))
    if "\0" in start:
        raise DoesNotHold(_NOT_UTF8)
    if re.match(r"\W*round\W+finished_utc", start):  # a spreadsheet may have saved it again
        raise DoesNotHold(
            _("This is the CSV export, which has no shoes or moves. Use history.json.")
        )
    if not start.startswith(("{", "[")):
        raise DoesNotHold(_("This is not an Upcard export: it is not JSON."))
    if start.startswith("["):
        _require_known_format({})


def _unreadable(error: Exception, export: ExportFile) -> DoesNotHold:
    if isinstance(error, UnicodeDecodeError):
        return DoesNotHold(_CUT_OFF if error.reason == "unexpected end of data" else _NOT_UTF8)
    if isinstance(error, TooLong):
        return DoesNotHold(
            _(
                "This file holds more than an export does: one value of over %(most)s characters "
                "on line %(line)s. Download it again.",
                most=LONGEST_VALUE,
                line=error.line,
            )
        )
    if export.head.get("format") != EXPORT_FORMAT and not export.lengths:
        return DoesNotHold(_("This is not an Upcard export: it is not JSON."))
    if isinstance(error, CutOff):
        return DoesNotHold(_CUT_OFF)
    if isinstance(error, Malformed):
        said = _("The file was changed, and is no longer valid JSON on line %(line)s.")
        return DoesNotHold(said.fill(line=error.line))
    return DoesNotHold(_("The file was changed, and is no longer valid JSON."))


def _require_known_format(head: Data) -> None:
    if head.get("format") != EXPORT_FORMAT:
        raise DoesNotHold(
            _(
                "This is not an Upcard export: its format is not %(export_format)s.",
                export_format=EXPORT_FORMAT,
            )
        )
    if not isinstance(head.get("version"), int):
        raise DoesNotHold(_("The file was changed: its version is not a number."))
    if head["version"] != EXPORT_VERSION:
        raise DoesNotHold(
            _(
                "The export has version %(version)s, and this Upcard reads version "
                "%(export_version)s. Upgrade Upcard.",
                version=head["version"],
                export_version=EXPORT_VERSION,
            )
        )
