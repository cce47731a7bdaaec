"""Work that takes longer than a move may wait is counted, and done off the threads for play.

It is known by what it is, whichever page meets it: the coach calls `before_slow_work`.
"""

from flask import Flask, g, request

from webapp.coach.once import before_slow_work
from webapp.web.http.rates import Busy
from webapp.web.site import site

CHANGE_LANE = "upcard.change_lane"  # in the environ, under a server that has lanes
IS_ABANDONED = "upcard.is_abandoned"  # and this, a function that says whether the client has gone


class Abandoned(Exception):
    """Nobody is waiting for this page any more."""


def register(app: Flask) -> None:
    app.register_error_handler(Abandoned, lambda _: ("", 408))
    app.before_request(_watch)
    app.teardown_request(_stop_watching)


def leave_the_play_lane() -> None:
    """Wait for a turn among the slow work. Call this with no transaction open."""
    change_lane = request.environ.pop(CHANGE_LANE, None)
    if change_lane and not change_lane():
        raise Busy
    stop_if_abandoned()


def stop_if_abandoned() -> None:
    if request.environ.get(IS_ABANDONED, bool)():
        raise Abandoned


def _watch() -> None:
    stop_if_abandoned()  # while it waited its turn
    before_slow_work.set(_before_the_coach_works)


def _stop_watching(_: BaseException | None) -> None:
    before_slow_work.set(None)


def _before_the_coach_works(is_new: bool) -> None:
    if is_new and "has_counted_a_chart" not in g:  # one answer may build on several others
        site().rates.count("charts")
        g.has_counted_a_chart = True
    leave_the_play_lane()
