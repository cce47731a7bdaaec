"""This module joins a browser to the history that a code or a recovery key opens."""

import time
from typing import Any, NamedTuple

from webapp.identity import code_text, linked, merging
from webapp.identity.linked import Browser
from webapp.model.errors import Refusal
from webapp.store import Conflict, Db, Store, imports, players, rounds, shoes
from webapp.store.identity import codes, devices
from webapp.training.strategy.progress import has_trained


class BadCode(Refusal):
    """The code or key opens no history."""


class UnknownKey(BadCode):
    def __init__(self) -> None:
        super().__init__(
            "That recovery key is wrong, no longer valid, or from another site. Check each "
            "character. A key belongs to the one site that made it, and ends when a newer one is "
            "made, or when the device that made it is unlinked."
        )


class History(NamedTuple):
    """This describes a history just well enough for its owner to recognise it."""

    players: list[str]
    rounds: int
    has_trained: bool
    devices: list[str]


class Offer(NamedTuple):
    """An offer says what joining would do."""

    theirs: History
    ours: History
    is_ours_already: bool
    merges: bool
    renamed: list[tuple[str, str]]
    in_play: list[str]  # the games whose round must be finished first


class NotWarned(Refusal):
    def __init__(self) -> None:
        super().__init__("This browser has played since that page. Read what will happen now.")


def offer(store: Store, browser: Browser, code: str) -> Offer:
    with store.reading() as db:
        owner = _valid(db, browser, code).visitor
        _require_no_import_in_the_way(db, owner, browser.visitor)
        plan = merging.plan(db, owner, browser.visitor)
        return Offer(
            _history(db, owner, browser),
            _history(db, browser.visitor, browser),
            owner == browser.visitor,
            plan.has_history or bool(plan.in_play),
            [(player.name, name) for player, name in plan.renamed],
            plan.in_play,
        )


def join(store: Store, browser: Browser, code: str, may_merge: bool = True) -> bool:
    """Join the history that a code opens, and say whether two histories were merged."""
    with store.reading() as db:
        owner = _valid(db, browser, code).visitor
        _require_no_import_in_the_way(db, owner, browser.visitor)
    with store.writing(owner, browser.visitor) as db:
        found = _valid(db, browser, code)  # checked again, now that nobody else can spend it
        if _visitor_now(db, browser) == found.visitor:  # a second tap
            return False
        if found.visitor != owner:
            raise Conflict
        linked.enlist(db, browser)
        plan = merging.plan(db, owner, browser.visitor)
        if plan.has_history and not may_merge:
            raise NotWarned
        merging.carry_out(db, plan)
        codes.spend(db, found.digest, browser.device)
    return plan.has_history


def still_opens(store: Store, browser: Browser, code: str) -> bool:
    with store.reading() as db:
        found = codes.find(db, code_text.digest(code))
    return bool(found and found.visitor == browser.visitor and not found.used_by)


def _valid(db: Db, browser: Browser, code: str) -> Any:
    found = codes.find(db, code_text.digest(code))
    if found is None and len(code) == code_text.KEY_LENGTH:
        raise UnknownKey
    if found is None:
        raise BadCode("That code is wrong. Check each character, or show a new one.")
    if found.used_by == browser.device and found.visitor == _visitor_now(db, browser):
        return found
    if found.used_by:
        raise BadCode("That code was already used, and each works once. Show a new one.")
    if found.expires_at is not None and time.time() >= found.expires_at:
        raise BadCode("That code has expired, as each does after ten minutes. Show a new one.")
    return found


def _require_no_import_in_the_way(db: Db, owner: str, newcomer: str) -> None:
    if owner == newcomer:
        return
    if (found := imports.load(db, newcomer)) and found.stage == "running":
        raise Refusal("This browser is importing a history. Link it when that is done.")
    if shoes.has_imported_from(db, owner, newcomer) or shoes.has_imported_from(db, newcomer, owner):
        raise Refusal(
            "An import has put some of the same rounds into both histories, and linking would "
            "count them twice. Download this browser's history, and import it on the other "
            "device, which adds only what is new. Then delete it here, and link."
        )


def _visitor_now(db: Db, browser: Browser) -> str:
    return devices.identify(db, browser.device).visitor


def _history(db: Db, visitor: str, browser: Browser) -> History:
    return History(
        [player.name for player in players.of_visitor(db, visitor)],
        rounds.count(db, visitor),
        has_trained(db, visitor),
        [row.name for row in devices.of_visitor(db, visitor) if row.id != browser.device],
    )
