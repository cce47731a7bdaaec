"""An import from its confirmation on. Each try builds it anew from its file."""

import secrets
from contextlib import suppress
from tempfile import TemporaryFile

from webapp.history.scratch import NoSpace, needing_space
from webapp.identity import linked
from webapp.identity.people import InPlay
from webapp.importing import history_file
from webapp.importing.building import Builder, Interrupted
from webapp.importing.comparison import compared
from webapp.model.errors import Refusal
from webapp.store import Conflict, Store, Unavailable, imports, jobs
from webapp.store.identity import folding, ownership
from webapp.store.imports import Import
from webapp.store.jobs import Job, Kind
from webapp.words import _

MOST_AT_ONCE = 3  # on the whole site


def confirm(store: Store, browser: linked.Browser, token: str) -> None:
    with store.writing(browser.visitor) as db:
        linked.enlist(db, browser)  # so that the file's preferences have somewhere to go
    begin(store, browser.visitor, token)


def begin(store: Store, visitor: str, token: str) -> None:
    with store.writing(visitor, imports.LOCK) as db:
        offered = imports.load(db, visitor)
        if offered is None or offered.token != token:
            raise Conflict
        if offered.stage != "offered":  # a second tap
            return
        if imports.count_running(db) >= MOST_AT_ONCE:
            raise Refusal(_("This site is busy with other imports. Try again in a minute."))
        imports.save(db, offered._replace(stage="running", problem=None, percent=0))
        jobs.add(db, Kind.IMPORT, visitor)


def cancel(store: Store, visitor: str, token: str) -> bool:
    """Drop an import, and say whether that was in time."""
    with store.writing(visitor) as db:
        found = imports.load(db, visitor)
        if found and (found.token != token or found.stage == "done"):
            return False
        imports.discard(db, visitor)
    return True


def current(store: Store, visitor: str) -> Import | None:
    with store.reading() as db:
        found = imports.load(db, visitor)
    return None if found is None or found.is_old else found


def step(store: Store, job: Job) -> None:
    with store.writing(job.key) as db:
        running = imports.load(db, job.key)
        if running is None or running.stage != "running":
            return
        imports.abandon_try(db, running)
        running = imports.save(db, running._replace(newcomer=secrets.token_urlsafe(16), percent=0))
    with suppress(Conflict):  # it was cancelled, or taken over
        _try(store, running)


def _try(store: Store, running: Import) -> None:
    try:
        _import(store, running)
    except (Interrupted, InPlay, NoSpace) as cause:
        _fail(store, running._replace(stage="offered", problem=cause.message))
    except Refusal as refusal:
        _fail(store, running._replace(stage="refused", problem=refusal.message))
    except (Conflict, Unavailable):
        raise
    except Exception:
        ours = _("It failed, and the fault is ours.")
        _fail(store, running._replace(stage="offered", problem=ours))
        raise


def _import(store: Store, running: Import) -> None:
    folding.finish(store, running.visitor)  # ids must hold still
    with store.reading() as db:
        owned = ownership.owned(db, running.visitor)
    with needing_space(), TemporaryFile() as compressed:
        imports.fetch_file(store, running.token, compressed)
        with (
            history_file.opened(compressed) as export,
            compared(export, store, running.visitor) as both,
        ):
            Builder(store, running, owned, both).build_and_merge()


def _fail(store: Store, failed: Import) -> None:
    with store.writing(failed.visitor) as db:
        imports.keep_running(db, failed)
        imports.abandon_try(db, failed)
        imports.save(db, failed._replace(newcomer=None))
