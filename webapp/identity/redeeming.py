"""Joining a browser to the history that a code or a recovery key opens."""

import time
from collections.abc import Callable, Container
from typing import Any, NamedTuple

from webapp.identity import code_text, linked, merging, people
from webapp.identity.linked import Browser
from webapp.identity.people import Profile
from webapp.model.errors import Refusal
from webapp.model.games import GAMES
from webapp.model.reading.names import name_key
from webapp.model.record import Seat
from webapp.store import Conflict, Db, Store, imports, players, rounds, search, shoes
from webapp.store.belongings import has_trained
from webapp.store.identity import codes, devices, joining
from webapp.store.upkeep import erasure
from webapp.tables import seating
from webapp.words import _

CopyInto = Callable[[Store, Browser, str], None]  # see `importing.copying`


class BadCode(Refusal):
    """The code or key opens no history."""


class UnknownKey(BadCode):
    def __init__(self) -> None:
        super().__init__(
            _(
                "That recovery key is wrong, no longer valid, or from another site. Check each "
                "character. A key belongs to the one site that made it, and ends when a newer one "
                "is made, or when the device that made it is unlinked."
            )
        )


class History(NamedTuple):
    """Just enough of a history for its owner to recognise it."""

    players: list[str]
    rounds: int
    has_trained: bool
    devices: list[str]


class Namesakes(NamedTuple):
    """Two players with one name, who may be one person."""

    newcomer: Profile
    new_name: str  # the newcomer's, if they stay two
    staying: Profile | None  # if they are joined, the one whose chips go on; None if they have met
    joined: Profile


class Offer(NamedTuple):
    """What joining would do."""

    theirs: History
    ours: History
    is_ours_already: bool
    merges: bool
    namesakes: list[Namesakes]
    in_play: list[str]  # the games whose round must be finished first
    shares_rounds: bool  # as an import has put some into both


class NotWarned(Refusal):
    def __init__(self) -> None:
        super().__init__(_("This browser has played since that page. Read what will happen now."))


def offer(store: Store, browser: Browser, code: str) -> Offer:
    with store.reading() as db:
        owner = _valid(db, browser, code).visitor
        _require_no_import_in_the_way(db, owner, browser.visitor)
        shares_rounds = _share_an_import(db, owner, browser.visitor)
        plan = (merging.plan_to_drop if shares_rounds else merging.plan)(db, owner, browser.visitor)
        return Offer(
            _history(db, owner, browser),
            _history(db, browser.visitor, browser),
            owner == browser.visitor,
            plan.has_history or shares_rounds or bool(plan.in_play),
            _namesakes(db, plan),
            plan.in_play,
            shares_rounds,
        )


def join(
    store: Store,
    browser: Browser,
    code: str,
    may_merge: bool,
    copy_into: CopyInto,
    same: Container[int] = (),
) -> bool:
    """Join the history that a code opens, and say whether two histories were merged.

    A merge would count twice any rounds that an import has put into both. Then this history is
    copied into the other, as an import adds only what is new, and is itself dropped.

    `same` has those of this browser's players who are their namesakes in the other.
    """
    with store.reading() as db:
        owner = _valid(db, browser, code).visitor
        _require_no_import_in_the_way(db, owner, browser.visitor)
        needs_copying = _share_an_import(db, owner, browser.visitor)
        newest = _newest(db, browser.visitor) if needs_copying else []
        if needs_copying:
            merging.require_none_in_play(merging.plan_to_drop(db, owner, browser.visitor))
    if needs_copying:
        if not may_merge:
            raise NotWarned
        copy_into(store, browser, owner)
    with store.writing(owner, browser.visitor) as db:
        found = _valid(db, browser, code)  # checked again, now that nobody else can spend it
        if _visitor_now(db, browser) == found.visitor:  # a second tap
            return False
        if found.visitor != owner:
            raise Conflict
        linked.enlist(db, browser)
        plan = (merging.plan_to_drop if needs_copying else merging.plan)(db, owner, browser.visitor)
        has_played = needs_copying and newest != _newest(db, browser.visitor)
        if has_played or (plan.has_history and not may_merge):
            raise NotWarned
        to_join = [each for each in _namesakes(db, plan) if each.newcomer.id in same]
        merging.carry_out(db, plan)
        for each in to_join:
            _join_namesakes(db, owner, each)
        if needs_copying:
            erasure.hide(db, browser.visitor)
        codes.spend(db, found.digest, browser.device)
    return plan.has_history or needs_copying


def _namesakes(db: Db, plan: merging.MergePlan) -> list[Namesakes]:
    if not plan.renamed:
        return []
    ours = {name_key(each.name): each for each in people.profiles(db, plan.owner)}
    theirs = {each.id: each for each in people.profiles(db, plan.newcomer)}
    found = []
    for player, new_name in plan.renamed:
        newcomer, staying = theirs[player.id], ours[player.name_key]
        joined = newcomer
        if newcomer.has_own_chips and not staying.has_own_chips:
            staying, joined = newcomer, staying
        have_met = joining.have_met(db, staying.id, joined.id)
        found.append(Namesakes(newcomer, new_name, None if have_met else staying, joined))
    return found


def _join_namesakes(db: Db, owner: str, two: Namesakes) -> None:
    if two.staying:
        people.make_one(db, [owner], two.staying.id, two.joined.id)
        if two.staying == two.newcomer:  # the merge has just given them a number
            seating.rename_at_tables(db, owner, Seat(two.newcomer.name, two.newcomer.id))


def still_opens(store: Store, browser: Browser, code: str) -> bool:
    with store.reading() as db:
        found = codes.find(db, code_text.digest(code))
    return bool(found and found.visitor == browser.visitor and not found.used_by)


def _valid(db: Db, browser: Browser, code: str) -> Any:
    found = codes.find(db, code_text.digest(code))
    if found is None and len(code) == code_text.KEY_LENGTH:
        raise UnknownKey
    if found is None:
        raise BadCode(_("That code is wrong. Check each character, or show a new one."))
    if found.used_by == browser.device and found.visitor == _visitor_now(db, browser):
        return found
    if found.used_by:
        raise BadCode(_("That code was already used, and each works once. Show a new one."))
    if found.expires_at is not None and time.time() >= found.expires_at:
        raise BadCode(_("That code has expired, as each does after ten minutes. Show a new one."))
    return found


def _require_no_import_in_the_way(db: Db, owner: str, newcomer: str) -> None:
    if owner == newcomer:
        return
    if (found := imports.load(db, newcomer)) and found.stage == "running":
        raise Refusal(_("This browser is importing a history. Link it when that is done."))


def _share_an_import(db: Db, owner: str, newcomer: str) -> bool:
    return owner != newcomer and shoes.share_an_import(db, owner, newcomer)


def _newest(db: Db, visitor: str) -> list[int]:
    return search.find(db, search.Search(visitor, tuple(GAMES)), 1)


def _visitor_now(db: Db, browser: Browser) -> str:
    return devices.identify(db, browser.device).visitor


def _history(db: Db, visitor: str, browser: Browser) -> History:
    return History(
        [player.name for player in players.of_visitor(db, visitor)],
        rounds.count(db, visitor),
        has_trained(db, visitor),
        [row.name for row in devices.of_visitor(db, visitor) if row.id != browser.device],
    )
