"""The part of a merge or a join that is left after its own transaction."""

from webapp.store.identity import joining
from webapp.store.jobs import Kind
from webapp.web.http.slow_work import leave_the_play_lane
from webapp.web.site import site

FOLDING_SECONDS = 1


def is_still_merging(visitor: str) -> bool:
    """Give a moment to any merge that is unfinished, and say whether it still is."""
    with site().store.reading() as db:
        if not joining.is_history_moving(db, visitor):
            return False
    leave_the_play_lane()
    worker = site().worker
    return any(worker.wait_for(kind, visitor, FOLDING_SECONDS) for kind in (Kind.FOLD, Kind.JOIN))
