"""What a file holds, said before anything is changed."""

import os
import secrets
from itertools import islice
from typing import Any

from webapp.history.packed_file import PackedFile
from webapp.history.verify import Report, audited
from webapp.identity import merging
from webapp.importing import history_file, learning
from webapp.importing.comparison import Comparison, compared
from webapp.model.errors import Refusal
from webapp.model.reading.names import name_key
from webapp.store import Db, Store, imports, players
from webapp.store.imports import Import
from webapp.words import _

FIRST_LOOK = 2000  # rounds that are played again before the offer; the import does them all
MOST_COMPRESSED = 32 * 1024 * 1024  # twice what the largest true file comes to
MOST_STORED = 8 * MOST_COMPRESSED  # of all visitors' files


def receive(store: Store, visitor: str, upload: PackedFile) -> str:
    """Keep a file until it is confirmed, in place of any before it, and give its token."""
    token, compressed = secrets.token_urlsafe(9), upload.compressed
    imports.discard_old(store)
    size = compressed.seek(0, os.SEEK_END)
    with history_file.opened(compressed) as export:
        for __ in islice(audited(export, Report(False)), FIRST_LOOK):
            pass
        with compared(export, store, visitor) as comparison, store.reading() as db:
            summary = _summary(db, visitor, comparison, learning.read(comparison))
            _require_room(db, size)
    imports.store_file(store, token, compressed)
    with store.writing(visitor) as db:
        require_none_running(db, visitor)
        imports.discard(db, visitor)
        imports.save(db, Import(visitor, token, "offered", summary))
    return token


def require_none_running(db: Db, visitor: str) -> None:
    if (found := imports.load(db, visitor)) and found.stage == "running":
        raise Refusal(_("Another file is being imported. Wait for it, or stop it first."))


def _require_room(db: Db, size: int) -> None:
    if size > MOST_COMPRESSED:
        raise Refusal(_("This file holds far more than its rounds. Download it again."))
    if imports.bytes_stored(db) + size > MOST_STORED:
        raise Refusal(_("This site has too many imports waiting. Try again in an hour."))


def _summary(
    db: Db, visitor: str, comparison: Comparison, learned: learning.Learning
) -> dict[str, Any]:
    here, unused = players.of_visitor(db, visitor), players.without_rounds(db, visitor)
    in_use = {player.name_key for player in here if player.id not in unused}
    people = [p for p in comparison.people.values() if not p.joined_to]
    match_ids = [match["id"] for match in comparison.export.listed("matches")]
    joining = [person for person in people if person.has_news and not person.goes_on_as]
    history_file.require_few_players(len(in_use) + len(joining))
    return {
        "rounds": dict(comparison.rounds),
        "new_rounds": comparison.new_rounds,
        "first_at": min(comparison.times, default=None),
        "last_at": max(comparison.times, default=None),
        "players": list(dict.fromkeys(person.name for person in people if person.has_played)),
        "matches": len(match_ids),
        "namesakes": [p.name for p in joining if not p.twin and name_key(p.name) in in_use],
        "played_on_both": [person.name for person in joining if person.twin],
        "has_live_shoe": any(shoe["seed"] is None for shoe in comparison.export.listed("shoes")),
        "has_training": bool(learned.training),
        "has_new_training": learning.has_news(db, comparison, learned),
        "has_preferences": bool(learned.preferences),
        "has_history": merging.has_history(db, visitor),
    }
