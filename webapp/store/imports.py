"""Each visitor's import: its file, and how far it has come."""

import time
from typing import IO, Any, Literal, NamedTuple

from sqlalchemy import func, select

from webapp.store import jobs
from webapp.store.engine import batches
from webapp.store.engine.database import Db, Store
from webapp.store.engine.json_text import from_json, to_json
from webapp.store.errors import Conflict
from webapp.store.jobs import Kind
from webapp.store.schema import import_parts, imports
from webapp.words import Message

LOCK = "the imports"  # in place of a visitor, so that all who count the running ones take turns
PART_BYTES = 256 * 1024
KEPT_SECONDS = 3600  # after its last change
FAILED_SECONDS = 30 * 24 * 3600  # for one that did not go in, since its sender may have left


class Import(NamedTuple):
    visitor: str
    token: str
    stage: Literal["offered", "running", "done", "refused"]
    summary: dict[str, Any]
    problem: Message | None = None
    newcomer: str | None = None  # while it runs. Each try has another
    percent: int = 0
    updated_at: int = 0

    @property
    def is_old(self) -> bool:
        kept = FAILED_SECONDS if self.problem else KEPT_SECONDS
        return self.stage != "running" and self.updated_at < time.time() - kept


def load(db: Db, visitor: str) -> Import | None:
    row = db.row(select(imports).filter_by(visitor=visitor))
    return _import_in(row) if row else None


def _import_in(row: Any) -> Import:
    problem = _message_in(from_json(row.problem)) if row.problem else None
    return Import(**row._asdict() | {"summary": from_json(row.summary), "problem": problem})


def _message_in(stored: list[Any]) -> Message:
    message = Message(*stored)
    blanks = ((k, _message_in(v) if isinstance(v, list) else v) for k, v in message.blanks)
    return message._replace(blanks=tuple(blanks))


def save(db: Db, changed: Import) -> Import:
    changed = changed._replace(updated_at=int(time.time()))
    problem = to_json(changed.problem) if changed.problem else ""
    db.put(imports, changed._asdict() | {"summary": to_json(changed.summary), "problem": problem})
    if changed.stage in ("done", "refused"):
        db.run(import_parts.delete().filter_by(token=changed.token))
    return changed


def keep_running(db: Db, running: Import, percent: int | None = None) -> None:
    """Note how far a try is. Raise Conflict if it was cancelled, or another has taken over."""
    values = {"updated_at": int(time.time())} | ({"percent": percent} if percent else {})
    this_try = imports.update().filter_by(visitor=running.visitor, newcomer=running.newcomer)
    if not db.run(this_try.values(values)):
        raise Conflict


def count_running(db: Db) -> int:
    return int(db.row(select(func.count()).where(imports.c.stage == "running"))[0])


def abandon_try(db: Db, running: Import) -> None:
    if running.newcomer:
        jobs.add(db, Kind.ERASE, running.newcomer, owner=running.visitor)


def discard(db: Db, visitor: str) -> None:
    if found := load(db, visitor):
        abandon_try(db, found)
        db.run(import_parts.delete().filter_by(token=found.token))
        db.run(imports.delete().filter_by(visitor=visitor))
        jobs.remove(db, Kind.IMPORT, visitor)


def discard_old(store: Store) -> None:
    cutoff = time.time() - KEPT_SECONDS
    with store.reading() as db:
        idle = db.rows(select(imports).where(imports.c.updated_at < cutoff))
    visitors = [job.visitor for job in map(_import_in, idle) if job.is_old]
    for visitor in visitors:
        with store.writing(visitor) as db:
            if (found := load(db, visitor)) and found.is_old:
                discard(db, visitor)
    is_orphan = import_parts.c.token.not_in(select(imports.c.token))  # its upload was cut short
    with store.writing() as db:
        db.run(import_parts.delete().where(is_orphan, import_parts.c.stored_at < cutoff))


def bytes_stored(db: Db) -> int:
    return int(db.row(select(func.count()).select_from(import_parts))[0]) * PART_BYTES


def store_file(store: Store, token: str, file: IO[bytes]) -> None:
    def store_a_part() -> bool:
        number, data = file.tell() // PART_BYTES, file.read(PART_BYTES)
        values = {"token": token, "number": number, "stored_at": int(time.time()), "data": data}
        with store.writing() as db:
            db.run(import_parts.insert(), values)
        return len(data) == PART_BYTES

    file.seek(0)
    batches.in_batches(store_a_part)


def fetch_file(store: Store, token: str, into: IO[bytes]) -> None:
    is_whole = False
    while not is_whole:
        part = select(import_parts.c.data).filter_by(token=token, number=into.tell() // PART_BYTES)
        with store.reading() as db:
            row = db.row(part)
        if row is None:  # the import was cancelled
            raise Conflict
        is_whole = into.write(row.data) < PART_BYTES
