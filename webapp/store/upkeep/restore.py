"""Putting a backup in the live database's place. Whatever it replaces is kept."""

import shutil
import sqlite3
import tempfile
import time
import zlib
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from urllib.parse import quote
from zipfile import BadZipFile, ZipFile

from webapp.store.engine import running, site_info
from webapp.store.engine.database import Store
from webapp.store.engine.migrate import migrate, revisions
from webapp.store.errors import StoreError
from webapp.store.upkeep import backup


class Restored(NamedTuple):
    database: Path
    is_complete: bool
    key: str | None  # the fingerprint of the key that its players' cookies need
    had_password: bool | None  # None if its release did not note that
    replaced: Path | None  # the folder that holds what was there before


def restore(store: Store, file: Path, key_files: Sequence[Path]) -> Restored:
    """Restore either kind of backup. A complete one replaces the `key_files` too."""
    database = backup.database_file(store, "restores", "pg_restore")
    if file.resolve() in backup.with_side_files(database):
        raise StoreError("That is the live database. Name a backup of it.")
    try:
        is_complete = _is_zip(file)
        for folder in (database.parent, key_files[0].parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (
            running.while_stopped(database),
            tempfile.TemporaryDirectory(dir=database.parent, prefix=".upcard-") as scratch,
        ):
            draft, keys = Path(scratch, backup.DATABASE_FILE), key_files if is_complete else ()
            _unzip(file, draft, keys) if is_complete else _copy_with_its_log(file, draft)
            held = _checked(draft, file)
            if database.is_file() and database.stat().st_size:
                held = _with_later_password(held, backup.contents(database))
            _mark_as_restored(draft, held)
            replaced = _set_aside([*backup.with_side_files(database), *keys], database.parent)
            for key in keys:
                if draft.with_name(key.name).exists():
                    shutil.move(draft.with_name(key.name), key)
            draft.replace(database)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot restore {file}: {backup.cause_of(error)}.") from None
    had_password = held.password == "yes" if held.password else None
    return Restored(database, is_complete, held.key, had_password, replaced)


def _is_zip(file: Path) -> bool:
    with file.open("rb") as start:
        return start.read(2) == b"PK"  # `is_zipfile` reads the end, which a cut-off one lacks


def _unzip(file: Path, draft: Path, key_files: Sequence[Path]) -> None:
    """Unpack a backup from whichever folder of the zip it is in."""
    try:
        with ZipFile(file) as archive:
            # This kind of path takes either slash, and zips from Windows have both.
            held = {PureWindowsPath(name): name for name in archive.namelist()}
            found = [
                path
                for path in held
                if path.name == draft.name and path.with_name(key_files[0].name) in held
            ]
            if len(found) > 1:
                raise StoreError(f"{file} holds {len(found)} backups. Zip the one that you mean.")
            if not found:
                raise _not_a_backup(file)
            for name in (draft.name, f"{draft.name}-wal", *(key.name for key in key_files)):
                if member := held.get(found[0].with_name(name)):
                    draft.with_name(name).touch(0o600)
                    with archive.open(member) as packed, draft.with_name(name).open("wb") as out:
                        shutil.copyfileobj(packed, out)
    except (BadZipFile, zlib.error, EOFError):
        raise _damaged(file) from None


def _copy_with_its_log(file: Path, draft: Path) -> None:
    """Copy a database. One that was set aside after a crash has its latest moves in its log."""
    draft.touch(0o600)
    shutil.copyfile(file, draft)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{file}-wal", f"{draft}-wal")


def _checked(draft: Path, file: Path) -> backup.Contents:
    try:
        with closing(sqlite3.connect(draft)) as connection:
            is_whole = connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        is_other_kind = error.sqlite_errorcode == sqlite3.SQLITE_NOTADB
        raise (_not_a_backup if is_other_kind else _damaged)(file) from None
    if not is_whole:
        raise _damaged(file)
    held = backup.contents(draft)
    if held.revision is None:
        raise _not_a_backup(file)
    if held.revision not in revisions():
        raise StoreError(f"{file} is from a newer version of Upcard. Upgrade Upcard first.")
    return held


def _with_later_password(held: backup.Contents, live: backup.Contents) -> backup.Contents:
    """Keep a site private that has become so since its backup."""
    return held._replace(password="yes") if live.password == "yes" else held


def _mark_as_restored(draft: Path, held: backup.Contents) -> None:
    with closing(Store(f"sqlite:///{quote(str(draft))}")) as restored:
        migrate(restored)
        with restored.writing() as db:
            site_info.write(db, site_info.HOME, site_info.COPY)
            site_info.write(db, site_info.RESTORED, str(time.time_ns()))
            if held.password:
                site_info.write(db, site_info.PASSWORD, held.password)


def _set_aside(files: Sequence[Path], within: Path) -> Path | None:
    present = [file for file in files if file.exists()]
    if not present:
        return None
    folder = tempfile.mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-%H%M%S-"), dir=within)
    for file in present:
        shutil.move(file, folder)
    return Path(folder)


def _not_a_backup(file: Path) -> StoreError:
    return StoreError(f"{file} is not a backup of Upcard, so nothing was changed.")


def _damaged(file: Path) -> StoreError:
    return StoreError(f"{file} is damaged or cut off, so nothing was changed.")
