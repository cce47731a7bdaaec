"""An uploaded file, which is kept compressed, and opened with every item checked."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import GzipFile
from typing import IO, Any, cast

from webapp.history.export_file import Data, ExportFile, blaming, entry_title, open_export
from webapp.history.verify import is_filtered
from webapp.identity.merging import MOST_PLAYERS
from webapp.importing import MOST_ROUNDS, shapes
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.words import Message, _

MOST_MATCHES = 20_000


@contextmanager
def opened(compressed: IO[bytes]) -> Iterator[ExportFile]:
    compressed.seek(0)
    unpacked = cast(Any, GzipFile(fileobj=compressed, mode="rb"))
    with open_export(io.BufferedReader(unpacked), MOST_ROUNDS) as export:
        if is_filtered(export):
            raise Refusal(
                _(
                    "This export is filtered, so it has gaps, and its chips cannot be checked. "
                    "Clear the filters on that site's History page, and download it again."
                )
            )
        if export.lengths["shoes"] + export.lengths["decks"] > 2 * MOST_ROUNDS:
            raise Refusal(
                _("An import takes up to %(most)s shoes, and this has more.", most=2 * MOST_ROUNDS)
            )
        if export.lengths["matches"] > MOST_MATCHES:
            raise Refusal(
                _("An import takes up to %(most)s matches, and this has more.", most=MOST_MATCHES)
            )
        require_few_players(export.lengths["learners"])
        export.checked = shapes.checked
        yield export


def listed_players(export: ExportFile) -> dict[int, shapes.Player]:
    """By id. An older file has only the names in its rounds."""
    with blaming(_("The list of players")):
        listed = shapes.shaped(export.head.get("players", []), list[shapes.Player])
        found = {each["id"]: each | {"name": shapes.checked_name(each["name"])} for each in listed}
        if any("joined_to" in found[each["joined_to"]] for each in listed if "joined_to" in each):
            raise Refusal(_("a player is joined to one who is joined too"))
    return found


def penetrations(export: ExportFile) -> dict[str, int]:
    """Give how deep each game's table dealt, where a table here can do the same."""
    with blaming(_("The file's penetration")):
        listed = shapes.shaped(export.head.get("penetrations", {}), dict[str, int])
    return {
        game: depth
        for game, depth in listed.items()
        if game in GAMES
        and str(depth) in GAMES[game].INFO.set_up.table_options.get("penetration", ())
    }


def require_few_players(count: int) -> None:
    if count > MOST_PLAYERS:
        raise Refusal(
            _("Together, the two histories would have over %(most)s players.", most=MOST_PLAYERS)
        )


def is_round(entry: Data) -> bool:
    return "seats" in entry


def seats_of(entry: Data) -> list[Data]:
    """List a round's seats. A rebuy is its own one seat."""
    seats: list[Data] = entry.get("seats", [entry])
    return seats


def moves_chips(entry: Data, seat: Data) -> bool:
    """Say whether a round or rebuy is a link in the chain of this seat's player's own chips."""
    has_own_chips = not (entry["practice"] or "shared" in entry)
    return has_own_chips and bool(seat["bet"] if is_round(entry) else True)


def title(entry: Data) -> Message:
    return entry_title("rounds" if is_round(entry) else "rebuys", entry)
