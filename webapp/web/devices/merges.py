"""This module finishes the part of a merge that is left after its own transaction."""

from webapp.store.identity import folding
from webapp.web.http.slow_work import leave_the_play_lane
from webapp.web.site import site

FOLDING_SECONDS = 1  # the janitor does whatever is left after that


def is_still_merging(visitor: str) -> bool:
    """Give a moment to any merge that is unfinished, and say whether it still is."""
    store = site().store
    with store.reading() as db:
        if not folding.is_under_way(db, visitor):
            return False
    leave_the_play_lane()
    if is_unfinished := folding.finish(store, visitor, FOLDING_SECONDS):
        site().janitor.start_now()
    return is_unfinished
