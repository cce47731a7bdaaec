"""Importing one history of this site into another, so that the two can be linked."""

from collections.abc import Callable
from contextlib import closing

from webapp.history import export
from webapp.history.packed_file import PackedFile
from webapp.identity.linked import Browser
from webapp.importing import offer, progress
from webapp.model.errors import Refusal
from webapp.model.games import GAMES, SHOE_GAMES
from webapp.store import Store, imports, search
from webapp.store.identity import folding
from webapp.tables import lifecycle
from webapp.tables.table import load_tables
from webapp.words import _


def copy_into(store: Store, browser: Browser, owner: str, finish: Callable[[], object]) -> None:
    """Return once the owner has all of this browser's history. Doing it again adds nothing."""
    for visitor in (browser.visitor, owner):
        folding.finish(store, visitor)  # ids must hold still
    _retire_shoes(store, browser.visitor)
    with closing(PackedFile()) as file:
        whole = search.Search(browser.visitor, tuple(GAMES))
        for text in export.as_json(store, whole, {}, dict(browser.preferences)):
            file.write(text.encode())
        token = offer.receive(store, owner, file)
    progress.begin(store, owner, token)
    finish()
    with store.writing(owner) as db:
        job = imports.load(db, owner)
        if job and job.token == token:
            imports.discard(db, owner)
    if not (job and job.token == token and job.stage == "done"):
        raise Refusal(
            _(
                "The two histories were not merged. %(cause)s",
                cause=(job and job.problem) or _("Try again."),
            )
        )


def _retire_shoes(store: Store, visitor: str) -> None:
    """Retire the shoes in use, since only then does an export hold their seeds."""
    with store.writing(visitor) as db:
        for game in SHOE_GAMES:
            for table in load_tables(db, visitor, game):
                if table.key.practice:
                    lifecycle.close_table(db, table)
                elif table.record.position:
                    table.require_between_rounds()
                    lifecycle.advance(db, table, table.record, fresh_shoe=True)
