"""The choice between two cookies in one browser, as after a request without one."""

from collections.abc import Mapping
from contextlib import suppress

from webapp.identity import linked, merging
from webapp.identity.linked import Browser
from webapp.model.errors import Refusal
from webapp.store import Conflict, Store, shoes
from webapp.store.identity import devices


def choose_cookie(store: Store, cookies: Mapping[str, Browser]) -> tuple[str, list[str]]:
    """Name the cookie to use, and those that still open another history.

    The first that has a history or links is used, and the others are merged into it. They stay
    apart while a round is in play, if other devices would gain a history without being asked, or
    if an import has put the same rounds into both.
    """
    with store.reading() as db:
        known = {
            name: browser._replace(visitor=devices.identify(db, browser.device).visitor)
            for name, browser in cookies.items()
        }
        worth_keeping = [
            name
            for name, browser in known.items()
            if merging.has_history(db, browser.visitor) or devices.of_visitor(db, browser.visitor)
        ]
    in_use = [name for name, browser in known.items() if browser.visitor or browser.preferences]
    chosen, *others = worth_keeping or (in_use or list(known))[:1]
    ours = {browser.device for browser in known.values()}
    apart = [name for name in others if not _merged(store, known[chosen], known[name], ours)]
    return chosen, apart


def _merged(store: Store, owner: Browser, newcomer: Browser, ours: set[str]) -> bool:
    if owner.visitor == newcomer.visitor:
        return True
    with suppress(Refusal, Conflict), store.writing(owner.visitor, newcomer.visitor) as db:
        if shoes.share_an_import(db, owner.visitor, newcomer.visitor):
            raise Conflict
        for browser in (owner, newcomer):
            linked.enlist(db, browser)
            if any(row.id not in ours for row in devices.of_visitor(db, browser.visitor)):
                raise Conflict
        merging.carry_out(db, merging.plan(db, owner.visitor, newcomer.visitor))
        return True
    return False
