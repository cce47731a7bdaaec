"""This module runs each confirmed import on a thread, and starts it again if its server died."""

import logging
import secrets
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile

from webapp.history.scratch import NoSpace, needing_space
from webapp.identity import linked
from webapp.importing import history_file, late_grading
from webapp.importing.building import Builder, Interrupted
from webapp.importing.comparison import compared
from webapp.model.errors import Refusal
from webapp.store import Conflict, Db, Store, StoreError, Unavailable, imports
from webapp.store.identity import folding, ownership
from webapp.store.imports import Import
from webapp.store.upkeep import erasure
from webapp.words import _

MOST_AT_ONCE = 3  # on the whole site
SILENCE_SECONDS = 10  # after which a try is taken to have died
MOMENT = 2  # seconds that a request waits, so that a short import needs no second page
log = logging.getLogger(__name__)


def confirm(store: Store, browser: linked.Browser, token: str) -> None:
    with store.writing(browser.visitor) as db:
        linked.enlist(db, browser)  # so that the file's preferences have somewhere to go
    if has_ended := begin(store, browser.visitor, token):
        has_ended.wait(MOMENT)


def begin(store: Store, visitor: str, token: str) -> threading.Event | None:
    """Start an import, and give an event for its end, or None if it was started before."""
    with store.writing(visitor, imports.LOCK) as db:
        job = imports.load(db, visitor)
        if job is None or job.token != token:
            raise Conflict
        if job.stage != "offered":  # a second tap
            return None
        if imports.count_running(db, time.time() - SILENCE_SECONDS) >= MOST_AT_ONCE:
            raise Refusal(_("This site is busy with other imports. Try again in a minute."))
        job = _new_try(db, job)
    return _start(store, job)


def cancel(store: Store, visitor: str, token: str) -> bool:
    """Drop an import, and say whether that was in time."""
    with store.writing(visitor) as db:
        job = imports.load(db, visitor)
        if job and (job.token != token or job.stage == "done"):
            return False
        imports.discard(db, visitor)
    return True


def current(store: Store, visitor: str) -> Import | None:
    """Give a visitor's latest import. One that has died is started again from its file."""
    with store.reading() as db:
        job = imports.load(db, visitor)
    if job is None or job.is_old:
        return None
    if job.stage == "running" and job.updated_at < time.time() - SILENCE_SECONDS:
        with store.writing(visitor, str(job.newcomer)) as db:
            again = _new_try(db, job) if imports.load(db, visitor) == job else None
        if again:
            _start(store, again)
    return job


def resume_all(store: Store) -> bool:
    """Start again every import that has died, and say whether any is unfinished."""
    with store.reading() as db:
        visitors = imports.running_for(db)
    for visitor in visitors:
        current(store, visitor)
    return bool(visitors)


def _new_try(db: Db, job: Import) -> Import:
    imports.abandon_try(db, job)
    newcomer = secrets.token_urlsafe(16)
    return imports.save(db, job._replace(stage="running", problem="", newcomer=newcomer, percent=0))


def _start(store: Store, job: Import) -> threading.Event:
    has_ended = threading.Event()
    threading.Thread(target=_work, args=(store, job, has_ended), name="import", daemon=True).start()
    return has_ended


def _work(store: Store, job: Import, has_ended: threading.Event) -> None:
    try:
        with suppress(Conflict):  # it was cancelled, or taken over
            _try(store, job)
        folding.finish(store, job.visitor)
        has_ended.set()
        erasure.finish(store)  # of this try or an earlier one, if it failed
        late_grading.grade(store, job.visitor)
    except StoreError as error:
        log.warning("An import will go on when its page is next opened: %s", error)
    finally:
        has_ended.set()


def _try(store: Store, job: Import) -> None:
    try:
        with _heartbeat(store, job), late_grading.held_off():
            _import(store, job)
    except (Interrupted, NoSpace) as cause:
        _fail(store, job._replace(stage="offered", problem=str(cause)))
    except Refusal as refusal:
        _fail(store, job._replace(stage="refused", problem=str(refusal)))
    except (Conflict, Unavailable):
        raise
    except Exception as error:  # its message could quote the file
        log.error(
            "An import failed with %s\n%s",
            type(error).__name__,
            "".join(traceback.format_tb(error.__traceback__)),
        )
        _fail(store, job._replace(stage="offered", problem="It failed, and the fault is ours."))


def _import(store: Store, job: Import) -> None:
    folding.finish(store, job.visitor)  # ids must hold still
    with store.reading() as db:
        owned = ownership.owned(db, job.visitor)
    with needing_space(), TemporaryFile() as compressed:
        imports.fetch_file(store, job.token, compressed)
        with (
            history_file.opened(compressed) as export,
            compared(export, store, job.visitor) as both,
        ):
            Builder(store, job, owned, both).build_and_merge()


def _fail(store: Store, failed: Import) -> None:
    with store.writing(failed.visitor) as db:
        imports.keep_running(db, failed)
        imports.abandon_try(db, failed)
        imports.save(db, failed._replace(newcomer=None))


@contextmanager
def _heartbeat(store: Store, job: Import) -> Iterator[None]:
    """Keep saying that a try is alive, since reading a long file writes nothing for a while."""
    has_ended = threading.Event()

    def beat() -> None:
        while not has_ended.wait(SILENCE_SECONDS / 4):
            with suppress(Conflict, StoreError), store.writing(job.visitor) as db:
                imports.keep_running(db, job)

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        has_ended.set()
