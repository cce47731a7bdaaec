"""A history's devices: letting another in, and shutting one out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import NamedTuple

from webapp.friends import updates
from webapp.identity import code_text
from webapp.store import Conflict, Db, Store, Unavailable
from webapp.store.identity import codes, devices
from webapp.store.identity.devices import Identity

CODE_SECONDS = 600
USE_NOTED_EVERY = 600  # seconds


class Browser(NamedTuple):
    """The device that sent the request."""

    device: str
    visitor: str
    name: str
    preferences: dict[str, str]


class Listed(NamedTuple):
    handle: str
    name: str
    linked_at: int | None
    used_at: int | None
    is_this_one: bool
    made_a_key: bool


class Overview(NamedTuple):
    devices: list[Listed]  # this one first
    keys_made_at: list[int]


def overview(store: Store, browser: Browser) -> Overview:
    with store.reading() as db:
        rows, keys = devices.of_visitor(db, browser.visitor), codes.keys(db, browser.visitor)
    makers = {key.device for key in keys}
    listed = [
        Listed(
            _handle(row.id),
            row.name,
            row.linked_at,
            row.used_at,
            row.id == browser.device,
            row.id in makers,
        )
        for row in sorted(rows, key=lambda row: row.id != browser.device)
    ]
    alone = Listed(_handle(browser.device), browser.name, None, None, True, False)
    return Overview(listed or [alone], [key.made_at for key in keys])


def new_link_code(store: Store, browser: Browser) -> str:
    code = code_text.new_code(code_text.CODE_LENGTH)
    with _acting(store, browser) as db:
        codes.add_code(db, code_text.digest(code), browser.device, CODE_SECONDS)
    return code


def new_recovery_key(store: Store, browser: Browser) -> str:
    key = code_text.new_code(code_text.KEY_LENGTH)
    with _acting(store, browser) as db:
        codes.replace_keys(db, code_text.digest(key), browser.device, browser.visitor)
    return key


def unlink(store: Store, browser: Browser, handle: str) -> bool:
    """Unlink a device, if it is still linked, and say whether a recovery key ended with it."""
    with _acting(store, browser) as db:
        others = [row.id for row in devices.of_visitor(db, browser.visitor)]
        others.remove(browser.device)
        chosen = [device for device in others if _handle(device) == handle]
        made_a_key = any(key.device in chosen for key in codes.keys(db, browser.visitor))
        devices.shut_out(db, chosen)
    updates.forget_everywhere(store, chosen)
    return made_a_key


def leave(store: Store, browser: Browser) -> None:
    """Shut this device out, unless that would leave the history with none."""
    with _acting(store, browser) as db:
        if len(devices.of_visitor(db, browser.visitor)) == 1:
            raise Conflict
        devices.shut_out(db, [browser.device])
    updates.forget_everywhere(store, [browser.device])


def own_devices(store: Store, identity: Identity) -> list[str]:
    """List this device and any that are linked to it."""
    if not identity.is_listed:
        return [identity.device] if identity.visitor else []
    with store.reading() as db:
        return [row.id for row in devices.of_visitor(db, identity.visitor)]


def note_use(store: Store, identity: Identity) -> None:
    if identity.used_at is not None and time.time() - identity.used_at >= USE_NOTED_EVERY:
        with suppress(Unavailable), store.writing(identity.visitor) as db:
            devices.note_use(db, identity.device)


def enlist(db: Db, browser: Browser) -> None:
    """Give a device its row. Raise Conflict if it no longer opens the history that it did."""
    now = devices.identify(db, browser.device)
    if now.visitor != browser.visitor:
        raise Conflict
    if not now.is_listed:
        devices.add(db, browser.device, browser.visitor, browser.name, browser.preferences)


@contextmanager
def _acting(store: Store, browser: Browser) -> Iterator[Db]:
    with store.writing(browser.visitor) as db:
        enlist(db, browser)
        yield db


def _handle(device: str) -> str:
    """Make the name by which pages refer to a device, since its id must stay in its own cookie."""
    return sha256(device.encode()).hexdigest()[:16]
