"""The part of a merge that is left after its own transaction."""

from webapp.store.identity import folding
from webapp.store.jobs import Kind
from webapp.web.http.slow_work import leave_the_play_lane
from webapp.web.site import site

FOLDING_SECONDS = 1


def is_still_merging(visitor: str) -> bool:
    """Give a moment to any merge that is unfinished, and say whether it still is."""
    with site().store.reading() as db:
        if not folding.is_under_way(db, visitor):
            return False
    leave_the_play_lane()
    return site().worker.wait_for(Kind.FOLD, visitor, FOLDING_SECONDS)
